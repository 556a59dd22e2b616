//! Projection: puts any cleaned text onto a page's source text, as an annotation.
//!
//! Tokens are aligned first, then the characters between them. If the text could have been made by
//! deleting from the source, the annotation gives exactly that text back, unless a deletion fused
//! two graphemes into one.

mod chain;
mod characters;
mod exact;
mod words;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Annotation, CleanText, Mark, Marker, Segment, SourceText, Span, tokens};

/// Changes whenever projection may place a text differently. Scores that rest on it name it.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Projection {
    pub annotation: Annotation,
    /// How many tokens the text has, and how many of them found a place.
    pub tokens: usize,
    pub placed: usize,
    pub unplaced: Vec<Unplaced>,
}

/// Consecutive words of a text that the page doesn't hold there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Unplaced {
    /// The offset in the source text that they would follow.
    pub at: usize,
    pub text: String,
}

/// A stretch of the text, and the stretch of the source that stands for it.
#[derive(Clone, Copy, Debug)]
struct Link {
    text: Span,
    source: Span,
}

/// A text without markers gets those that the page's structure suggests.
pub fn project(source: &SourceText, clean: &CleanText) -> Projection {
    let segments = clean.segments();
    let marked = segments.iter().any(|segment| segment.marker.is_some());
    let text = segments.iter().map(|segment| &*segment.text).collect::<Vec<_>>().join("\n");
    let annotate = |links: &[Link]| {
        let kept = links.iter().map(|link| link.source).collect();
        match marked {
            true => Annotation::new(source, kept, marks(&segments, links)),
            false => Annotation::from_structure(source, kept),
        }
    };
    let spans: Vec<Span> = tokens::spans(&text).map(Span::from).collect();
    let mut links = characters::settle(source.text(), &text, &words::align(source, &text, &spans));
    let mut annotation = annotate(&links);
    let given_back = annotation.segments(source);
    if marked
        && !given_back.iter().map(|own| &own.text).eq(segments.iter().map(|given| &given.text))
        && let Some(exact) = exact::embed(source, &text, &links)
    {
        links = exact;
        annotation = annotate(&links);
    }
    let (placed, unplaced) = account(&text, &spans, &links);
    Projection { annotation, tokens: spans.len(), placed, unplaced }
}

/// Each segment's marker, at the first of its text that was placed.
fn marks(segments: &[Segment], links: &[Link]) -> Vec<Mark> {
    let mut next = 0;
    let mark = |segment: &Segment| {
        let span = Span::new(next, next + segment.text.len());
        next = span.end + 1;
        let link = links.get(links.partition_point(|link| link.text.start < span.start))?;
        let marker = segment.marker.unwrap_or(Marker::P);
        (link.text.start < span.end).then_some(Mark(link.source.start, marker))
    };
    segments.iter().filter_map(mark).collect()
}

/// Counts the tokens that are wholly placed, and gathers the others.
fn account(text: &str, tokens: &[Span], links: &[Link]) -> (usize, Vec<Unplaced>) {
    let linked: Vec<Span> = links.iter().map(|link| link.text).collect();
    let is_placed: Vec<(Span, bool)> =
        tokens.iter().map(|token| (*token, token.without(&linked).next().is_none())).collect();
    let (mut placed, mut unplaced) = (0, Vec::new());
    for run in is_placed.chunk_by(|a, b| a.1 == b.1) {
        let (first, last) = (run[0], run[run.len() - 1]);
        if first.1 {
            placed += run.len();
        } else {
            let before = &links[..linked.partition_point(|span| span.end <= first.0.start)];
            let at = before.last().map_or(0, |link| link.source.end);
            unplaced.push(Unplaced { at, text: text[first.0.start..last.0.end].to_owned() });
        }
    }
    (placed, unplaced)
}
