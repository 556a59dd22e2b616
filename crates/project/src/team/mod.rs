//! A campaign: several annotators, their packets, their agreement and its adjudication.
//!
//! | Step | Call on [`crate::Project`] |
//! |---|---|
//! | Train | `set_guidelines`, `set_practice`, `practice_feedback` |
//! | Deal out pages | `assign`, `reassign`; `task` and `hand_back` for the annotator |
//! | Send them out and take them back | `pack`, `merge`, `conflicts`, `choose_versions` |
//! | Measure | `team_progress`, `agreement` |
//! | Adjudicate | `disputes`, `accept_majority`; `review` and `send_back` for one page |

mod agreement;
mod assign;
mod comparison;
mod dealer;
mod disputes;
mod error;
mod matrix;
mod merge;
mod pack;
mod packet;
mod plain;
mod practice;
mod progress;
mod review;
mod strays;
mod task;
mod versions;
mod vote;

pub use agreement::{Agreement, AgreementRow, PageAgreement, Pairwise, Pooled};
pub use assign::{AssignRequest, Overlap, ReassignRequest};
pub use dealer::{Deal, Member};
pub use disputes::{AcceptRequest, AcceptSummary, Dispute, Obstacle};
pub use error::TeamError;
use error::too_long;
pub use merge::{MergeRequest, MergeSummary, MergedPacket};
pub use pack::{PackRequest, Parcel};
pub use practice::{Difference, DifferenceKind, Feedback};
pub use progress::{MeanF1, Progress};
pub(crate) use review::Ballot;
pub use review::{MAJORITY, Review, Version};
pub(crate) use strays::strays;
pub use strays::{Stray, StrayKind};
pub(crate) use task::{HELD, PRACTICE, TRAINEE, UNFINISHED};
pub use task::{Start, Task};
pub use versions::Conflict;
pub use vote::{Disagreement, Side, Vote, take_version, vote};
