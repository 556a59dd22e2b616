//! Scores runs against gold, and shows where they go wrong.
//!
//! | To show | Call |
//! |---|---|
//! | The metrics | [`metrics`] |
//! | The leaderboard, with each page's scores to sort by | [`Project::score`] |
//! | Its plots, and its tables for saving | [`Plots::of`], [`TableFormat::write`] |
//! | Pages by the difference between two runs | [`Project::diff`] |
//! | One run's errors on one page | [`Project::mistakes`] |
//! | What to fix first in a run | [`Project::causes`] |
//! | Gold that all cleaners disagree with | [`Project::doubtful_gold`] |
//! | All of that in one HTML file | [`Project::report`] |
//!
//! [`compare`] and [`cleaneval`] score files without a project.
//!
//! [`Project::score`]: crate::Project::score
//! [`Project::diff`]: crate::Project::diff
//! [`Project::mistakes`]: crate::Project::mistakes
//! [`Project::causes`]: crate::Project::causes
//! [`Project::doubtful_gold`]: crate::Project::doubtful_gold
//! [`Project::report`]: crate::Project::report

mod bias;
mod board;
mod causes;
pub mod cleaneval;
mod compare;
mod contender;
mod diff;
mod doubts;
mod error;
mod material;
mod measure;
mod mistakes;
mod passages;
mod plot;
mod report;
mod score;
mod sheet;
mod split;
mod table;
pub(crate) mod template;
mod threshold;

pub use board::{MetricChoice, metrics};
pub use causes::{ErrorCause, ErrorExample, ErrorKind};
pub use compare::compare;
pub use diff::{ChangeList, DiffSide, PageChange, RunDiff};
pub use doubts::{DisputedText, DoubtfulGold};
pub use error::ScoringError;
pub use goldsieve_metrics::leaderboard::Leaderboard;
pub use mistakes::{PageMistakes, WrongMarker, excerpts};
pub use passages::TextChange;
pub use plot::Plots;
pub use report::report;
pub use score::ScoreRequest;
pub use split::{SplitOutcome, SplitPart, SplitRequest};
pub use table::{Table, TableFormat, notes};
pub use threshold::{Check, Threshold};
