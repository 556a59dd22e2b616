//! Near-duplicates in a project.

use std::collections::BTreeMap;

use crate::harness::{Scratch, repository};
use crate::{edited, line};

/// The sample's texts, each on a site of its own, and an edited copy of three on other sites.
fn project() -> (Scratch, [&'static str; 3]) {
    let scratch = Scratch::new();
    let copied = ["news-night-ferry", "blog-compost", "essay-railway-time"];
    let (mut pages, mut copies) = (String::new(), String::new());
    let cleaned = scratch.ok(&["clean", &repository("fixtures/sample/html")]).out;
    for page in crate::lines(&cleaned) {
        let (id, text) = (page["id"].as_str().unwrap(), page["text"].as_str().unwrap());
        pages += &line(id, &format!("http://{id}.example/"), &Vec::from_iter(text.lines()));
        if copied.contains(&id) {
            let copy = Vec::from_iter(text.lines().map(|text| edited(text, 25)));
            copies += &line(&format!("a-{id}"), &format!("http://a-{id}.example/"), &copy);
        }
    }
    scratch.write("in.jsonl", pages + &copies);
    scratch.ok(&["import", "p.goldsieve", "in.jsonl"]);
    (scratch, copied)
}

fn field(scratch: &Scratch, name: &str) -> BTreeMap<String, String> {
    let pages = scratch.json(&["pages", "p.goldsieve", "--json"]);
    let value = |page: &serde_json::Value| {
        Some((page["id"].as_str()?.to_owned(), page["fields"][name].as_str()?.to_owned()))
    };
    pages.as_array().unwrap().iter().filter_map(value).collect()
}

#[test]
fn the_copy_with_gold_is_not_the_one_flagged() {
    let (scratch, _) = project();
    scratch.write("gold/a-blog-compost.txt", "<p>Compost");
    scratch.ok(&["import", "p.goldsieve", "--gold", "gold"]);
    scratch.ok(&["duplicates", "p.goldsieve"]);
    let flagged = field(&scratch, "duplicate_of");
    assert_eq!(
        (&*flagged["blog-compost"], flagged.get("a-blog-compost")),
        ("a-blog-compost", None)
    );
}

#[test]
fn each_copy_is_flagged_with_its_original() {
    let (scratch, copied) = project();
    let ran = scratch.ok(&["duplicates", "p.goldsieve"]);
    assert!(ran.err.contains("3 near-duplicates among 15 pages"), "{}", ran.err);
    assert_eq!(
        field(&scratch, "duplicate_of"),
        copied.map(|id| (format!("a-{id}"), id.into())).into()
    );
}

#[test]
fn a_split_keeps_copies_with_their_originals() {
    let (scratch, copied) = project();
    for seed in ["1", "2", "3"] {
        scratch.ok(&["split", "p.goldsieve", "--shares", "1,1,1", "--seed", seed, "--force"]);
        let parts = field(&scratch, "split");
        assert!(parts.values().any(|part| part == "test"));
        for id in copied {
            assert_eq!(parts[id], parts[&format!("a-{id}")], "{id} with seed {seed}");
        }
    }
}
