//! Input past a limit is refused by name, and input that invites quadratic work gets its result.
//!
//! Nothing here is timed. The inputs are so large that quadratic work on them takes minutes.

mod harness;

use harness::Scratch;
use serde_json::Value;

const MAIN: &str = "news.goldsieve";
const MANY: usize = 60_000;

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn with_file(name: &str, contents: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(name, contents);
    scratch
}

fn source_text(name: &str, contents: &str) -> String {
    let scratch = with_file(name, contents);
    scratch.ok(&["import", MAIN, name]);
    scratch.ok(&["show", MAIN, "1", "--source"]).out.trim_end().to_owned()
}

/// A project of one page with this gold, and the gold's coverage.
fn with_gold(html: &str, gold: &str) -> (Scratch, f64) {
    let scratch = with_file("1.html", html);
    scratch.write("gold/1.txt", gold);
    let summary = scratch.json(&["import", MAIN, "1.html", "--gold", "gold", "--json"]);
    (scratch, summary["coverage"].as_f64().unwrap())
}

fn hints(html: &str, gold: &str, name: &str) -> Vec<Value> {
    let all = with_gold(html, gold).0.json(&["hints", MAIN, "--json"]);
    all.as_array().unwrap().iter().filter(|hint| hint["hint"] == name).cloned().collect()
}

#[test]
fn a_page_past_a_limit_is_refused_by_name() {
    for (html, limit) in [
        ("<p>".to_owned() + &"a".repeat(32 << 20), "limit of 32 MB"),
        ("<span>".repeat(9_999) + "deep", "limit of 10,000"),
        ("<br>".repeat(2_000_000), "limit of two million nodes"),
    ] {
        let scratch = with_file("1.html", &html);
        scratch.fails(1, &["import", MAIN, "1.html"], limit);
        scratch.fails(1, &["clean", "1.html"], limit);
    }
    assert_eq!(source_text("1.html", &("<span>".repeat(9_998) + "deep")), "deep");
}

#[test]
fn a_million_tokens_are_scored_and_no_more() {
    let scratch = with_file("most.txt", &"a ".repeat(1_000_000));
    scratch.write("more.txt", "a ".repeat(1_000_001));
    scratch.write("one.txt", "a");
    scratch.ok(&["compare", "most.txt", "one.txt"]);
    scratch.fails(1, &["compare", "more.txt", "one.txt"], "the gold has more than a million");
    scratch.fails(1, &["compare", "one.txt", "more.txt"], "the output has more than a million");
}

#[test]
fn a_warc_header_without_an_end_loses_no_later_record() {
    let record = "WARC/1.0\r\nWARC-Type: resource\r\nContent-Type: text/html\r\n\
                  Content-Length: 8\r\n\r\n<p>Ferry\r\n\r\n";
    let warc = "WARC/1.0\nWARC-Type: x\n".repeat(MANY * 4) + "\n" + record;
    assert_eq!(source_text("crawl.warc", &warc), "Ferry");
}

#[test]
fn mhtml_is_read_past_parts_that_nest_without_end() {
    let messages = "Content-Type: message/rfc822\r\n\r\n".repeat(MANY * 2);
    let parts = each(MANY, |n| format!("Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n"));
    let page = "Content-Type: multipart/alternative; boundary=bb\r\n\r\n\
                --bb\r\nContent-Type: text/html\r\n\r\n<p>Ferry\r\n--bb--";
    let parts = [&messages, &parts, page].map(|part| format!("--b\r\n{part}\r\n")).concat();
    let mhtml = format!("Content-Type: multipart/related; boundary=b\r\n\r\n{parts}--b--\r\n");
    assert_eq!(source_text("1.mhtml", &mhtml), "Ferry");
}

#[test]
fn answer_marks_are_taken_out_of_a_page_that_closes_nothing() {
    for open in [r#"<style id="cc-extraStyle"><marked-text>"#, r#"<a "<b>" "#] {
        let html = format!(r#"<p cc-select="true">Ferry<script>{}"#, open.repeat(MANY));
        let scratch = with_file("1.html", &html);
        scratch.write("gold/1.txt", "Ferry");
        scratch.ok(&["import", MAIN, "1.html", "--gold", "gold"]);
        scratch.ok(&["export", MAIN, "--format", "cleaneval", "--out", "out"]);
        let html = scratch.read("out/html/1.html");
        assert!(html.contains("<p>Ferry") && !html.contains("cc-") && !html.contains("marked-"));
    }
}

#[test]
fn gold_is_projected_onto_one_huge_word_or_grapheme() {
    let word = each(MANY, |n| format!("w{n}x"));
    assert_eq!(with_gold(&word, &each(MANY, |n| format!("<p>{n}x\n"))).1, 1.0);
    for (run, part) in [("\u{e31}", "<p>\u{e31}"), ("🇩🇪🇫🇷", "<p>🇩🇪"), ("👩\u{200d}", "<p>👩")]
    {
        let gold = format!("<p>Ferry {}", part.repeat(MANY / 2));
        assert_eq!(with_gold(&format!("<p>Ferry a{}", run.repeat(MANY)), &gold).1, 1.0);
    }
}

#[test]
fn hints_are_found_in_one_huge_block() {
    let gold = each(MANY / 2, |n| format!("<p>w{}\n", n * 2));
    let words = each(MANY, |n| format!("w{n} "));
    assert_eq!(hints(&words, &gold, "marker-in-block").len(), MANY / 2 - 1);

    let html = "1 <a href=#a>2</a> ".repeat(MANY) + "Ferry<a href=#a>3</a>";
    let found = hints(&html, &("1 2 ".repeat(MANY) + "Ferry3"), "footnote-links");
    assert_eq!(found[0]["text"], "3");
}

#[test]
fn an_annotators_many_strays_are_all_told() {
    let scratch = with_file("1.html", &each(MANY / 2, |n| format!("<p>kept{n} gone{n}")));
    scratch.write("files/1-kim.txt", each(MANY / 2, |n| format!("<p>kept{n} <b>new{n}\n")));
    let summary = scratch.json(&["import", MAIN, "1.html", "--annotations", "files", "--json"]);
    let strays = summary["strays"].to_string();
    assert!(strays.contains("line 1: added text `new0`") && strays.contains("unknown tag `<b>`"));
}
