//! Each benchmark's layout, recognised without `--format`.

use serde_json::json;

use super::sample::{PROJECT, gold, ids, import, open, pages};
use crate::harness::Scratch;

const PAGE: &str = "<nav>Menu</nav><p>The body.</p><p>A comment.</p>";

fn dataset(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, content) in files {
        scratch.write(&format!("in/{name}"), content);
    }
    scratch
}

#[test]
fn zyte_with_its_runs_and_a_null_text() {
    let scratch = dataset(&[
        ("repo/html/a.html", PAGE),
        ("repo/html/b.html", PAGE),
        (
            "repo/ground-truth.json",
            r#"{"a": {"articleBody": "The body.", "url": "http://a.org/"}, "b": {"articleBody": null}}"#,
        ),
        ("repo/output/old.json", r#"{"a": {"articleBody": "Menu"}}"#),
        (
            "repo/output/new.json",
            r#"{"version": "2", "output": {"a": {"articleBody": "The body."}}}"#,
        ),
    ]);
    let summary = import(&scratch, &["in"]);
    assert_eq!([&summary["formats"], &summary["runs"]], [&json!(["zyte"]), &json!(["new", "old"])]);
    assert_eq!([gold(&scratch, "a").unwrap(), gold(&scratch, "b").unwrap()], ["The body.", ""]);
    assert_eq!(pages(&scratch)[0]["url"], "http://a.org/");
}

#[test]
fn wcxb_with_types_snippets_and_missing_content() {
    let first = json!({
        "url": "http://a.org/",
        "_internal": {"page_type": {"primary": "forum"}},
        "ground_truth": {"main_content": "The body.", "with": ["body"], "without": ["Menu"]},
    });
    let scratch = dataset(&[
        ("html/0001.html", PAGE),
        ("html/0002.html", PAGE),
        ("ground-truth/0001.json", &format!("\u{feff}{first:#}")),
        ("ground-truth/0002.json", r#"{"ground_truth": {}}"#),
        ("runs/mine.json", r#"{"0001": "The body.", "0002": null}"#),
    ]);
    let summary = import(&scratch, &["in"]);
    assert_eq!([&summary["formats"], &summary["runs"]], [&json!(["wcxb"]), &json!(["mine"])]);
    assert_eq!(pages(&scratch)[0]["fields"], json!({"type": "forum"}));
    assert_eq!(gold(&scratch, "0002").unwrap(), "");
    let project = open(&scratch);
    assert_eq!(
        project.snippets(project.page_key(&"0001".into()).unwrap()).unwrap().unwrap().without,
        ["Menu"]
    );
}

#[test]
fn wceb_with_blank_and_bad_lines_and_a_run_in_several_files() {
    let scratch = dataset(&[
        ("html/cetd/a.html", PAGE),
        ("html/l3s/7.html", PAGE),
        (
            "ground-truth/cetd.jsonl",
            "\r\n{\"page_id\": \"a\", \"plaintext\": \"The body.\", \"source\": [\"cetd\", \"x\"]}\r\n\r\n",
        ),
        (
            "ground-truth/l3s.jsonl",
            "{oops\n{\"page_id\": 7, \"plaintext\": null, \"source\": \"l3s\"}",
        ),
        (
            "model-outputs/cetd/mine.jsonl",
            r#"{"page_id": "a", "plaintext": "Menu", "model": "mine"}"#,
        ),
        (
            "model-outputs/l3s/mine.jsonl",
            r#"{"page_id": "7", "plaintext": "Menu", "model": "mine"}"#,
        ),
    ]);
    let summary = import(&scratch, &["in"]);
    assert_eq!([&summary["formats"], &summary["runs"]], [&json!(["wceb"]), &json!(["mine"])]);
    assert!(
        summary["skipped"][0]["item"].as_str().unwrap().ends_with("l3s.jsonl, line 1"),
        "{summary}"
    );
    let sources: Vec<_> =
        pages(&scratch).iter().map(|page| page["fields"]["source"].clone()).collect();
    assert_eq!(sources, ["cetd", "l3s"]);
    assert_eq!([gold(&scratch, "a").unwrap(), gold(&scratch, "7").unwrap()], ["The body.", ""]);
}

#[test]
fn webmainbench_loses_its_answers() {
    let marked = "<style id=\"cc-extraStyle\">[cc-select] { color: red }</style><nav data-anno-uid=\"anno-uid-1\">Menu</nav>\
        <p title=\"a > b\" class=\"lead mark-selected\" cc-select=\"true\" data-anno-uid='2'>The \
        <marked-text cc-select=\"true\">body</marked-text><marked-tail>.</marked-tail></p>";
    let lines = [
        json!({"track_id": "t1", "url": "http://a.org/", "html": marked, "main_html": "", "groundtruth_content": "The body."}),
        json!({"track_id": "t2", "html": marked, "main_html": "<p>The body.</p>", "meta": {"level": "hard"}}),
    ];
    let scratch = dataset(&[("bench.jsonl", &format!("{}\n{}\n", lines[0], lines[1]))]);
    import(&scratch, &["in/bench.jsonl"]);
    let project = open(&scratch);
    let html = project.html(project.page_key(&"t1".into()).unwrap()).unwrap().text().unwrap();
    assert_eq!(html, "<nav>Menu</nav><p title=\"a > b\" class=\"lead\">The body.</p>");
    assert_eq!(
        [gold(&scratch, "t1").unwrap(), gold(&scratch, "t2").unwrap()],
        ["The body.", "The body."]
    );
    assert_eq!(pages(&scratch)[1]["fields"], json!({"level": "hard"}));
}

#[test]
fn trafilaturas_snippets_are_never_full_gold() {
    let data = r#"{"http://a.org/x": {"file": "a.org.x.html", "with": ["The body"], "without": ["Menu"]}}"#;
    for source in ["in", "in/evaldata.json"] {
        let scratch = dataset(&[("evaldata.json", data), ("cache/a.org.x.html", PAGE)]);
        assert_eq!(import(&scratch, &[source])["snippets"], 1);
        assert_eq!(gold(&scratch, "a.org.x"), None);
        assert_eq!(pages(&scratch)[0]["url"], "http://a.org/x");
        scratch.fails(
            1,
            &["export", PROJECT, "--format", "text", "--out", "out"],
            "1 only snippets",
        );
    }
}

#[test]
fn dragnet_keeps_the_comments_and_drops_their_separator() {
    let corrected = "The body.\n!@#$%^&*()  COMMENTS\nA comment.\n";
    let scratch =
        dataset(&[("HTML/R1.html", PAGE), ("Corrected/R1.html.corrected.txt", corrected)]);
    assert_eq!(import(&scratch, &["in"])["coverage"], 1.0);
    assert_eq!(gold(&scratch, "R1").unwrap(), "The body.\n\nA comment.\n");
}

#[test]
fn daniel_has_no_extensions_and_lists_its_languages() {
    let scratch = dataset(&[
        ("html/2012_www.a.gr_ff", "The body."),
        ("reference/2012_www.a.gr_ff", "<p>The body.</p>"),
        ("doc_lg.json", r#"{"2012_www.a.gr_ff": "Greek"}"#),
    ]);
    assert_eq!(import(&scratch, &["in"])["coverage"], 1.0);
    assert_eq!(ids(&scratch), ["2012_www.a.gr_ff"]);
    assert_eq!(pages(&scratch)[0]["language"], "el");
}

#[test]
fn two_readings_are_both_named() {
    let zyte = r#"{"a": {"articleBody": "The body."}}"#;
    let scratch =
        dataset(&[("html/a.html", PAGE), ("gold/a.txt", "<p>Menu"), ("ground-truth.json", zyte)]);
    scratch.fails(1, &["import", PROJECT, "in"], "as cleaneval or as zyte; name the format");
    scratch.fails(1, &["import", PROJECT, "in", "--format", "wcxb"], "not wcxb");
    scratch.write("in/stray.html", PAGE);
    let summary = import(&scratch, &["in", "--format", "zyte"]);
    assert!(summary["skipped"][0]["item"].as_str().unwrap().ends_with("stray.html"), "{summary}");
    assert_eq!(gold(&scratch, "a").unwrap(), "The body.");
}

#[test]
fn bare_texts_are_gold_only_when_the_user_says_so() {
    let scratch = dataset(&[("pages/a.html", PAGE), ("texts/a.txt", "The body.")]);
    import(&scratch, &["in/pages"]);
    scratch.fails(1, &["import", PROJECT, "in/texts"], "if it is gold");
    import(&scratch, &["in/texts", "--format", "text"]);
    assert_eq!(gold(&scratch, "a").unwrap(), "The body.");
}
