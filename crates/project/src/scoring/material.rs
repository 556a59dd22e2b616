//! A page's gold, source text and outputs, fetched on the project's thread and unpacked on others.

use std::sync::OnceLock;

use goldsieve_core::{Annotation, CleanText, Snippets, SourceText, Unplaced, project};
use goldsieve_metrics::{MAX_TOKENS, words};

use super::contender::{Contender, Output};
use crate::gold::Cleaned;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::runs::keep_all;
use crate::{Project, Result, Selection};

pub(super) struct Material {
    gold: Option<Cleaned>,
    pub snippets: Option<Snippets>,
    packed_source: Packed<SourceText>,
    source: OnceLock<SourceText>,
    outputs: Vec<Output>,
}

/// An output on the source text.
#[derive(Default)]
pub(super) struct Placed {
    pub annotation: Annotation,
    pub invented: Vec<Unplaced>,
    /// Whether the markers are the output's own, and not those that the page's structure suggests.
    pub has_markers: bool,
}

impl Material {
    pub fn source(&self) -> Result<&SourceText> {
        match self.source.get() {
            Some(source) => Ok(source),
            None => self.packed_source.unpack().map(|source| self.source.get_or_init(|| source)),
        }
    }

    /// Empty where the gold is only snippets.
    pub fn gold_text(&self) -> Result<CleanText> {
        self.gold.as_ref().map_or(Ok(CleanText::default()), Cleaned::text)
    }

    pub fn gold_annotation(&self) -> Result<Annotation> {
        self.gold.as_ref().map_or(Ok(Annotation::default()), |gold| gold.annotation(self.source()?))
    }

    pub fn unplaced_gold(&self) -> Result<Vec<Unplaced>> {
        match &self.gold {
            Some(Cleaned::Imported(stored)) => Ok(stored.projection.unpack()?.unplaced),
            _ => Ok(Vec::new()),
        }
    }

    /// The output of the run at this position among those that were fetched.
    pub fn output(&self, run: usize) -> Result<Option<CleanText>> {
        Ok(match &self.outputs[run] {
            Output::Missing => None,
            Output::Stored(stored) => Some(stored.text.unpack()?),
            Output::WholeText => Some(keep_all(self.source()?)),
        })
    }

    /// The file that an output was decoded from, if it wasn't UTF-8.
    pub fn output_file(&self, run: usize) -> Result<Option<Vec<u8>>> {
        match &self.outputs[run] {
            Output::Stored(stored) => stored.undecoded.as_ref().map(Packed::bytes).transpose(),
            Output::Missing | Output::WholeText => Ok(None),
        }
    }

    /// An output that is missing, or too long to be scored, keeps nothing.
    pub fn placed(&self, run: usize) -> Result<Placed> {
        let source = self.source()?;
        if let Output::WholeText = self.outputs[run] {
            return Ok(Placed {
                annotation: Annotation::all(source),
                invented: Vec::new(),
                has_markers: true,
            });
        }
        let text = self.output(run)?.filter(|text| words::count(&text.text) <= MAX_TOKENS);
        Ok(text.map_or_else(Placed::default, |text| {
            let projection = project(source, &text);
            Placed {
                annotation: projection.annotation,
                invented: projection.unplaced,
                has_markers: text.has_markers(),
            }
        }))
    }
}

impl Project {
    pub(super) fn material(&self, page: &PageSummary, runs: &[&Contender]) -> Result<Material> {
        Ok(Material {
            gold: self.gold(page)?,
            snippets: self.snippets(page.key)?,
            packed_source: self.source(page.key)?,
            source: OnceLock::new(),
            outputs: runs.iter().map(|run| self.output_of(run, page)).collect::<Result<_>>()?,
        })
    }

    pub(super) fn pages_with_gold(&self, selection: &Selection) -> Result<Vec<PageSummary>> {
        self.pages_where(selection, "gold_digest IS NOT NULL")
    }
}
