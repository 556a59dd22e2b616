//! What can go wrong: a code for programs, and a sentence for the person.

use std::path::PathBuf;

use goldsieve_formats::Error::Exists;

use crate::PageId;
use crate::runs::RunsError;
use crate::transfer::TransferError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no project at {0}; `goldsieve import` creates one")]
    NoProject(PathBuf),
    #[error("{0} is not a Goldsieve project")]
    NotAProject(PathBuf),
    #[error(
        "{0} was saved by a newer Goldsieve, and was left as it is; update Goldsieve to open it"
    )]
    NewerVersion(PathBuf),
    #[error("{0} exists already; choose another name")]
    Exists(PathBuf),
    #[error("could not open {path}: {}", explain(source))]
    Open { path: PathBuf, source: rusqlite::Error },
    #[error("{}", explain(.0))]
    Database(#[from] rusqlite::Error),
    #[error("could not bring the project up to date: {0}")]
    Migration(#[from] rusqlite_migration::Error),
    #[error("the project is damaged: {0}")]
    Damaged(String),
    #[error("{path}: {source}")]
    Io { path: PathBuf, source: std::io::Error },
    #[error("the project has no page `{0}`; `goldsieve pages` lists them")]
    NoPage(PageId),
    #[error("page `{0}` has no gold")]
    NoGold(PageId),
    #[error("`{annotator}` has not annotated page `{page}`")]
    NoAnnotation { page: PageId, annotator: String },
    #[error("`{0}` can't be an annotator's name: use up to 40 letters, digits and underscores")]
    BadAnnotator(String),
    #[error("`{name}` can't be a field's name: {why}")]
    BadField { name: String, why: &'static str },
    #[error("no page has a field `{name}`; the project has {known}")]
    UnknownField { name: String, known: String },
    #[error("`{0}` is not a status; use new, in_progress, gold, disputed or rejected")]
    UnknownStatus(String),
    #[error("`{0}` is not a language code; use one such as `en` or `zh`")]
    UnknownLanguage(String),
    #[error("`{0}` is not an encoding; use one such as `utf-8` or `windows-1252`")]
    UnknownEncoding(String),
    #[error("the encoding of page `{page}` can't be changed: {why}")]
    FixedEncoding { page: PageId, why: &'static str },
    #[error("page `{0}` was changed in another window or by a command; reload it to go on")]
    Conflict(PageId),
    #[error("`{0}` is not a built-in cleaner, so it can't make drafts")]
    UnknownDraft(String),
    #[error("{0} is not a share from 0 to 1")]
    BadShare(f64),
    #[error("there is no data folder to keep backups in; set HOME")]
    NoDataFolder,
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Limit(#[from] goldsieve_core::Limit),
    #[error(transparent)]
    Transfer(#[from] TransferError),
    #[error(transparent)]
    Team(#[from] crate::team::TeamError),
    #[error(transparent)]
    Collecting(#[from] crate::collecting::CollectingError),
    #[error(transparent)]
    Cleaning(#[from] crate::cleaning::CleaningError),
    #[error(transparent)]
    Runs(#[from] RunsError),
    #[error(transparent)]
    Scoring(#[from] crate::scoring::ScoringError),
}

impl Error {
    /// Names the errors that the window answers in a way of their own.
    pub fn code(&self) -> &'static str {
        match self {
            Error::Cancelled => "cancelled",
            Error::Conflict(_) => "conflict",
            Error::Scoring(crate::scoring::ScoringError::NoGold) => "no_gold",
            Error::NoProject(_) => "no_project",
            Error::Transfer(TransferError::Files(Exists { .. }))
            | Error::Runs(RunsError::Read(Exists { .. })) => "exists",
            _ => "failed",
        }
    }

    /// For `map_err`: an I/O error with the file that it concerns.
    pub fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Error {
        |source| Error::Io { path: path.into(), source }
    }
}

/// SQLite's failures as what the person can do about them.
fn explain(error: &rusqlite::Error) -> String {
    use rusqlite::ErrorCode::*;
    match error.sqlite_error_code() {
        Some(DiskFull) => {
            "the disk is full, so the project can't be written; make room and try again".into()
        }
        Some(ReadOnly) => {
            "the project or its folder is read-only; copy it to where you may write".into()
        }
        Some(DatabaseBusy) => {
            "another program keeps the project locked; try again when it is done".into()
        }
        Some(DatabaseCorrupt) => {
            "the project is damaged or cut short; copy it again, or open a backup".into()
        }
        Some(SystemIoFailure) => {
            "the disk refused a read or a write; check that it is attached and has room".into()
        }
        _ => format!("could not read or write the project: {error}"),
    }
}
