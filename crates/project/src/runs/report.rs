//! What to tell the user about a run that has just finished.

use goldsieve_formats::Skipped;
use serde::Serialize;
use ts_rs::TS;

use super::{FailedPage, Run};
use crate::{Project, Result};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct RunReport {
    pub run: Run,
    pub failures: Vec<FailedPage>,
    /// Outputs that were kept from before, on resuming.
    pub reused: u32,
    /// Pages with gold that the run has nothing for. A score counts them as failed.
    pub missing: u32,
    /// Ids in the files that are no page's.
    pub strangers: Vec<String>,
    /// Files that couldn't be read.
    pub skipped: Vec<Skipped>,
}

impl Project {
    pub(super) fn run_report(&self, run: Run) -> Result<RunReport> {
        let sql = "SELECT count(*) FROM pages
                   WHERE status = 'gold' AND key NOT IN (SELECT page FROM outputs WHERE run = ?)";
        let missing = self.row(sql, [run.key], |row| row.get(0))?.unwrap_or_default();
        let failures = self.failed_pages(run.key)?;
        Ok(RunReport {
            run,
            failures,
            missing,
            reused: 0,
            strangers: Vec::new(),
            skipped: Vec::new(),
        })
    }
}
