//! `compare`: each metric on small cases, bad input, and the tables.

use serde_json::{Value, json};

use super::{TEXT_METRICS, assert_near};
use crate::harness::Scratch;

fn scores(metric: &str, output: &str, gold: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("gold.txt", gold);
    scratch.write("mine.txt", output);
    scratch.json(&["compare", "gold.txt", "mine.txt", "--metric", metric, "--json"])["runs"][0]["scores"].take()
}

/// Two pages of gold, of which `mine` has the first.
fn two_pages() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("gold/a.txt", "URL: http://a.example/\n<p>one two three four\n");
    scratch.write("gold/b.txt", "URL: http://b.example/\n<p>five six\n");
    scratch.write("mine/a.txt", "<p>one two three four\n");
    scratch
}

#[test]
fn each_metric_follows_its_definition() {
    let gold =
        "\u{feff}URL: http://a.example/\r\n<h>The title\r\n<P>One, two &amp; three four.</p>\r\n";
    let output = "<p>menu\n<p>The title\n<p>one two three\n";
    let cases = [
        ("words", "precision", 5.0 / 6.0),
        ("words", "recall", 5.0 / 6.0),
        ("words", "marker_precision", 1.0 / 3.0),
        ("words", "marker_recall", 1.0 / 2.0),
        ("bag", "f1", 5.0 / 6.0),
        ("levenshtein", "ratio", 2.0 * 4.0 / 13.0),
        ("rouge-lsum", "precision", 4.0 / 6.0),
        ("rouge-lsum", "recall", 4.0 / 7.0),
        ("shingles", "f1", 0.0),
        // The address line's two tokens, `&amp` and `four</p>` count.
        ("cleaneval-2007", "text_only", 5.0 / (6.0 + 9.0 - 5.0)),
    ];
    for (metric, key, expected) in cases {
        assert_near(&scores(metric, output, gold)[key], expected);
    }
    let shingles = scores("shingles", "a b c d e", "a, b c d x y");
    assert_near(&shingles["precision"], 1.0 / 2.0);
    assert_near(&shingles["recall"], 1.0 / 3.0);
}

#[test]
fn empty_sides_score_as_defined() {
    let cases = [
        ("words", "f1", 1.0),
        ("bag", "f1", 1.0),
        ("levenshtein", "ratio", 1.0),
        ("rouge-lsum", "f1", 0.0),
    ];
    for (metric, key, both_empty) in cases {
        assert_near(&scores(metric, "", "")[key], both_empty);
        assert_near(&scores(metric, "", "one")[key], 0.0);
        assert_near(&scores(metric, "one", "")[key], 0.0);
    }
    assert_eq!(scores("words", "one", "<p>one")["marker_f1"], Value::Null);
}

#[test]
fn snippets_are_counted_both_ways_and_a_trained_cleaner_is_marked() {
    let scratch = Scratch::new();
    let truth =
        json!({"main_content": "x", "with": ["Big  cat", "Dog"], "without": ["menu", "ad"]});
    scratch.write(
        "ground-truth/1.json",
        json!({"url": "http://a.example/", "ground_truth": truth}).to_string(),
    );
    scratch.write("rs-trafilatura.json", json!({"1": "Big\ncat, dog and menu"}).to_string());
    let arguments =
        ["compare", "ground-truth", "rs-trafilatura.json", "--metric", "snippets", "--json"];
    let run = &scratch.json(&arguments)["runs"][0];
    assert_eq!(run["per_page"]["1"]["tp"], 1);
    for key in ["with", "without", "precision", "recall", "accuracy"] {
        assert_near(&run["scores"][key], 0.5);
    }
    assert!(scratch.ok(&arguments).err.contains("trained on WCXB"));
}

#[test]
fn a_metric_that_needs_spaces_shows_words_beside_it_on_chinese() {
    let scratch = Scratch::new();
    scratch.write("gold.txt", "<p>今天天气很好");
    scratch.write("mine.txt", "<p>今天天气很");
    let ran = scratch.ok(&["compare", "gold.txt", "mine.txt", "--metric", "levenshtein"]);
    assert!(ran.err.contains("script without spaces"));
    assert!(ran.out.contains("Words F1") && ran.out.contains("90.91"), "{}", ran.out);
    assert!(!scratch.ok(&["compare", "gold.txt", "mine.txt"]).err.contains("without spaces"));
}

#[test]
fn missing_binary_and_huge_output_fail_their_page_by_name() {
    let cases: [(Option<Vec<u8>>, &str); 3] = [
        (None, "(b): there is no readable output"),
        (Some((0..=255).cycle().take(4000).collect()), "binary"),
        (Some("five ".repeat(1_000_001).into()), "(b): the output has more than a million tokens"),
    ];
    for (output, message) in cases {
        let scratch = two_pages();
        scratch.write("mine/stray.txt", "seven");
        output.inspect(|bytes| scratch.write("mine/b.txt", bytes));
        let ran = scratch.ok(&["compare", "gold", "mine", "--json"]);
        let run = &serde_json::from_str::<Value>(&ran.out).unwrap()["runs"][0];
        assert_eq!([&run["pages"], &run["failed"], &run["ignored"]], [2, 1, 1]);
        assert_near(&run["scores"]["f1"], 0.5);
        assert!(ran.err.contains(message), "{}", ran.err);
    }
}

