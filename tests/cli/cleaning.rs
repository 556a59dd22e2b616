//! `clean` and `duplicates`.

mod harness;

#[path = "cleaning/dedupe.rs"]
mod dedupe;
#[path = "cleaning/interruption.rs"]
mod interruption;
#[path = "cleaning/near.rs"]
mod near;
#[path = "cleaning/streams.rs"]
mod streams;

use serde_json::{Value, json};

/// Forty words that no other seed gives.
fn paragraph(seed: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let word = |_| String::from_iter((0..random.usize(3..9)).map(|_| random.lowercase()));
    Vec::from_iter((0..40).map(word)).join(" ") + "."
}

/// The text with every `step`th word changed.
fn edited(text: &str, step: usize) -> String {
    let words =
        text.split(' ').zip(1..).map(|(word, at)| if at % step == 0 { "edit" } else { word });
    Vec::from_iter(words).join(" ")
}

fn html(paragraphs: &[impl AsRef<str>]) -> String {
    let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
    paragraphs.iter().map(|text| format!("<p>{}</p>", escape(text.as_ref()))).collect()
}

/// A page as a line of JSON Lines input.
fn line(id: &str, url: &str, paragraphs: &[impl AsRef<str>]) -> String {
    json!({"id": id, "url": url, "html": html(paragraphs)}).to_string() + "\n"
}

fn lines(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(jsonl: &str, key: &str) -> Vec<String> {
    lines(jsonl).iter().map(|line| line[key].as_str().unwrap().to_owned()).collect()
}

fn record(url: &str, html: &str) -> String {
    let block = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{html}");
    let header = format!("WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n");
    format!("{header}Content-Length: {}\r\n\r\n{block}\r\n\r\n", block.len())
}

/// The arguments of `clean`, which hold no spaces.
fn words(arguments: &str) -> Vec<&str> {
    ["clean"].into_iter().chain(arguments.split(' ')).collect()
}
