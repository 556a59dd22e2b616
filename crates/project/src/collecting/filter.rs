//! The filters for language and length.

use std::collections::BTreeMap;
use std::str::FromStr;

use goldsieve_core::language;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export)]
pub struct TextFilter {
    /// Only pages in these languages, each perhaps with a quota: en,de or pt=200,es=100
    #[arg(long = "language", value_name = "CODE[=N]", value_delimiter = ',')]
    #[ts(as = "Vec<String>")]
    pub languages: Vec<Quota>,
    /// Only texts of at least N words
    #[arg(long, value_name = "N")]
    pub min_words: Option<u32>,
    /// Only texts of at most N words
    #[arg(long, value_name = "N")]
    pub max_words: Option<u32>,
}

/// A language that is wanted, written `CODE` or `CODE=N`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Quota {
    pub language: String,
    pub most: Option<u32>,
}

/// How many pages of each language have been taken.
pub type Taken = BTreeMap<String, u32>;

impl TextFilter {
    /// Why a text is unwanted, whatever came before it. `words` counts its `words` tokens.
    pub fn check(&self, language: Option<&str>, words: usize) -> Result<(), String> {
        if !self.languages.is_empty() && self.quota(language).is_none() {
            return Err(format!("its language is {}", language.unwrap_or("unknown")));
        }
        within(words, "words", self.min_words, self.max_words)
    }

    /// Counts a page against its language's quota, unless that is full.
    pub fn take(&self, language: Option<&str>, taken: &mut Taken) -> Result<(), String> {
        let Some(Quota { language, most: Some(most) }) = self.quota(language) else {
            return Ok(());
        };
        let count = taken.entry(language.clone()).or_default();
        if *count >= *most {
            return Err(format!("the quota of {most} for {language} is full"));
        }
        *count += 1;
        Ok(())
    }

    pub fn is_full(&self, taken: &Taken) -> bool {
        let is_full = |quota: &Quota| {
            quota.most.is_some_and(|most| taken.get(&quota.language) >= Some(&most))
        };
        !self.languages.is_empty() && self.languages.iter().all(is_full)
    }

    fn quota(&self, language: Option<&str>) -> Option<&Quota> {
        self.languages.iter().find(|quota| Some(quota.language.as_str()) == language)
    }
}

/// Why a size is out of bounds.
pub fn within(
    size: usize,
    unit: &str,
    least: Option<u32>,
    most: Option<u32>,
) -> Result<(), String> {
    match (least, most) {
        (Some(least), _) if size < least as usize => {
            Err(format!("it has {size} {unit}, fewer than {least}"))
        }
        (_, Some(most)) if size > most as usize => {
            Err(format!("it has {size} {unit}, more than {most}"))
        }
        _ => Ok(()),
    }
}

impl FromStr for Quota {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (code, most) =
            text.split_once('=').map_or((text, None), |(code, most)| (code, Some(most)));
        let language = language::code(code)
            .ok_or_else(|| crate::Error::UnknownLanguage(code.into()).to_string())?;
        let most = most.map(|most| most.trim().parse::<std::num::NonZeroU32>()).transpose();
        let most =
            most.map_err(|_| format!("`{text}` is not a quota; write one such as en=100"))?;
        Ok(Self { language, most: most.map(Into::into) })
    }
}

impl TryFrom<String> for Quota {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Quota> for String {
    fn from(Quota { language, most }: Quota) -> Self {
        most.map_or(language.clone(), |most| format!("{language}={most}"))
    }
}
