//! What a collector tells its caller.

use std::sync::Arc;

use goldsieve_formats::pages::Resource;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "AddressOutcome")]
pub enum Outcome {
    /// The page is in the project
    Kept,
    /// The address or the content was collected already
    Duplicate,
    /// The page was fetched, and a filter rejected it
    Filtered,
    /// The address is not a page, is a trap, or lies past a cap
    Skipped,
    /// robots.txt or the address policy forbids it
    Forbidden,
    /// It could not be fetched or read
    Failed,
    /// It has not been visited
    Queued,
    /// A file, feed, sitemap, query or index that was read for its addresses
    Listed,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// The kind of source that an address came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// It stands alone in the user's list, so the user named it.
    List,
    /// It is a link within some text of the user's file.
    Text,
    Site,
    Crawl,
    Feed,
    Sitemap,
    Search,
    Wayback,
    CommonCrawl,
    /// The entry is itself a source.
    Source,
}

/// How an address was found. All the links of one page share one.
#[derive(Debug, PartialEq, Eq)]
pub struct Finding {
    pub via: Via,
    /// The file, page, feed or query.
    pub from: String,
    /// Where an archive holds the page, in the archive's own notation.
    pub capture: Option<String>,
}

impl Finding {
    pub(crate) fn new(via: Via, from: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { via, from: from.into(), capture: None })
    }
}

/// A line of the log.
pub struct Entry {
    pub number: u32,
    pub url: String,
    pub finding: Arc<Finding>,
    pub depth: u16,
    /// Its importance by OPIC.
    pub cash: f32,
    pub outcome: Outcome,
    pub reason: String,
}

pub enum Event<P> {
    Found(Entry),
    /// More links, or a shorter way, to a queued address were found.
    Raised {
        number: u32,
        cash: f32,
        depth: u16,
    },
    /// The sources have been read, and at most so many more pages will be kept.
    Fetching {
        most: Option<u32>,
    },
    Settled {
        number: u32,
        outcome: Outcome,
        reason: String,
        /// Where its redirects led.
        final_url: Option<String>,
        kept: Option<Box<Kept<P>>>,
    },
}

/// A page that passed the filter, with its snapshot.
pub struct Kept<P> {
    pub page: P,
    pub finding: Arc<Finding>,
    /// When it was fetched or archived, as in RFC 3339.
    pub date: String,
    /// The response's status line and headers, without cookies.
    pub headers: String,
    pub resources: Vec<Arc<Resource>>,
}

/// Why an address gave no page.
#[derive(Clone, Debug)]
pub struct Failure {
    pub outcome: Outcome,
    pub reason: String,
    /// The page or its host is gone, so an archive may stand in.
    pub(crate) is_dead: bool,
}

impl Failure {
    pub fn new(outcome: Outcome, reason: impl ToString) -> Self {
        Self { outcome, reason: reason.to_string(), is_dead: false }
    }

    pub(crate) fn failed(reason: impl ToString) -> Self {
        Self::new(Outcome::Failed, reason)
    }

    pub(crate) fn dead(reason: impl ToString) -> Self {
        Self { is_dead: true, ..Self::failed(reason) }
    }

    /// The same, with the reason put into a sentence.
    pub(crate) fn told(self, tell: impl FnOnce(&str) -> String) -> Self {
        Self { reason: tell(&self.reason), ..self }
    }
}
