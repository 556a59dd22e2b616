use std::process::Stdio;
use std::time::{Duration, Instant};

use goldsieve_project::Project;
use goldsieve_project::core::view::Mode;
use serde_json::json;

use super::campaign::*;
use crate::harness::{Scratch, repository};

/// Ann's early and late packets, a copy of hers that went its own way on page 1, and Bob's.
fn returned() -> (Scratch, [&'static str; 4]) {
    let scratch = packed(3, &["ann", "bob"]);
    copy(&scratch, &packet("ann"), "early");
    copy(&scratch, &packet("bob"), "bob");
    work(&scratch, "early", "ann", "1", &[MENU]);
    work(&scratch, "early", "ann", "2", &[MENU]);
    copy(&scratch, "early", "late");
    copy(&scratch, "early", "laptop");
    work(&scratch, "late", "ann", "1", &[FOOTER]);
    work(&scratch, "late", "ann", "2", &[FOOTER]);
    work(&scratch, "laptop", "ann", "1", &[ASIDE]);
    for page in ["1", "2"] {
        work(&scratch, "bob", "bob", page, &[MENU, FOOTER]);
    }
    scratch.ok(&["hand-back", "bob", "3", "--annotator", "bob"]);
    (scratch, ["early", "late", "laptop", "bob"])
}

#[test]
fn every_order_and_repetition_gives_the_same_project() {
    let (scratch, packets) = returned();
    let mut results = Vec::new();
    for number in 0..24 {
        let mut left = packets.to_vec();
        let order = [number / 6, number / 2 % 3, number % 2, 0].map(|index| left.remove(index));
        copy(&scratch, MAIN, "trial");
        scratch.ok(&[&["merge", "trial"], &order[..], &order[..number % 4]].concat());
        results.push(contents(&scratch, "trial"));
    }
    assert!(results.iter().all(|result| *result == results[0]));
    for packet in packets.iter().chain(&packets) {
        scratch.ok(&["merge", MAIN, packet]);
    }
    assert_eq!(contents(&scratch, MAIN), results[0]);
    assert_eq!(Vec::from_iter(statuses(&scratch).into_values()), ["disputed", "gold", "new"]);
}

#[test]
fn a_conflict_keeps_both_versions_and_stays_settled() {
    let (scratch, packets) = returned();
    let merge = |packet| scratch.json(&["merge", MAIN, packet, "--json"]);
    assert_eq!(merge("late")["merged"][0]["added"], 2);
    let early = merge("early");
    assert_eq!((&early["merged"][0]["stale"], &early["conflicts"]), (&json!(2), &json!(0)));
    let laptop = merge("laptop");
    assert_eq!((&laptop["merged"][0]["diverged"], &laptop["conflicts"]), (&json!(1), &json!(1)));

    let versions = scratch.json(&["conflicts", MAIN, "--json"])[0]["versions"].clone();
    assert_eq!([&versions[0]["own"], &versions[1]["own"]], [&json!([ASIDE]), &json!([FOOTER])]);
    let chosen = versions[0]["number"].to_string();
    assert_eq!(scratch.ok(&["conflicts", MAIN, "--choose", &chosen]).out, "No conflicts.\n");
    scratch.fails(1, &["conflicts", MAIN, "--choose", &chosen], "no open conflict");
    packets.into_iter().for_each(|packet| assert_eq!(merge(packet)["conflicts"], 0));
    assert_eq!(statuses(&scratch)["1"], "gold");

    // More work on the version that lost is news again.
    work(&scratch, "laptop", "ann", "1", &["Notes"]);
    assert_eq!(merge("laptop")["conflicts"], 1);
}

#[test]
fn versions_that_come_to_the_same_text_need_no_choice() {
    let scratch = packed(1, &["ann"]);
    copy(&scratch, &packet("ann"), "laptop");
    work(&scratch, &packet("ann"), "ann", "1", &[MENU, FOOTER]);
    work(&scratch, "laptop", "ann", "1", &[FOOTER, MENU]);
    assert_eq!(scratch.json(&["merge", MAIN, "out", "laptop", "--json"])["conflicts"], 0);
    assert_eq!(statuses(&scratch)["1"], "gold");
}

#[test]
fn a_packet_holds_nothing_of_anyone_else() {
    let scratch = project(3);
    scratch.write("gold/2.txt", "<p>Mine blew over secretgold");
    scratch.write("files/3-zelda.txt", "<h>Notes 3");
    scratch.ok(&["import", MAIN, "--gold", "gold", "--annotations", "files"]);
    work(&scratch, MAIN, "zelda", "1", &[ASIDE]);
    scratch.ok(&["send-back", MAIN, "1", "--annotator", "zelda", "--comment", "secretcomment"]);
    scratch.ok(&["practice", MAIN, "--add", "3"]);
    scratch.ok(&["guidelines", MAIN, "--set", "Captions stay."]);
    scratch.ok(&["assign", MAIN, "ann", "--with-gold"]);
    scratch.ok(&["pack", MAIN, "ann", "--out", "out"]);

    let packet = &packet("ann");
    let bytes = std::fs::read(scratch.path(packet)).unwrap();
    assert_eq!(bytes[18..20], [1, 1], "a rollback journal");
    for secret in ["zelda", "secretcomment"] {
        assert!(!bytes.windows(secret.len()).any(|window| window == secret.as_bytes()), "{secret}");
    }
    let db = rusqlite::Connection::open(scratch.path(packet)).unwrap();
    let number = |sql: &str| db.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(number("PRAGMA freelist_count"), 0);
    assert_eq!(number("SELECT count(*) FROM imported_texts"), 1);
    assert_eq!(number("SELECT count(gold_digest) FROM pages"), 1);
    scratch.fails(1, &["show", packet, "2", "--gold"], "no gold");
    assert_eq!(scratch.ok(&["show", packet, "3", "--gold"]).out, "<h>Notes 3\n");
    assert_eq!(scratch.ok(&["guidelines", packet]).out, "Captions stay.\n");
    assert_eq!(queue(&scratch, packet, "ann")[0], "3");
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 1);

    scratch.fails(1, &["pack", MAIN, "ann", "--out", "out"], "already exists");
    scratch.fails(1, &["assign", packet, "bob"], "`ann`'s packet");
}

