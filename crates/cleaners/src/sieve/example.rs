//! A page with its gold, reduced to what learning needs.

use goldsieve_core::{Annotation, Marker, SourceText};

use super::columns::Columns;
use super::model::{Fingerprint, page_columns};
use super::outline::Outline;

#[derive(Clone)]
pub struct Example {
    /// Examples of one group, such as a site, never vouch for each other while a model learns.
    pub group: u64,
    /// How much the page counts beside the others.
    pub weight: f32,
    /// How much its markers count, beside its text.
    pub marker_weight: f32,
    pub(super) fingerprint: Fingerprint,
    pub(super) page: Outline,
    pub(super) columns: Columns,
    /// The share of each block that the gold keeps, and the marker where that starts.
    pub(super) kept: Vec<f32>,
    pub(super) markers: Vec<Option<Marker>>,
}

impl Example {
    /// The page is a group of its own.
    pub fn new(source: &SourceText, gold: &Annotation) -> Self {
        let (page, fingerprint) = (Outline::new(source), Fingerprint::of(source));
        let (kept, markers) = by_block(source, gold).unzip();
        let columns = page_columns(&page);
        Self {
            group: fingerprint.number(),
            weight: 1.0,
            marker_weight: 1.0,
            fingerprint,
            page,
            columns,
            kept,
            markers,
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

/// For each block, the share that an annotation keeps, and the marker on its first kept character.
pub(super) fn by_block(
    source: &SourceText,
    gold: &Annotation,
) -> impl Iterator<Item = (f32, Option<Marker>)> {
    source.blocks().iter().map(|block| {
        let parts = || block.span.parts_of(gold.kept());
        let kept =
            parts().map(|part| part.len()).sum::<usize>() as f32 / block.span.len().max(1) as f32;
        let mark = parts()
            .next()
            .and_then(|first| gold.marks().binary_search_by_key(&first.start, |mark| mark.0).ok());
        (kept, mark.map(|at| gold.marks()[at].1))
    })
}
