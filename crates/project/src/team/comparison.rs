//! Compares the finished annotations of one page.

use goldsieve_core::{CleanText, SourceText};
use goldsieve_metrics::agreement::{Rating, Tally};
use goldsieve_metrics::overlay::{labels, source_tokens};
use serde::{Deserialize, Serialize};

use super::review::vote_on;
use super::{Vote, too_long};
use crate::annotations::{AnnotationStatus, StoredAnnotation, checked};
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::runs::KEEP_ALL;
use crate::{Annotator, Project, Result};

/// A page's annotations that are done, by name and not yet unpacked.
pub(super) struct FinishedWork<'a> {
    page: &'a PageSummary,
    pub source: Packed<SourceText>,
    pub done: Vec<StoredAnnotation>,
    files: Vec<Option<Packed<CleanText>>>,
}

/// The tallies number the annotators by their places in `annotators`.
#[derive(Serialize, Deserialize)]
pub(super) struct Comparison {
    pub annotators: Vec<Annotator>,
    pub all: Tally,
    pub without_draft: Option<Tally>,
    pub is_unedited: bool,
}

impl Project {
    pub(super) fn finished_work<'a>(&self, page: &'a PageSummary) -> Result<FinishedWork<'a>> {
        let done = self.finished_as(page.key, AnnotationStatus::Done)?;
        let file = |key| self.imported_text(key).map(|file| file.text);
        let files = done.iter().map(|stored| stored.imported.map(file).transpose());
        let files = files.collect::<Result<_>>()?;
        Ok(FinishedWork { page, source: self.source(page.key)?, done, files })
    }
}

impl FinishedWork<'_> {
    pub fn vote(&self, source: &SourceText) -> Result<Vote> {
        vote_on(source, &self.done)
    }

    /// Two or more must be done.
    pub fn compare(&self, source: &SourceText) -> Result<Comparison> {
        let tokens = source_tokens(source);
        let mut read = Vec::new();
        for (stored, file) in self.done.iter().zip(&self.files) {
            let annotation = checked(stored.annotation.clone(), source)?;
            let own = || Ok(annotation.clean_text(source, None));
            let text = file.as_ref().map_or_else(own, Packed::unpack)?;
            read.push((&stored.provenance, labels(&tokens, &annotation), text));
        }
        let ratings = read.iter().enumerate().map(|(annotator, (by, labels, text))| {
            let is_drafted = by.draft.as_deref().is_some_and(|draft| draft != KEEP_ALL);
            (Rating { annotator, labels, text }, is_drafted)
        });
        let tally = |ratings: &[Rating]| Tally::of_page(ratings).map_err(too_long(&self.page.id));
        let all = tally(&Vec::from_iter(ratings.clone().map(|(rating, _)| rating)))?;
        let undrafted = Vec::from_iter(ratings.filter(|one| !one.1).map(|(rating, _)| rating));
        Ok(Comparison {
            annotators: read.iter().map(|(by, ..)| by.annotator.clone()).collect(),
            without_draft: match undrafted.len() {
                0 | 1 => None,
                count if count == read.len() => Some(all.clone()),
                _ => Some(tally(&undrafted)?),
            },
            is_unedited: read.iter().any(|(by, ..)| by.draft.is_some() && by.edit_count == 0),
            all,
        })
    }
}

impl Comparison {
    /// Numbers the annotators by their places among the sorted `names` instead, so that pages pool.
    pub fn renumber(&mut self, names: &[Annotator]) {
        let number =
            |own: usize| names.partition_point(|name| Some(name) < self.annotators.get(own));
        self.without_draft
            .iter_mut()
            .chain([&mut self.all])
            .for_each(|tally| tally.renumber(number));
    }
}
