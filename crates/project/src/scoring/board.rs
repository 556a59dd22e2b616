//! What scoring files and scoring a project share: from pages' outcomes to a leaderboard with the
//! notes that keep its scores from misleading.

use std::collections::BTreeMap;

use goldsieve_core::clean_text::plain_text;
use goldsieve_metrics::leaderboard::{Breakdown, Failure, Leaderboard, Measured, Page};
use goldsieve_metrics::resample::{Resampled, Sites};
use goldsieve_metrics::{Gold, METRICS, Metric, Needs, Side, Statistics, Text, TooLong, words};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ScoringError, bias};
use crate::Result;

/// Why a page failed that the run has nothing for.
pub(super) const NO_OUTPUT: &str = "there is no readable output";

/// A metric, for a menu.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct MetricChoice {
    pub name: &'static str,
    pub about: &'static str,
}

/// Every metric, the default first.
pub fn metrics() -> Vec<MetricChoice> {
    METRICS.iter().map(|metric| MetricChoice { name: metric.name, about: metric.about }).collect()
}

/// The metric to use on gold that has texts, snippets or both.
pub(super) fn choose_metric(
    asked: Option<&str>,
    has_text: bool,
    has_snippets: bool,
) -> Result<&'static Metric, ScoringError> {
    let name = asked.unwrap_or(if has_text { "words" } else { "snippets" });
    let metric = Metric::named(name).ok_or_else(|| ScoringError::UnknownMetric(name.into()))?;
    match (metric.needs, has_text, has_snippets) {
        (_, false, false) => Err(ScoringError::NoGold),
        (Needs::Snippets, _, false) => Err(ScoringError::NoSnippets),
        (Needs::Text | Needs::Page, false, _) => Err(ScoringError::OnlySnippets),
        _ => Ok(metric),
    }
}

/// What one run got on one page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub statistics: Statistics,
    pub is_empty: bool,
    pub failure: Option<String>,
}

impl Outcome {
    /// Without an output, or with one past the limit, the page fails and counts as empty.
    pub fn measure(metric: &Metric, page: &str, gold: &Gold, output: Option<Text>) -> Result<Self> {
        let text = output.unwrap_or_default();
        match metric.measure(gold, &text) {
            Ok(statistics) => Ok(Self {
                statistics,
                is_empty: output.is_some() && is_blank(text.text),
                failure: output.is_none().then(|| NO_OUTPUT.to_owned()),
            }),
            Err(cause @ TooLong(Side::Output)) => Ok(Self {
                failure: Some(cause.to_string()),
                ..Self::measure(metric, page, gold, None)?
            }),
            Err(cause) => Err(ScoringError::TooLong { page: page.into(), cause }.into()),
        }
    }
}

fn is_blank(file: &str) -> bool {
    // An address line and a few markers are all that an empty file holds.
    file.trim().len() < 2048 && plain_text(file).trim().is_empty()
}

/// A page that is scored.
pub(super) struct Subject {
    pub page: Page,
    pub group: Group,
    pub lacks_spaces: bool,
    /// Only that benchmark gives a page both a text and snippets.
    pub is_from_wcxb: bool,
}

/// A page's group in a breakdown. Groups sort as they are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    /// An index into [`LENGTHS`].
    Length(usize),
    Named(String),
    None,
}

/// The fewest gold words of each length group, and its name.
const LENGTHS: [(usize, &str); 5] = [
    (0, "under 100 words"),
    (100, "100–299 words"),
    (300, "300–999 words"),
    (1000, "1000–2999 words"),
    (3000, "3000 words or more"),
];

impl Group {
    pub fn of_length(gold_words: usize) -> Self {
        Group::Length(LENGTHS.partition_point(|(fewest, _)| *fewest <= gold_words) - 1)
    }

    pub fn named(value: Option<String>) -> Self {
        value.map_or(Group::None, Group::Named)
    }

    fn name(self) -> String {
        match self {
            Group::Length(index) => LENGTHS[index].1.into(),
            Group::Named(name) => name,
            Group::None => "(none)".into(),
        }
    }
}

/// A run on all the subjects.
#[derive(Default)]
pub(super) struct Entrant {
    pub name: String,
    /// The built-in cleaner that made it, or else its name.
    pub cleaner: String,
    pub outcomes: Vec<Outcome>,
    /// From [`add_words`].
    pub under_words: Option<Vec<Outcome>>,
    pub ignored: usize,
    pub seconds_per_page: Option<f64>,
    /// The subjects that its model learned from, and how many have gold that it drafted.
    pub seen: Vec<usize>,
    pub drafted: usize,
}

