//! A document as each format writes it.

use std::collections::BTreeMap;

use goldsieve_cleaners::dedupe::{Hashes, Reason, Verdict};
use goldsieve_core::CleanText;
use goldsieve_formats::export::{prevertical_doc, text_file};
use serde::Serialize;

use super::document::Document;
use super::{CleanPlan, CorpusFormat};

const MARK: &str = "duplicate";

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    url: Option<&'a str>,
    text: String,
    title: &'a str,
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
    #[serde(flatten)]
    marks: Option<Marks<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hashes: Option<&'a Hashes>,
}

#[derive(Clone, Copy, Serialize)]
struct Marks<'a> {
    duplicate: Option<Reason>,
    /// One for each line of a text that isn't a duplicate as a whole.
    duplicate_lines: Option<&'a [Option<Reason>]>,
}

/// `marks` is what would have been removed, if that is to be marked.
pub(super) fn write(
    plan: &CleanPlan,
    id: &str,
    document: &Document,
    marks: Option<&Verdict>,
) -> String {
    let Document { title, fields, segments, .. } = document;
    let (url, language) = (document.url.as_deref(), document.language.as_deref());
    let text = || Vec::from_iter(segments.iter().map(|segment| segment.text.as_str())).join("\n");
    let marks = marks.map(|verdict| match verdict {
        Verdict::Duplicate(reason) => Marks { duplicate: Some(*reason), duplicate_lines: None },
        Verdict::Paragraphs(lines) => Marks { duplicate: None, duplicate_lines: Some(lines) },
    });
    match plan.format {
        CorpusFormat::Jsonl => {
            let (source, cut) = (&document.origin, document.is_cut);
            let hashes = plan.hashes.and(document.hashes.as_ref());
            let line =
                Line { id, url, text: text(), title, source, language, fields, cut, marks, hashes };
            serde_json::to_string(&line).expect("plain data is valid JSON") + "\n"
        }
        CorpusFormat::Cleaneval => CleanText::from_segments(Some(url.unwrap_or("")), segments).text,
        CorpusFormat::Text => text_file(&text()),
        CorpusFormat::Prevertical => {
            let mark = |reason: Option<Reason>| Some((MARK, reason?.name()));
            let (url, language) = (url.unwrap_or(""), language.unwrap_or(""));
            let mut attributes =
                vec![("id", id), ("url", url), ("title", title), ("lang", language)];
            attributes.extend(marks.and_then(|marks| mark(marks.duplicate)));
            prevertical_doc(&attributes, fields, segments, |at| mark(marks?.duplicate_lines?[at]))
        }
    }
}
