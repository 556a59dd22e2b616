//! Ids, pairing, and what a second import does.

use serde_json::json;

use super::sample::{FERRY, FERRY_GOLD, PROJECT, gold, ids, import, open, pages};
use crate::harness::{Scratch, repository};

fn warc(texts: impl Iterator<Item = String>) -> String {
    let record = |text: String| {
        let block = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>{text}");
        let headers =
            format!("WARC-Target-URI: http://a.org/{text}\r\nContent-Length: {}", block.len());
        format!("WARC/1.0\r\nWARC-Type: response\r\n{headers}\r\n\r\n{block}\r\n\r\n")
    };
    texts.map(record).collect()
}

#[test]
fn importing_again_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("html/1.html", FERRY);
    scratch.write("other/1.html", "<p>Another page");
    scratch.write("gold/1.txt", FERRY_GOLD);
    scratch.write("work/1-ann-essay.txt", "<p>Home");
    scratch.write("a.warc", warc(["x".to_owned()].into_iter()));
    let arguments = ["html", "other", "a.warc", "--gold", "gold", "--annotations", "work"];
    import(&scratch, &arguments);
    assert_eq!(ids(&scratch), ["1", "1-2", "2"]);
    open(&scratch).set_field(&["1".into()], "label", "").unwrap();
    let before = pages(&scratch);

    let again = import(&scratch, &arguments);
    assert_eq!(
        [&again["pages"], &again["gold"], &again["annotations"], &again["unchanged"]],
        [0, 0, 0, 5]
    );
    assert_eq!(again["skipped"], json!([]));
    assert_eq!(pages(&scratch), before);
}

#[test]
fn gold_pairs_with_its_own_import_first_and_replaces_nothing() {
    let scratch = Scratch::new();
    scratch.write("first/1.html", "<p>first one");
    scratch.write("first/2.html", "<p>first two");
    scratch.write("second/html/1.html", "<p>second one");
    scratch.write("second/gold/1.txt", "<p>second one");
    scratch.write("second/gold/2.txt", "<p>second two");
    scratch.write("second/annotators/1-ann.txt", "<p>second");
    import(&scratch, &["first"]);
    let ran = scratch.ok(&["import", PROJECT, "second"]);
    assert!(ran.err.contains("to `1-2`: another page has the id `1`"), "{}", ran.err);
    assert!(ran.err.contains("the gold for 2: no page has this id"), "{}", ran.err);
    assert_eq!([gold(&scratch, "1"), gold(&scratch, "2")], [None, None]);
    assert_eq!(gold(&scratch, "1-2").unwrap(), "<p>second one");
    assert_eq!(pages(&scratch)[2]["annotators"], json!(["ann"]));

    scratch.write("late/1.txt", "<p>first one");
    scratch.write("late/1-2.txt", "<p>second");
    let ran = scratch.ok(&["import", PROJECT, "--gold", "late"]);
    assert!(ran.err.contains("1-2: the page has other gold, which stays"), "{}", ran.err);
    assert_eq!(gold(&scratch, "1").unwrap(), "<p>first one");
    assert_eq!(gold(&scratch, "1-2").unwrap(), "<p>second one");
}

#[test]
fn files_of_one_name_in_nested_folders_keep_their_own_gold() {
    let scratch = Scratch::new();
    for site in ["a", "b"] {
        scratch.write(&format!("html/{site}/index.html"), format!("<p>site {site}"));
        scratch.write(&format!("gold/{site}/index.TXT"), format!("<p>site {site}"));
    }
    let summary = import(&scratch, &["html", "--gold", "gold"]);
    assert_eq!(ids(&scratch), ["a/index", "b/index"]);
    assert_eq!(gold(&scratch, "b/index").unwrap(), "<p>site b");
    assert_eq!(summary["renamed"].as_array().unwrap().len(), 2);
}

#[test]
fn untidy_gold_is_placed_whole() {
    let utf16: Vec<u8> =
        "\u{feff}<p>Café crème".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 5] = [
        "\u{feff}URL: http://a.org/\r\n<P>Café crème</P>\r\n".as_bytes(),
        b"\n\nURL: http://a.org/\n<h>Caf\xe9 <l>cr\xe8me",
        "Café <p>crème".as_bytes(),
        "<p>Caf&eacute; cr&#232;me".as_bytes(),
        &utf16,
    ];
    let scratch = Scratch::new();
    for (id, file) in files.iter().enumerate() {
        scratch.write(&format!("html/{id}.html"), "<p>Menu<p>Café crème");
        scratch.write(&format!("gold/{id}.txt"), file);
    }
    import(&scratch, &["."]);
    for page in pages(&scratch) {
        assert_eq!([&page["coverage"], &page["gold_tokens"]], [&json!(1.0), &json!(2)], "{page}");
    }
    assert_eq!(pages(&scratch)[1]["site"], "a.org");
}

