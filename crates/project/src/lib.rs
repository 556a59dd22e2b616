//! A Goldsieve project: one SQLite file, and every use case as a function on [`Project`].
//!
//! The window and the command line only call these functions. Long ones take a [`Job`], through
//! which they report progress and are cancelled. Each thread opens a [`Project`] of its own, and
//! writes are short transactions, so several programs can use one file at once.

pub mod annotations;
mod answers;
mod backup;
mod batches;
mod cache;
pub mod check;
pub mod cleaning;
pub mod collecting;
pub mod editor;
mod error;
mod fields;
mod file;
pub mod gold;
pub mod hints;
pub mod imported;
mod job;
pub mod listing;
mod log;
pub mod overview;
pub mod packed;
pub mod pages;
pub mod runs;
pub mod sample;
pub mod scoring;
mod selection;
mod settings;
mod sql;
pub mod team;
pub mod transfer;

pub use annotations::Annotator;
pub use error::{Error, Result};
pub use file::{EXTENSION, Project};
pub use goldsieve_core as core;
pub use job::{Job, Progress};
pub use pages::{PageId, PageKey};
pub use selection::{Condition, Selection};
pub use settings::Settings;
