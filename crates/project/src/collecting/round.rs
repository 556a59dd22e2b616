//! Starts, resumes and previews a round.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use goldsieve_collect::{
    Brave, Collector, Ending, Entry, Event, Finding, Outcome, Setup, WarcFile,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::judge::Judge;
use super::store::Store;
use super::{CollectOptions, CollectingError, Log, LogLine, Round};
use crate::sql::{Json, Word};
use crate::transfer::TransferError;
use crate::{Error, Job, Project, Result};

/// Reports that may wait for the disk before fetching pauses.
const WAITING_REPORTS: usize = 16;

#[derive(Deserialize, TS)]
#[ts(export)]
pub struct CollectRequest {
    /// Without options the last unfinished round is resumed. So is one with the very same options.
    pub options: Option<CollectOptions>,
    pub brave: Brave,
    /// Also write what is fetched here. A resumed round adds to the file.
    pub warc: Option<PathBuf>,
    /// Replace that file.
    pub force: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct CollectSummary {
    #[serde(flatten)]
    pub round: Round,
    pub was_resumed: bool,
    /// Why a service could not be used. The round is unfinished then.
    pub problem: Option<String>,
}

/// What a round would start with.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, rename = "CollectPreview")]
pub struct Preview {
    pub queries: Vec<String>,
    pub log: Log,
}

impl Project {
    /// A cancelled round returns its summary too, and can be resumed.
    pub fn collect(&self, request: &CollectRequest, job: &Job) -> Result<CollectSummary> {
        let given = request.options.as_ref().map(CollectOptions::settled).transpose()?;
        let fingerprint = given.as_ref().map(CollectOptions::fingerprint).transpose()?;
        let sql = "SELECT key, options, queries FROM rounds
                   WHERE NOT is_finished AND fingerprint = coalesce(?, fingerprint) ORDER BY key DESC";
        let (resumed, options, queries) =
            match (self.row(sql, [fingerprint], |row| row.try_into())?, given) {
                (Some((round, Json(options), Json(queries))), _) => (Some(round), options, queries),
                (None, Some(options)) => (None, options.clone(), self.draw_queries(&options)?),
                (None, None) => return Err(CollectingError::NothingToResume.into()),
            };
        job.begin("Finding addresses", None);
        let (sender, reports) = sync_channel(WAITING_REPORTS);
        let (sender, has_store_failed) = (RefCell::new(Some(sender)), Cell::new(false));
        let report = |events| {
            has_store_failed.set(sender.borrow().as_ref().is_none_or(|to| to.send(events).is_err()))
        };
        let is_stopped = || job.is_cancelled() || has_store_failed.get();
        let mut collector = Collector::new(Setup {
            plan: &options.plan,
            queries: &queries,
            brave: &request.brave,
            filter: Judge::new(self, &options.filters, resumed)?,
            is_dry: false,
            report: &report,
            is_stopped: &is_stopped,
        })?;
        let warc = request
            .warc
            .as_deref()
            .map(|path| self.open_warc(path, request.force, resumed.is_some()));
        let warc = warc.transpose()?;
        let round = match resumed {
            Some(round) => self.restore(round, &mut collector).map(|()| round)?,
            None => {
                let sql = "INSERT INTO rounds (options, fingerprint, queries) VALUES (?, ?, ?)";
                self.execute(sql, (Json(&options), fingerprint, Json(&queries)))?;
                self.db.last_insert_rowid() as u32
            }
        };
        let region = options.plan.search.region.as_deref();
        let store = Store { project: Project::open(self.path())?, round, region, job };
        let ending = std::thread::scope(|scope| {
            let storing = scope.spawn(|| store.serve(reports));
            let ending =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| collector.run(warc)));
            // The store ends once the sender is gone, which must happen after a panic too.
            sender.take();
            let (stored, ending) = storing
                .join()
                .and_then(|stored| Ok((stored, ending?)))
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            stored.and(ending.map_err(Error::from))
        })?;
        self.execute(
            "UPDATE rounds SET is_finished = ? WHERE key = ?",
            (ending == Ending::Finished, round),
        )?;
        let problem = if let Ending::Incomplete(problem) = ending { Some(problem) } else { None };
        Ok(CollectSummary { round: self.round(round)?, was_resumed: resumed.is_some(), problem })
    }

    /// Reads the sources, which asks the search service too, and neither fetches a page nor stores
    /// anything. The preview has the first `most` lines.
    pub fn preview(
        &self,
        options: &CollectOptions,
        brave: &Brave,
        most: Option<u32>,
        job: &Job,
    ) -> Result<Preview> {
        let options = options.settled()?;
        options.fingerprint()?;
        let queries = self.draw_queries(&options)?;
        job.begin("Finding addresses", None);
        let log = RefCell::new(Log::default());
        let report = |events: Vec<_>| {
            let Log { lines, counts } = &mut *log.borrow_mut();
            for event in events {
                let Event::Found(entry) = event else { continue };
                *counts.entry(entry.outcome).or_default() += 1;
                let _ = job.advance(1);
                if most.is_none_or(|most| lines.len() < most as usize) {
                    lines.push(LogLine::from(entry));
                }
            }
        };
        let ending = Collector::new(Setup {
            plan: &options.plan,
            queries: &queries,
            brave,
            filter: Judge::new(self, &options.filters, None)?,
            is_dry: true,
            report: &report,
            is_stopped: &|| job.is_cancelled(),
        })?
        .run(None)?;
        if ending == Ending::Stopped {
            return Err(Error::Cancelled);
        }
        Ok(Preview { queries, log: log.take() })
    }

    fn draw_queries(&self, options: &CollectOptions) -> Result<Vec<String>> {
        Ok(options.plan.search.draw(options.plan.caps.seed, &self.asked_queries()?)?)
    }

    /// The queries that a search service has answered.
    pub(super) fn asked_queries(&self) -> Result<HashSet<String>> {
        let sql = "SELECT url FROM addresses WHERE outcome = 'listed'
                   AND url IN (SELECT value FROM rounds, json_each(queries))";
        Ok(self.rows(sql, [], |row| row.get(0))?.into_iter().collect())
    }

    fn open_warc(&self, path: &Path, force: bool, is_resumed: bool) -> Result<WarcFile> {
        if path
            .canonicalize()
            .is_ok_and(|path| self.path().canonicalize().is_ok_and(|own| own == path))
        {
            return Err(TransferError::OntoProject(path.into()).into());
        }
        Ok(if is_resumed { WarcFile::append(path) } else { WarcFile::create(path, force) }?)
    }

    fn restore(&self, round: u32, collector: &mut Collector<Judge>) -> Result<()> {
        // The sources that failed are asked again, and get a new line then.
        self.execute(
            "DELETE FROM addresses WHERE round = ? AND via = 'source' AND outcome = 'failed'",
            [round],
        )?;
        let sql = "SELECT number, url, via, found_in, capture, depth, cash, outcome, final_url
                   FROM addresses WHERE round = ? ORDER BY number";
        let mut statement = self.db.prepare(sql)?;
        let mut rows = statement.query([round])?;
        let mut last: Option<Arc<Finding>> = None;
        while let Some(row) = rows.next()? {
            let (
                number,
                url,
                Word(via),
                from,
                capture,
                depth,
                cash,
                Word::<Outcome>(outcome),
                final_url,
            ): (_, _, _, _, _, _, _, _, Option<String>) = row.try_into()?;
            let found = Finding { via, from, capture };
            let finding =
                last.take().filter(|last| **last == found).unwrap_or_else(|| Arc::new(found));
            last = Some(finding.clone());
            collector.restore(
                Entry { number, url, finding, depth, cash, outcome, reason: String::new() },
                final_url.as_deref(),
            );
        }
        Ok(())
    }

    /// Runs `work` on an empty project that is gone afterwards.
    pub fn with_scratch<T>(work: impl FnOnce(&Project) -> T) -> Result<T> {
        let folder = tempfile::tempdir().map_err(Error::io(std::env::temp_dir()))?;
        let project =
            Project::create(&folder.path().join("scratch").with_extension(crate::EXTENSION))?;
        Ok(work(&project))
    }
}
