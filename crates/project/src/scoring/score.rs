//! Scores a project's runs against its gold.

use std::collections::HashSet;

use goldsieve_metrics::leaderboard::{Leaderboard, Page};
use goldsieve_metrics::{Metric, Needs};
use rayon::prelude::*;
use serde::Deserialize;
use ts_rs::TS;

use super::ScoringError;
use super::board::{Entrant, Group, Outcome, Subject, add_words, assemble, choose_metric};
use super::contender::Contender;
use super::measure::Measurements;
use crate::cache::Fresh;
use crate::gold::PageStatus;
use crate::listing::PageSummary;
use crate::selection::COLUMNS;
use crate::{Job, PageKey, Project, Result, Selection};

/// What to score. The default is every run on every page with gold, under `words`.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct ScoreRequest {
    /// Names such as `mine` or `mine@7`. With none, the latest version of every run.
    pub runs: Vec<String>,
    pub metric: Option<String>,
    /// `site`, `language`, `length` (of the gold) or any field, to break the score down by.
    pub by: Option<String>,
    pub selection: Selection,
}

impl Project {
    /// The leaderboard, always with `keep-all` on it, even if nobody ran that.
    ///
    /// Pages' statistics are cached under the hashes of their gold and output. Asking again is
    /// quick, and only measures what has changed, so call it afresh after any edit to the gold.
    pub fn score(&self, request: &ScoreRequest, job: &Job) -> Result<Leaderboard> {
        self.with_cache(|fresh| {
            Ok(self.leaderboard(request, &self.contenders(&request.runs)?, fresh, job)?.0)
        })
    }

    /// With the pages that it scored.
    pub(super) fn leaderboard(
        &self,
        request: &ScoreRequest,
        runs: &[Contender],
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<(Leaderboard, Vec<PageSummary>)> {
        let by = request.by.as_deref();
        if let Some(field) = by.filter(|by| *by != "length" && !COLUMNS.contains(by)) {
            self.require_field(field)?;
        }
        let mut pages = self.pages(&request.selection)?;
        if pages.is_empty() && !request.selection.0.is_empty() {
            return Err(ScoringError::NothingSelected.into());
        }
        let with_snippets = self.rows("SELECT page FROM snippets", [], |row| row.get(0))?;
        let with_snippets: HashSet<PageKey> = with_snippets.into_iter().collect();
        let has_text = |page: &PageSummary| page.gold_digest.is_some();
        let has_snippets = |page: &PageSummary| {
            with_snippets.contains(&page.key) && page.status != PageStatus::Rejected
        };
        let metric = choose_metric(
            request.metric.as_deref(),
            pages.iter().any(has_text),
            pages.iter().any(has_snippets),
        )?;
        let is_scored = |page: &PageSummary| match metric.needs {
            Needs::Snippets => has_snippets(page),
            Needs::Text | Needs::Page => has_text(page),
        };
        let left_out: Vec<PageSummary> = pages.extract_if(.., |page| !is_scored(page)).collect();

        let measured = self.measure(metric, &pages, runs, fresh, job)?;
        let subjects = Vec::from_iter(pages.iter().zip(&measured).map(|(page, known)| Subject {
            page: Page {
                id: page.id.0.clone(),
                site: page.site.clone(),
                gold_hash: known.gold_hash.into(),
            },
            group: by.map_or(Group::None, |by| group(page, known, by)),
            lacks_spaces: known.lacks_spaces,
            is_from_wcxb: has_text(page) && has_snippets(page),
        }));
        let drafted = self.drafted_gold()?;
        let entrants = runs.par_iter().map(|run| Entrant {
            name: run.name.clone(),
            cleaner: run.cleaner.clone(),
            outcomes: outcomes(metric, run, &pages, &measured),
            under_words: None,
            ignored: run.outputs_among(&left_out),
            seconds_per_page: run.seconds_per_page(&pages),
            seen: (0..pages.len()).filter(|at| run.seen.contains(&pages[*at].key)).collect(),
            drafted: drafted.get(&run.cleaner).map_or(0, |drafted| {
                pages.iter().filter(|page| drafted.contains(&page.key)).count()
            }),
        });
        let mut entrants: Vec<Entrant> = entrants.collect();
        add_words(metric, &subjects, &mut entrants, |words| {
            let measured = self.measure(words, &pages, runs, fresh, job)?;
            Ok(runs.iter().map(|run| outcomes(words, run, &pages, &measured)).collect())
        })?;
        let board = assemble(metric, &subjects, entrants, by, left_out.len(), |runs, sites| {
            self.resample(runs, sites, fresh)
        });
        Ok((board, pages))
    }
}

fn outcomes(
    metric: &Metric,
    run: &Contender,
    pages: &[PageSummary],
    measured: &[Measurements],
) -> Vec<Outcome> {
    let outcome = |(page, known): (&PageSummary, &Measurements)| {
        let outcome = known.outcome(run.digest(page, metric)).expect("it was measured").clone();
        Outcome { failure: run.failure(page).or(outcome.failure), ..outcome }
    };
    pages.iter().zip(measured).map(outcome).collect()
}

fn group(page: &PageSummary, known: &Measurements, by: &str) -> Group {
    Group::named(match by {
        field if page.fields.contains_key(field) => page.fields.get(field).cloned(),
        "length" => return Group::of_length(known.gold_words as usize),
        "site" => page.site.clone(),
        "language" => page.language.clone(),
        "encoding" => Some(page.encoding.clone()),
        "status" => Some(page.status.to_string()),
        "id" => Some(page.id.0.clone()),
        "url" => page.url.clone(),
        _ => None,
    })
}
