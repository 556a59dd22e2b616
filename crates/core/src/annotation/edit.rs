//! The edits that an annotator can make.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Annotation, Change, Mark, next_kept, tidy};
use crate::{Marker, SourceText, Span};

/// What to do with a selection: a list of spans, of which an empty one is a caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Edit {
    /// Deletes the selection, or the next kept character in a caret's block.
    Delete,
    /// Deletes the selection, or the last kept character before a caret in its block. At the
    /// start of a segment, joins it to the one before.
    Backspace,
    /// Restores the selection, or a caret's block.
    Restore,
    /// Deletes the selection, or a caret's block, if any of it is kept, and restores it otherwise.
    Toggle,
    /// Keeps the selection and deletes the rest. Without a selection, does nothing.
    KeepOnly,
    /// Deletes all before the selection. A caret at the end of a block stands for the block.
    StartHere,
    /// Deletes all after the selection. A caret at the start of a block stands for the block.
    EndHere,
    /// Starts a segment at a caret. Gives selected segments this marker, and makes a selection
    /// inside one segment a segment of its own.
    Mark(Marker),
    /// Joins the segment at a caret to the one before, or the selected segments to each other.
    Join,
}

impl Annotation {
    /// Makes an edit, and returns what changed, which may be nothing.
    pub fn edit(&mut self, source: &SourceText, edit: Edit, selection: &[Span]) -> Change {
        let spans = tidy(source, selection.to_vec());
        // Where a selection without text is, and the block there.
        let caret = selection.first().map_or(0, |span| source.grapheme_start(span.start));
        let block =
            source.blocks().get(source.block_at(caret)).map_or(Span::default(), |at| at.span);
        let blocks = if spans.is_empty() { &[block][..] } else { &spans };
        let character = |at: usize| [source.snap(Span::new(at, at + 1))];
        let edited = match edit {
            _ if selection.is_empty() => self.clone(),
            Edit::Delete | Edit::Backspace if selection.iter().any(|span| !span.is_empty()) => {
                self.without(source, &spans)
            }
            Edit::Delete => {
                match self.kept_ends(source, source.snap(Span::new(caret, block.end))) {
                    Some((first, _)) if first < block.end => {
                        self.without(source, &character(first))
                    }
                    _ => self.clone(),
                }
            }
            Edit::Backspace => {
                let next = next_kept(source, &self.kept, caret).filter(|next| *next < block.end);
                let before = source.snap(Span::new(block.start, caret));
                let last = before.parts_of(&self.kept).last().map(|part| source.trim(part).end);
                let starts_segment = |next: usize| self.marks[self.segment_at(next)].0 == next;
                // Right after a word, and a space before the next segment, the word is meant.
                let after_word = last == Some(caret) && next != Some(caret);
                match last {
                    _ if next.is_some_and(starts_segment) && !after_word => {
                        self.joined(source, selection)
                    }
                    Some(end) => self.without(source, &character(end - 1)),
                    None => self.clone(),
                }
            }
            Edit::Toggle
                if blocks.iter().any(|span| span.parts_of(&self.kept).next().is_some()) =>
            {
                self.without(source, blocks)
            }
            Edit::Restore | Edit::Toggle => self.with(source, blocks),
            Edit::StartHere => {
                let start =
                    if spans.is_empty() && caret != block.end { caret } else { blocks[0].start };
                self.without(source, &[Span::new(0, start)])
            }
            Edit::EndHere => {
                let end = if spans.is_empty() && caret != block.start {
                    caret
                } else {
                    blocks[blocks.len() - 1].end
                };
                self.without(source, &[Span::new(end, source.text().len())])
            }
            Edit::KeepOnly if spans.is_empty() => self.clone(),
            Edit::KeepOnly => {
                let rest: Vec<Span> = source.whole().without(&spans).collect();
                self.with(source, &spans).without(source, &rest)
            }
            Edit::Mark(marker) => self.marked(source, selection, marker),
            Edit::Join => self.joined(source, selection),
        };
        let change = Change::between(self, &edited);
        *self = edited;
        change
    }

    fn without(&self, source: &SourceText, deleted: &[Span]) -> Self {
        let kept = self.kept.iter().flat_map(|span| span.without(deleted));
        Self::new(source, kept.collect(), self.marks.clone())
    }

