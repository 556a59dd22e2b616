//! The learned cleaner: it labels each block of a source text, with a confidence.
//!
//! An `outline` counts what the blocks and elements hold. From it come columns of small numbers, a
//! row for each block: `features` of the page, the `lexicon`'s opinion of its words, and the
//! `context` that the scores so far give each block. Boosted trees (`forest`) read the columns in
//! several passes, each refining the last, and `labels` turns the scores into decisions.
//!
//! Nothing but the source text is read: not the page's address, id or origin. A model file is
//! meaningful only with the columns that it was trained on, so a change to any column's values
//! needs a new version in `file`.

mod adapt;
mod boost;
mod columns;
mod context;
mod example;
mod features;
mod file;
mod forest;
mod labels;
mod lexicon;
mod markup;
mod memory;
mod model;
mod outline;
mod train;
mod words;

pub use example::Example;
pub use file::{ModelError, SIEVE, SIEVE_MAIN};
pub use labels::{Label, Labels};
pub use memory::{Precedents, SiteMemory};
pub use model::{Fingerprint, Model};
pub use train::Recipe;
