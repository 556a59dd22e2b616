//! `--dedupe`, against a plain implementation of its rule that hashes nothing.

use std::collections::HashSet;

use goldsieve_core::page::site;
use goldsieve_core::tokens;
use serde_json::json;

use crate::harness::{Scratch, corpus};
use crate::{column, edited, line, lines, paragraph, words};

/// The id and the text of each page that stays.
fn plain_dedupe(jsonl: &str, n: usize, threshold: f64, of_document: f64) -> Vec<(String, String)> {
    let ngrams = |text: &str| {
        let text = tokens::normalise(text);
        let words = Vec::from_iter(tokens::spans(&text).map(|span| &text[span]));
        Vec::from_iter(words.windows(n).map(|run| run.join(" ")))
    };
    let share = |ngrams: &[String], seen: &HashSet<String>| {
        ngrams.iter().filter(|it| seen.contains(*it)).count() as f64 / ngrams.len().max(1) as f64
    };
    let (mut texts, mut seen, mut snippets) = (HashSet::new(), HashSet::new(), HashSet::new());
    let mut kept = Vec::new();
    for page in lines(jsonl) {
        let (id, text) = (page["id"].as_str().unwrap(), page["text"].as_str().unwrap());
        let site = page["url"].as_str().and_then(site);
        let all = Vec::from_iter(text.lines().flat_map(ngrams));
        if !text.is_empty() && (!texts.insert(text.to_owned()) || share(&all, &seen) > of_document)
        {
            continue;
        }
        let stays = |paragraph: &&str| match ngrams(paragraph) {
            own if own.is_empty() => {
                let snippet = tokens::normalise(paragraph).into_owned();
                site.is_none() || snippets.insert((site.clone(), snippet))
            }
            own if share(&own, &seen) > threshold => false,
            own => {
                seen.extend(own);
                true
            }
        };
        let rest = Vec::from_iter(text.lines().filter(stays));
        if text.is_empty() || !rest.is_empty() {
            kept.push((id.to_owned(), rest.join("\n")));
        }
    }
    kept
}

/// Plants copies among these pages, and holds `--dedupe` to the plain rule.
fn check_planted(pages: &str) {
    let scratch = Scratch::new();
    let (mut input, mut planted) = (String::new(), String::new());
    let mut copies = Vec::new();
    for (at, page) in lines(pages).iter().enumerate() {
        let (id, url) = (page["id"].as_str().unwrap(), page["url"].as_str().unwrap_or(""));
        let text = Vec::from_iter(page["text"].as_str().unwrap().lines());
        input += &line(id, url, &text);
        let step = [usize::MAX, 40, 20, 10, 6][at % 5];
        let mut copy = Vec::from_iter(text.iter().map(|text| edited(text, step)));
        if at % 3 == 0 {
            copy.truncate(2);
            copy.extend((0..8).map(|more| paragraph(1_000_000 + at * 8 + more)));
        } else if at % 5 == 0 && !text.is_empty() {
            copies.push(format!("{id}-copy"));
        }
        planted += &line(&format!("{id}-copy"), url, &copy);
    }
    scratch.write("in.jsonl", input + &planted);
    let clean =
        |options: &str| scratch.ok(&words(&format!("in.jsonl --cleaner keep-all {options}"))).out;
    let whole = clean("-j 2");
    for (n, threshold, of_document) in [(5, 0.5, 0.5), (8, 0.2, 0.9)] {
        let output = clean(&format!(
            "--dedupe --ngram {n} --threshold {threshold} --document-threshold {of_document}"
        ));
        let kept = Vec::from_iter(column(&output, "id").into_iter().zip(column(&output, "text")));
        assert!(kept == plain_dedupe(&whole, n, threshold, of_document), "n = {n}");
        assert!(!copies.is_empty() && kept.iter().all(|(id, _)| !copies.contains(id)));
        assert!(kept.len() * 2 > lines(&whole).len());
    }
}

