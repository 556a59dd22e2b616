//! Input past a limit is refused by name, and input that invites quadratic work gets its result.
//!
//! Each command runs under [`CAPS`]. Linear work needs a small part of them, and the inputs are so
//! large that quadratic work needs far more.

mod harness;

use goldsieve_collect::Via;
use goldsieve_collect::listing::Listing;
use harness::Scratch;
use serde_json::Value;

const MAIN: &str = "news.goldsieve";
const MANY: usize = 60_000;
/// Seconds of processor time, and kilobytes of address space, of which each thread takes some.
const CAPS: &str = "ulimit -t 30 && ulimit -v 2000000 && export RAYON_NUM_THREADS=2";

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn with_file(name: &str, contents: &str) -> Scratch {
    let scratch = Scratch::limited(CAPS);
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
        (format!("<p><b style={}>{}", "a:b;".repeat(MANY), "<p>x".repeat(MANY)), "repeat their"),
        (
            format!("<p><b {}>{}", each(MANY, |n| format!("a{n} ")), "<p>x".repeat(MANY)),
            "repeat their",
        ),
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

#[test]
fn gold_past_the_limit_is_skipped_so_that_the_other_pages_can_be_scored() {
    let scratch = with_file("html/1.html", "<p>a");
    scratch.write("html/2.html", "<p>b");
    scratch.write("gold/1.txt", "a ".repeat(1_000_001));
    scratch.write("gold/2.txt", "b");
    let summary = scratch.json(&["import", MAIN, "html", "--gold", "gold", "--json"]);
    assert!(summary["skipped"].to_string().contains("more than a million tokens"), "{summary}");
    assert_eq!(scratch.json(&["score", MAIN, "--json"])["pages"], 1);
}

#[test]
fn attributes_without_number_hide_none_that_count() {
    let names = each(MANY * 5, |n| format!("a{n} "));
    let bodies = each(MANY * 5, |n| format!("<body a{n}>"));
    for html in
        [format!("<b {names} hidden>Gone</b {names}>"), format!("<b hidden>Gone</b>{bodies}")]
    {
        let found = hints(&(html + "<p>Night ferry"), "Gone Night ferry", "hidden");
        assert_eq!(found[0]["text"], "Gone");
    }
}

#[test]
fn pages_of_many_small_parts_are_projected_hinted_and_cleaned() {
    for (html, gold) in [
        ("<table>".to_owned() + &"<tr><td>a<td>b".repeat(MANY), "<l>a b\n".repeat(MANY / 2)),
        ("<table>".to_owned() + &"a <b>b</b><tr> ".repeat(MANY), "<p>b\n".repeat(MANY)),
        ("<p hidden>a<li><a href=#a>1</a>".repeat(MANY), "<p>a\n<l>1\n".repeat(MANY)),
        ("<span>".repeat(600) + &"<div>        </div>".repeat(MANY * 5) + "a", "a".to_owned()),
        ("a ".repeat(1_000_000), "a ".repeat(500_000)),
    ] {
        let (scratch, coverage) = with_gold(&html, &gold);
        assert_eq!(coverage, 1.0);
        assert!(scratch.json(&["hints", MAIN, "--json"]).is_array());
        assert_eq!(scratch.json(&["clean", "1.html"])["id"], "1");
    }
}

#[test]
fn a_quoted_post_is_found_after_thousands_that_quote_nobody() {
    let post = "The night ferry leaves at nine and has a bar on its upper deck";
    let others = each(5_000, |n| format!("<blockquote>The night ferry leaves at {n}</blockquote>"));
    let filler = "<p>The night ferry leaves at ten".repeat(MANY);
    let html = format!("<div class=post><p>{post}{filler}{others}<blockquote>{post}</blockquote>");
    let found = hints(
        &html,
        &format!("<p>{post}\n<p>The night ferry leaves at ten\n<p>{post}"),
        "quoted-posts",
    );
    assert_eq!(found[0]["text"], post);
}

#[test]
fn repetitive_texts_are_scored() {
    let common = |gold: String, output: String, metric: &str, count: &str| {
        let scratch = with_file("gold.txt", &gold);
        scratch.write("output.txt", output);
        let board =
            scratch.json(&["compare", "gold.txt", "output.txt", "--metric", metric, "--json"]);
        let pages = board["runs"][0]["per_page"].as_object().unwrap();
        pages.values().next().unwrap()[count].as_u64().unwrap() as usize
    };
    let same = || "a ".repeat(999_999) + "a";
    for metric in ["words", "bag", "levenshtein"] {
        assert_eq!(common(same(), same(), metric, "common"), 1_000_000);
    }
    assert_eq!(common(same(), same(), "shingles", "common"), 999_997);
    assert_eq!(common(same(), same(), "cleaneval-2008", "tp"), 1_000_000);
    let (all, every_other) =
        (each(MANY * 6, |n| format!("w{n} ")), each(MANY * 3, |n| format!("w{} x ", 2 * n)));
    // The empty token after the last space matches too.
    assert_eq!(common(all, every_other, "cleaneval-2008", "tp"), MANY * 3 + 1);
    let lines = |line: &str| line.repeat(MANY * 5);
    assert_eq!(common(lines("a a\n"), lines("a\n"), "rouge-lsum", "common"), MANY * 5);
}

#[test]
fn pages_of_one_id_each_get_a_file() {
    let scratch = with_file("all.jsonl", &"{\"id\": \"a\", \"html\": \"\"}\n".repeat(MANY / 2));
    scratch.ok(&[
        "clean",
        "all.jsonl",
        "--cleaner",
        "keep-all",
        "--format",
        "text",
        "--out",
        "out",
    ]);
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), MANY / 2);
}

#[test]
fn a_long_base_is_not_copied_into_every_reference() {
    let [long, longer] = [4000, 1 << 20].map(|n| format!("http://a.example/{}/", "a".repeat(n)));
    let images = each(MANY, |n| format!("<img src={n}>"));
    let html = format!("<base href={longer}><link rel=stylesheet href={long}>{images}Ferry");
    let css = "url(a)".repeat(MANY * 20);
    let mhtml = format!(
        "Content-Type: multipart/related; boundary=b\n\n\
         --b\nContent-Type: text/html\nContent-Location: http://a.example/\n\n{html}\n\
         --b\nContent-Type: text/css\nContent-Location: {long}\n\n{css}\n--b--\n"
    );
    assert_eq!(source_text("1.mhtml", &mhtml), "Ferry");
}

#[test]
fn listings_that_nest_without_end_are_read_or_refused() {
    let nest = "<a>".repeat(MANY * 5) + &"</a>".repeat(MANY * 5);
    let read = |start, end| {
        let url = "http://a.example/".parse().unwrap();
        Listing::read([start, &*nest, end].concat().as_bytes(), "", &url)
    };
    let sitemap = read("<urlset><url>", "<loc>b</loc></url></urlset>").unwrap();
    assert_eq!(sitemap, Listing::Pages(Via::Sitemap, vec!["b".into()]));
    for feed in [
        read(
            "<rss version='2.0'><channel><item><description>",
            "</description></item></channel></rss>",
        ),
        read("<feed><entry><content type='xhtml'>", "</content></entry></feed>"),
    ] {
        let reason = feed.unwrap_err().reason;
        assert!(reason.contains("nest"), "{reason}");
    }
}
