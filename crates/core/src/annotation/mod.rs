//! An annotation: the kept stretches of a source text, and a marker at the start of each segment.

mod change;
mod edit;

pub use change::{Change, Splice};
pub use edit::Edit;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::source::is_gap;
use crate::{CleanText, Marker, Segment, SourceText, Span};

/// A marker, and the offset of the first character of its segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Mark(pub usize, pub Marker);

/// Holds offsets alone, so it can't hold foreign text or nesting.
///
/// One state has one form, whatever edits led to it. Kept spans are sorted, hold whole graphemes,
/// start and end on text, and have deleted text between them. Marks are sorted and lie on kept
/// text, and the first kept character has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    kept: Vec<Span>,
    marks: Vec<Mark>,
}

impl Annotation {
    /// Brings any spans and marks into form. A mark on deleted text moves on to the rest of its
    /// segment, or goes if nothing of that is kept.
    pub fn new(source: &SourceText, kept: Vec<Span>, mut marks: Vec<Mark>) -> Self {
        let kept = tidy(source, kept);
        marks.sort_by_key(|mark| mark.0);
        let mut placed: Vec<Mark> = Vec::with_capacity(marks.len() + 1);
        placed.extend(kept.first().map(|first| Mark(first.start, Marker::P)));
        for Mark(offset, marker) in marks {
            let Some(at) = next_kept(source, &kept, source.grapheme_start(offset)) else { break };
            placed.pop_if(|last| last.0 == at);
            placed.push(Mark(at, marker));
        }
        Self { kept, marks: placed }
    }

    /// Keeps these spans, with the markers that the page's structure suggests.
    pub fn from_structure(source: &SourceText, kept: Vec<Span>) -> Self {
        let marks = source.blocks().iter().filter_map(|b| Some(Mark(b.span.start, b.marker?)));
        Self::new(source, kept, marks.collect())
    }

    /// Keeps the whole text.
    pub fn all(source: &SourceText) -> Self {
        Self::from_structure(source, vec![source.whole()])
    }

    /// Whether this is in form for `source`. Ask it of an annotation that was read from a file.
    pub fn fits(&self, source: &SourceText) -> bool {
        *self == Self::new(source, self.kept.clone(), self.marks.clone())
    }

    pub fn kept(&self) -> &[Span] {
        &self.kept
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Each segment's marker, and the stretch from its start to the next segment's.
    pub fn extents(&self) -> impl Iterator<Item = (Marker, Span)> {
        let end = self.kept.last().map(|last| last.end);
        let ends = self.marks.iter().skip(1).map(|next| next.0).chain(end);
        self.marks.iter().zip(ends).map(|(mark, end)| (mark.1, Span::new(mark.0, end)))
    }

    /// The kept text. Where deleted text held a space, a space stays.
    pub fn segments(&self, source: &SourceText) -> Vec<Segment> {
        let segment = |(marker, extent): (Marker, Span)| {
            let mut text = String::new();
            let mut end = extent.start;
            for part in extent.parts_of(&self.kept) {
                if source.slice(Span::new(end, part.start)).contains(is_gap) {
                    text.push(' ');
                }
                let part = source.trim(part);
                text.push_str(&source.slice(part).replace('\n', " "));
                end = part.end;
            }
            Segment { marker: Some(marker), text }
        };
        self.extents().map(segment).collect()
    }

    /// The kept text in the CLEANEVAL layout, with a `URL:` line if there is an address.
    pub fn clean_text(&self, source: &SourceText, url: Option<&str>) -> CleanText {
        CleanText::from_segments(url, &self.segments(source))
    }
}

/// Sorts and snaps spans, and joins those with nothing but whitespace between them.
fn tidy(source: &SourceText, mut spans: Vec<Span>) -> Vec<Span> {
    spans.iter_mut().for_each(|span| *span = source.snap(*span));
    spans.retain(|span| !span.is_empty());
    spans.sort();
    spans.dedup_by(|next, last| {
        let joins =
            next.start <= last.end || source.trim(Span::new(last.end, next.start)).is_empty();
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    spans
}

/// The first kept character at or after `offset`.
fn next_kept(source: &SourceText, kept: &[Span], offset: usize) -> Option<usize> {
    let part = Span::new(offset, usize::MAX).parts_of(kept).next()?;
    Some(source.trim(part).start)
}
