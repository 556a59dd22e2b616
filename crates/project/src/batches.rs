//! Spreads work on stored pages over all cores, though a connection serves one thread.

use rayon::prelude::*;

use crate::{Job, Result};

/// Enough to keep every core busy, and few enough to hold in memory.
pub(crate) const BATCH: usize = 64;

/// Fetches for each item on this thread, and does the `work` on all cores. Results are in order,
/// and each advances the job.
pub(crate) fn in_batches<'a, Item: Sync, Fetched: Send, T: Send>(
    items: &'a [Item],
    job: &Job,
    fetch: impl FnMut(&'a Item) -> Result<Fetched>,
    work: impl Fn(&'a Item, Fetched) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(items.len());
    each_batch(items, job, fetch, work, |batch| {
        results.extend(batch);
        Ok(())
    })?;
    Ok(results)
}

/// The same, for results too large to keep: `take` gets them batch by batch, on this thread. The
/// cores work on one batch while it takes the last and fetches the next.
pub(crate) fn each_batch<'a, Item: Sync, Fetched: Send, T: Send>(
    items: &'a [Item],
    job: &Job,
    mut fetch: impl FnMut(&'a Item) -> Result<Fetched>,
    work: impl Fn(&'a Item, Fetched) -> Result<T> + Sync,
    mut take: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let mut batches = items.chunks(BATCH);
    let mut fetch_next = || -> Result<Vec<_>> {
        batches.next().into_iter().flatten().map(|item| Ok((item, fetch(item)?))).collect()
    };
    let (mut fetched, mut done) = (fetch_next()?, None);
    while !fetched.is_empty() {
        let mut results = Ok(Vec::new());
        fetched = rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let each = fetched.into_par_iter().with_max_len(1);
                results =
                    each.map(|(item, it)| job.advance(1).and_then(|()| work(item, it))).collect();
            });
            done.take().map_or(Ok(()), &mut take)?;
            fetch_next()
        })?;
        done = Some(results?);
    }
    done.map_or(Ok(()), take)
}
