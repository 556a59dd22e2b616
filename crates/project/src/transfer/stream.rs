//! Chooses pages from the sources, and groups them into batches of bounded size.

use std::collections::HashSet;

use goldsieve_formats::pages::{Options, Part, RawPage};
use goldsieve_formats::{Skipped, Stop};

use super::ImportOptions;
use crate::{Job, Result};

/// A batch is one transaction, so these bound both memory and an annotator's wait for the lock.
const BATCH_PAGES: usize = 64;
const BATCH_BYTES: usize = 4 << 20;
/// What a page's resources are taken to weigh before they are read.
const RESOURCE_BYTES: usize = 512 << 10;

pub(super) type Read = Result<RawPage, Skipped>;

/// Which pages to take, counted across all sources.
pub(super) struct Choice {
    seen: usize,
    /// How many more to take.
    left: Option<usize>,
    sample: Option<HashSet<usize>>,
}

impl Choice {
    /// A sample needs the number of pages, which takes a pass over the sources.
    pub fn new(parts: &[Part], options: &ImportOptions, job: &Job) -> Result<Self> {
        let mut choice =
            Self { seen: 0, left: options.limit.map(|limit| limit as usize), sample: None };
        if let Some(size) = options.sample {
            job.begin("Counting pages", None);
            let mut count = 0;
            for _ in parts
                .iter()
                .flat_map(|part| part.pages(Options { stop: stop(job), ..Options::default() }))
                .flatten()
            {
                count += 1;
                job.advance(1)?;
            }
            let drawn = fastrand::Rng::with_seed(options.seed.into())
                .choose_multiple(0..count, count.min(size as usize));
            choice.left = Some(choice.left.unwrap_or(usize::MAX).min(drawn.len()));
            choice.sample = Some(drawn.into_iter().collect());
        }
        Ok(choice)
    }

    /// How many of a part's pages will be taken, if that is known.
    pub fn expected(&self, part: &Part) -> Option<usize> {
        part.page_count().into_iter().chain(self.left).min()
    }

    pub fn pages(&mut self, part: &Part, stop: Stop) -> impl Iterator<Item = Read> + Send {
        let limit = self.left.filter(|_| self.sample.is_none());
        let mut pages = part.pages(Options { resources: true, limit, stop });
        std::iter::from_fn(move || {
            while self.left != Some(0) {
                let page = pages.next()?;
                if page.is_err() {
                    return Some(page);
                }
                self.seen += 1;
                if self.sample.as_ref().is_none_or(|sample| sample.contains(&(self.seen - 1))) {
                    self.left = self.left.map(|left| left - 1);
                    return Some(page);
                }
            }
            None
        })
    }
}

pub(super) fn stop(job: &Job) -> Stop {
    let job = job.clone();
    Stop::when(move || job.is_cancelled())
}

pub(super) fn batches(mut pages: impl Iterator<Item = Read>) -> impl Iterator<Item = Vec<Read>> {
    std::iter::from_fn(move || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < BATCH_PAGES && bytes < BATCH_BYTES {
            let Some(read) = pages.next() else { break };
            if let Ok(page) = &read {
                bytes += page.original.len() + usize::from(page.has_resources()) * RESOURCE_BYTES;
            }
            batch.push(read);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    })
}