#[test]
fn a_page_looks_the_same_in_its_packet() {
    let scratch = Scratch::new();
    scratch.ok(&["import", MAIN, &repository("fixtures/formats/tide-tables.html")]);
    scratch.ok(&["assign", MAIN, "ann"]);
    scratch.ok(&["pack", MAIN, "--out", "out"]);
    let [main, packet] = [MAIN, &packet("ann")].map(|file| {
        let (file, id) = (Project::open(&scratch.path(file)).unwrap(), "tide-tables".into());
        let view = file.view(file.page_key(&id).unwrap()).unwrap().unpack().unwrap();
        let resources = view.references().map(|one| file.referenced(&id, &one).unwrap());
        (
            file.render(&id, Mode::Plain, 0..usize::MAX, "").unwrap(),
            Vec::from_iter(resources.flatten()),
        )
    });
    assert!(main.1.len() > 1 && main == packet);
}

#[test]
fn unsound_packets_are_refused_with_the_cause_and_sound_ones_still_merge() {
    let scratch = packed(2, &["ann"]);
    let good = &packet("ann");
    work(&scratch, good, "ann", "1", &[MENU]);
    let before = contents(&scratch, MAIN);
    let refused = |file: &str, cause: &str| {
        scratch.fails(1, &["merge", MAIN, file], cause);
        assert_eq!(contents(&scratch, MAIN), before, "{cause}");
    };

    let other = packed(2, &["ann"]);
    refused(other.path(good).to_str().unwrap(), "a packet of another project");
    refused(MAIN, "not a packet");
    refused("html/1.html", "not a packet");
    refused("html", "holds no packet");
    refused("missing", "no such file");
    let bytes = std::fs::read(scratch.path(good)).unwrap();
    scratch.write("cut", &bytes[..bytes.len() / 2]);
    refused("cut", "damaged");

    let source_of_2 = "(SELECT source FROM contents WHERE page = 2)";
    for (statements, cause) in [
        (&*format!("UPDATE contents SET source = {source_of_2}"), "page `1` has another source text"),
        ("UPDATE annotations SET state = '{\"kept\":[[0,99999]],\"marks\":[]}'", "doesn't fit"),
        ("DELETE FROM edits WHERE entry LIKE '{\"edit%'", "edit log of page `1`"),
        ("UPDATE annotations SET annotator = '../ann'", "damaged"),
        ("UPDATE contents SET source = x'00'", "damaged"),
        ("PRAGMA user_version = 99", "newer Goldsieve"),
        (
            "DROP TABLE edits; CREATE VIEW edits AS WITH RECURSIVE n(key) AS
             (SELECT 1 UNION ALL SELECT key + 1 FROM n) SELECT key, 0 annotation, '' revision, '' entry FROM n",
            "damaged",
        ),
    ] {
        copy(&scratch, good, "bad");
        sql(&scratch, "bad", statements);
        refused("bad", cause);
    }

    scratch.fails(1, &["merge", MAIN, "cut", good], "cut was refused");
    assert_eq!(statuses(&scratch)["1"], "gold");
    assert_eq!(std::fs::read(scratch.path(good)).unwrap(), bytes, "merging wrote to the packet");
}

