//! The gold that a model may learn from.

use goldsieve_cleaners::sieve::{Example, Model};
use goldsieve_core::{Annotation, SourceText};

use crate::listing::PageSummary;
use crate::pages::Digest;
use crate::{Job, PageId, PageKey, Project, Result};

/// Gold that is mostly not on its page would teach that content is boilerplate.
const LEAST_COVERAGE: f64 = 0.7;
/// Without a validation split, one page in this many is held out.
const HELD_OUT: u8 = 4;

/// The page's part of the project's split, in SQL.
pub(super) const SPLIT: &str = "coalesce((SELECT lower(trim(value)) FROM fields WHERE page = pages.key AND name = 'split'), '')";

/// A page with gold that is not in the test split.
pub(super) struct Teacher {
    pub key: PageKey,
    pub id: PageId,
    pub gold_digest: Digest,
    pub is_in_validation_split: bool,
}

/// Examples to learn from, and others to judge the result by.
#[derive(Default)]
pub(super) struct Examples {
    pub training: Vec<(PageKey, Example)>,
    pub validation: Vec<Example>,
    /// How many blocks they have.
    pub blocks: usize,
    /// Pages that didn't fit the budget of blocks, and pages that most of their gold isn't on.
    pub over_budget: usize,
    pub ill_fitting: usize,
}

impl Teacher {
    /// The choice is fixed for a page, so a model is never judged on a page that it learned from.
    pub fn is_held_out(&self, has_validation_split: bool) -> bool {
        match has_validation_split {
            true => self.is_in_validation_split,
            false => blake3::hash(self.id.0.as_bytes()).as_bytes()[31].is_multiple_of(HELD_OUT),
        }
    }
}

/// Whether a split sets pages apart for validation, and leaves some to learn from.
pub(super) fn has_validation_split(teachers: &[Teacher]) -> bool {
    let held_out = teachers.iter().filter(|page| page.is_in_validation_split).count();
    (1..teachers.len()).contains(&held_out)
}

pub(super) fn mean_error(model: &Model, examples: &[Example]) -> f64 {
    let errors = examples.iter().map(|example| f64::from(model.error(example)));
    errors.sum::<f64>() / examples.len().max(1) as f64
}

impl Project {
    /// The most recently annotated first, and imported gold in a random order after those.
    pub(super) fn teachers(&self, site: Option<&str>, most: Option<u32>) -> Result<Vec<Teacher>> {
        let of_site = if site.is_some() { "site = ?1" } else { "?1 IS NULL" };
        let sql = format!(
            "SELECT key, id, gold_digest, {SPLIT} = 'validation' FROM pages
             WHERE status = 'gold' AND {of_site} AND {SPLIT} != 'test'
             ORDER BY (SELECT max(key) FROM annotations WHERE page = pages.key) DESC, shuffle
             LIMIT coalesce(?2, -1)"
        );
        self.rows(&sql, (site, most), |row| {
            let (key, id, gold_digest, is_in_validation_split) = row.try_into()?;
            Ok(Teacher { key, id, gold_digest, is_in_validation_split })
        })
    }

    /// `None` if the gold doesn't fit the page, or has changed since it was listed.
    pub(super) fn gold_on_page(
        &self,
        teacher: &Teacher,
    ) -> Result<Option<(SourceText, Annotation)>> {
        let fits = |page: &PageSummary| {
            let is_imported = page.basis == Some(crate::gold::Basis::Imported);
            page.gold_digest == Some(teacher.gold_digest)
                && page.coverage.is_none_or(|coverage| !is_imported || coverage >= LEAST_COVERAGE)
        };
        let stored = self.read(|| {
            let page = self.find_page(&teacher.id)?.map(|_| self.page(&teacher.id)).transpose()?;
            let Some(page) = page.filter(fits) else { return Ok(None) };
            self.gold(&page)?.map(|gold| Ok((self.source(page.key)?, gold))).transpose()
        })?;
        let Some((source, gold)) = stored else { return Ok(None) };
        let source = source.unpack()?;
        let annotation = gold.annotation(&source)?;
        Ok(Some((source, annotation)))
    }

    /// Adds pages for as long as `examples` stay within `most_blocks`, which bounds the memory.
    pub(super) fn add_examples(
        &self,
        teachers: &[Teacher],
        most_blocks: usize,
        examples: &mut Examples,
        job: &Job,
    ) -> Result<()> {
        job.begin("Reading the gold", Some(teachers.len()));
        let has_split = has_validation_split(teachers);
        for teacher in teachers {
            job.advance(1)?;
            if examples.blocks >= most_blocks {
                examples.over_budget += 1;
                continue;
            }
            match self.gold_on_page(teacher)? {
                None => examples.ill_fitting += 1,
                Some((source, _)) if source.blocks().len() > most_blocks / 4 => {
                    examples.over_budget += 1
                }
                Some((source, gold)) => {
                    examples.blocks += source.blocks().len();
                    let example = Example::new(&source, &gold);
                    match teacher.is_held_out(has_split) {
                        true => examples.validation.push(example),
                        false => examples.training.push((teacher.key, example)),
                    }
                }
            }
        }
        Ok(())
    }
}