#[test]
fn removal_equals_the_plain_rule() {
    let page = |at: usize| {
        let text = [paragraph(at), paragraph(at + 100), "Share this".into(), paragraph(at % 7)];
        let url = format!("http://site{}.example/", at % 4);
        json!({"id": at.to_string(), "url": url, "text": text.join("\n")}).to_string() + "\n"
    };
    check_planted(&String::from_iter((0..60).map(page)));
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn removal_equals_the_plain_rule_on_real_pages() {
    let [portals, news] = ["cleanportaleval/html", "daniel/html"].map(corpus);
    check_planted(&Scratch::new().ok(&["clean", &portals, &news]).out);
}

fn planted() -> (Scratch, [String; 5]) {
    let [a, b, c, d, e] = [1, 2, 3, 4, 5].map(paragraph);
    let pages = [
        line("first", "http://www.a.example/1", &[&a, &b, "Read more"]),
        line("same", "http://b.example/", &[&a, &b, "Read more"]),
        line("edited", "http://b.example/", &[&edited(&a, 20), &b, &e]),
        line("quoting", "http://a.example/2", &[&c, &a.to_uppercase(), &d, "Read more"]),
        // What went with a duplicate page isn't remembered, and snippets count only in their site.
        line("elsewhere", "http://b.example/", &[&e, "Read more"]),
    ];
    let scratch = Scratch::new();
    scratch.write("in.jsonl", pages.concat());
    (scratch, [a, b, c, d, e])
}

#[test]
fn the_first_copy_stays_and_each_reason_is_counted() {
    let (scratch, [a, b, c, d, e]) = planted();
    let ran = scratch.ok(&words("in.jsonl --cleaner keep-all --dedupe"));
    let texts = [format!("{a}\n{b}\nRead more"), format!("{c}\n{d}"), format!("{e}\nRead more")];
    assert_eq!(column(&ran.out, "text"), texts);
    for what in [
        "identical document",
        "near-duplicate document",
        "near-duplicate paragraph",
        "repeated snippet",
    ] {
        assert!(ran.err.contains(&format!("1 {what} removed")), "{}", ran.err);
    }
}

#[test]
fn marking_removes_nothing() {
    let (scratch, _) = planted();
    let clean =
        |options: &str| scratch.ok(&words(&format!("in.jsonl --cleaner keep-all {options}"))).out;
    let marked = clean("--dedupe --mark");
    assert_eq!(column(&marked, "text"), column(&clean("-j 1"), "text"));
    let marks = Vec::from_iter(lines(&marked).iter().map(|line| line["duplicate"].clone()));
    assert_eq!(json!(marks), json!([null, "identical", "near", null, null]));
    assert_eq!(lines(&marked)[3]["duplicate_lines"], json!([null, "near", null, "snippet"]));
    let prevertical = clean("--dedupe --mark --format prevertical");
    assert!(prevertical.contains(" duplicate=\"identical\">\n<p>"));
    assert!(prevertical.contains("<p duplicate=\"snippet\">\nRead more"));
}

#[test]
fn text_without_spaces_has_ngrams() {
    let scratch = Scratch::new();
    let text = "清明前后山上的茶农天不亮就出门采摘新芽傍晚再把鲜叶送到村里的作坊炒制";
    let pages = [text, &text.replace("傍晚", "午后"), "海边的渔船每天清晨出港直到日落才陆续回来"];
    scratch.write("in.jsonl", pages.map(|text| line(&text[..3], "", &[text])).concat());
    let output = scratch.ok(&words("in.jsonl --cleaner keep-all --dedupe")).out;
    assert_eq!(column(&output, "text"), [pages[0], pages[2]]);
}

#[test]
fn it_stops_at_its_budget_and_goes_on_with_a_larger_one() {
    let scratch = Scratch::new();
    let page =
        |at: usize| line(&at.to_string(), "", &[0, 1, 2, 3].map(|it| paragraph(at % 800 * 4 + it)));
    scratch.write("in.jsonl", String::from_iter((0..900).map(page)));
    let options = "in.jsonl --cleaner keep-all --dedupe --json --out out.jsonl --dedupe-memory";
    scratch.fails(1, &words(&format!("{options} 1")), "memory budget of 1 MB");
    scratch.fails(1, &words(&format!("{options} 1")), "(see --dedupe-memory)");
    assert!(!scratch.path("out.jsonl").exists());
    let report = scratch.json(&words(&format!("{options} 8")));
    assert!(report["resumed"].as_u64().unwrap() >= 100);
    assert_eq!((&report["written"], &report["identical_documents"]), (&json!(800), &json!(100)));
}

#[test]
fn equal_runs_of_words_have_equal_hashes() {
    let scratch = Scratch::new();
    let pages = [["One two three four", "Top"], ["two, THREE four five", "Top"]];
    scratch.write("in.jsonl", pages.map(|page| line("", "http://a.example/", &page)).concat());
    let output = lines(&scratch.ok(&words("in.jsonl --cleaner keep-all --hashes --ngram 3")).out);
    let [one, other] = [0, 1].map(|at| &output[at]["hashes"]["paragraphs"]);
    assert!(one[0]["ngrams"][1].is_i64() && one[1]["snippet"].is_i64());
    assert_eq!((&one[0]["ngrams"][1], &one[1]), (&other[0]["ngrams"][0], &other[1]));
    assert_ne!(one[0]["ngrams"][0], other[0]["ngrams"][1]);
}
