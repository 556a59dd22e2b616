//! Every file under `expected/` in the corpora, made by the metrics' own scripts.

use std::fs;

use serde_json::Value;

use super::assert_near;
use crate::harness::{Scratch, corpus};

const GOLD: &str = "cleaneval/gold";
const JUSTEXT: &str = "cleaneval/runs/justext";

fn compare(gold: &str, output: &str, metric: &str) -> Value {
    let arguments = ["compare", &corpus(gold), &corpus(output), "--metric", metric, "--json"];
    Scratch::new().json(&arguments)["runs"][0].take()
}

/// Checks each number in a table against what `actual` gives for its row and its column.
fn check_table(table: &str, numbers: usize, actual: impl Fn(&str, &str) -> Value) {
    let table = fs::read_to_string(corpus(table)).unwrap();
    let mut rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
    let columns = rows.next().unwrap();
    let mut checked = 0;
    for row in rows {
        for (column, cell) in columns.iter().zip(&row).skip(1).filter(|(name, _)| **name != "type")
        {
            let (value, expected) = (actual(row[0], column), cell.parse::<f64>().unwrap());
            let is_near = value.as_f64().is_some_and(|value| (value - expected).abs() <= 1e-6);
            assert!(is_near, "{column} of {} is {value}, not {expected}", row[0]);
            checked += 1;
        }
    }
    assert_eq!(checked, numbers);
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn pages_of_cleaneval_score_as_expected() {
    let tables = [
        ("words", 516 * 9),
        ("cleaneval-2007", 516 * 5),
        ("levenshtein", 516),
        ("rouge-lsum", 60 * 3),
    ];
    for (metric, numbers) in tables {
        let run = compare(GOLD, JUSTEXT, metric);
        let table = format!("cleaneval/expected/{metric}/justext.tsv");
        check_table(&table, numbers, |page, key| run["per_page"][page][key].clone());
    }
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn cleaneval_2007_agrees_with_the_perl_scorer_on_its_edge_cases() {
    let cases =
        fs::read_to_string(corpus("cleaneval/expected/cleaneval-2007/cases.jsonl")).unwrap();
    let cases =
        Vec::from_iter(cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let scratch = Scratch::new();
    for (index, case) in cases.iter().enumerate() {
        for side in ["gold", "output"] {
            scratch.write(&format!("{side}/{index}.txt"), case[side].as_str().unwrap());
        }
    }
    let board =
        scratch.json(&["compare", "gold", "output", "--metric", "cleaneval-2007", "--json"]);
    assert_eq!(cases.len(), 13);
    for (index, case) in cases.iter().enumerate() {
        for key in ["text_only", "markup_alignment", "segments", "text_and_markup", "score"] {
            let page = &board["runs"][0]["per_page"][index.to_string()];
            assert_near(&page[key], case[key].as_f64().unwrap());
        }
    }
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn cleaneval_writes_the_bytes_of_the_original() {
    let expected = |name: &str| {
        fs::read(corpus(&format!("cleaneval/expected/cleaneval-2008/{name}"))).unwrap()
    };
    let scratch = Scratch::new();
    let run = |cleaner: &str, more: &[&str]| {
        let texts = corpus(&format!("cleaneval/runs/{cleaner}"));
        scratch.ok(&[&["cleaneval", &texts, &corpus(GOLD)], more].concat())
    };
    assert!(run("trafilatura", &[]).out.as_bytes() == expected("trafilatura.tsv"));
    for flag in ["-a", "-t", "-u"] {
        assert!(
            run("justext", &[flag]).out.as_bytes() == expected(&format!("justext{flag}.tsv")),
            "{flag}"
        );
    }
    let ran = run("justext", &["align", "-s"]);
    assert!(ran.out.as_bytes() == expected("justext.tsv"));
    assert_eq!(ran.err.as_bytes(), expected("justext-s.stderr"));
    for page in 1..=3 {
        let written = fs::read(scratch.path(&format!("align/{page}.align"))).unwrap();
        assert!(written == expected(&format!("justext-align/{page}.align")), "page {page}");
    }
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn cleaneval_2008_in_compare_counts_as_the_original_whatever_the_encoding() {
    let run = compare(GOLD, JUSTEXT, "cleaneval-2008");
    let table =
        fs::read_to_string(corpus("cleaneval/expected/cleaneval-2008/justext.tsv")).unwrap();
    assert_eq!(run["pages"], 555);
    for row in table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))) {
        let page = &run["per_page"][row[0].trim_end_matches(".txt")];
        let keys = ["tp", "fp", "fn", "marker_tp", "marker_fp", "marker_fn"];
        assert_eq!(keys.map(|key| page[key].to_string()), row[7..], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn shingles_gives_zytes_published_table() {
    let outputs = fs::read_dir(corpus("zyte/output")).unwrap();
    let outputs = Vec::from_iter(outputs.map(|file| file.unwrap().path().display().to_string()));
    let gold = corpus("zyte/ground-truth.json");
    let mut arguments = vec!["compare", "--json", "--metric", "shingles", &gold];
    arguments.extend(outputs.iter().map(String::as_str));
    let board = Scratch::new().json(&arguments);
    check_table("zyte/expected/shingles.tsv", 8 * 4, |name, key| {
        let run = board["runs"].as_array().unwrap().iter().find(|run| run["name"] == name);
        run.unwrap()["scores"][key].clone()
    });
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn bag_and_snippets_agree_with_wcxbs_script() {
    let [bag, snippets] = ["bag", "snippets"]
        .map(|metric| compare("wcxb/ground-truth", "wcxb/runs/trafilatura.json", metric));
    check_table("wcxb/expected/bag/trafilatura.tsv", 1358 * 5, |page, key| {
        let run = if key.starts_with("with") { &snippets } else { &bag };
        run["per_page"][page][key].clone()
    });
}
