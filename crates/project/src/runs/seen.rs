//! Which of a run's pages its model learned from. A score on those pages proves nothing.

use std::collections::HashSet;

use goldsieve_cleaners::sieve::{Fingerprint, Model};
use rayon::prelude::*;

use super::RunKey;
use crate::{Job, PageKey, Project, Result};

const AT_ONCE: usize = 128;

impl Project {
    /// Empty for a run that no model of Goldsieve's made.
    pub fn seen_pages(&self, run: RunKey) -> Result<HashSet<PageKey>> {
        let sql = "SELECT page FROM seen_pages WHERE run = ?";
        Ok(self.rows(sql, [run], |row| row.get(0))?.into_iter().collect())
    }

    pub(super) fn record_seen(&self, run: RunKey, model: &Model, job: &Job) -> Result<()> {
        let pages: Vec<PageKey> =
            self.rows("SELECT page FROM outputs WHERE run = ?", [run], |row| row.get(0))?;
        job.begin("Looking for pages that the model learned from", Some(pages.len()));
        let mut seen: Vec<PageKey> = Vec::new();
        for pages in pages.chunks(AT_ONCE) {
            let sources: Result<Vec<_>> = pages.iter().map(|page| self.source(*page)).collect();
            let marks =
                sources?.into_par_iter().map(|source| Ok(Fingerprint::of(&source.unpack()?)));
            let marks = marks.collect::<Result<Vec<_>>>()?;
            seen.extend(
                pages
                    .iter()
                    .zip(marks)
                    .filter(|(_, mark)| model.has_seen(*mark))
                    .map(|(page, _)| page),
            );
            job.advance(pages.len())?;
        }
        let sql =
            "REPLACE INTO seen_pages SELECT run, page FROM outputs WHERE run = ? AND page = ?";
        self.write(|| seen.iter().try_for_each(|page| self.execute(sql, (run, page)).map(drop)))
    }
}
