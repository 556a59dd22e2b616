//! A stretch of a source text.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// From `start` up to `end`, in UTF-8 bytes unless [`crate::Offsets`] has converted it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(from = "(usize, usize)", into = "(usize, usize)")]
#[ts(export, type = "[number, number]")]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    pub fn is_empty(self) -> bool {
        self.end <= self.start
    }

    pub fn covers(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The part that both share, which may be empty.
    pub fn clip(self, other: Span) -> Span {
        Span::new(self.start.max(other.start), self.end.min(other.end))
    }

    /// The parts of sorted, disjoint `spans` that lie inside this one.
    pub fn parts_of(self, spans: &[Span]) -> impl Iterator<Item = Span> {
        spans[spans.partition_point(|span| span.end <= self.start)..]
            .iter()
            .map(move |span| span.clip(self))
            .take_while(|part| !part.is_empty())
    }

    /// The parts of this span that lie outside sorted, disjoint `spans`.
    pub fn without(self, spans: &[Span]) -> impl Iterator<Item = Span> {
        let mut from = self.start;
        self.parts_of(spans)
            .chain([Span::new(self.end, self.end)])
            .map(move |part| Span::new(std::mem::replace(&mut from, part.end), part.start))
            .filter(|gap| !gap.is_empty())
    }
}

impl From<(usize, usize)> for Span {
    fn from((start, end): (usize, usize)) -> Self {
        Self { start, end }
    }
}

impl From<Span> for (usize, usize) {
    fn from(span: Span) -> Self {
        (span.start, span.end)
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}
