//! What can stop the cleaning of a corpus.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum CleaningError {
    #[error("{0}")]
    BadPlan(&'static str),
    #[error("no page could be cleaned, so nothing was written{0}")]
    NothingRead(String),
    #[error("could not run the cleaner; check its name and path: {0}")]
    MissingProgram(String),
    #[error("can't write to standard output: {0}")]
    Print(io::Error),
    #[error(
        "can't write {out}: {cause}. It was not finished; once that is mended, run the same \
         command again"
    )]
    Unwritable { out: PathBuf, cause: io::Error },
    #[error(
        "an interrupted run for {out} had other {what}; repeat it with the same choices to \
         finish it, or restart it"
    )]
    OtherRun { out: PathBuf, what: &'static str },
    #[error("another run is writing {0}; wait for it, or choose another name")]
    Busy(PathBuf),
    #[error(
        "finding duplicates needs more than its memory budget of {megabytes} MB, after {pages} \
         pages; clean again with more memory for duplicates"
    )]
    OverBudget { megabytes: u32, pages: u64 },
}
