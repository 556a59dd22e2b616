//! Where the graphemes of a source text start and end.
//!
//! Finding out on the spot takes as long as the run of combining marks or flags before that spot.
//! So the graphemes of several characters are listed once, when one is first asked for.

use std::sync::OnceLock;

use unicode_segmentation::UnicodeSegmentation;

use super::{SourceText, is_gap, span_of};
use crate::Span;

#[derive(Clone, Debug, Default)]
pub(super) struct Clusters(OnceLock<Vec<Span>>);

/// They follow from the text, so they never tell two source texts apart.
impl PartialEq for Clusters {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Clusters {}

impl SourceText {
    /// The start of the grapheme that holds this offset.
    pub(crate) fn grapheme_start(&self, offset: usize) -> usize {
        let at = self.text.floor_char_boundary(offset);
        self.cluster_around(at).map_or(at, |cluster| cluster.start)
    }

    /// This offset, or the end of the grapheme that it would split.
    pub(crate) fn grapheme_end(&self, offset: usize) -> usize {
        let at = self.text.ceil_char_boundary(offset);
        self.cluster_around(at).map_or(at, |cluster| cluster.end)
    }

    fn cluster_around(&self, at: usize) -> Option<Span> {
        let bytes = self.text.as_bytes();
        let (before, after) = (*bytes.get(at.wrapping_sub(1))?, *bytes.get(at)?);
        if (before.is_ascii() && after.is_ascii()) || is_gap(before.into()) || is_gap(after.into())
        {
            return None;
        }
        let all = self.clusters.0.get_or_init(|| clusters(&self.text));
        all.get(all.partition_point(|span| span.end <= at)).copied().filter(|span| span.start < at)
    }
}

/// A mark after a space belongs to no letter, so a space always ends a grapheme here.
fn clusters(text: &str) -> Vec<Span> {
    let words = text.split(is_gap).filter(|word| !word.is_ascii());
    let graphemes = words.flat_map(|word| word.graphemes(true));
    let long = graphemes.filter(|grapheme| grapheme.chars().nth(1).is_some());
    long.map(|grapheme| span_of(grapheme, text)).collect()
}
