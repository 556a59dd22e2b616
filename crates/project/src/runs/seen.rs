//! Which of a run's pages its model learned from. A score on those pages proves nothing.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use goldsieve_cleaners::sieve::{Fingerprint, Model};
use goldsieve_core::SourceText;

use super::RunKey;
use crate::batches::in_batches;
use crate::packed::Packed;
use crate::{Job, PageKey, Project, Result};

impl Project {
    /// Empty for a run that no model of Goldsieve's made.
    pub(crate) fn seen_pages(
        &self,
        run: RunKey,
        pages: RangeInclusive<PageKey>,
    ) -> Result<HashSet<PageKey>> {
        let sql = "SELECT page FROM seen_pages WHERE run = ? AND page BETWEEN ? AND ?";
        let seen = self.rows(sql, (run, pages.start(), pages.end()), |row| row.get(0))?;
        Ok(seen.into_iter().collect())
    }

    pub(super) fn record_seen(&self, run: RunKey, model: &Model, job: &Job) -> Result<()> {
        let pages: Vec<PageKey> =
            self.rows("SELECT page FROM outputs WHERE run = ?", [run], |row| row.get(0))?;
        job.begin("Looking for pages that the model learned from", Some(pages.len()));
        let is_seen = |page: &PageKey, source: Packed<SourceText>| {
            Ok(model.has_seen(Fingerprint::of(&source.unpack()?)).then_some(*page))
        };
        let seen = in_batches(&pages, job, |page| self.source(*page), is_seen)?;
        let sql =
            "REPLACE INTO seen_pages SELECT run, page FROM outputs WHERE run = ? AND page = ?";
        self.write(|| {
            seen.iter().flatten().try_for_each(|page| self.execute(sql, (run, page)).map(drop))
        })
    }
}
