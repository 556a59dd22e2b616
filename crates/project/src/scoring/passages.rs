//! The passages that changed on a page from one run to another.

use goldsieve_core::{Annotation, Unplaced};
use goldsieve_metrics::{Text, snippets};
use serde::Serialize;
use ts_rs::TS;

use super::RunDiff;
use super::material::Material;
use super::mistakes::{inside, outside, passages};
use crate::batches::in_batches;
use crate::{Job, PageId, Project, Result};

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
    /// Finds the passages of the first `most` pages that got worse, and of as many that got better.
    pub fn add_passages(&self, diff: &mut RunDiff, most: usize, job: &Job) -> Result<()> {
        let pages = diff.worse.iter_mut().take(most).chain(diff.better.iter_mut().take(most));
        let pages = Vec::from_iter(pages);
        let ids = Vec::from_iter(pages.iter().map(|change| change.page.clone()));
        let texts = self.text_changes([&diff.old.name, &diff.new.name], &diff.metric, &ids, job)?;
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
            let pages = pages.iter().map(|id| self.page(id)).collect::<Result<Vec<_>>>()?;
            let keys = pages.iter().map(|page| page.key);
            let range = keys.clone().min().unwrap_or_default()..=keys.max().unwrap_or_default();
            let runs = [&self.contender_on(old, range.clone())?, &self.contender_on(new, range)?];
            let changed =
                if metric == snippets::METRIC.name { changed_phrases } else { changed_text };
            job.begin("Finding what changed", Some(pages.len()));
            in_batches(
                &pages,
                job,
                |page| self.material(page, &runs),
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
