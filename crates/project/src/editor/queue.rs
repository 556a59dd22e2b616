//! The pages that wait for an annotator.

use serde::Serialize;
use ts_rs::TS;

use crate::{Annotator, PageId, Project, Result};

/// Every page without gold, and those that the annotator has finished, so that they can go back.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Queue {
    /// In an order that is fixed but looks random, so that any part of a project is a fair sample.
    pub pages: Vec<PageId>,
    pub finished: Vec<PageId>,
    /// The page that the annotator last left unfinished, or else the first that they haven't begun.
    pub next: Option<PageId>,
}

impl Project {
    pub fn queue(&self, annotator: &Annotator) -> Result<Queue> {
        let sql = "SELECT id, coalesce(own.status != 'in_progress', FALSE),
                       (SELECT max(key) FROM edits WHERE annotation = own.key AND own.status = 'in_progress')
                   FROM pages
                   LEFT JOIN annotations AS own ON own.page = pages.key AND annotator = ? AND role = 'annotation'
                   WHERE (own.key IS NOT NULL OR pages.status != 'gold')
                       AND basis IS NOT 'imported'
                       AND pages.key NOT IN (SELECT page FROM annotations WHERE role = 'adjudication')
                   ORDER BY shuffle";
        let rows: Vec<(PageId, bool, Option<i64>)> =
            self.rows(sql, [annotator.as_str()], |row| row.try_into())?;
        let unfinished = rows.iter().filter(|(_, finished, _)| !finished);
        Ok(Queue {
            next: unfinished
                .min_by_key(|(.., edited)| std::cmp::Reverse(*edited))
                .map(|row| row.0.clone()),
            finished: rows.iter().filter(|row| row.1).map(|row| row.0.clone()).collect(),
            pages: rows.into_iter().map(|row| row.0).collect(),
        })
    }
}
