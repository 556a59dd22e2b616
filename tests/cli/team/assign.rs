use std::collections::BTreeMap;

use goldsieve_project::Project;
use goldsieve_project::team::Start;
use serde_json::json;

use super::campaign::*;
use crate::harness::Scratch;

const TEAM: [&str; 4] = ["ann", "bob", "kim", "lee"];

fn by_page(scratch: &Scratch) -> BTreeMap<String, Vec<&'static str>> {
    let mut pages: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for who in TEAM {
        queue(scratch, MAIN, who).into_iter().for_each(|id| pages.entry(id).or_default().push(who));
    }
    pages
}

fn deal(scratch: &Scratch, seed: &str) -> serde_json::Value {
    let options = ["--overlap", "2", "--overlap", "3:10%", "--seed", seed, "--json"];
    scratch.json(&[&["assign", MAIN], &TEAM[..], &options].concat())
}

#[test]
fn pages_are_dealt_with_their_overlap_evenly_and_by_the_seed() {
    let scratch = project(60);
    let dealt = deal(&scratch, "1");
    let pages = by_page(&scratch);
    let with = |times| pages.values().filter(|names| names.len() == times).count();
    assert_eq!((with(2), with(3)), (54, 6));

    let shares = dealt["shares"].as_array().unwrap().iter();
    let words = Vec::from_iter(shares.map(|share| share["words"].as_f64().unwrap()));
    let mean = words.iter().sum::<f64>() / 4.0;
    assert!(words.iter().all(|own| (own - mean).abs() < 0.04 * mean), "{words:?}");
    for (index, first) in TEAM.iter().enumerate() {
        for second in &TEAM[index + 1..] {
            let both = |names: &&Vec<&str>| names.contains(first) && names.contains(second);
            assert!(pages.values().filter(both).count() >= 9, "{first} hardly meets {second}");
        }
    }

    let file = Project::open(&scratch.path(MAIN)).unwrap();
    let starts = Vec::from_iter(pages.iter().map(|(id, names)| {
        let key = file.page_key(&id.into()).unwrap();
        let mut starts = names.iter().map(|who| file.task(key, &name(who)).unwrap().unwrap().start);
        let first = starts.next().unwrap();
        assert!(starts.all(|start| start == first));
        first
    }));
    let count = |kind| starts.iter().filter(|start| **start == kind).count();
    assert_eq!((count(Start::FullText), count(Start::ShippedModel)), (12, 48));

    assert_eq!(deal(&scratch, "2")["pages"], 0, "asking again adds nothing");
    for (seed, is_same) in [("1", true), ("2", false)] {
        let other = project(60);
        deal(&other, seed);
        assert_eq!(by_page(&other) == pages, is_same);
    }
}

#[test]
fn nobody_gets_a_language_that_they_dont_read() {
    let scratch = project(6);
    let file = Project::open(&scratch.path(MAIN)).unwrap();
    for (page, language) in [("1", "pl"), ("2", "pl"), ("3", "el")] {
        file.set_language(&page.into(), language).unwrap();
    }
    let dealt = scratch.json(&[
        "assign",
        MAIN,
        "ann:en,pol",
        "bob:en",
        "kim:pl",
        "--overlap",
        "2",
        "--json",
    ]);
    assert_eq!(dealt["short"], json!(["3"]));
    let sorted =
        |who| Vec::from_iter(std::collections::BTreeSet::from_iter(queue(&scratch, MAIN, who)));
    assert_eq!(sorted("ann"), ["1", "2", "4", "5", "6"]);
    assert_eq!(sorted("bob"), ["4", "5", "6"]);
    assert_eq!(sorted("kim"), ["1", "2"]);
    assert_eq!(sorted("visitor"), ["3"]);

    assert_eq!(scratch.json(&["assign", MAIN, "bob", "--json"])["pages"], 0);
    assert_eq!(scratch.json(&["assign", MAIN, "bob:all", "--json"])["pages"], 1);
}

