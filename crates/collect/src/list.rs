//! Finds the addresses in a user's file: a list, a table, JSON, bookmarks or any other text.

use std::path::Path;

use goldsieve_core::clean_text::decode_references;
use goldsieve_core::decode::decode;
use goldsieve_formats::pages::not_text;
use linkify::{LinkFinder, LinkKind};
use serde_json::Value;

use crate::{Failure, address};

/// The rows that decide whether a file is a table.
const ROWS_TO_JUDGE: usize = 200;

/// A list's text, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes = std::fs::read(path).map_err(Failure::failed)?;
    match not_text(&bytes) {
        Some(cause) => Err(Failure::failed(format!("{cause}; save it as text, CSV or JSON"))),
        None => Ok(decode(&bytes, None).text),
    }
}

/// Hears each link, and whether it is a whole line, cell or string.
type Hear<'a> = dyn FnMut(&str, bool) + 'a;

/// `name` is the file's, in lower case.
pub fn in_file(text: &str, name: &str, hear: &mut Hear) {
    let start = text.trim_start();
    let values = || serde_json::Deserializer::from_str(text).into_iter::<Value>();
    if start.starts_with(['{', '[']) && values().all(|value| value.is_ok()) {
        values().flatten().for_each(|value| in_json(&value, hear));
    } else if start.starts_with('<') && !start.starts_with("<http") {
        in_text(&decode_references(text), hear);
    } else if let Some(delimiter) = delimiter(text, name) {
        for row in rows(text, delimiter) {
            row.iter().for_each(|cell| in_cell(cell, hear));
        }
    } else {
        // JSON inside a script, as in an archive of posts, escapes its slashes.
        text.split(['\n', '\r']).for_each(|line| in_line(&line.replace("\\/", "/"), hear));
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// The delimiter that splits most rows. Addresses hold commas, so those count only in a CSV file.
fn delimiter(text: &str, name: &str) -> Option<u8> {
    let candidates: &[u8] =
        if name.ends_with(".csv") || name.ends_with(".tsv") { b"|,;\t" } else { b"\t" };
    let split_rows = |delimiter: &u8| {
        let (split, all) = rows(text, *delimiter)
            .take(ROWS_TO_JUDGE)
            .fold((0, 0), |(split, all), row| (split + usize::from(row.len() > 1), all + 1));
        if split * 2 > all { split } else { 0 }
    };
    candidates.iter().copied().max_by_key(split_rows).filter(|best| split_rows(best) > 0)
}

fn in_json(value: &Value, hear: &mut Hear) {
    match value {
        Value::String(text) => in_cell(text, hear),
        Value::Array(items) => items.iter().for_each(|item| in_json(item, hear)),
        Value::Object(members) => members.iter().for_each(|(key, member)| {
            in_cell(key, hear);
            in_json(member, hear);
        }),
        _ => {}
    }
}

/// A line of a list may be a comment, and may leave out the scheme.
pub(crate) fn in_line(line: &str, hear: &mut Hear) {
    let line = line.split(" #").next().filter(|first| is_address(first.trim())).unwrap_or(line);
    let line = line.trim().trim_matches('"');
    let is_bare_host = || {
        let url = address::typed(line).ok().filter(|url| url.username().is_empty());
        url.is_some_and(|url| match url.domain() {
            Some(name) => {
                name.contains('.')
                    && psl::suffix(name.as_bytes()).is_some_and(|suffix| suffix.is_known())
            }
            None => line.starts_with(url.host_str().unwrap_or_default()),
        })
    };
    if line.starts_with("# ") || line.starts_with("#http") {
        return;
    }
    match !line.contains("://") && !line.ends_with('.') && !line.contains(' ') && is_bare_host() {
        true => hear(line, true),
        false => in_cell(line, hear),
    }
}

fn is_address(text: &str) -> bool {
    let starts =
        |start: &str| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    ["http://", "https://", "www."].into_iter().any(starts)
        && !text.contains(char::is_whitespace)
        && !text.contains(",http")
}

fn in_cell(cell: &str, hear: &mut Hear) {
    if is_address(cell.trim()) { hear(cell.trim(), true) } else { in_text(cell, hear) }
}

fn in_text(text: &str, hear: &mut Hear) {
    let text = text.replace(",http", " http");
    LinkFinder::new()
        .kinds(&[LinkKind::Url])
        .links(&text)
        .for_each(|link| hear(link.as_str(), false));
}
