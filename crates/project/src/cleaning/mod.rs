//! Cleans a whole corpus as a stream, and finds a project's near-duplicate pages.
//!
//! `input` gives pages in order. Any thread turns them into documents (`document`), and `ordered`
//! hands those to the `corpus` in input order, which filters, removes duplicates and writes
//! (`layout`). A file or a folder is written through a `stage`, from which a killed run resumes.

mod compression;
mod corpus;
mod document;
mod error;
mod input;
mod layout;
mod near;
mod ordered;
mod plan;
mod report;
mod stage;

use std::io;

pub use error::CleaningError;
pub use near::{DUPLICATE_OF, NearDuplicates};
pub use plan::{CleanPlan, CorpusFormat, Dedupe};
pub use report::CleanReport;

use goldsieve_formats::Skipped;

use crate::{Job, Result};

/// Whoever waits for a corpus. It is called in input order, from any thread.
pub trait Audience: Send {
    /// The next part of a corpus that has no `out`.
    fn print(&mut self, _text: &str) -> io::Result<()> {
        Err(io::Error::other("name a file or a folder for the corpus"))
    }

    /// A page was left out. The report lists only the first of them.
    fn skip(&mut self, _item: &Skipped) {}
}

/// Takes nothing but the report.
impl Audience for () {}

/// Cleans the plan's inputs on as many threads as rayon has. The output is the same for any number.
/// If an earlier run of the same plan was interrupted, this one finishes it.
pub fn clean(plan: &CleanPlan, audience: &mut dyn Audience, job: &Job) -> Result<CleanReport> {
    plan.check()?;
    let maker = document::Maker::new(plan, job)?;
    input::check(plan)?;
    let mut corpus = corpus::Corpus::open(plan, maker.origin(), audience, job)?;
    let mut items = input::Items::resume(plan, corpus.place(), job)?;
    let mut tasks = 0;
    ordered::map(
        std::iter::from_fn(|| {
            tasks += 1;
            items.take(maker.task_pages(tasks))
        }),
        |task| maker.documents(task?),
        |documents| corpus.add_all(documents?),
    )?;
    corpus.finish()
}