#[test]
fn a_page_read_in_another_encoding_can_be_left_out() {
    let scratch = project(1);
    scratch.write("more/2.html", b"<meta charset=windows-1252><p>Caf\xe9 cr\xe8me");
    scratch.ok(&["import", MAIN, "more"]);
    scratch.ok(&["assign", MAIN, "ann"]);
    scratch.ok(&["pack", MAIN, "--out", "out"]);
    let file = Project::open(&scratch.path(&packet("ann"))).unwrap();
    file.set_encoding(&"2".into(), "koi8-r").unwrap();
    work(&scratch, &packet("ann"), "ann", "1", &[MENU]);
    work(&scratch, &packet("ann"), "ann", "2", &[]);

    scratch.fails(1, &["merge", MAIN, "out"], "KOI8-R there and as windows-1252 here");
    let merged = scratch.ok(&["merge", MAIN, "out", "--skip-changed"]);
    assert!(merged.err.contains("skipped page 2: its source text differs"), "{}", merged.err);
    assert_eq!(Vec::from_iter(statuses(&scratch).into_values()), ["gold", "new"]);
}

#[test]
fn a_merge_killed_midway_leaves_the_project_as_it_was() {
    let scratch = packed(4, &["ann", "bob"]);
    for who in ["ann", "bob"] {
        for page in ["1", "2", "3", "4"] {
            work(&scratch, &packet(who), who, page, &[MENU]);
        }
    }
    // In the second packet, the merge writes more than its cache holds and then never returns.
    sql(
        &scratch,
        MAIN,
        "CREATE TABLE ballast (bytes);
         CREATE TRIGGER stall AFTER INSERT ON annotations WHEN (SELECT count(*) FROM annotations) = 6
         BEGIN
             INSERT INTO ballast VALUES (randomblob(12000000));
             SELECT (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n);
         END",
    );
    let before = contents(&scratch, MAIN);
    let mut merge = scratch.command(&["merge", MAIN, "out"]).stdout(Stdio::null()).spawn().unwrap();
    let written = || scratch.path("news.goldsieve-wal").metadata().map_or(0, |file| file.len());
    let deadline = Instant::now() + Duration::from_secs(60);
    while written() < 4_000_000 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    merge.kill().unwrap();
    assert!(!merge.wait().unwrap().success() && written() >= 4_000_000);
    assert_eq!(contents(&scratch, MAIN), before);

    sql(&scratch, MAIN, "DROP TRIGGER stall");
    scratch.ok(&["merge", MAIN, "out"]);
    assert!(statuses(&scratch).values().all(|status| status == "gold"));
}
