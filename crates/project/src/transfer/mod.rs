//! Brings pages, gold, annotations and fields into a project, and takes datasets out of it.

mod export;
mod fields;
mod import;
mod pages;
mod resources;
mod stream;
mod texts;

use std::path::PathBuf;

pub use export::{ExportOptions, ExportSummary, export_formats};
pub use fields::FieldsSummary;
pub use goldsieve_formats::{Format, FormatInfo, Skipped};
pub use import::{ImportOptions, ImportSummary, Renamed};

/// How many skipped items an error lists.
const MOST_LISTED: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    #[error(transparent)]
    Files(#[from] goldsieve_formats::Error),
    #[error("nothing could be read{}", listed(.0))]
    NothingRead(Vec<Skipped>),
    #[error("there is nothing to export: {0}")]
    NothingToExport(String),
    #[error("{0} is the project itself; choose another name")]
    OntoProject(PathBuf),
}

impl From<goldsieve_formats::Error> for crate::Error {
    fn from(error: goldsieve_formats::Error) -> Self {
        Self::Transfer(error.into())
    }
}

fn listed(skipped: &[Skipped]) -> String {
    let lines =
        skipped.iter().take(MOST_LISTED).map(|item| format!("\n  {}: {}", item.item, item.cause));
    match skipped.len() {
        0 => ": no page was found in it".to_owned(),
        1..=MOST_LISTED => lines.collect(),
        count => lines.chain([format!("\n  and {} more", count - MOST_LISTED)]).collect(),
    }
}
