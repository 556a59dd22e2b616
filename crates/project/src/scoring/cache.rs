//! Keeps pages' statistics under the hashes of all that they were made from.

use std::collections::HashMap;

use goldsieve_metrics::{Metric, Statistics};
use rusqlite::params;

use super::board::Outcome;
use crate::pages::Digest;
use crate::{PageKey, Project, Result};

/// What is known of one page's gold under one metric.
#[derive(Clone, Debug)]
pub(super) struct Measurements {
    pub inputs: Digest,
    pub gold_hash: Digest,
    pub gold_words: u32,
    pub lacks_spaces: bool,
    /// By the hash of the output.
    pub outcomes: HashMap<Digest, Outcome>,
}

impl Project {
    /// What is cached for these `inputs`, with the outcomes of as many `outputs` as are known.
    pub(super) fn cached(
        &self,
        page: PageKey,
        metric: &Metric,
        inputs: Digest,
        outputs: &[Digest],
    ) -> Result<Option<Measurements>> {
        let sql = "SELECT hash, words, lacks_spaces FROM measured_gold
                   WHERE page = ? AND metric = ? AND inputs = ?";
        let gold = self.row(sql, (page, metric.name, inputs), |row| row.try_into())?;
        let Some((gold_hash, gold_words, lacks_spaces)) = gold else { return Ok(None) };
        let mut outcomes = HashMap::new();
        for output in outputs {
            let sql = "SELECT statistics, is_empty, failure FROM page_statistics
                       WHERE page = ? AND metric = ? AND output = ?";
            let row: Option<(Vec<u8>, _, _)> =
                self.row(sql, (page, metric.name, output), |row| row.try_into())?;
            if let Some((bytes, is_empty, failure)) = row
                && let Some(statistics) = Statistics::from_bytes(&bytes)
            {
                outcomes.insert(*output, Outcome { statistics, is_empty, failure });
            }
        }
        Ok(Some(Measurements { inputs, gold_hash, gold_words, lacks_spaces, outcomes }))
    }

    /// A score doesn't depend on being cached, so a project that can't be written to, or that has
    /// lost a page meanwhile, is no error.
    pub(super) fn cache(&self, metric: &Metric, pages: &[(PageKey, Measurements)]) {
        const PAGES_PER_TRANSACTION: usize = 1000;
        let _ = pages.chunks(PAGES_PER_TRANSACTION).try_for_each(|pages| {
            self.write(|| {
                pages.iter().try_for_each(|(page, known)| self.store(*page, metric, known))
            })
        });
    }

    fn store(&self, page: PageKey, metric: &Metric, known: &Measurements) -> Result<()> {
        let sql = "DELETE FROM measured_gold WHERE page = ? AND metric = ? AND inputs != ?";
        self.execute(sql, (page, metric.name, known.inputs))?;
        self.execute(
            "INSERT OR IGNORE INTO measured_gold VALUES (?, ?, ?, ?, ?, ?)",
            params![
                page,
                metric.name,
                known.inputs,
                known.gold_hash,
                known.gold_words,
                known.lacks_spaces
            ],
        )?;
        for (output, Outcome { statistics, is_empty, failure }) in &known.outcomes {
            self.execute(
                "REPLACE INTO page_statistics VALUES (?, ?, ?, ?, ?, ?)",
                params![page, metric.name, output, statistics.to_bytes(), is_empty, failure],
            )?;
        }
        Ok(())
    }
}
