//! The limits on a page.

use std::time::Duration;

pub const PAGE_BYTES: usize = 32 << 20;
pub const DEPTH: usize = 10_000;
pub const NODES: usize = 2_000_000;
pub const PARSE_TIME: Duration = Duration::from_secs(5);

/// The limit that a page went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the page is larger than the limit of 32 MB")]
    Size,
    #[error("the page's elements nest deeper than the limit of 10,000")]
    Depth,
    #[error("the page has more than the limit of two million nodes")]
    Nodes,
    #[error("the page's unclosed tags repeat their attributes past the limit of 32 MB")]
    Copies,
    #[error("parsing the page took longer than the limit of 5 s")]
    Time,
}
