//! Keeps measurements under a hash of all that they were made from, so that asking again is quick
//! and no edit can leave a stale one in use.
//!
//! No result depends on the cache. One that can't be read or written, as in a read-only project, is
//! no error.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::batches::each_batch;
use crate::listing::PageSummary;
use crate::pages::Digest;
use crate::{Job, PageKey, Project, Result};

/// How many measurements of a kind are kept that aren't of one page. The oldest go first.
const MOST_OVERALL: u32 = 32;
const ROWS_PER_TRANSACTION: usize = 1000;

/// Where a measurement is kept.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub kind: &'a str,
    pub page: Option<PageKey>,
    pub inputs: Digest,
}

/// What is measured on each page. It may depend on the page's gold and annotations.
pub(crate) struct Question<'a> {
    pub kind: &'a str,
    /// What the job calls the work.
    pub stage: &'a str,
    /// A hash of whatever else it depends on.
    pub others: &'a dyn Fn(&PageSummary) -> Digest,
}

impl<'a> Question<'a> {
    pub fn new(kind: &'a str, stage: &'a str) -> Self {
        Self { kind, stage, others: &|_| Digest::default() }
    }
}

/// Measurements that aren't in the cache yet.
#[derive(Default)]
pub(crate) struct Fresh(Vec<(String, Option<PageKey>, Digest, Vec<u8>)>);

impl Fresh {
    pub fn keep(&mut self, Slot { kind, page, inputs }: Slot, value: &impl Serialize) {
        self.0.push((kind.to_owned(), page, inputs, encode(value)));
    }
}

/// A hash of a measurement's inputs. Another version of Goldsieve may measure differently.
pub(crate) fn hash_inputs(inputs: impl Serialize) -> Digest {
    blake3::hash(&encode(&(env!("CARGO_PKG_VERSION"), inputs))).into()
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be encoded")
}

impl Project {
    /// Runs `work` on one snapshot of the project, and caches what it measured afterwards, even if
    /// it was cancelled.
    pub(crate) fn with_cache<T>(&self, work: impl FnOnce(&mut Fresh) -> Result<T>) -> Result<T> {
        let mut fresh = Fresh::default();
        let outcome = self.read(|| work(&mut fresh));
        let _ = fresh.0.chunks(ROWS_PER_TRANSACTION).try_for_each(|rows| {
            self.write(|| {
                rows.iter().try_for_each(|(kind, page, inputs, value)| {
                    let sql = "REPLACE INTO measurements VALUES (?, ?, ?, ?)";
                    self.execute(sql, (kind, page, inputs, value))?;
                    if page.is_none() { self.forget_oldest(kind) } else { Ok(()) }
                })
            })
        });
        outcome
    }

    pub(crate) fn cached<T: DeserializeOwned>(&self, slot: Slot) -> Option<T> {
        let sql = "SELECT value FROM measurements WHERE page IS ? AND kind = ? AND inputs = ?";
        let value = self.row(sql, (slot.page, slot.kind, slot.inputs), |row| {
            Ok(postcard::from_bytes(row.get_ref(0)?.as_blob()?).ok())
        });
        value.ok()??
    }

    /// A measurement of each page. Only the pages whose inputs have changed are fetched.
    pub(crate) fn measure_each<'a, Fetched: Send, T: Serialize + DeserializeOwned + Send>(
        &self,
        Question { kind, stage, others }: Question,
        pages: &'a [PageSummary],
        fresh: &mut Fresh,
        job: &Job,
        fetch: impl Fn(&'a PageSummary) -> Result<Fetched>,
        measure: impl Fn(&'a PageSummary, Fetched) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (mut known, mut pending) = (Vec::with_capacity(pages.len()), Vec::new());
        for (at, page) in pages.iter().enumerate() {
            let inputs = hash_inputs((page.gold_inputs(), self.revisions(page.key)?, others(page)));
            let slot = Slot { kind, page: Some(page.key), inputs };
            known.push(self.cached(slot));
            pending.extend(known[at].is_none().then_some((at, slot)));
        }
        job.begin(stage, Some(pending.len()));
        each_batch(
            &pending,
            job,
            |(at, _)| fetch(&pages[*at]),
            |&(at, slot), fetched| Ok((at, slot, measure(&pages[at], fetched)?)),
            |batch| {
                for (at, slot, value) in batch {
                    fresh.keep(slot, known[at].insert(value));
                }
                Ok(())
            },
        )?;
        Ok(known.into_iter().flatten().collect())
    }

    /// Changes whenever any of a page's annotations does.
    pub(crate) fn revisions(&self, page: PageKey) -> Result<Option<String>> {
        let sql = "SELECT group_concat(role || annotator || status || revision) FROM annotations
                   WHERE page = ?";
        Ok(self.row(sql, [page], |row| row.get(0))?.flatten())
    }

    fn forget_oldest(&self, kind: &str) -> Result<()> {
        let sql = "DELETE FROM measurements WHERE rowid IN (
                       SELECT rowid FROM measurements WHERE page IS NULL AND kind = ?
                       ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        self.execute(sql, (kind, MOST_OVERALL)).map(drop)
    }
}

impl PageSummary {
    /// Changes whenever the text of the page or of its gold does.
    pub(crate) fn gold_inputs(&self) -> impl Serialize {
        (self.gold_digest, self.basis, &self.url, &self.encoding)
    }
}
