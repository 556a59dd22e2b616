//! Learning from a project's gold: adapted drafts, site memory, the order of pages, model files.
//!
//! All of it learns from `gold`'s pages, which are never those of the test split. What is stored
//! here can be worked out again, so a value that can't be read counts as missing.

mod adapt;
mod draft;
mod gold;
mod memory;
mod order;
mod train;

pub use adapt::Adapted;
pub use draft::{Draft, Knowledge, drafting_cleaner};
pub use train::{Trained, TrainingPlan, Validation, train};