#[test]
fn empty_output_is_scored_and_pointed_out() {
    let scratch = two_pages();
    scratch.write("mine/b.txt", "\n");
    let ran = scratch.ok(&["compare", "gold", "mine"]);
    assert!(ran.out.contains("50.00") && ran.err.contains("empty on 1 of 2 pages"), "{}", ran.err);
}

#[test]
fn nothing_is_scored_when_nothing_fits() {
    let scratch = two_pages();
    scratch.write("other/c.txt", "one");
    scratch.write("huge.txt", "a ".repeat(1_000_001));
    scratch.fails(1, &["compare", "gold", "other"], "share no page id");
    scratch.fails(1, &["compare", "gold", "nowhere"], "nowhere");
    scratch.fails(1, &["compare", "gold", "mine", "--metric", "snippets"], "lists no phrases");
    scratch.fails(1, &["compare", "gold", "mine", "--by", "genre"], "no field `genre`");
    scratch.fails(2, &["compare", "gold", "mine", "--metric", "bleu"], "cleaneval-2008");
    scratch.fails(2, &["compare", "gold", "mine", "--metric", "corrections"], "needs the pages");
    for metric in TEXT_METRICS {
        scratch.fails(
            1,
            &["compare", "gold/a.txt", "huge.txt", "--metric", metric],
            "output has more than a million",
        );
        scratch.fails(
            1,
            &["compare", "huge.txt", "gold/a.txt", "--metric", metric],
            "gold has more than a million",
        );
    }
}

#[test]
fn long_texts_are_aligned_exactly() {
    // Every token is shared, so nothing can be left out of the table. Of each swapped pair, one stays.
    let gold = Vec::from_iter((0..40_000).map(|number| format!("w{number}")));
    let mut output = gold.clone();
    output.chunks_mut(10).for_each(|ten| ten.swap(0, 1));
    let (output, gold) = (output.join(" "), gold.join(" "));
    assert_near(&scores("words", &output, &gold)["f1"], 0.9);
    assert_near(&scores("cleaneval-2007", &output, &gold)["markup_alignment"], 0.9 / 1.1);
}

#[test]
fn the_signature_follows_the_gold_and_the_metric_alone() {
    let scratch = two_pages();
    let signature = |metric| {
        scratch.json(&["compare", "gold", "mine", "--metric", metric, "--json"])["signature"].take()
    };
    let first = signature("words");
    assert_ne!(first, signature("bag"));
    scratch.write("mine/b.txt", "five");
    assert_eq!(first, signature("words"));
    scratch.write("gold/b.txt", "URL: http://b.example/\n<p>five\n");
    assert_ne!(first, signature("words"));
}

#[test]
fn justexts_boilerplate_lines_are_not_output() {
    assert_near(&scores("words", "<b> Home\n<p> one two\n", "<p>one two")["f1"], 1.0);
}

#[test]
fn runs_with_one_name_are_told_apart() {
    let scratch = two_pages();
    scratch.write("old/mine/a.txt", "one");
    let board = scratch.json(&["compare", "gold", "mine", "old/mine", "mine", "--json"]);
    assert_eq!([0, 1, 2].map(|run| &board["runs"][run]["name"]), ["mine", "old/mine", "mine (2)"]);
}

#[test]
fn a_name_stays_text_in_every_table_and_in_the_report() {
    let scratch = two_pages();
    let name = "=1+1,<b>|a_b&%";
    std::fs::rename(scratch.path("mine"), scratch.path(name)).unwrap();
    let table = |format| scratch.ok(&["compare", "gold", name, "--format", format]).out;
    assert!(table("csv").contains("\n\"'=1+1,<b>|a_b&%\",50.00,0.00,100.00,"));
    assert!(table("markdown").contains(r"| =1+1,\<b\>\|a\_b\&% | 50.00 |"));
    assert!(
        table("latex")
            .contains(r"=1+1,\textless{}b\textgreater{}\textbar{}a\_b\&\% & 50.00 & 0.00--100.00")
    );

    let arguments = ["compare", "gold", name, "--report", "report.html"];
    scratch.ok(&arguments);
    let report = scratch.read("report.html");
    assert!(report.contains("=1+1,&lt;b&gt;|a_b&amp;%") && !report.contains("1,<b>"));
    assert_eq!(report.matches("<svg").count(), 2);
    scratch.fails(1, &arguments, "--force");
}
