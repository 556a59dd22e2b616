//! All that a round is told.

use goldsieve_collect::Plan;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::CollectingError;
use super::filter::TextFilter;
use crate::pages::Digest;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export)]
pub struct CollectOptions {
    #[command(flatten)]
    pub plan: Plan,
    #[command(flatten)]
    pub filters: Filters,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectFilters")]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    #[command(flatten)]
    pub text: TextFilter,
    /// Only pages of at least N bytes
    #[arg(long, value_name = "N")]
    pub min_bytes: Option<u32>,
    /// Only pages of which --cleaner keeps at least N words. This biases a gold standard
    #[arg(long, value_name = "N")]
    pub min_clean_words: Option<u32>,
    /// Only pages of which --cleaner keeps at most N words
    #[arg(long, value_name = "N")]
    pub max_clean_words: Option<u32>,
    /// The built-in cleaner for those two
    #[arg(long, value_name = "NAME", default_value_t = Self::default().cleaner)]
    pub cleaner: String,
    /// Words and quoted phrases.
    #[arg(skip)]
    pub allow_words: String,
    #[arg(skip)]
    pub deny_words: String,
    /// A page needs N different allow words
    #[arg(long, value_name = "N", default_value_t = Self::default().allow_different)]
    pub allow_different: u32,
    /// A page is rejected at N different deny words, or at all of a shorter list
    #[arg(long, value_name = "N", default_value_t = Self::default().deny_different)]
    pub deny_different: u32,
    /// A page is rejected at N occurrences of deny words
    #[arg(long, value_name = "N", default_value_t = Self::default().deny_hits)]
    pub deny_hits: u32,
}

impl Default for Filters {
    fn default() -> Self {
        Self {
            text: TextFilter::default(),
            min_bytes: None,
            min_clean_words: None,
            max_clean_words: None,
            cleaner: "justext".into(),
            allow_words: String::new(),
            deny_words: String::new(),
            allow_different: 1,
            deny_different: 3,
            deny_hits: 10,
        }
    }
}

impl CollectOptions {
    /// The options as a round stores them: checked, and meaning the same from any folder.
    pub(super) fn settled(&self) -> Result<Self> {
        let Self { mut plan, filters } = self.clone();
        for path in &mut plan.sources.files {
            *path = std::path::absolute(&path).map_err(Error::io(&path))?;
        }
        if let [only] = &filters.text.languages[..] {
            plan.search.search_language.get_or_insert_with(|| only.language.clone());
        }
        plan.check()?;
        let ranges = [
            ("words", filters.text.min_words, filters.text.max_words),
            ("clean-words", filters.min_clean_words, filters.max_clean_words),
            ("bytes", filters.min_bytes, Some(plan.manners.max_bytes)),
        ];
        match ranges.iter().find(|(_, least, most)| most.is_some() && least > most) {
            Some((unit, ..)) => {
                Err(CollectingError::Options(format!("min-{unit} is above max-{unit}")).into())
            }
            None => Ok(Self { plan, filters }),
        }
    }

    /// It changes with the options, and with the files that they name.
    pub(super) fn fingerprint(&self) -> Result<Digest> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&serde_json::to_vec(self).unwrap_or_default());
        for path in &self.plan.sources.files {
            let file = std::fs::metadata(path).map_err(Error::io(path))?;
            hasher.update(format!("{} {:?}", file.len(), file.modified().ok()).as_bytes());
        }
        Ok(hasher.finalize().into())
    }
}
