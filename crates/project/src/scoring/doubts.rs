//! Pages where all cleaners agree against the gold, so that the gold may be what is wrong.

use goldsieve_core::{Annotation, Span};
use goldsieve_metrics::words;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ScoreRequest;
use super::contender::Contender;
use super::material::Material;
use super::mistakes::{excerpts, inside, outside, passages, word_count};
use crate::cache::{Fresh, Question, hash_inputs};
use crate::listing::PageSummary;
use crate::runs::KEEP_ALL;
use crate::{Job, PageId, Project, Result};

/// Shorter stretches are mostly differences over where a block ends.
const FEWEST_WORDS: usize = 5;
const LEAST_SHARE: f64 = 0.05;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct DoubtfulGold {
    pub page: PageId,
    pub url: Option<String>,
    /// How many cleaners agree: all that kept anything on this page, and at least two.
    pub cleaners: usize,
    /// The disputed words' share of the words that the gold or all cleaners keep.
    pub share: f64,
    /// What every cleaner keeps and the gold drops.
    pub all_keep: DisputedText,
    /// What every cleaner drops and the gold keeps.
    pub all_drop: DisputedText,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct DisputedText {
    pub words: usize,
    /// The starts of the longest stretches.
    pub excerpts: Vec<String>,
}

impl Project {
    /// The pages where stretches of five words or more, on which the request's runs all disagree
    /// with the gold, make up a twentieth of the text. The most disputed come first. `keep-all` has
    /// no say, and with fewer than two other runs there are none.
    pub fn doubtful_gold(&self, request: &ScoreRequest, job: &Job) -> Result<Vec<DoubtfulGold>> {
        self.answer(("doubts", &request.runs), &request.selection, |fresh| {
            self.doubts(request, fresh, job)
        })
    }

    pub(super) fn doubts(
        &self,
        request: &ScoreRequest,
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Vec<DoubtfulGold>> {
        let runs = self.contenders(&request.runs)?;
        let runs: Vec<&Contender> = runs.iter().filter(|run| run.cleaner != KEEP_ALL).collect();
        if runs.len() < 2 {
            return Ok(Vec::new());
        }
        let pages = self.pages_with_gold(&request.selection)?;
        let question = Question {
            kind: "doubts",
            stage: "Checking the gold against the cleaners",
            others: &|page| {
                let mut outputs =
                    Vec::from_iter(runs.iter().map(|run| run.digest(page, &words::METRIC)));
                outputs.sort_unstable();
                hash_inputs((outputs, FEWEST_WORDS, LEAST_SHARE))
            },
        };
        let found = self.measure_each(
            question,
            &pages,
            fresh,
            job,
            |page| self.material(page, &runs),
            |page, material| doubt(page, &material, runs.len()),
        )?;
        let mut found = Vec::from_iter(found.into_iter().flatten());
        found.sort_by(|a, b| b.share.total_cmp(&a.share));
        Ok(found)
    }
}

fn doubt(page: &PageSummary, material: &Material, runs: usize) -> Result<Option<DoubtfulGold>> {
    let (source, gold) = (material.source()?, material.gold_annotation()?);
    let outputs = (0..runs).map(|run| Ok(material.placed(run)?.annotation));
    let mut outputs = outputs.collect::<Result<Vec<Annotation>>>()?;
    outputs.retain(|output| !output.kept().is_empty());

    let words = |spans: &[Span]| spans.iter().map(|span| word_count(source.slice(*span))).sum();
    let disputed = |all: Vec<Span>, narrow: fn(&[Span], &Annotation) -> Vec<Span>| {
        let mut spans = outputs.iter().fold(all, |spans, output| narrow(&spans, output));
        spans.retain(|span| words(&[*span]) >= FEWEST_WORDS);
        DisputedText { words: words(&spans), excerpts: excerpts(&passages(source, &spans), 2) }
    };
    let all_keep = disputed(outside(&[source.whole()], &gold), inside);
    let all_drop = disputed(gold.kept().to_vec(), outside);
    let share = (all_keep.words + all_drop.words) as f64
        / (words(gold.kept()) + all_keep.words).max(1) as f64;
    Ok((outputs.len() >= 2 && share >= LEAST_SHARE).then(|| DoubtfulGold {
        page: page.id.clone(),
        url: page.url.clone(),
        cleaners: outputs.len(),
        share,
        all_keep,
        all_drop,
    }))
}
