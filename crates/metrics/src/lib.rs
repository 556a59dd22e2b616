//! Scores for cleaned text. No I/O.
//!
//! A [`Metric`] measures one output against one gold text and gives that page's [`Statistics`].
//! Statistics add up, and every score is a function of their sum, so intervals, paired tests and
//! breakdowns are written once for all metrics, in [`resample`] and [`leaderboard`].
//!
//! The alignments in [`align`] are exact: no shortcut can change a score.

pub mod agreement;
pub mod align;
pub mod leaderboard;
mod metric;
pub mod overlay;
pub mod per_page;
pub mod resample;
mod scan;
mod statistics;
mod vocabulary;

pub use metric::{
    Gold, METRICS, Metric, Needs, Score, Text, Unit, cleaneval_2008, snippets, words,
};
pub use statistics::Statistics;
pub use vocabulary::{MAX_TOKENS, Side, Token, TooLong};
