//! Hints: places where an annotation seems to break a CLEANEVAL rule, each with the edit that mends it.
//!
//! A hint is a file with a [`Check`], and a line in [`CHECKS`]. A hint never changes an annotation.

mod code;
mod footnotes;
mod forms;
mod header;
mod hidden;
mod links;
mod marker;
mod quotations;
mod template;

use serde::Serialize;
pub use template::Template;

use crate::{Annotation, Edit, Marker, SourceText, Span, tokens};

pub struct Check {
    pub name: &'static str,
    /// The number of the guideline.
    pub rule: u8,
    pub message: &'static str,
    /// What the fix does, in a few words.
    pub remedy: &'static str,
    pub fix: Edit,
    /// The spans of each hint, to which the fix applies.
    find: fn(&Subject) -> Vec<Vec<Span>>,
}

pub const CHECKS: [Check; 9] = [
    header::CHECK,
    marker::CHECK,
    hidden::CHECK,
    code::CHECK,
    template::CHECK,
    quotations::CHECK,
    links::CHECK,
    forms::CHECK,
    footnotes::CHECK,
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    pub name: &'static str,
    pub rule: u8,
    pub message: &'static str,
    pub remedy: &'static str,
    pub fix: Edit,
    /// Sorted, and never none.
    pub spans: Vec<Span>,
}

/// The hints on an annotation, in the order of the text.
pub fn hints(source: &SourceText, annotation: &Annotation, template: &Template) -> Vec<Hint> {
    let subject = Subject { source, annotation, template };
    let mut hints = Vec::new();
    for &Check { name, rule, message, remedy, fix, find } in &CHECKS {
        let found = find(&subject).into_iter().filter(|spans| !spans.is_empty());
        hints.extend(found.map(|spans| Hint { name, rule, message, remedy, fix, spans }));
    }
    hints.sort_by_key(|hint| hint.spans[0]);
    hints
}

/// What is being checked.
struct Subject<'a> {
    source: &'a SourceText,
    annotation: &'a Annotation,
    template: &'a Template,
}

impl Subject<'_> {
    /// The kept parts of a span.
    fn kept(&self, span: Span) -> Vec<Span> {
        self.kept_parts(span).collect()
    }

    fn keeps_any(&self, span: Span) -> bool {
        self.kept_parts(span).next().is_some()
    }

    fn kept_parts(&self, span: Span) -> impl Iterator<Item = Span> {
        let parts = span.parts_of(self.annotation.kept()).map(|part| self.source.trim(part));
        parts.filter(|part| !part.is_empty())
    }

    /// Each segment's marker, and the stretch from its first kept character to its last.
    fn segments(&self) -> impl Iterator<Item = (Marker, Span)> {
        self.annotation.extents().map(|(marker, extent)| {
            (
                marker,
                Span::new(
                    extent.start,
                    self.kept(extent).last().map_or(extent.start, |last| last.end),
                ),
            )
        })
    }

    /// Whether a span has at least this many kept words. A script without spaces has about two
    /// characters to a word.
    fn has_words(&self, span: Span, least: usize) -> bool {
        let mut halves = 0;
        self.kept_parts(span).any(|part| {
            let text = self.source.slice(part);
            let alone =
                |token: &str| token.starts_with(|c| tokens::class(c) == tokens::Class::Alone);
            tokens::spans(text).any(|token| {
                halves += if alone(&text[token]) { 1 } else { 2 };
                halves >= least * 2
            })
        })
    }

    /// Gathers spans with no other kept text between them, so that one fix deletes them together.
    fn runs(&self, spans: Vec<Span>) -> Vec<Vec<Span>> {
        let adjoin =
            |a: &Span, b: &Span| a.end >= b.start || !self.keeps_any(Span::new(a.end, b.start));
        spans.chunk_by(adjoin).map(<[Span]>::to_vec).collect()
    }

    fn is_within(&self, element: usize, tags: &[&str]) -> bool {
        // Real pages say what a block is within a few levels, and a hostile one is 10,000 deep.
        self.source.ancestors(element).take(12).any(|outer| tags.contains(&&*outer.tag))
    }
}

fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['"', '\'', ')', '”', '’', '»', '」']);
    text.ends_with(['.', '!', '?', '。', '！', '？', '؟', '।']) && !text.ends_with("..")
}

/// Whether an element's classes or id hold one of these words.
fn is_named(element: &crate::source::Element, words: &[&str]) -> bool {
    let names = element.names.to_ascii_lowercase();
    words.iter().any(|word| names.contains(word))
}
