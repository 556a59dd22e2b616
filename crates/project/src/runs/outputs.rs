//! Stores and reads what a run made of each page.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use goldsieve_cleaners::Outcome;
use goldsieve_core::CleanText;
use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;

use super::{RunKey, RunsError, explain};
use crate::imported::digest;
use crate::packed::Packed;
use crate::pages::Digest;
use crate::{PageId, PageKey, Project, Result};

/// What is known of an output without reading it.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputSummary {
    /// The digest of the text, or why there is none.
    pub digest: Result<Digest, String>,
    pub seconds: Option<f64>,
}

pub struct StoredOutput {
    pub text: Packed<CleanText>,
    /// The bytes of a file that wasn't UTF-8, for a metric that is defined on bytes.
    pub undecoded: Option<Packed<[u8]>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct FailedPage {
    pub page: PageId,
    pub cause: String,
    pub error_output: String,
}

/// An output that is ready to be stored. Making it needs no connection.
#[derive(Default)]
pub(super) struct NewOutput {
    pub page: PageKey,
    pub digest: Option<Digest>,
    seconds: Option<f64>,
    is_empty: bool,
    failure: Option<String>,
    error_output: Option<String>,
    text: Option<Packed<CleanText>>,
    undecoded: Option<Packed<[u8]>>,
}

impl NewOutput {
    pub fn of_text(page: PageKey, text: &CleanText, undecoded: Option<&[u8]>) -> Self {
        Self {
            page,
            digest: Some(digest(text)),
            is_empty: text.text.trim().is_empty(),
            text: Some(Packed::new(text)),
            undecoded: undecoded.map(Packed::from_bytes),
            ..Self::default()
        }
    }

    pub fn of_outcome(page: PageKey, outcome: &Outcome) -> Self {
        let output = match &outcome.text {
            Ok(text) => Self::of_text(page, text, None),
            Err(failure) => Self {
                page,
                failure: Some(failure.to_string()),
                error_output: Some(failure.error_output.clone()),
                ..Self::default()
            },
        };
        Self { seconds: Some(outcome.seconds), ..output }
    }
}

impl Project {
    /// The pages that a run has tried, without their texts.
    pub fn outputs(&self, run: RunKey) -> Result<BTreeMap<PageKey, OutputSummary>> {
        self.outputs_in(run, PageKey::ALL)
    }

    pub(crate) fn outputs_in(
        &self,
        run: RunKey,
        pages: RangeInclusive<PageKey>,
    ) -> Result<BTreeMap<PageKey, OutputSummary>> {
        let sql = "SELECT page, digest, failure, seconds FROM outputs
                   WHERE run = ? AND page BETWEEN ? AND ?";
        let summaries = self.rows(sql, (run, pages.start(), pages.end()), |row| {
            let (page, digest, failure, seconds): (_, Option<_>, Option<_>, _) = row.try_into()?;
            Ok((page, OutputSummary { digest: digest.ok_or(failure.unwrap_or_default()), seconds }))
        })?;
        Ok(summaries.into_iter().collect())
    }

    /// `None` if the run skipped the page or failed on it.
    pub fn output(&self, run: RunKey, page: PageKey) -> Result<Option<StoredOutput>> {
        let sql =
            "SELECT text, undecoded FROM outputs WHERE run = ? AND page = ? AND text NOT NULL";
        self.row(sql, (run, page), |row| {
            Ok(StoredOutput { text: row.get(0)?, undecoded: row.get(1)? })
        })
    }

    /// What `mine` or `mine@7` made of a page. Where that is no text, the error says why.
    pub fn run_text(&self, name: &str, page: &PageId) -> Result<CleanText> {
        let run = self.run_version(name)?;
        if let Some(output) = self.output(run.key, self.page_key(page)?)? {
            return output.text.unpack();
        }
        let failure = self.failed_pages(run.key)?.into_iter().find(|failed| failed.page == *page);
        Err(match failure {
            Some(FailedPage { page, cause, error_output }) => {
                RunsError::Failed { cleaner: run.label, page, cause: explain(cause, &error_output) }
            }
            None => RunsError::NoOutput { run: run.label, page: page.clone() },
        }
        .into())
    }

    pub fn failed_pages(&self, run: RunKey) -> Result<Vec<FailedPage>> {
        let sql = "SELECT id, failure, error_output FROM outputs JOIN pages ON key = page
                   WHERE run = ? AND failure NOT NULL ORDER BY page";
        self.rows(sql, [run], |row| {
            let (page, cause, error_output) = row.try_into()?;
            Ok(FailedPage { page, cause, error_output })
        })
    }

    /// Stores outputs in one transaction, but for those whose page has been removed meanwhile.
    pub(super) fn add_outputs(&self, run: RunKey, outputs: &[NewOutput]) -> Result<()> {
        let sql =
            "REPLACE INTO outputs SELECT ?, key, ?, ?, ?, ?, ?, ?, ? FROM pages WHERE key = ?";
        self.write(|| {
            outputs.iter().try_for_each(|new| {
                let NewOutput {
                    page,
                    digest,
                    seconds,
                    is_empty,
                    failure,
                    error_output,
                    text,
                    undecoded,
                } = new;
                let values = params![
                    run,
                    seconds,
                    is_empty,
                    digest,
                    failure,
                    error_output,
                    text,
                    undecoded,
                    page
                ];
                self.execute(sql, values).map(drop)
            })
        })
    }

    pub(super) fn copy_outputs(&self, from: RunKey, to: RunKey) -> Result<()> {
        let sql = "INSERT INTO outputs
                   SELECT ?, page, seconds, is_empty, digest, failure, error_output, text, undecoded
                   FROM outputs WHERE run = ?";
        self.execute(sql, (to, from)).map(drop)
    }
}
