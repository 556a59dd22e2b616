//! Finds repeated text in one ordered pass over hashes, which keeps the first copy.
//!
//! [`Hashes`] of a document can be made on any thread. [`Rule::judge`] then takes documents in
//! order. Only text that stays is remembered, so whatever goes has a copy in the output.

mod hashes;
mod rule;
mod seen;

pub use hashes::{Hashes, Paragraph};
pub use rule::{Memory, Reason, Rule, Verdict};
pub use seen::{OverBudget, Seen};
