use serde_json::{Value, json};

use super::campaign::*;
use crate::harness::Scratch;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[track_caller]
fn assert_close(ours: &Value, theirs: &Value) {
    assert!((ours.as_f64().unwrap() - theirs.as_f64().unwrap()).abs() < 1e-12, "{ours} {theirs}");
}

/// Pages of distinct words, and a file for each annotator's labels.
fn labelled(pages: &[Value]) -> Scratch {
    let scratch = Scratch::new();
    for (number, page) in pages.iter().enumerate() {
        for (who, labels) in page.as_object().unwrap() {
            let labels = labels.as_str().unwrap();
            let words = (0..labels.len()).map(|index| format!("w{index}x "));
            scratch.write(
                &format!("html/{number}.html"),
                format!("<p id={number}>{}", String::from_iter(words.clone())),
            );
            let kept = labels.chars().zip(words).map(|(label, word)| match label {
                '.' => String::new(),
                'k' => word,
                marker => format!("<{marker}>{word}"),
            });
            scratch.write(&format!("files/{number}-{who}.txt"), String::from_iter(kept));
        }
    }
    scratch.ok(&["import", MAIN, "html", "--annotations", "files"]);
    scratch
}

#[test]
fn the_figures_equal_those_of_the_python_packages() {
    let reference: Value = serde_json::from_str(include_str!("reference_agreement.json")).unwrap();
    assert_eq!(items(&reference["cases"]).len(), 4);
    for case in items(&reference["cases"]) {
        let ours = labelled(items(&case["pages"])).json(&["agreement", MAIN, "--json"]);
        for (key, theirs) in case["scores"].as_object().unwrap() {
            assert_close(&ours["scores"][key], theirs);
            let [low, high] = [0, 1].map(|end| ours["intervals"][key][end].as_f64().unwrap());
            assert!(low < theirs.as_f64().unwrap() && theirs.as_f64().unwrap() < high);
        }
        assert_eq!(items(&ours["pairs"]).len(), items(&case["pairs"]).len());
        for (ours, theirs) in items(&ours["pairs"]).iter().zip(items(&case["pairs"])) {
            assert_eq!(ours["annotators"], theirs["annotators"]);
            ["kappa", "f1"].into_iter().for_each(|key| assert_close(&ours[key], &theirs[key]));
        }
        let by_page = items(&ours["per_page"]).iter().map(|page| page["scores"]["f1"].as_f64());
        assert!(by_page.is_sorted());
    }
}

#[test]
fn an_undefined_figure_is_null_and_has_its_reason() {
    let scratch = labelled(&[json!({"ann": "pkk", "bob": "pkk"})]);
    let scores = &scratch.json(&["agreement", MAIN, "--json"])["scores"];
    assert!(["alpha", "kappa", "pi"].iter().all(|key| scores[key].is_null()));
    assert_eq!((&scores["f1"], &scores["marker_alpha"]), (&json!(1.0), &json!(1.0)));
    assert!(scratch.ok(&["agreement", MAIN]).out.contains("every word has the same label"));
    assert!(project(1).ok(&["agreement", MAIN]).out.contains("No page has been finished by two"));
}

#[test]
fn unfinished_work_is_missing_and_the_drafts_pull_is_shown() {
    let scratch = packed(3, &["ann", "bob"]);
    for page in ["1", "2", "3"] {
        work(&scratch, MAIN, "ann", page, &[MENU]);
        work(&scratch, MAIN, "bob", page, if page == "2" { &[MENU] } else { &[MENU, FOOTER] });
    }
    sql(&scratch, MAIN, "UPDATE annotations SET draft = 'sieve', edit_count = 0 WHERE page = 2");
    scratch.ok(&["send-back", MAIN, "3", "--annotator", "bob", "--comment", "Look again."]);

    let all = scratch.json(&["agreement", MAIN, "--json", "--plot", "kappa.svg"]);
    assert_eq!([&all["pages"], &all["without_draft"]["pages"], &all["unedited"]], [2, 1, 1]);
    let first = scratch.json(&["agreement", MAIN, "--json", "--where", "id=1"]);
    assert_eq!(all["without_draft"]["scores"], first["scores"]);
    let [pooled, undrafted] = [&all, &first].map(|one| one["scores"]["alpha"].as_f64().unwrap());
    assert!(undrafted < pooled);
    let kappa = 100.0 * all["pairs"][0]["kappa"].as_f64().unwrap();
    assert!(scratch.read("kappa.svg").contains(&format!("ann and bob: κ {kappa:.1}")));

    scratch.ok(&["export", MAIN, "--format", "huggingface", "--out", "hub"]);
    let card = scratch.read("hub/README.md");
    assert!(card.contains(&format!("| All | 2 | {pooled:.3} |")), "{card}");
    assert!(card.contains(&format!("| Without a draft | 1 | {undrafted:.3} |")), "{card}");
}
