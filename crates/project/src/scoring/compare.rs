//! Scores outputs against gold in files, without a project.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use goldsieve_cleaners::without_boilerplate;
use goldsieve_core::{SourceText, language, page};
use goldsieve_formats::Skipped;
use goldsieve_formats::texts::{self, Entry, Texts};
use goldsieve_metrics::leaderboard::{Leaderboard, Page};
use goldsieve_metrics::resample::Resampled;
use goldsieve_metrics::{Gold, Metric, Needs, Text, words};
use rayon::prelude::*;

use super::ScoringError;
use super::board::{Entrant, Group, Outcome, Subject, add_words, assemble, choose_metric};
use crate::{Job, Result};

/// What `by` can be besides a field of the gold.
const GROUPINGS: [&str; 3] = ["site", "language", "length"];

/// Scores each of `outputs` as a run. The files that couldn't be read go into `skipped`, also
/// when it fails.
pub fn compare(
    gold: &Path,
    outputs: &[PathBuf],
    metric: Option<&str>,
    by: Option<&str>,
    skipped: &mut Vec<Skipped>,
    job: &Job,
) -> Result<Leaderboard> {
    let mut read = |path: &Path| {
        job.begin(format!("Reading {}", path.display()), None);
        let texts = texts::read(path).map_err(ScoringError::from)?;
        skipped.extend_from_slice(&texts.skipped);
        job.advance(0).map(|()| texts)
    };
    let gold = read(gold)?;
    let has_text = gold.entries.values().any(|entry| entry.text.is_some());
    let has_snippets = gold.entries.values().any(|entry| entry.snippets.is_some());
    let metric = choose_metric(metric, has_text, has_snippets)?;
    if metric.needs == Needs::Page {
        return Err(ScoringError::NeedsPages(metric.name).into());
    }
    if let Some(by) = by {
        require_grouping(&gold, by)?;
    }
    let pages = Vec::from_iter(gold.entries.iter().filter(|(_, entry)| match metric.needs {
        Needs::Snippets => entry.snippets.is_some(),
        _ => entry.text.is_some(),
    }));

    let mut runs = outputs.iter().map(|path| read(path)).collect::<Result<Vec<Texts>>>()?;
    name_apart(&mut runs, outputs);
    for run in &mut runs {
        for entry in run.entries.values_mut() {
            if let Some(kept) = entry.text.as_ref().and_then(without_boilerplate) {
                (entry.text, entry.undecoded) = (Some(kept), None);
            }
        }
        // Two single files are a pair, whatever their names.
        if gold.is_one_text && run.is_one_text {
            let entries = std::mem::take(&mut run.entries).into_values();
            run.entries = gold.entries.keys().cloned().zip(entries).collect();
        }
        if !pages.iter().any(|(id, _)| run.entries.contains_key(*id)) {
            let (ours, theirs) =
                (run.entries.keys().next().cloned().unwrap_or_default(), pages[0].0.clone());
            return Err(ScoringError::NoSharedId { run: run.name.clone(), ours, theirs }.into());
        }
    }

    let measure = |metric: &Metric| -> Result<Vec<Vec<Outcome>>> {
        job.begin("Scoring", Some(runs.len() * pages.len()));
        let outcome = |run: &Texts, id: &str, entry| {
            job.advance(1)?;
            Outcome::measure(metric, id, &as_gold(entry), run.entries.get(id).and_then(as_text))
        };
        let run = |run| pages.par_iter().map(|(id, entry)| outcome(run, id, entry)).collect();
        runs.par_iter().map(run).collect()
    };
    let entrants = runs.iter().zip(measure(metric)?).map(|(run, outcomes)| {
        let mut given =
            pages.iter().zip(&outcomes).filter(|((id, _), _)| run.entries.contains_key(*id));
        let shared = given.clone().count();
        if given.clone().all(|(_, outcome)| outcome.failure.is_some())
            && let Some(((page, _), Outcome { failure: Some(cause), .. })) = given.next()
        {
            let (run, page, cause) = (run.name.clone(), page.to_string(), cause.clone());
            return Err(ScoringError::NothingScored { run, page, cause });
        }
        let (name, ignored) = (run.name.clone(), run.entries.len() - shared);
        Ok(Entrant { cleaner: name.clone(), name, outcomes, ignored, ..Entrant::default() })
    });
    let mut entrants = entrants.collect::<Result<Vec<_>, _>>()?;
    let subjects: Vec<_> =
        pages.par_iter().map(|(id, entry)| subject(metric, id, entry, by)).collect();
    let left_out = gold.entries.len() + gold.skipped.len() - pages.len();
    add_words(metric, &subjects, &mut entrants, measure)?;
    Ok(assemble(metric, &subjects, entrants, by, left_out, |runs, sites| {
        runs.par_iter().map(|pages| Resampled::new(&sites.sums(pages))).collect()
    }))
}

fn as_text(entry: &Entry) -> Option<Text<'_>> {
    Some(Text::decoded(entry.text.as_ref()?, entry.undecoded.as_deref()))
}

fn as_gold(entry: &Entry) -> Gold<'_> {
    Gold { text: as_text(entry).unwrap_or_default(), snippets: entry.snippets.as_ref(), page: None }
}

fn subject(metric: &Metric, id: &str, entry: &Entry, by: Option<&str>) -> Subject {
    let gold = as_gold(entry);
    let site = entry.url.as_deref().and_then(page::site);
    let group = match by {
        None => Group::None,
        Some(field) if entry.fields.contains_key(field) => {
            Group::Named(entry.fields[field].clone())
        }
        Some("site") => Group::named(site.clone()),
        Some("length") => Group::of_length(words::count(gold.text.text)),
        // Marked text parses as HTML.
        Some("language") => Group::named(
            SourceText::from_html(gold.text.text)
                .ok()
                .and_then(|text| language::detect(&text, None)),
        ),
        Some(_) => Group::None,
    };
    Subject {
        page: Page { id: id.to_owned(), site, gold_hash: metric.hash_gold(&gold) },
        group,
        lacks_spaces: metric.relies_on_spaces && words::lacks_spaces(gold.text.text),
        is_from_wcxb: entry.text.is_some() && entry.snippets.is_some(),
    }
}

fn require_grouping(gold: &Texts, by: &str) -> Result<(), ScoringError> {
    let fields = gold.entries.values().flat_map(|entry| entry.fields.keys().map(String::as_str));
    let known = BTreeSet::from_iter(fields.chain(GROUPINGS));
    match known.contains(by) {
        true => Ok(()),
        false => Err(ScoringError::UnknownField {
            name: by.into(),
            known: Vec::from_iter(known).join(", "),
        }),
    }
}

/// Runs that would share a name take their paths, and then a number.
fn name_apart(runs: &mut [Texts], paths: &[PathBuf]) {
    let stems = Vec::from_iter(runs.iter().map(|run| run.name.clone()));
    let mut taken = BTreeSet::new();
    for (run, path) in runs.iter_mut().zip(paths) {
        if stems.iter().filter(|stem| **stem == run.name).count() > 1 {
            run.name = path.display().to_string();
        }
        let (name, mut copy) = (run.name.clone(), 1);
        while !taken.insert(run.name.clone()) {
            copy += 1;
            run.name = format!("{name} ({copy})");
        }
    }
}
