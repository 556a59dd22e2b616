//! Sound files of every layout, for mutation to start from.

use std::io::Write;

use serde_json::{Value, json};

use crate::harness::repository;

pub type Folder = Vec<(&'static str, Vec<u8>)>;

pub const PAGE: &str = r#"<html lang=en><meta charset=utf-8><title>Ferry</title>
<link rel=stylesheet href=a.css><ul><li><a href=/>Home</a><li><a href=/a>News</a><li><a href=/b>Shop</a></ul>
<h1>Night ferry</h1><p>It leaves at nine<sup><a href=#n>[1]</a></sup>,<br>from the café 🇩🇪🇫🇷. 今天下雨了。
<div class=post><blockquote class=quote>Kim wrote:<br>Is there a bar on the boat, or must we bring our own?</blockquote></div>
<table><tr><td>Mon<td>9<tr><td>Tue<td>10</table><pre>a  b
&gt; c</pre><p hidden>var x = 1;<h2>Write</h2><form>Name <input></form><math><mi>x</mi></math>"#;
pub const GOLD: &str = "URL: http://example.org/\n<h>Night ferry\n\n<p>It leaves at nine, from the caf&eacute;</p>\n<l>Mon 9\n";

fn folder<const N: usize>(files: [(&'static str, &str); N]) -> Folder {
    files.map(|(name, text)| (name, text.into())).into()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn warc() -> Vec<Folder> {
    let record = |name: &str, headers: &str, body: &[u8]| {
        let block = [format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n").as_bytes(), body].concat();
        let head = format!(
            "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <http://example.org/{name}>\r\n\
             Content-Type: application/http; msgtype=response\r\nContent-Length: {}\r\n\r\n",
            block.len()
        );
        [head.as_bytes(), &block, b"\r\n\r\n"].concat()
    };
    let html = |header: &str| format!("Content-Type: text/html; charset=utf-8\r\n{header}");
    let records = [
        record("a", &html("Content-Length: 36"), b"<link rel=stylesheet href=a.css><p>A"),
        record("b", &html("Transfer-Encoding: chunked"), b"3\r\n<p>\r\n5;x\r\nFerry\r\n0\r\n\r\n"),
        record("c", &html("Content-Encoding: gzip"), &gzip(b"<p>Night")),
        record("a.css", "Content-Type: text/css", b"@import 'a.css'; p { background: url(b) }"),
    ];
    let plain = vec![("crawl.warc", records.concat())];
    let compressed = vec![("crawl.warc.gz", records.map(|record| gzip(&record)).concat())];
    vec![plain.clone(), plain, compressed]
}

pub fn saved_pages() -> Vec<Folder> {
    let mhtml = std::fs::read(repository("fixtures/formats/tide-tables.mhtml")).unwrap();
    let complete = folder([
        (
            "x.html",
            "<!-- saved from url=(0019)http://example.org/ -->\n\
             <link rel=stylesheet href=\"x_files/a.css\"><p>Ferry<img src=\"./x_files/b%20c.svg\">",
        ),
        ("x_files/a.css", "@import url(a.css); p { background: url('b c.svg') }"),
        ("x_files/b c.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
    ]);
    vec![vec![("x.mhtml", mhtml)], complete]
}

pub fn cleaneval() -> Folder {
    let wrapped =
        "<text id=\"http://example.org/\" title=\"A\" encoding=\"iso-8859-1\">\n<p>Ferry\n</text>";
    folder([
        ("html/1.html", PAGE),
        ("html/2.html", wrapped),
        ("gold/1.txt", GOLD),
        ("annotators/1-kim.txt", GOLD),
        ("annotators/2-ann-essay.txt", "<h>Ferry <b>late\n"),
    ])
}

pub fn datasets() -> Vec<Folder> {
    let (text, url) = ("It leaves at nine", "http://example.org/");
    let marked = r#"<p cc-select="true" data-anno-uid="7"><marked-text>At nine</marked-text>"#;
    let with_page = |page: &'static str, files: &[(&'static str, Value)]| {
        let files = files.iter().map(|(name, value)| (*name, value.to_string().into_bytes()));
        files.chain([(page, format!("<nav>Home</nav><p>{text}").into())]).collect()
    };
    let zyte = json!({"1": {"articleBody": text, "url": url}});
    let wceb = json!({"page_id": "1", "plaintext": text, "url": url, "source": "a", "model": "b"});
    let wcxb = json!({"url": url, "_internal": {"page_type": {"primary": "forum"}},
        "ground_truth": {"main_content": text, "with": ["nine"], "without": ["Home"]}});
    let snippets = json!({url: {"file": "1.html", "with": ["nine"], "without": ["Home"]}});
    let bench = json!({"track_id": "1", "url": url, "html": marked, "main_html": marked});
    let run = json!({"version": "1", "output": zyte});
    vec![
        with_page("html/1.html", &[("ground-truth.json", zyte), ("output/b.json", run)]),
        with_page(
            "html/a/1.html",
            &[("ground-truth/a.jsonl", wceb.clone()), ("model-outputs/a/b.jsonl", wceb)],
        ),
        with_page(
            "html/1.html",
            &[("ground-truth/1.json", wcxb), ("runs/b.json", json!({"1": text}))],
        ),
        with_page("cache/1.html", &[("evaldata.json", snippets)]),
        folder([("bench.jsonl", &bench.to_string())]),
        folder([
            ("HTML/1.html", PAGE),
            ("Corrected/1.html.corrected.txt", "Night ferry\n!@#$%^&*()  COMMENTS\nIs there a bar"),
        ]),
        folder([("html/1", PAGE), ("reference/1", GOLD), ("doc_lg.json", r#"{"1": "English"}"#)]),
    ]
}
