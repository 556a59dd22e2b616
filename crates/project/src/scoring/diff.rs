//! What got better and what got worse from one run to another.

use goldsieve_core::{Annotation, Unplaced};
use goldsieve_metrics::leaderboard::Standing;
use goldsieve_metrics::{Text, Unit, snippets};
use serde::Serialize;
use ts_rs::TS;

use super::ScoreRequest;
use super::material::Material;
use super::mistakes::{inside, outside, passages};
use crate::batches::in_batches;
use crate::{Job, PageId, Project, Result, Selection};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct RunDiff {
    pub metric: &'static str,
    pub signature: String,
    pub unit: Unit,
    /// The heading of the score that is compared.
    pub label: &'static str,
    pub old: DiffSide,
    pub new: DiffSide,
    /// How much better the new run is. It is negative if it is worse, under any metric.
    pub gain: f64,
    /// The 95% interval of `gain`.
    pub interval: Option<[f64; 2]>,
    pub p: f64,
    pub tie: bool,
    /// The largest changes first.
    pub worse: Vec<PageChange>,
    pub better: Vec<PageChange>,
    pub unchanged: usize,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct DiffSide {
    /// With its version.
    pub name: String,
    pub score: f64,
    pub failed: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct PageChange {
    pub page: PageId,
    pub url: Option<String>,
    pub old: f64,
    pub new: f64,
    pub gain: f64,
    /// Why the new run failed on this page.
    pub failure: Option<String>,
    /// Empty until [`Project::add_passages`] has been asked for it.
    #[serde(flatten)]
    #[ts(skip)]
    pub text: Option<TextChange>,
}

/// Passages in the order of the page.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct TextChange {
    /// Gold that only the old run keeps.
    pub lost: Vec<String>,
    /// Text outside the gold that only the new run keeps.
    pub leaked: Vec<String>,
    /// Gold that only the new run keeps.
    pub recovered: Vec<String>,
    /// Text outside the gold that only the old run keeps.
    pub removed: Vec<String>,
}

impl Project {
    /// Compares two runs, or two versions of one, page by page on the headline score.
    pub fn diff(
        &self,
        [old, new]: [&str; 2],
        metric: Option<&str>,
        selection: &Selection,
        job: &Job,
    ) -> Result<RunDiff> {
        self.with_cache(|fresh| {
            let runs = [self.contender(old)?.versioned(), self.contender(new)?.versioned()];
            let request = ScoreRequest {
                metric: metric.map(Into::into),
                selection: selection.clone(),
                ..Default::default()
            };
            let board = self.leaderboard(&request, &runs, fresh, job)?;
            let (old, new) = (&board.runs[0], &board.runs[1]);
            let test = new.test(old);
            let changes = self.pages(selection)?.into_iter().filter_map(|page| {
                let [old, new] = [old, new].map(|run| run.per_page.headline(&page.id.0));
                let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
                let (gain, failure) = (board.unit.gain(new, old), runs[1].failure(&page));
                Some(PageChange {
                    page: page.id,
                    url: page.url,
                    old,
                    new,
                    gain,
                    failure,
                    text: None,
                })
            });
            let (mut worse, mut better): (Vec<_>, Vec<_>) =
                changes.partition(|page| page.gain < 0.0);
            for pages in [&mut worse, &mut better] {
                pages.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
            }

            let side = |run: &Standing| DiffSide {
                name: run.name.clone(),
                score: board.headline(&run.scores),
                failed: run.failed,
            };
            let (old, new) = (side(old), side(new));
            Ok(RunDiff {
                metric: board.metric,
                signature: board.signature.clone(),
                unit: board.unit,
                label: board.columns[0].label,
                gain: board.unit.gain(new.score, old.score),
                interval: test
                    .interval
                    .map(|ends| ends.map(|difference| board.unit.gain(difference, 0.0)))
                    .map(|[a, b]| [a.min(b), a.max(b)]),
                p: test.p,
                tie: test.is_tie(),
                unchanged: board.pages - worse.len() - better.len(),
                notes: super::table::notes(&board),
                old,
                new,
                worse,
                better,
            })
        })
    }

    /// Finds the passages of the first `most` pages that got worse, and of as many that got better.
    pub fn add_passages(&self, diff: &mut RunDiff, most: usize, job: &Job) -> Result<()> {
        let pages = diff.worse.iter_mut().take(most).chain(diff.better.iter_mut().take(most));
        let pages = Vec::from_iter(pages);
        let ids = Vec::from_iter(pages.iter().map(|change| change.page.clone()));
        let texts = self.text_changes([&diff.old.name, &diff.new.name], diff.metric, &ids, job)?;
        pages.into_iter().zip(texts).for_each(|(page, text)| page.text = Some(text));
        Ok(())
    }

    /// What changed from one run to another on each of these pages.
    pub fn text_changes(
        &self,
        [old, new]: [&str; 2],
        metric: &str,
        pages: &[PageId],
        job: &Job,
    ) -> Result<Vec<TextChange>> {
        self.read(|| {
            let runs = [&self.contender(old)?, &self.contender(new)?];
            let changed =
                if metric == snippets::METRIC.name { changed_phrases } else { changed_text };
            job.begin("Finding what changed", Some(pages.len()));
            in_batches(
                pages,
                job,
                |id| self.material(&self.page(id)?, &runs),
                |_, material| changed(&material),
            )
        })
    }
}

fn changed_text(material: &Material) -> Result<TextChange> {
    let (source, gold) = (material.source()?, material.gold_annotation()?);
    let (old, new) = (material.placed(0)?, material.placed(1)?);
    let only_in = |one: &Annotation, other: &Annotation| {
        let spans = outside(one.kept(), other);
        [inside(&spans, &gold), outside(&spans, &gold)].map(|spans| passages(source, &spans))
    };
    let invented_only_in = |one: &[Unplaced], other: &[Unplaced]| {
        let shared: std::collections::HashSet<&str> =
            other.iter().map(|words| &*words.text).collect();
        let own = one.iter().filter(|words| !shared.contains(&*words.text));
        Vec::from_iter(own.map(|words| words.text.replace('\n', " ")))
    };
    let [lost, mut removed] = only_in(&old.annotation, &new.annotation);
    let [recovered, mut leaked] = only_in(&new.annotation, &old.annotation);
    leaked.extend(invented_only_in(&new.invented, &old.invented));
    removed.extend(invented_only_in(&old.invented, &new.invented));
    Ok(TextChange { lost, leaked, recovered, removed })
}

fn changed_phrases(material: &Material) -> Result<TextChange> {
    let phrases = material.snippets.clone().unwrap_or_default();
    let found = |run| -> Result<_> {
        Ok(snippets::found(&phrases, &Text::from(&material.output(run)?.unwrap_or_default())))
    };
    let ([old_kept, old_leaked], [new_kept, new_leaked]) = (found(0)?, found(1)?);
    let only_in = |one: &[&String], other: &[&String]| {
        one.iter()
            .filter(|phrase| !other.contains(phrase))
            .map(|phrase| phrase.to_string())
            .collect()
    };
    Ok(TextChange {
        lost: only_in(&old_kept, &new_kept),
        leaked: only_in(&new_leaked, &old_leaked),
        recovered: only_in(&new_kept, &old_kept),
        removed: only_in(&old_leaked, &new_leaked),
    })
}
