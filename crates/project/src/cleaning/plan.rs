//! What to clean, how, and where to.

use std::path::PathBuf;

use goldsieve_cleaners::dedupe::Rule;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::CleaningError;
use super::compression::Compression;
use crate::Result;
use crate::collecting::filter::TextFilter;
use crate::runs::RunPlan;

const LONGEST_NGRAM: u32 = 100;

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct CleanPlan {
    /// Files, folders, archives and projects, or `-` for standard input.
    pub inputs: Vec<PathBuf>,
    /// The cleaner, as for a run. Its selection chooses among a project's pages. With `resume` off,
    /// an interrupted run's work is thrown away.
    pub run: RunPlan,
    pub filter: TextFilter,
    pub dedupe: Option<Dedupe>,
    /// Adds to each line of `jsonl` its hashes, with n-grams of this length.
    pub hashes: Option<u32>,
    pub format: CorpusFormat,
    pub out: Option<PathBuf>,
    /// Whether a finished `out` may be replaced.
    pub force: bool,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum CorpusFormat {
    /// A line {"id", "url", "text", ...} for each page
    #[default]
    Jsonl,
    /// ID.txt for each page, with CLEANEVAL's markers
    Cleaneval,
    /// ID.txt for each page, a segment a line
    Text,
    /// Sketch Engine's input
    Prevertical,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Dedupe {
    /// How many tokens make an n-gram.
    pub ngram: u32,
    /// A paragraph goes when more than this share of its n-grams has been seen.
    pub threshold: f64,
    /// The same for a whole document.
    pub document_threshold: f64,
    /// Marks duplicates, and removes nothing.
    pub mark: bool,
    /// The budget for the hashes that have been seen.
    pub megabytes: u32,
}

impl Dedupe {
    /// The rule's values are onion's.
    pub const DEFAULT: Self =
        Self { ngram: 5, threshold: 0.5, document_threshold: 0.5, mark: false, megabytes: 2048 };

    pub(super) fn rule(self) -> Rule {
        Rule { paragraph_threshold: self.threshold, document_threshold: self.document_threshold }
    }
}

impl Default for Dedupe {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl CorpusFormat {
    pub(super) fn is_folder(self) -> bool {
        matches!(self, Self::Cleaneval | Self::Text)
    }
}

impl CleanPlan {
    /// Fails if the plan could work on no input.
    pub fn check(&self) -> Result<()> {
        self.run.cleaner()?;
        self.run.limit()?;
        let dedupe = self.dedupe.unwrap_or_default();
        let is_share = |share| (0.0..=1.0).contains(&share);
        let is_compressed = self.out.as_deref().and_then(Compression::of).is_some();
        let faults = [
            (self.inputs.is_empty(), "name the pages to clean"),
            (
                self.ngram().is_some_and(|n| !(1..=LONGEST_NGRAM).contains(&n)),
                "an n-gram must have from 1 to 100 tokens",
            ),
            (
                !is_share(dedupe.threshold) || !is_share(dedupe.document_threshold),
                "a threshold is a share from 0 to 1",
            ),
            (
                dedupe.mark && self.format.is_folder(),
                "only jsonl and prevertical have a place for marks",
            ),
            (
                self.hashes.is_some()
                    && (self.format != CorpusFormat::Jsonl || self.dedupe.is_some()),
                "hashes go only into jsonl whose duplicates are still there",
            ),
            (
                is_compressed && self.format.is_folder(),
                "cleaneval and text are folders, and can't be compressed; name a folder, or use jsonl",
            ),
        ];
        match faults.into_iter().find(|(is_fault, _)| *is_fault) {
            Some((_, fault)) => Err(CleaningError::BadPlan(fault).into()),
            None => Ok(()),
        }
    }

    /// The length of an n-gram, if documents are hashed at all.
    pub(super) fn ngram(&self) -> Option<u32> {
        self.dedupe.map(|dedupe| dedupe.ngram).or(self.hashes)
    }
}
