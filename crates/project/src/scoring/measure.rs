//! Measures runs on a project's pages, or finds the results in the cache.

use goldsieve_metrics::resample::{Resampled, Sites};
use goldsieve_metrics::{Gold, Metric, Needs, Statistics, Text, words};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::board::Outcome;
use super::contender::Contender;
use super::material::Material;
use crate::batches::each_batch;
use crate::cache::{Fresh, Slot, hash_inputs};
use crate::gold::Basis;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::pages::Digest;
use crate::{Job, Project, Result};

/// How many outcomes a page keeps besides those last asked for.
const OLDER_OUTCOMES: usize = 12;
/// Resampling fewer sites is too quick to be worth the room in the file.
const FEWEST_SITES_TO_CACHE: usize = 1000;

/// What is known of one page's gold under one metric.
#[derive(Serialize, Deserialize)]
pub(super) struct Measurements {
    pub gold_hash: Digest,
    pub gold_words: u32,
    pub lacks_spaces: bool,
    /// By the hash of the output, so runs and versions that agree on a page share one. The newest
    /// come first.
    outcomes: Vec<(Digest, Outcome)>,
}

impl Measurements {
    pub fn outcome(&self, output: Digest) -> Option<&Outcome> {
        self.outcomes.iter().find(|(digest, _)| *digest == output).map(|(_, outcome)| outcome)
    }
}

impl Project {
    /// Each page's measurements, with an outcome for every run's output.
    pub(super) fn measure(
        &self,
        metric: &Metric,
        pages: &[PageSummary],
        runs: &[Contender],
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Vec<Measurements>> {
        let (mut known, mut pending) = (Vec::with_capacity(pages.len()), Vec::new());
        let definition = metric.definition();
        job.begin("Reading scores", Some(pages.len()));
        for (at, page) in pages.iter().enumerate() {
            job.advance(1)?;
            let inputs = (&definition, page.gold_inputs(), self.other_inputs(metric, page)?);
            let slot =
                Slot { kind: metric.name, page: Some(page.key), inputs: hash_inputs(inputs) };
            let cached: Option<Measurements> = self.cached(slot);
            let new_runs = Vec::from_iter(runs.iter().filter(|run| {
                cached.as_ref().is_none_or(|old| old.outcome(run.digest(page, metric)).is_none())
            }));
            pending.extend((!new_runs.is_empty()).then_some((at, page, slot, new_runs)));
            known.push(cached);
        }

        job.begin("Scoring", Some(pending.len()));
        each_batch(
            &pending,
            job,
            |(_, page, _, runs)| Ok((self.material(page, runs)?, self.gold_file(metric, page)?)),
            |(at, page, slot, runs), (material, file)| {
                Ok((*at, *slot, measure_page(metric, page, runs, &material, file)?))
            },
            |batch| {
                for (at, slot, mut new) in batch {
                    let mut older = known[at].take().map_or(Vec::new(), |old| old.outcomes);
                    new.outcomes.extend(older.extract_if(.., |(output, _)| {
                        runs.iter().any(|run| run.digest(&pages[at], metric) == *output)
                    }));
                    new.outcomes.extend(older.into_iter().take(OLDER_OUTCOMES));
                    fresh.keep(slot, known[at].insert(new));
                }
                Ok(())
            },
        )?;
        Ok(known.into_iter().flatten().collect())
    }

    /// Each run's statistics in every trial, which takes seconds on tens of thousands of sites.
    pub(super) fn resample(
        &self,
        runs: &[&[Statistics]],
        sites: &Sites,
        fresh: &mut Fresh,
    ) -> Vec<Resampled> {
        let summed = runs.par_iter().map(|pages| {
            let sums = sites.sums(pages);
            let slot = || Slot { kind: "resampled", page: None, inputs: hash_inputs(&sums) };
            ((sites.count() >= FEWEST_SITES_TO_CACHE).then(slot), sums)
        });
        let (slots, sums): (Vec<_>, Vec<_>) = summed.unzip();
        let cached = Vec::from_iter(slots.iter().map(|slot| self.cached((*slot)?)));
        let all = cached.into_par_iter().zip(&sums).map(|(cached, sums)| match cached {
            Some(resampled) => (resampled, false),
            None => (Resampled::new(sums), true),
        });
        let all: Vec<(Resampled, bool)> = all.collect();
        for ((resampled, is_new), slot) in all.iter().zip(slots) {
            slot.into_iter().filter(|_| *is_new).for_each(|slot| fresh.keep(slot, resampled));
        }
        all.into_iter().map(|(resampled, _)| resampled).collect()
    }

    /// What a page's statistics depend on besides the gold's text and the output.
    fn other_inputs(&self, metric: &Metric, page: &PageSummary) -> Result<Option<String>> {
        match metric.needs {
            Needs::Text => Ok(None),
            Needs::Snippets => {
                self.row("SELECT snippets FROM snippets WHERE page = ?", [page.key], |r| r.get(0))
            }
            // The same text can be kept in another place.
            Needs::Page => self.revisions(page.key),
        }
    }

    /// The file that imported gold was decoded from, if the metric reads bytes and they differ.
    fn gold_file(&self, metric: &Metric, page: &PageSummary) -> Result<Option<Packed<[u8]>>> {
        if !metric.reads_bytes() || page.basis != Some(Basis::Imported) {
            return Ok(None);
        }
        let sql = "SELECT original FROM imported_texts
                   WHERE key = (SELECT text FROM imported_gold WHERE page = ?)";
        Ok(self.row(sql, [page.key], |row| row.get(0))?.flatten())
    }
}

fn measure_page(
    metric: &Metric,
    page: &PageSummary,
    runs: &[&Contender],
    material: &Material,
    file: Option<Packed<[u8]>>,
) -> Result<Measurements> {
    let text = material.gold_text()?;
    let file = file.map(|file| file.bytes()).transpose()?;
    let annotation =
        (metric.needs == Needs::Page).then(|| material.gold_annotation()).transpose()?;
    let gold = Gold {
        text: Text::decoded(&text, file.as_deref()),
        snippets: material.snippets.as_ref(),
        page: annotation
            .as_ref()
            .map(|gold| material.source().map(|source| (source, gold)))
            .transpose()?,
    };
    let outcomes = runs.iter().enumerate().map(|(index, run)| {
        let (output, file) = (material.output(index)?, material.output_file(index)?);
        let output = output.as_ref().map(|text| Text::decoded(text, file.as_deref()));
        Ok((run.digest(page, metric), Outcome::measure(metric, &page.id.0, &gold, output)?))
    });
    Ok(Measurements {
        outcomes: outcomes.collect::<Result<_>>()?,
        gold_hash: metric.hash_gold(&gold).into(),
        gold_words: words::count(&text.text) as u32,
        lacks_spaces: words::lacks_spaces(&text.text),
    })
}
