//! What stops a job, and what only costs it one item.

use std::fmt::Display;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Format;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("can't read {item}: {cause}")]
    Unreadable { item: String, cause: String },
    #[error("can't write {path}: {cause}")]
    Unwritable { path: String, cause: io::Error },
    #[error("{path} already exists; choose another name, or replace it with --force")]
    Exists { path: String },
    #[error("{0} is a format for import only")]
    ImportOnly(Format),
    #[error(
        "{item} can be read as {first} or as {second}; name the format, or name its gold itself"
    )]
    Ambiguous { item: String, first: Format, second: Format },
}

impl Error {
    pub(crate) fn unreadable(item: impl Display, cause: impl Display) -> Self {
        Skipped::new(item, cause).into()
    }

    pub(crate) fn unwritable(path: &Path, cause: io::Error) -> Self {
        Self::Unwritable { path: path.display().to_string(), cause }
    }
}

/// A file, line, record or page that was left out, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export, rename = "SkippedItem")]
pub struct Skipped {
    pub item: String,
    pub cause: String,
}

impl Skipped {
    pub fn new(item: impl Display, cause: impl Display) -> Self {
        Self { item: item.to_string(), cause: cause.to_string() }
    }
}

impl From<Skipped> for Error {
    fn from(Skipped { item, cause }: Skipped) -> Self {
        Self::Unreadable { item, cause }
    }
}
