//! The pages that wait for an annotator.

use serde::Serialize;
use ts_rs::TS;

use crate::team::{HELD, PRACTICE, TRAINEE};
use crate::{Annotator, PageId, Project, Result};

/// An annotator's pages, with those that they have finished, so that they can go back. Someone who
/// was never assigned any gets every page that has no gold and is nobody else's.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Queue {
    /// Practice comes first. The order is fixed but looks random, so that any part of a project is
    /// a fair sample.
    pub pages: Vec<PageId>,
    pub finished: Vec<PageId>,
    pub practice: Vec<PageId>,
    /// The page that the annotator last left unfinished, or else the first that they haven't begun.
    pub next: Option<PageId>,
}

impl Project {
    pub fn queue(&self, annotator: &Annotator) -> Result<Queue> {
        let sql = format!(
            "WITH roles AS (
                 SELECT key, iif({PRACTICE} AND {TRAINEE}, 'practice', 'annotation') AS role FROM pages)
             SELECT id, coalesce(own.status != 'in_progress', FALSE), roles.role = 'practice',
                 (SELECT max(key) FROM edits WHERE annotation = own.key AND own.status = 'in_progress')
             FROM pages JOIN roles USING (key)
             LEFT JOIN annotations AS own
                 ON own.page = pages.key AND own.annotator = ?1 AND own.role = roles.role
             LEFT JOIN assignments AS given ON given.page = pages.key AND given.annotator = ?1
             WHERE CASE
                 WHEN roles.role = 'practice' THEN TRUE
                 WHEN given.page IS NOT NULL THEN {HELD} OR own.status != 'in_progress'
                 WHEN own.sent_back IS NOT NULL THEN TRUE
                 WHEN basis IS 'imported' THEN FALSE
                 WHEN pages.key IN (SELECT page FROM annotations WHERE role = 'adjudication') THEN FALSE
                 WHEN own.key IS NOT NULL THEN TRUE
                 ELSE pages.status != 'gold' AND ?1 NOT IN (SELECT name FROM members)
                     AND pages.key NOT IN (SELECT page FROM assignments WHERE NOT released)
             END
             ORDER BY roles.role DESC, shuffle"
        );
        let rows: Vec<(PageId, bool, bool, Option<i64>)> =
            self.rows(&sql, [annotator], |row| row.try_into())?;
        let unfinished = rows.iter().filter(|(_, finished, ..)| !finished);
        Ok(Queue {
            next: unfinished
                .min_by_key(|(.., edited)| std::cmp::Reverse(*edited))
                .map(|row| row.0.clone()),
            finished: rows.iter().filter(|row| row.1).map(|row| row.0.clone()).collect(),
            practice: rows.iter().filter(|row| row.2).map(|row| row.0.clone()).collect(),
            pages: rows.into_iter().map(|row| row.0).collect(),
        })
    }
}
