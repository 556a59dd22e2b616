//! A model, and how it labels a page.

use std::ops::Range;

use goldsieve_core::{CleanText, Marker, SourceText};
use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::forest::{self, Tree};
use super::labels::{Decoding, Labels};
use super::lexicon::{self, Lexicon};
use super::memory::SiteMemory;
use super::outline::Outline;
use super::{context, features};

/// The columns that a model's opening reads, and those that all other trees read.
pub(super) const FIRST_COLUMNS: usize = features::COLUMNS + lexicon::COLUMNS;
pub(super) const ALL_COLUMNS: usize = FIRST_COLUMNS + context::COLUMNS;
/// The log odds that the page's structure gives a marker before any tree has spoken.
const STRUCTURE: f32 = 2.0;
/// Among blocks that all score less than this, markers aren't worth working out.
const HOPELESS: f32 = -2.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    /// The first pass, which has no scores to see. It reads the first layer's lexicon.
    pub(super) opening: Vec<Tree>,
    /// A shipped model has one layer. Adapting adds one, which mends the scores of those before.
    pub(super) layers: Vec<Layer>,
    pub(super) decoding: Decoding,
    /// The pages that it learned from, sorted.
    pub(super) seen: Vec<Fingerprint>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Layer {
    pub lexicon: Lexicon,
    /// Each pass sees the context that the scores before it give.
    pub passes: Vec<Vec<Tree>>,
    pub markers: [Vec<Tree>; 3],
}

/// Log odds for each block.
#[derive(Clone)]
pub(super) struct Scores {
    pub keep: Vec<f32>,
    /// That it starts a segment; if so, that this is a header; if not, that it is a list item.
    pub markers: [Vec<f32>; 3],
}

/// Tells a page by its source text, whatever its id or its project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint([u8; 8]);

impl Fingerprint {
    pub fn of(source: &SourceText) -> Self {
        Self(blake3::hash(source.text().as_bytes()).as_bytes().as_chunks().0[0])
    }

    /// A number that is as good as random, and fixed for the page.
    pub fn number(self) -> u64 {
        u64::from_le_bytes(self.0)
    }
}

/// The answers to the three questions about a marker, where they arise.
pub(super) fn answers(marker: Option<Marker>) -> [Option<bool>; 3] {
    [
        Some(marker.is_some()),
        marker.map(|marker| marker == Marker::H),
        marker.filter(|marker| *marker != Marker::H).map(|marker| marker == Marker::L),
    ]
}

pub(super) fn page_columns(page: &Outline) -> Columns {
    let mut columns = Columns::new(page.lines.len(), ALL_COLUMNS);
    features::push(page, &mut columns);
    assert_eq!(columns.count(), features::COLUMNS);
    columns
}

pub(super) fn set_lexicon(
    page: &Outline,
    lexicon: &Lexicon,
    reads_text: bool,
    columns: &mut Columns,
) {
    columns.truncate(features::COLUMNS);
    lexicon.push(page, reads_text, columns);
    assert_eq!(columns.count(), FIRST_COLUMNS);
}

pub(super) fn set_context(page: &Outline, scores: &[f32], columns: &mut Columns) {
    columns.truncate(FIRST_COLUMNS);
    context::push(page, scores, columns);
    assert_eq!(columns.count(), ALL_COLUMNS);
}

impl Model {
    pub fn label(&self, source: &SourceText) -> Labels {
        self.label_remembering(source, &SiteMemory::default())
    }

    /// The same, for a page of a site that has gold.
    pub fn label_remembering(&self, source: &SourceText, memory: &SiteMemory) -> Labels {
        let page = Outline::new(source);
        let mut scores = self.scores(&page, &mut page_columns(&page));
        if !memory.is_empty() {
            memory.mend(source, &page, &mut scores);
        }
        self.decoding.decide(&page, &scores)
    }

    /// The text that the model keeps, with markers.
    pub fn clean(&self, source: &SourceText) -> CleanText {
        self.label(source).annotation(source).clean_text(source, None)
    }

    /// Whether it learned from this page, so that its score there proves nothing.
    pub fn has_seen(&self, page: Fingerprint) -> bool {
        self.seen.binary_search(&page).is_ok()
    }

    pub(super) fn scores(&self, page: &Outline, columns: &mut Columns) -> Scores {
        let suggested = |question: usize| {
            let is_yes = page.each(move |line| answers(line.marker)[question] == Some(true));
            is_yes.map(|is_yes| if is_yes { STRUCTURE } else { -STRUCTURE }).collect()
        };
        let mut scores =
            Scores { keep: vec![0.0; page.lines.len()], markers: [0, 1, 2].map(suggested) };
        for (depth, layer) in self.layers.iter().enumerate() {
            set_lexicon(page, &layer.lexicon, true, columns);
            if depth == 0 {
                forest::add(&self.opening, columns, &mut scores.keep);
            }
            for trees in &layer.passes {
                set_context(page, &scores.keep, columns);
                forest::add(trees, columns, &mut scores.keep);
            }
            let matters =
                |blocks: Range<usize>| scores.keep[blocks].iter().any(|score| *score > HOPELESS);
            for (trees, scores) in layer.markers.iter().zip(&mut scores.markers) {
                forest::add_where(trees, columns, scores, matters);
            }
        }
        scores
    }
}
