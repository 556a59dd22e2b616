//! A run as scoring sees it: a stored one, or the baseline, which needs no running.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use goldsieve_metrics::Metric;

use super::board::NO_OUTPUT;
use crate::listing::PageSummary;
use crate::pages::Digest;
use crate::runs::{FinishedRun, KEEP_ALL, Origin, OutputSummary, StoredOutput};
use crate::{PageKey, Project, Result};

pub(super) struct Contender {
    /// As it was asked for.
    pub name: String,
    /// The built-in cleaner that made it, or else its name.
    pub cleaner: String,
    /// `None` for the baseline. That is always worked out from the source text, since a stored run
    /// of it may lack pages, and it only takes its times from one.
    run: Option<FinishedRun>,
    outputs: BTreeMap<PageKey, OutputSummary>,
    /// The pages that its model learned from.
    pub seen: HashSet<PageKey>,
}

pub(super) enum Output {
    Missing,
    Stored(StoredOutput),
    WholeText,
}

impl Contender {
    /// The same, under the name that will stay this version's.
    pub fn versioned(self) -> Self {
        Self { name: self.run.as_ref().map_or(self.name, |run| run.versioned_name.clone()), ..self }
    }

    /// Identifies, among a page's outputs, what `metric` reads of this run's.
    pub fn digest(&self, page: &PageSummary, metric: &Metric) -> Digest {
        static BASELINE: LazyLock<Digest> =
            LazyLock::new(|| blake3::hash(KEEP_ALL.as_bytes()).into());
        match (&self.run, self.outputs.get(&page.key).map(|output| &output.digest)) {
            (None, _) => *BASELINE,
            // The text's digest doesn't tell two encodings apart, but a finished run never changes.
            (Some(run), Some(Ok(text))) if metric.reads_bytes() => {
                blake3::keyed_hash(text, format!("{:?}", run.key).as_bytes()).into()
            }
            (Some(_), Some(Ok(text))) => *text,
            (Some(_), _) => Digest::default(),
        }
    }

    /// Why the run has no output for a page.
    pub fn failure(&self, page: &PageSummary) -> Option<String> {
        self.run.as_ref()?;
        self.outputs
            .get(&page.key)
            .map_or(Some(NO_OUTPUT.into()), |output| output.digest.clone().err())
    }

    pub fn outputs_among(&self, pages: &[PageSummary]) -> usize {
        pages.iter().filter(|page| self.run.is_some() && self.failure(page).is_none()).count()
    }

    /// The mean over those of the pages that it didn't fail on.
    pub fn seconds_per_page(&self, pages: &[PageSummary]) -> Option<f64> {
        let outputs = pages.iter().filter_map(|page| self.outputs.get(&page.key));
        let times = Vec::from_iter(outputs.filter(|o| o.digest.is_ok()).filter_map(|o| o.seconds));
        (!times.is_empty()).then(|| times.iter().sum::<f64>() / times.len() as f64)
    }
}

impl Project {
    pub(super) fn contender(&self, name: &str) -> Result<Contender> {
        self.contender_on(name, PageKey::ALL)
    }

    /// One that knows of these pages alone.
    pub(super) fn contender_on(
        &self,
        name: &str,
        pages: RangeInclusive<PageKey>,
    ) -> Result<Contender> {
        let is_baseline = name == KEEP_ALL;
        let run = match is_baseline {
            true => self.newest_run(KEEP_ALL)?,
            false => Some(self.run(name)?),
        };
        let cleaner = match run.as_ref().map(|run| &run.origin) {
            Some(Origin::Builtin { cleaner, .. }) => cleaner,
            _ => name,
        };
        let (outputs, seen) = match &run {
            Some(run) => {
                (self.outputs_in(run.key, pages.clone())?, self.seen_pages(run.key, pages)?)
            }
            None => Default::default(),
        };
        Ok(Contender {
            name: name.to_owned(),
            cleaner: cleaner.to_owned(),
            outputs,
            seen,
            run: run.filter(|_| !is_baseline),
        })
    }

    /// The named runs, or the latest version of every run, and the baseline.
    pub(super) fn contenders(&self, names: &[String]) -> Result<Vec<Contender>> {
        let mut names = names.to_vec();
        if names.is_empty() {
            names = self.run_labels()?;
            names.retain(|name| name != KEEP_ALL);
        }
        let mut seen = HashSet::new();
        let names = names.iter().map(String::as_str).chain([KEEP_ALL]);
        names.filter(|name| seen.insert(*name)).map(|name| self.contender(name)).collect()
    }

    pub(super) fn output_of(&self, run: &Contender, page: &PageSummary) -> Result<Output> {
        Ok(match &run.run {
            Some(run) => self.output(run.key, page.key)?.map_or(Output::Missing, Output::Stored),
            None => Output::WholeText,
        })
    }
}
