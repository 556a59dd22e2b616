//! Finds and fetches pages.
//!
//! A [`Collector`] works through one [`Plan`]: it asks the sources for addresses, and then visits
//! them with good manners. Its caller hands it the [`PageFilter`], and hears every address's fate
//! as [`Event`]s. Any prefix of those events is a state that a collector can resume from.
//!
//! All I/O runs on one thread, and pages are parsed on rayon's. Nothing here knows about projects.

pub mod address;
mod collector;
mod frontier;
mod links;
pub mod list;
pub mod listing;
mod log;
mod plan;
pub mod policy;
mod shelf;
mod snapshot;
mod sources;
mod visit;
mod warc;
mod web;

use std::path::PathBuf;

pub use collector::{Collector, Ending, PageFilter, Setup};
pub use list::read_text;
pub use log::{Entry, Event, Failure, Finding, Kept, Outcome, Via};
pub use plan::{Archives, Brave, Caps, Manners, Order, Plan, Search, Sources};
pub use sources::queries::terms;
pub use warc::WarcFile;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Plan(String),
    #[error("{path}: {source}")]
    File { path: PathBuf, source: std::io::Error },
    #[error("could not set up the network: {0}")]
    Network(String),
}
