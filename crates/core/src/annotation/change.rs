//! What an edit did, in a form that can be stored, inverted and applied again.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Annotation, Mark};
use crate::{Offsets, Span};

/// From index `at` of a list, the `old` items gave way to the `new` ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Splice<T> {
    pub at: usize,
    pub old: Vec<T>,
    pub new: Vec<T>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Change {
    pub kept: Splice<Span>,
    pub marks: Splice<Mark>,
}

impl<T: Copy + PartialEq> Splice<T> {
    fn between(old: &[T], new: &[T]) -> Self {
        let at = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[at..], &new[at..]);
        let same = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Self { at, old: old[..old.len() - same].to_vec(), new: new[..new.len() - same].to_vec() }
    }

    fn applied(&self, list: &[T]) -> Option<Vec<T>> {
        let (before, rest) = list.split_at_checked(self.at)?;
        Some([before, &self.new, rest.strip_prefix(&self.old[..])?].concat())
    }

    fn inverse(&self) -> Self {
        Self { at: self.at, old: self.new.clone(), new: self.old.clone() }
    }

    fn map(&self, convert: impl Fn(&T) -> T) -> Self {
        let all = |list: &[T]| list.iter().map(&convert).collect();
        Self { at: self.at, old: all(&self.old), new: all(&self.new) }
    }
}

impl Change {
    pub fn between(old: &Annotation, new: &Annotation) -> Self {
        Self {
            kept: Splice::between(&old.kept, &new.kept),
            marks: Splice::between(&old.marks, &new.marks),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kept.old == self.kept.new && self.marks.old == self.marks.new
    }

    pub fn inverse(&self) -> Self {
        Self { kept: self.kept.inverse(), marks: self.marks.inverse() }
    }

    /// The annotation after this change, or `None` if the change was made to another.
    pub fn applied(&self, annotation: &Annotation) -> Option<Annotation> {
        Some(Annotation {
            kept: self.kept.applied(&annotation.kept)?,
            marks: self.marks.applied(&annotation.marks)?,
        })
    }

    /// The stretches that were kept before and are not now.
    pub fn deleted(&self) -> impl Iterator<Item = Span> {
        self.kept.old.iter().flat_map(|span| span.without(&self.kept.new))
    }

    /// The stretches that are kept now and were not before.
    pub fn restored(&self) -> impl Iterator<Item = Span> {
        self.kept.new.iter().flat_map(|span| span.without(&self.kept.old))
    }

    /// The first stretch of text that changed, or else the place of the first marker that did.
    pub fn place(&self) -> Option<Span> {
        let mark =
            self.marks.old.iter().chain(&self.marks.new).map(|mark| Span::new(mark.0, mark.0));
        self.deleted().chain(self.restored()).min().or(mark.min())
    }

    /// The same change in another unit.
    pub fn converted(&self, offsets: &Offsets) -> Self {
        Self {
            kept: self.kept.map(|span| offsets.span_out(*span)),
            marks: self.marks.map(|mark| Mark(offsets.out(mark.0), mark.1)),
        }
    }
}
