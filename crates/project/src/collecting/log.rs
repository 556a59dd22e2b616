//! Reads the rounds and their log.

use std::collections::BTreeMap;

use goldsieve_collect::{Entry, Outcome};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::CollectOptions;
use crate::sql::{Json, Word};
use crate::{Error, PageId, Project, Result};

/// The rows that a query's round and words select.
const MATCHING: &str = "round = coalesce(?1, round) AND NOT EXISTS (
    SELECT 1 FROM json_each(?2)
    WHERE NOT instr(lower(concat_ws(' ', addresses.url, final_url, found_in, outcome, reason)), lower(value)))";

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "CollectRound")]
pub struct Round {
    #[serde(rename = "round")]
    pub number: u32,
    pub started: String,
    /// Its sources in words.
    pub title: String,
    pub is_finished: bool,
    pub counts: BTreeMap<Outcome, u32>,
    pub options: CollectOptions,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export, rename = "CollectLogQuery")]
pub struct LogQuery {
    pub round: Option<u32>,
    pub outcome: Option<Outcome>,
    /// Words that must all be in a line's addresses, source, outcome or reason.
    pub search: String,
    pub most: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, rename = "CollectLog")]
pub struct Log {
    pub lines: Vec<LogLine>,
    /// Of all that the round and the words select, whatever the outcome and `most`.
    pub counts: BTreeMap<Outcome, u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "CollectLogLine")]
pub struct LogLine {
    /// `None` in a preview.
    pub round: Option<u32>,
    /// An address, or the name of a source.
    pub url: String,
    pub outcome: Outcome,
    pub reason: String,
    /// The file, page, feed or query that gave the address.
    pub found_in: String,
    pub final_url: Option<String>,
    pub page: Option<PageId>,
    pub headers: Option<String>,
}

impl From<Entry> for LogLine {
    fn from(Entry { url, outcome, reason, finding, .. }: Entry) -> Self {
        let found_in = finding.from.clone();
        Self {
            round: None,
            url,
            outcome,
            reason,
            found_in,
            final_url: None,
            page: None,
            headers: None,
        }
    }
}

impl Project {
    /// The newest first.
    pub fn rounds(&self) -> Result<Vec<Round>> {
        let numbers =
            self.rows("SELECT key FROM rounds ORDER BY key DESC", [], |row| row.get(0))?;
        numbers.into_iter().map(|number| self.round(number)).collect()
    }

    pub(super) fn round(&self, number: u32) -> Result<Round> {
        let sql = "SELECT started, options, is_finished FROM rounds WHERE key = ?";
        let (started, Json::<CollectOptions>(options), is_finished) = self
            .row(sql, [number], |row| row.try_into())?
            .ok_or_else(|| Error::Damaged("a round is missing".into()))?;
        let counts = self.outcomes("round = ?", [number])?;
        Ok(Round { number, started, title: options.plan.title(), is_finished, counts, options })
    }

    /// The newest round first, and each round's lines in the order of finding.
    pub fn collection_log(&self, query: &LogQuery) -> Result<Log> {
        let words = Json(Vec::from_iter(query.search.split_whitespace()));
        let sql = format!(
            "SELECT round, addresses.url, outcome, reason, found_in, final_url, id, headers
             FROM addresses LEFT JOIN pages ON pages.key = addresses.page LEFT JOIN responses USING (page)
             WHERE outcome = coalesce(?3, outcome) AND {MATCHING} ORDER BY round DESC, number LIMIT coalesce(?4, -1)"
        );
        self.read(|| {
            let lines = self.rows(
                &sql,
                (query.round, &words, query.outcome.map(Word), query.most),
                |row| {
                    let (round, url, Word(outcome), reason, found_in, final_url, page, headers) =
                        row.try_into()?;
                    Ok(LogLine { round, url, outcome, reason, found_in, final_url, page, headers })
                },
            )?;
            Ok(Log { lines, counts: self.outcomes(MATCHING, (query.round, &words))? })
        })
    }

    /// Counted here, since `GROUP BY` would sort every row.
    fn outcomes(
        &self,
        condition: &str,
        values: impl rusqlite::Params,
    ) -> Result<BTreeMap<Outcome, u32>> {
        let mut counts = BTreeMap::new();
        self.rows(&format!("SELECT outcome FROM addresses WHERE {condition}"), values, |row| {
            *counts.entry(row.get::<_, Word<Outcome>>(0)?.0).or_default() += 1;
            Ok(())
        })?;
        Ok(counts)
    }
}