/// Has the entrants measured under `words` too, if the metric misleads on any of these pages.
pub(super) fn add_words(
    metric: &Metric,
    subjects: &[Subject],
    entrants: &mut [Entrant],
    measure: impl FnOnce(&Metric) -> Result<Vec<Vec<Outcome>>>,
) -> Result<()> {
    if misread(metric, subjects) > 0 {
        for (entrant, outcomes) in entrants.iter_mut().zip(measure(&words::METRIC)?) {
            entrant.under_words = Some(outcomes);
        }
    }
    Ok(())
}

/// On how many pages the metric takes whole phrases for tokens.
fn misread(metric: &Metric, subjects: &[Subject]) -> usize {
    subjects.iter().filter(|subject| metric.relies_on_spaces && subject.lacks_spaces).count()
}

pub(super) fn assemble(
    metric: &'static Metric,
    subjects: &[Subject],
    entrants: Vec<Entrant>,
    by: Option<&str>,
    left_out: usize,
    resample: impl FnOnce(&[&[Statistics]], &Sites) -> Vec<Resampled>,
) -> Leaderboard {
    let runs = Vec::from_iter(entrants.into_iter().map(|run| measured(run, subjects, left_out)));
    let pages = Vec::from_iter(subjects.iter().map(|subject| subject.page.clone()));

    let mut board = Leaderboard { left_out, ..Leaderboard::new(metric, &pages, &runs, resample) };
    for index in 0..board.runs.len() {
        let notes = bias::notes(&board, &board.runs[index]);
        board.runs[index].notes.splice(..0, notes);
    }
    board.breakdown = by.map(|by| {
        let mut groups: BTreeMap<Group, Vec<usize>> = BTreeMap::new();
        for (index, subject) in subjects.iter().enumerate() {
            groups.entry(subject.group.clone()).or_default().push(index);
        }
        Breakdown::new(metric, by, groups.into_iter().map(|(group, at)| (group.name(), at)), &runs)
    });
    if left_out > 0 {
        let lacking = if metric.needs == Needs::Snippets { "snippets" } else { "gold" };
        board.notes.push(format!("Left out {} without {lacking}.", pages_in_words(left_out)));
    }
    if let misread @ 1.. = misread(metric, subjects) {
        board.notes.push(format!(
            "`{}` misleads on {} in a script without spaces, where it takes a whole phrase for one \
             token. The score under `words` is shown beside it.",
            metric.name,
            pages_in_words(misread),
        ));
    }
    board
}

fn measured(run: Entrant, subjects: &[Subject], left_out: usize) -> Measured {
    let statistics = |outcomes: &[Outcome]| outcomes.iter().map(|page| page.statistics).collect();
    let failures =
        Vec::from_iter(subjects.iter().zip(&run.outcomes).filter_map(|(subject, outcome)| {
            Some(Failure { page: subject.page.id.clone(), cause: outcome.failure.clone()? })
        }));
    let mut notes = failure_notes(&failures);
    let empty = run.outcomes.iter().filter(|page| page.is_empty).count();
    if empty > 0 {
        notes
            .push(format!("The output is empty on {empty} of {}.", pages_in_words(subjects.len())));
    }
    // The leaderboard's own note covers the pages that it left out.
    if run.ignored > left_out {
        notes.push(format!("Ignored the output for {} without gold.", pages_in_words(run.ignored)));
    }
    if run.cleaner.replace('_', "-").starts_with("rs-trafilatura")
        && subjects.iter().any(|subject| subject.is_from_wcxb)
    {
        notes.push("It seems to have been trained on WCXB, so this score may be too high.".into());
    }
    Measured {
        name: run.name,
        statistics: statistics(&run.outcomes),
        words: run.under_words.as_deref().map(statistics),
        failures,
        ignored: run.ignored,
        seconds_per_page: run.seconds_per_page,
        notes,
        seen: run.seen,
        drafted: run.drafted,
    }
}

/// The commonest causes, each with its first pages.
fn failure_notes(failures: &[Failure]) -> Vec<String> {
    const SHOWN: usize = 5;
    /// Where ids are hashes, one is enough.
    const ID_BYTES: usize = 80;
    let mut by_cause: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for Failure { page, cause } in failures {
        by_cause.entry(cause.lines().next().unwrap_or_default()).or_default().push(page);
    }
    let mut causes = Vec::from_iter(by_cause);
    causes.sort_by_key(|(_, pages)| std::cmp::Reverse(pages.len()));
    let notes = causes.iter().take(SHOWN).map(|(cause, pages)| {
        let shown = (ID_BYTES / pages[0].len().max(1)).clamp(1, SHOWN);
        let more = if pages.len() > shown { ", …" } else { "" };
        let first = pages[..pages.len().min(shown)].join(", ");
        format!(
            "Counted {} as failed and empty ({first}{more}): {cause}.",
            pages_in_words(pages.len())
        )
    });
    notes.collect()
}

pub(super) fn pages_in_words(count: usize) -> String {
    format!("{count} {}", if count == 1 { "page" } else { "pages" })
}