    /// Restored text takes the markers that structure suggests, and kept text keeps its own.
    fn with(&self, source: &SourceText, spans: &[Span]) -> Self {
        let restored = tidy(source, spans.iter().flat_map(|s| s.without(&self.kept)).collect());
        let suggested = Self::all(source);
        let natural = |offset: usize| suggested.marks[suggested.segment_at(offset)];
        let kept = tidy(source, [&self.kept[..], &restored].concat());
        let mut marks: std::collections::BTreeMap<usize, Marker> =
            self.marks.iter().map(|mark| (mark.0, mark.1)).collect();
        for span in restored {
            let Mark(opening, marker) = natural(span.start);
            if Span::new(opening, span.start).parts_of(&kept).next().is_none() {
                marks.insert(span.start, marker);
            }
            let inside = suggested.segment_at(span.start) + 1..=suggested.segment_at(span.end - 1);
            marks.extend(suggested.marks[inside].iter().map(|mark| (mark.0, mark.1)));

            // Where the restored text started a segment, the kept text after it needs settling.
            let Some((&started, _)) = marks.range(span.range()).next_back() else { continue };
            let Some(next) = next_kept(source, &self.kept, span.end) else { continue };
            if next_kept(source, &kept, span.end) != Some(next) {
                continue;
            }
            if natural(next).0 > started {
                marks.entry(next).or_insert(natural(next).1);
            } else if let Some(moved_on) = marks.remove(&next) {
                marks.insert(started, moved_on);
            }
        }
        Self::new(source, kept, marks.into_iter().map(|(at, marker)| Mark(at, marker)).collect())
    }

    fn marked(&self, source: &SourceText, selection: &[Span], marker: Marker) -> Self {
        let mut marks = self.marks.clone();
        let (mut resumed, mut added) = (Vec::new(), Vec::new());
        for &span in selection {
            let span = self.reach(source, span);
            let Some((first, last)) = self.kept_ends(source, span) else { continue };
            let segments = self.segment_at(first)..=self.segment_at(last);
            if segments.start() != segments.end() {
                marks[segments].iter_mut().for_each(|mark| mark.1 = marker);
                continue;
            }
            let Mark(_, rest) = self.marks[*segments.start()];
            let after = next_kept(source, &self.kept, last + 1);
            // What follows a selection inside its segment keeps the old marker.
            if let Some(after) = after.filter(|at| self.segment_at(*at) == *segments.start())
                && !span.is_empty()
            {
                resumed.push(Mark(after, rest));
            }
            added.push(Mark(first, marker));
        }
        Self::new(source, self.kept.clone(), [marks, resumed, added].concat())
    }

    fn joined(&self, source: &SourceText, selection: &[Span]) -> Self {
        let mut joined = vec![false; self.marks.len()];
        for &span in selection {
            let Some((first, last)) = self.kept_ends(source, self.reach(source, span)) else {
                continue;
            };
            let (first, last) = (self.segment_at(first), self.segment_at(last));
            joined[(first + 1).min(last)..=last].fill(true);
        }
        let marks = self.marks.iter().enumerate().filter(|(at, _)| *at == 0 || !joined[*at]);
        Self { kept: self.kept.clone(), marks: marks.map(|(_, mark)| *mark).collect() }
    }

    /// A selection snapped, or a caret moved to the next kept character of its block. A caret with
    /// none after it, as at the end of a line, means the segment that it is in.
    fn reach(&self, source: &SourceText, span: Span) -> Span {
        if !span.is_empty() || self.kept.is_empty() {
            return source.snap(span);
        }
        let block = source.blocks()[source.block_at(span.start)].span;
        let at = match next_kept(source, &self.kept, source.grapheme_start(span.start)) {
            Some(next) if next < block.end => next,
            _ if block.parts_of(&self.kept).next().is_none() => block.start,
            _ => self.marks[self.segment_at(block.end)].0,
        };
        Span::new(at, at)
    }

    /// The first and last kept byte of a span, or of the character at a caret.
    fn kept_ends(&self, source: &SourceText, span: Span) -> Option<(usize, usize)> {
        let span =
            if span.is_empty() { source.snap(Span::new(span.start, span.start + 1)) } else { span };
        let mut parts = span.parts_of(&self.kept);
        let first = parts.next()?;
        Some((first.start, parts.last().unwrap_or(first).end - 1))
    }

    /// The index of the last mark at or before `offset`.
    fn segment_at(&self, offset: usize) -> usize {
        self.marks.partition_point(|mark| mark.0 <= offset).saturating_sub(1)
    }
}