#[test]
fn annotators_names_split_after_the_longest_id() {
    let scratch = Scratch::new();
    for id in ["15", "news", "news-2006"] {
        scratch.write(&format!("html/{id}.html"), "<p>text");
    }
    for stem in ["15-ml06lc-essay-non-ac", "news-2006-kim", "news-2006", "99-kim"] {
        scratch.write(&format!("work/{stem}.txt"), "<p>text");
    }
    let ran = scratch.ok(&["import", PROJECT, "html", "--annotations", "work"]);
    assert!(ran.err.contains("news-2006: it names no annotator"), "{}", ran.err);
    assert!(ran.err.contains("99-kim: its name doesn't start with a page's id"), "{}", ran.err);
    import(&scratch, &["--annotations", "work/news-2006.txt", "--annotator", "lee"]);
    let pages = pages(&scratch);
    let annotators: Vec<_> = pages.iter().map(|page| &page["annotators"]).collect();
    assert_eq!(json!(annotators), json!([["ml06lc"], ["kim", "lee"], []]));
    assert_eq!(pages[0]["fields"], json!({"label": "essay-non-ac"}));
    assert_eq!(pages[0]["status"], "gold");
}

#[test]
fn a_limit_takes_the_first_pages_and_a_seed_fixes_a_sample() {
    let urls = |arguments: &[&str]| {
        let scratch = Scratch::new();
        scratch.write("a.warc", warc((0..200).map(|number| number.to_string())));
        import(&scratch, &[&["a.warc"], arguments].concat());
        pages(&scratch)
            .iter()
            .map(|page| page["url"].as_str().unwrap()[13..].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(urls(&["--limit", "3"]), ["0", "1", "2"]);
    let sample = urls(&["--sample", "70", "--seed", "1"]);
    assert_eq!(sample.len(), 70);
    assert_eq!(sample, urls(&["--sample", "70", "--seed", "1"]));
    assert_ne!(sample, urls(&["--sample", "70", "--seed", "2"]));
    assert_eq!(urls(&["--sample", "500"]).len(), 200);
}

#[test]
fn one_bad_file_stops_nothing_but_nothing_read_is_a_failure() {
    let scratch = Scratch::new();
    scratch.write("in/deep.html", "<div>".repeat(11_000));
    scratch.write("in/\u{1b}[2Jpaper.html", "%PDF-1.4");
    scratch.fails(1, &["import", PROJECT, "missing"], "can't read missing");
    assert!(!scratch.path(PROJECT).exists());
    scratch.fails(1, &["import", PROJECT, "in"], "nothing could be read");
    scratch.fails(2, &["import", PROJECT, "in", "--format", "prevertical"], "possible values");
    scratch.write("in/good.html", "<p>good");
    let ran = scratch.ok(&["import", PROJECT, "in"]);
    assert!(ran.err.contains("deep.html: the page's elements nest deeper"), "{}", ran.err);
    assert!(
        ran.err.contains("paper.html: it is a PDF") && !ran.err.contains('\u{1b}'),
        "{}",
        ran.err
    );
    assert_eq!(ran.out, "Imported 1 page.\nSkipped 2 items.\n");
}

#[test]
fn a_resource_is_stored_once_and_goes_with_its_last_page() {
    let scratch = Scratch::new();
    let summary = import(&scratch, &[&repository("fixtures/formats")]);
    let project = open(&scratch);
    let curves = ["tide-tables", "tide-tables-2"].map(|id| {
        let key = project.page_key(&id.into()).unwrap();
        let base = project.base(key).unwrap();
        let url = goldsieve_core::page::resolve(
            base.as_deref(),
            "./tide-tables_files/img/tide%20curve.png",
        );
        project.resource(key, url.unwrap().as_str()).unwrap().unwrap()
    });
    let file =
        std::fs::read(repository("fixtures/formats/tide-tables_files/img/tide curve.png")).unwrap();
    assert_eq!(curves, [("image/png".to_owned(), file.clone()), ("image/png".to_owned(), file)]);

    let db = rusqlite::Connection::open(scratch.path(PROJECT)).unwrap();
    let stored =
        || db.query_row("SELECT count(*) FROM resources", [], |row| row.get::<_, u32>(0)).unwrap();
    // Three images are shared. Chromium rewrites sheets, and makes one of the `style` element.
    assert_eq!((stored(), &summary["resources"]), (9, &json!(9)));
    project.remove_pages(&["tide-tables-2".into()]).unwrap();
    assert_eq!(stored(), 6);
    project.remove_pages(&["tide-tables".into()]).unwrap();
    assert_eq!(stored(), 0);
}
