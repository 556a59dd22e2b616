//! Collects pages from the web in rounds, logs every address, and suggests seeds for the next round.
//!
//! The log is also the state: a round that was stopped or killed resumes from its queued rows.

pub mod filter;
mod judge;
mod log;
mod options;
mod round;
mod store;
mod suggest;
mod words;

pub use goldsieve_collect::{Brave, Manners, Outcome};
pub use log::{Log, LogLine, LogQuery, Round};
pub use options::{CollectOptions, Filters};
pub use round::{CollectRequest, CollectSummary, Preview};
pub use suggest::{Suggestion, Suggestions};

#[derive(Debug, thiserror::Error)]
pub enum CollectingError {
    /// An option is wrong, and nothing was done.
    #[error("{0}")]
    Options(String),
    #[error("no collection is unfinished, so there is nothing to resume")]
    NothingToResume,
    #[error("there is no text to suggest seeds from; add some pages first, or name some")]
    NoText,
    #[error("{0}: {1}")]
    Unread(String, String),
    #[error("{0}")]
    Network(String),
}

impl From<goldsieve_collect::Error> for crate::Error {
    fn from(error: goldsieve_collect::Error) -> Self {
        use goldsieve_collect::Error::{File, Network, Plan};
        match error {
            Plan(message) => CollectingError::Options(message).into(),
            File { path, source } if source.kind() == std::io::ErrorKind::AlreadyExists => {
                goldsieve_formats::Error::Exists { path: path.display().to_string() }.into()
            }
            File { path, source } => Self::Io { path, source },
            Network(_) => CollectingError::Network(error.to_string()).into(),
        }
    }
}
