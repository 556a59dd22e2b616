//! Writes a round's events into the project, in order, so that any commit is a state to resume from.

use std::sync::mpsc::Receiver;

use goldsieve_collect::{Entry, Event, Finding, Kept, Outcome, Via};
use rusqlite::params;

use super::judge::Candidate;
use crate::sql::{Word, word};
use crate::{Job, PageId, PageKey, Project, Result};

/// Bounds an annotator's wait for the lock.
const REPORTS_PER_COMMIT: usize = 8;

pub(super) struct Store<'a> {
    pub project: Project,
    pub round: u32,
    pub region: Option<&'a str>,
    pub job: &'a Job,
}

impl Store<'_> {
    /// Goes on after a cancellation, until the collector has sent all that it has.
    pub fn serve(self, reports: Receiver<Vec<Event<Candidate>>>) -> Result<()> {
        let mut is_fetching = false;
        while let Ok(first) = reports.recv() {
            let batch = Vec::from_iter(
                [first].into_iter().chain(reports.try_iter()).take(REPORTS_PER_COMMIT),
            );
            let mut last_number = None;
            self.project.write(|| {
                batch.into_iter().flatten().try_for_each(|event| {
                    let is_step = match event {
                        Event::Found(entry) => self.found(entry).map(|()| !is_fetching)?,
                        Event::Raised { number, cash, depth } => {
                            let sql = "UPDATE addresses SET cash = ?, depth = ? WHERE round = ? AND number = ?";
                            self.project.execute(sql, (cash, depth, self.round, number)).map(|_| false)?
                        }
                        Event::Fetching { most } => {
                            self.job.begin("Collecting pages", most.map(|most| most as usize));
                            is_fetching = true;
                            false
                        }
                        Event::Settled { number, outcome, reason, final_url, kept } => {
                            let page = kept.map(|kept| self.keep(*kept, &mut last_number)).transpose()?;
                            let (outcome, reason) = match page {
                                Some(None) => (Outcome::Duplicate, "another command added it meanwhile".into()),
                                _ => (outcome, reason),
                            };
                            let sql = "UPDATE addresses SET outcome = ?, reason = ?, final_url = ?, page = ?
                                       WHERE round = ? AND number = ? AND outcome = 'queued'";
                            self.project.execute(sql, (Word(outcome), reason, final_url, page.flatten(), self.round, number))?;
                            outcome == Outcome::Kept
                        }
                    };
                    let _ = self.job.advance(is_step.into());
                    Ok(())
                })
            })?;
        }
        Ok(())
    }

    fn found(&self, entry: Entry) -> Result<()> {
        let Entry { number, url, finding, depth, cash, outcome, reason } = entry;
        let Finding { via, from, capture } = &*finding;
        let values = params![
            self.round,
            number,
            url,
            Word(via),
            from,
            capture,
            depth,
            cash,
            Word(outcome),
            reason
        ];
        self.project
            .execute(
                "INSERT OR IGNORE INTO addresses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                values,
            )
            .map(drop)
    }

    /// `None` if the project has gained the same page since the round began.
    fn keep(
        &self,
        kept: Kept<Candidate>,
        last_number: &mut Option<u64>,
    ) -> Result<Option<PageKey>> {
        let Kept { page: Candidate { page, text_digest, .. }, finding, date, headers, resources } =
            kept;
        let project = &self.project;
        if project.row("SELECT 1 FROM pages WHERE digest = ?", [page.digest], |_| Ok(()))?.is_some()
        {
            return Ok(None);
        }
        let number = last_number.map_or_else(|| project.last_number(), Ok)? + 1;
        *last_number = Some(number);
        let key = project.add_page(&PageId(number.to_string()), &page)?;
        project.execute("INSERT INTO responses VALUES (?, ?, ?)", (key, text_digest, headers))?;
        let is_search = finding.via == Via::Search;
        let archive = finding.capture.as_ref().map(|_| {
            if finding.via == Via::CommonCrawl { finding.from.as_str() } else { "wayback" }
        });
        let source = word(if finding.via == Via::Text { &Via::List } else { &finding.via });
        let (round, region) = (self.round.to_string(), self.region.map(str::to_uppercase));
        let fields = [
            ("source", Some(source.as_str())),
            ("round", Some(round.as_str())),
            ("fetched", Some(date.as_str())),
            ("archive", archive),
            ("query", is_search.then_some(finding.from.as_str())),
            ("region", region.as_deref().filter(|_| is_search)),
        ];
        for (name, value) in fields {
            value.map_or(Ok(()), |value| project.set_page_field(key, name, value))?;
        }
        resources.iter().try_for_each(|resource| project.add_resource(key, resource).map(drop))?;
        Ok(Some(key))
    }
}
