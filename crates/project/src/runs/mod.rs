//! Runs: what a cleaner made of a project's pages.
//!
//! Running a name again adds a version and keeps the earlier ones. A version is unfinished until
//! its last page is stored, and only finished ones are scored.

mod builtin;
mod cleaning;
mod error;
mod files;
mod learning;
mod outputs;
mod report;
mod seen;
mod versions;

pub use builtin::{CleanerInfo, Drafter, cleaners};
pub use cleaning::{DEFAULT_TIME_OUT, RunPlan};
pub(crate) use cleaning::{model_of, origin};
pub use error::{RunsError, explain};
pub use goldsieve_cleaners::{KEEP_ALL, keep_all, serve_if_worker};
pub use learning::{
    Adapted, Draft, Knowledge, Trained, TrainingPlan, Validation, drafting_cleaner, train,
};
pub use outputs::{FailedPage, OutputSummary, StoredOutput};
pub use report::RunReport;
pub(crate) use versions::FinishedRun;
pub use versions::{Origin, Run, RunKey};
