//! Takes documents in order: filters them, removes duplicates, writes and counts.

use std::ops::ControlFlow;

use goldsieve_cleaners::dedupe::{Memory, Reason, Seen, Verdict};
use goldsieve_formats::Skipped;
use serde::{Deserialize, Serialize};

use super::document::{Document, Made};
use super::input::{Place, can_resume};
use super::stage::Stage;
use super::{Audience, CleanPlan, CleanReport, CleaningError, Dedupe, layout};
use crate::collecting::filter::Taken;
use crate::runs::Origin;
use crate::{Job, Result};

/// How many skipped items a report lists.
const LISTED: usize = 100;

/// All that a run needs in order to go on, beside the hashes that it has seen.
#[derive(Default, Serialize, Deserialize)]
struct State {
    place: Place,
    /// How many pages have been given a number as their id.
    numbered: u64,
    taken: Taken,
    report: CleanReport,
}

pub(super) struct Corpus<'a> {
    plan: &'a CleanPlan,
    job: &'a Job,
    audience: &'a mut dyn Audience,
    /// `None` if the corpus is printed.
    stage: Option<Stage>,
    seen: Seen,
    state: State,
    /// Steps that an interrupted run took, which the job has yet to count.
    uncounted: u64,
}

impl<'a> Corpus<'a> {
    pub fn open(
        plan: &'a CleanPlan,
        cleaner: Origin,
        audience: &'a mut dyn Audience,
        job: &'a Job,
    ) -> Result<Self> {
        // The budget changes no result, so it may be raised between two runs.
        let dedupe = plan.dedupe.map(|dedupe| Dedupe { megabytes: 0, ..dedupe });
        let CleanPlan { filter, hashes, format, run, .. } = plan;
        let version = env!("CARGO_PKG_VERSION");
        let options =
            serde_json::json!([version, cleaner, run.selection, filter, dedupe, hashes, format]);
        let options = can_resume(plan).then(|| options.to_string());
        let opened = plan.out.as_deref().map(|out| Stage::open(out, plan, options)).transpose()?;
        let (stage, state): (_, Option<Option<State>>) = opened.unzip();
        let mut state = state.flatten().unwrap_or_default();
        state.report.resumed = state.report.pages;
        let budget = u64::from(plan.dedupe.unwrap_or_default().megabytes) << 20;
        let seen = Seen::within(usize::try_from(budget).unwrap_or(usize::MAX));
        let uncounted = state.report.pages + state.report.skipped;
        let mut corpus = Self { plan, job, audience, stage, seen, state, uncounted };
        corpus.recall()?;
        Ok(corpus)
    }

    pub fn place(&self) -> Place {
        self.state.place
    }

    pub fn add_all(&mut self, documents: Vec<Made>) -> Result<ControlFlow<()>> {
        for (place, document) in documents {
            // Whatever a cancelled reader gives may only be the result of that.
            self.job.advance(1 + std::mem::take(&mut self.uncounted) as usize)?;
            match document {
                Ok(document) => self.add(document)?,
                Err(skipped) => self.skip(skipped),
            }
            self.state.place = place;
            if let Some(stage) = &mut self.stage {
                stage.settle(&self.state)?;
            }
            if self.plan.filter.is_full(&self.state.taken) {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn finish(self) -> Result<CleanReport> {
        self.job.advance(0)?;
        let report = self.state.report;
        if report.pages == 0 {
            let first = report.first_skipped.first();
            let why = first.map(|it| format!(" ({}: {})", it.item, it.cause)).unwrap_or_default();
            self.stage.into_iter().for_each(Stage::abandon);
            return Err(CleaningError::NothingRead(why).into());
        }
        self.stage.map_or(Ok(()), Stage::finish).map(|()| report)
    }

    /// Fills the set of hashes as an interrupted run left it.
    fn recall(&mut self) -> Result<()> {
        let Some(stage) = &self.stage else { return Ok(()) };
        for hash in stage.hashes()? {
            self.seen.add(hash?);
            if self.seen.take_new().is_err() {
                return Err(self.over_budget().into());
            }
        }
        Ok(())
    }

    fn over_budget(&self) -> CleaningError {
        let megabytes = self.plan.dedupe.unwrap_or_default().megabytes;
        CleaningError::OverBudget { megabytes, pages: self.state.report.pages }
    }

    fn skip(&mut self, skipped: Skipped) {
        self.audience.skip(&skipped);
        let report = &mut self.state.report;
        report.skipped += 1;
        if report.first_skipped.len() < LISTED {
            report.first_skipped.push(skipped);
        }
    }

    fn add(&mut self, mut document: Document) -> Result<()> {
        let id = document.id.take().unwrap_or_else(|| {
            self.state.numbered += 1;
            self.state.numbered.to_string()
        });
        self.state.report.pages += 1;
        let Some(taken) = self.admit(&document) else { return Ok(()) };
        let verdict = self.judge(&document)?;
        let marks = verdict.as_ref().filter(|_| self.plan.dedupe.is_some_and(|dedupe| dedupe.mark));
        match &verdict {
            Some(Verdict::Duplicate(_)) if marks.is_none() => return Ok(()),
            Some(Verdict::Paragraphs(reasons)) if marks.is_none() => {
                let mut reasons = reasons.iter();
                document.segments.retain(|_| reasons.next() == Some(&None));
            }
            _ => {}
        }
        let mut text = layout::write(self.plan, &id, &document, marks);
        match &mut self.stage {
            Some(stage) => stage.write(&id, &text)?,
            None => {
                if self.plan.format.is_folder() && self.state.report.written > 0 {
                    text.insert(0, '\n');
                }
                self.audience.print(&text).map_err(CleaningError::Print)?;
            }
        }
        self.state.taken = taken;
        self.state.report.written += 1;
        self.state.report.empty += u64::from(document.segments.is_empty());
        Ok(())
    }

    /// What has been taken of each quota once this document is written, if the filter wants it.
    fn admit(&mut self, document: &Document) -> Option<Taken> {
        let (filter, language) = (&self.plan.filter, document.language.as_deref());
        let mut taken = self.state.taken.clone();
        let is_wanted = filter.languages.is_empty()
            || filter.languages.iter().any(|quota| Some(quota.language.as_str()) == language);
        if !is_wanted || filter.take(language, &mut taken).is_err() {
            self.state.report.other_language += 1;
        } else if filter.check(language, document.words).is_err() {
            self.state.report.other_length += 1;
        } else {
            return Some(taken);
        }
        None
    }

    fn judge(&mut self, document: &Document) -> Result<Option<Verdict>> {
        let Some((dedupe, hashes)) = self.plan.dedupe.zip(document.hashes.as_ref()) else {
            return Ok(None);
        };
        let verdict = dedupe.rule().judge(hashes, &mut self.seen);
        let over_budget = self.over_budget();
        let new = self.seen.take_new().map_err(|_| over_budget)?;
        if let Some(stage) = &mut self.stage {
            stage.add_hashes(new);
        }
        let report = &mut self.state.report;
        match &verdict {
            Verdict::Duplicate(Reason::Identical) => report.identical_documents += 1,
            Verdict::Duplicate(_) => report.near_documents += 1,
            Verdict::Paragraphs(reasons) => {
                let count =
                    |reason| reasons.iter().filter(|it| **it == Some(reason)).count() as u64;
                report.near_paragraphs += count(Reason::Near);
                report.snippets += count(Reason::Snippet);
            }
        }
        Ok(Some(verdict))
    }
}