#[test]
fn wrong_requests_change_nothing() {
    let scratch = project(3);
    scratch.fails(1, &["assign", MAIN, "ann", "--overlap", "2"], "needs at least 2 annotators");
    scratch.fails(1, &["assign", MAIN, "ann", "Ann"], "would share file names");
    scratch.fails(1, &["assign", MAIN, "ann:elvish"], "not a language code");
    scratch.fails(2, &["assign", MAIN, "ann-marie"], "can't be an annotator's name");
    scratch.fails(2, &["assign", MAIN, "ann", "--full-text", "0.2"], "percentage");
    scratch.fails(1, &["reassign", MAIN, "--from", "ann"], "which has nobody yet");
    scratch.fails(1, &["pack", MAIN, "--out", "out"], "nobody has any pages");
}

#[test]
fn a_page_handed_back_in_a_packet_waits_and_goes_to_someone_else() {
    let scratch = packed(2, &["ann", "bob"]);
    work(&scratch, &packet("ann"), "ann", "1", &[MENU]);
    let (of_ann, of_bob) = (&packet("ann"), &packet("bob"));
    scratch.fails(1, &["hand-back", of_ann, "1", "--annotator", "ann"], "not an unfinished");
    scratch.ok(&["hand-back", of_bob, "1", "--annotator", "bob", "--reason", "Too technical"]);
    assert_eq!(queue(&scratch, of_bob, "bob"), ["2"]);

    scratch.ok(&["merge", MAIN, "out"]);
    assert_eq!(statuses(&scratch)["1"], "in_progress");
    assert!(scratch.ok(&["progress", MAIN]).out.contains("bob handed back page 1: Too technical"));
    assert_eq!(scratch.json(&["reassign", MAIN, "--json"])["short"], json!(["1"]));
    scratch.ok(&["reassign", MAIN, "--to", "kim"]);
    assert_eq!(queue(&scratch, MAIN, "kim"), ["1"]);

    scratch.ok(&["merge", MAIN, "out"]);
    assert_eq!(scratch.json(&["progress", MAIN, "--json"])["handed_back"], json!([]));
    scratch.ok(&["reassign", MAIN, "--from", "kim", "--release"]);
    assert_eq!(statuses(&scratch)["1"], "gold");
}

#[test]
fn work_that_comes_after_its_page_was_reassigned_still_counts() {
    let scratch = packed(2, &["ann"]);
    work(&scratch, &packet("ann"), "ann", "1", &[MENU]);
    scratch.ok(&["reassign", MAIN, "--from", "ann", "--to", "bob"]);
    assert!(queue(&scratch, MAIN, "ann").is_empty());
    let open = work(&scratch, MAIN, "bob", "1", &[MENU, FOOTER]);
    assert_eq!(open.task.unwrap().start, Start::UsualDraft);
    scratch.ok(&["merge", MAIN, "out"]);
    assert_eq!(statuses(&scratch)["1"], "disputed");
}

#[test]
fn progress_gives_times_and_agreement_with_gold() {
    let scratch = project(5);
    scratch.write("gold/1.txt", format!("<h>Notes 1<p>{ASIDE}"));
    scratch.ok(&["import", MAIN, "--gold", "gold"]);
    assert_eq!(scratch.json(&["assign", MAIN, "ann", "--json"])["passed_over"], 1);
    scratch.ok(&["assign", MAIN, "ann", "--with-gold"]);
    let open = work(&scratch, MAIN, "ann", "1", &[MENU, "The rain"]);
    assert_eq!(open.provenance.draft.as_deref(), Some("keep-all"), "the gold stays hidden");
    work(&scratch, MAIN, "ann", "2", &[]);
    work(&scratch, MAIN, "ann", "2", &[MENU]);

    let progress = scratch.json(&["progress", MAIN, "--json"]);
    let ann = &progress["annotators"][0];
    assert_eq!((&ann["done"], &ann["left"]), (&json!(2), &json!(3)));
    assert_eq!((&ann["median_ms"], &progress["left_ms"]), (&json!(90_000.0), &json!(270_000.0)));
    // Page 2's gold is her own annotation. On page 1 she kept its 7 words, and 3 more.
    assert_eq!(ann["gold"]["pages"], 1);
    assert!((ann["gold"]["f1"].as_f64().unwrap() - 14.0 / 17.0).abs() < 1e-12);
}
