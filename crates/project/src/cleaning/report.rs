//! What became of a corpus's pages.

use goldsieve_formats::Skipped;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The counts cover the whole corpus, with what an interrupted run did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct CleanReport {
    /// Pages that were cleaned, whether they were then written or not.
    pub pages: u64,
    pub written: u64,
    /// Pages that were written without any text.
    pub empty: u64,
    /// Pages that an interrupted run had cleaned already.
    pub resumed: u64,
    /// Files and pages that could not be read or cleaned.
    pub skipped: u64,
    pub first_skipped: Vec<Skipped>,
    /// Pages in an unwanted language, or past their language's quota.
    pub other_language: u64,
    pub other_length: u64,
    pub identical_documents: u64,
    pub near_documents: u64,
    /// This and `snippets` count only within documents that stay.
    pub near_paragraphs: u64,
    pub snippets: u64,
}
