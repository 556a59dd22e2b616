//! Orders pages by how much a model would learn from their gold.

use std::collections::HashMap;

use goldsieve_cleaners::sieve::{Model, SIEVE};

use super::gold::SPLIT;
use crate::batches::in_batches;
use crate::{Job, PageId, PageKey, Project, Result};

/// How many pages are weighed. Each finished page lets another in.
const SAMPLE: usize = 400;

impl Project {
    /// The same pages, with those first that the model of `cleaner` (or `sieve`) is least sure of,
    /// on sites with the least gold. Only the first 400 are weighed and the rest keep their order,
    /// so give unfinished pages, in the queue's random order.
    pub fn by_informativeness(
        &self,
        cleaner: &str,
        pages: &[PageId],
        job: &Job,
    ) -> Result<Vec<PageId>> {
        let cleaner = if Model::shipped(cleaner).is_some() { cleaner } else { SIEVE };
        let adapted = self.adapted_model(cleaner)?;
        let model = adapted.as_ref().or(Model::shipped(cleaner)).expect("a learned cleaner");
        let (sample, rest) = pages.split_at(SAMPLE.min(pages.len()));
        job.begin("Weighing pages", Some(sample.len()));

        // No model learns from a page that has gold already or is in the test split.
        let sql = format!(
            "SELECT key, site FROM pages WHERE id = ? AND status != 'gold' AND {SPLIT} != 'test'"
        );
        let fetch = |id: &PageId| {
            self.read(|| {
                let page: Option<(PageKey, Option<String>)> =
                    self.row(&sql, [id], |row| row.try_into())?;
                page.map(|(key, site)| Ok((site, self.source(key)?))).transpose()
            })
        };
        let mut weighed = in_batches(sample, job, fetch, |id, page| {
            let Some((site, source)) = page else { return Ok((id, None, 0.0)) };
            let source = source.unpack()?;
            Ok((id, site, model.label(&source).doubt(&source)))
        })?;

        // Each page of a site teaches less than the one before.
        let sql = "SELECT site, count(*) FROM pages WHERE status = 'gold' AND site NOT NULL GROUP BY site";
        let mut taught: HashMap<String, u32> =
            self.rows(sql, [], |row| row.try_into())?.into_iter().collect();
        weighed.sort_by(|a, b| b.2.total_cmp(&a.2));
        for (_, site, doubt) in &mut weighed {
            if let Some(site) = site.take() {
                let count = taught.entry(site).or_default();
                *count += 1;
                *doubt /= *count as f32;
            }
        }
        weighed.sort_by(|a, b| b.2.total_cmp(&a.2));
        Ok(weighed.into_iter().map(|(id, ..)| id).chain(rest).cloned().collect())
    }
}
