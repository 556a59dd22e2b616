//! Annotators who work in a plain editor.

use std::collections::BTreeSet;

use serde_json::json;

use super::campaign::*;
use crate::harness::{Scratch, corpus};

const TAKE_BACK: [&str; 4] = ["import", MAIN, "--annotations", "back"];

#[test]
fn a_file_is_kept_verbatim_and_its_strays_are_listed_by_line() {
    let scratch = project(1);
    scratch.ok(&["assign", MAIN, "ml06zz"]);
    scratch.ok(&["pack", MAIN, "--plain", "--out", "out"]);
    let given = scratch.read("out/news-ml06zz/1.txt");
    assert!(given.starts_with(&format!("URL:\n{MENU}\n\nNotes 1\n\nThe rain")), "{given}");

    let rain = "The rain came before the beans were staked.";
    let file = format!(
        "URL:\r\n<p>{FOOTER}\r\n<h>Notes 1\r\r<p>{rain} <b>{rain}</b>\r\n{rain} A fine harvest! {rain}\r\n"
    );
    scratch.write("back/1-ml06zz.txt", &file);
    let notes = scratch.ok(&TAKE_BACK).err;
    let strays = [
        format!("line 2: reordered text `{FOOTER}`"),
        "line 5: unknown tag `<b>`".into(),
        "line 5: unknown tag `</b>`".into(),
        "line 6: added text `A fine harvest`".into(),
    ];
    let lines = strays.iter().map(|stray| format!("the annotator's file 1-ml06zz, {stray}\n"));
    assert_eq!(notes, lines.collect::<String>());

    let review = scratch.json(&["review", MAIN, "1", "--json"]);
    let source = scratch.ok(&["show", MAIN, "1", "--source"]).out;
    let at = review["versions"][0]["strays"][1]["at"].as_u64().unwrap() as usize;
    assert_eq!(source[..at], format!("{MENU}\nNotes 1\n{}", rain.trim_end_matches('.')));
    scratch.ok(&["export", MAIN, "--format", "cleaneval", "--out", "set"]);
    assert_eq!(scratch.read("set/annotators/1-ml06zz.txt"), file);
}

#[test]
fn a_second_file_replaces_only_work_that_was_sent_back() {
    let scratch = project(1);
    let take = |text: &str| {
        scratch.write("back/1-kim.txt", text);
        scratch.run(&TAKE_BACK).err
    };
    let own = || scratch.ok(&["show", MAIN, "1", "--annotator", "kim"]).out;
    take("<p>Notes 1");
    scratch.ok(&["send-back", MAIN, "1", "--annotator", "kim", "--comment", "It is a title."]);
    scratch.ok(&["pack", MAIN, "--plain", "--out", "out"]);
    assert_eq!(scratch.read("out/news-kim/1.txt"), "<p>Notes 1");
    assert!(scratch.read("out/news-kim/README.md").contains("1.txt was sent back. It is a title."));
    take("<p>Notes 1");
    assert_eq!(statuses(&scratch)["1"], "in_progress");

    take("<h>Notes 1");
    take("<p>Notes 1");
    assert_eq!((own().as_str(), &*statuses(&scratch)["1"]), ("<h>Notes 1\n", "gold"));

    scratch.write("back/1-kim.txt", "<l>Notes 1");
    assert!(scratch.ok(&TAKE_BACK).err.contains("both are kept"));
    let versions = &scratch.json(&["conflicts", MAIN, "--json"])[0]["versions"];
    assert_eq!(versions[1]["own"], json!(["<l>Notes"]));
    scratch.ok(&["conflicts", MAIN, "--choose", &versions[1]["number"].to_string()]);
    assert_eq!(own(), "<l>Notes 1\n");
}

#[test]
fn an_id_that_cant_name_a_file_finds_its_page_again() {
    let scratch = Scratch::new();
    scratch.write("pages.jsonl", json!({"id": "../a:b", "html": html(1)}).to_string());
    scratch.ok(&["import", MAIN, "pages.jsonl"]);
    scratch.ok(&["assign", MAIN, "kim"]);
    scratch.ok(&["pack", MAIN, "--plain", "--out", "out"]);
    scratch.write("back/_.._a_b-kim.txt", scratch.read("out/news-kim/_.._a_b.txt"));
    assert_eq!(scratch.ok(&TAKE_BACK).err, "");
    assert_eq!(statuses(&scratch)["../a:b"], "gold");
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn cleanevals_annotators_are_six_people_on_their_own_pages() {
    let scratch = Scratch::new();
    let mut expected = BTreeSet::new();
    for file in std::fs::read_dir(corpus("cleaneval/annotators")).unwrap() {
        let stem = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let [page, who] = [0, 1].map(|part| stem.split('-').nth(part).unwrap().to_owned());
        let html = std::fs::read(corpus(&format!("cleaneval/html/{page}.html"))).unwrap();
        scratch.write(&format!("html/{page}.html"), html);
        expected.insert((page, who));
    }
    scratch.ok(&["import", MAIN, "html", "--annotations", &corpus("cleaneval/annotators")]);
    let mut found = BTreeSet::new();
    for page in scratch.json(&["pages", MAIN, "--json"]).as_array().unwrap() {
        for who in page["annotators"].as_array().unwrap() {
            found.insert([&page["id"], who].map(|text| text.as_str().unwrap().to_owned()).into());
        }
    }
    assert_eq!(found, expected);
    let team = scratch.json(&["progress", MAIN, "--json"])["annotators"].clone();
    let done =
        Vec::from_iter(team.as_array().unwrap().iter().map(|one| one["done"].as_u64().unwrap()));
    assert_eq!((done.len(), done.iter().sum::<u64>()), (6, expected.len() as u64));
}
