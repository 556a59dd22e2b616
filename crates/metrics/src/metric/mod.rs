//! The metrics: a file for each, and a line in [`METRICS`].

mod bag;
mod cleaneval_2007;
pub mod cleaneval_2008;
mod corrections;
mod levenshtein;
mod rouge_lsum;
mod shingles;
pub mod snippets;
pub mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;

use goldsieve_core::clean_text::plain_text;
use goldsieve_core::{Annotation, CleanText, Form, Snippets, SourceText, projection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Statistics, TooLong};

/// Every metric, the default first.
pub static METRICS: &[&Metric] = &[
    &words::METRIC,
    &cleaneval_2007::METRIC,
    &cleaneval_2008::METRIC,
    &shingles::METRIC,
    &bag::METRIC,
    &snippets::METRIC,
    &levenshtein::METRIC,
    &rouge_lsum::METRIC,
    &corrections::METRIC,
];

/// A gold text or an output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<'a> {
    pub text: &'a str,
    pub form: Form,
    /// What `text` was decoded from.
    pub bytes: &'a [u8],
}

impl<'a> From<&'a CleanText> for Text<'a> {
    fn from(clean: &'a CleanText) -> Self {
        Self::decoded(clean, None)
    }
}

impl<'a> Text<'a> {
    /// `file` is what the text was decoded from, if that isn't its own UTF-8.
    pub fn decoded(clean: &'a CleanText, file: Option<&'a [u8]>) -> Self {
        Self { text: &clean.text, form: clean.form, bytes: file.unwrap_or(clean.text.as_bytes()) }
    }

    /// The text as the benchmarks that are kept in JSON read it.
    fn as_in_benchmark(&self) -> Cow<'a, str> {
        match self.form {
            Form::Literal => Cow::Borrowed(self.text),
            Form::Marked => Cow::Owned(plain_text(self.text)),
        }
    }
}

/// What a page's output is held against. A metric reads only the part that it [`Needs`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Gold<'a> {
    pub text: Text<'a>,
    pub snippets: Option<&'a Snippets>,
    /// The page's source text, and the gold on it.
    pub page: Option<(&'a SourceText, &'a Annotation)>,
}

/// What a page must have to be scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Text,
    Snippets,
    /// The gold text and the page that it was taken from.
    Page,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export, rename = "ScoreUnit")]
pub enum Unit {
    /// From 0 to 1, shown as a percentage. Higher is better.
    Share,
    /// Lower is better.
    Count,
}

impl Unit {
    /// How much better `score` is than `other`.
    pub fn gain(self, score: f64, other: f64) -> f64 {
        match self {
            Unit::Share => score - other,
            Unit::Count => other - score,
        }
    }

    /// A score as tables show it.
    pub fn show(self, score: f64) -> String {
        format!("{:.2}", self.scale() * score)
    }

    pub fn scale(self) -> f64 {
        match self {
            Unit::Share => 100.0,
            Unit::Count => 1.0,
        }
    }
}

/// One figure that a metric reports.
pub struct Score {
    /// Its name in JSON.
    pub key: &'static str,
    /// Its heading in tables.
    pub label: &'static str,
    rule: Rule,
}

enum Rule {
    /// The mean of one statistic over the pages.
    Mean(usize),
    Median(usize),
    Pooled(fn(&Statistics) -> Option<f64>),
}

impl Score {
    const fn mean(key: &'static str, label: &'static str, statistic: usize) -> Self {
        Self { key, label, rule: Rule::Mean(statistic) }
    }

    const fn median(key: &'static str, label: &'static str, statistic: usize) -> Self {
        Self { key, label, rule: Rule::Median(statistic) }
    }

    const fn pooled(
        key: &'static str,
        label: &'static str,
        rule: fn(&Statistics) -> Option<f64>,
    ) -> Self {
        Self { key, label, rule: Rule::Pooled(rule) }
    }

    /// The score of one page, or of a sum of pages. A median doesn't follow from a sum.
    pub fn of_sum(&self, sum: &Statistics) -> Option<f64> {
        match self.rule {
            Rule::Mean(statistic) => sum.mean(statistic),
            Rule::Median(_) => None,
            Rule::Pooled(rule) => rule(sum),
        }
    }

    pub fn of_pages(&self, pages: &[Statistics]) -> Option<f64> {
        let Rule::Median(statistic) = self.rule else {
            return self.of_sum(&pages.iter().sum());
        };
        let mut values: Vec<f64> = pages.iter().map(|page| page[statistic]).collect();
        values.sort_by(f64::total_cmp);
        crate::resample::quantile(&values, 0.5)
    }
}

pub struct Metric {
    pub name: &'static str,
    /// One line on what it measures.
    pub about: &'static str,
    /// Rises whenever a page's statistics may change, which also drops those that are cached.
    version: u32,
    /// The settings that this metric fixes, for its signature.
    options: &'static str,
    pub needs: Needs,
    pub unit: Unit,
    /// Whether a sentence in a script without spaces counts as one token.
    pub relies_on_spaces: bool,
    /// The first ranks the runs, and is defined for any page.
    pub scores: &'static [Score],
    /// The names of the first statistics, which are whole numbers shown for each page.
    counts: &'static [&'static str],
    measure: fn(&Gold, &Text) -> Result<Statistics, TooLong>,
}

impl Metric {
    pub fn named(name: &str) -> Option<&'static Metric> {
        METRICS.iter().copied().find(|metric| metric.name == name)
    }

    /// All that decides a page's statistics, apart from the page.
    pub fn definition(&self) -> String {
        let mut definition = format!("metric:{}|version:{}", self.name, self.version);
        if !self.options.is_empty() {
            definition += &format!("|options:{}", self.options);
        }
        if self.needs == Needs::Page {
            definition += &format!("|projection:{}", projection::VERSION);
        }
        definition
    }

    pub fn measure(&self, gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
        (self.measure)(gold, output)
    }

    /// The score that ranks runs, for one page or a sum of pages.
    pub fn headline(&self, sum: &Statistics) -> f64 {
        self.scores[0].of_sum(sum).unwrap_or_default()
    }

    pub fn scores_of(&self, pages: &[Statistics]) -> BTreeMap<&'static str, Option<f64>> {
        self.scores.iter().map(|score| (score.key, score.of_pages(pages))).collect()
    }

    /// The counts behind one page's scores.
    pub fn counts_of(&self, page: &Statistics) -> BTreeMap<&'static str, u64> {
        self.counts.iter().enumerate().map(|(index, name)| (*name, page[index] as u64)).collect()
    }

    /// Whether it reads [`Text::bytes`] in place of the decoded text.
    pub fn reads_bytes(&self) -> bool {
        self.name == cleaneval_2008::METRIC.name
    }

    /// A hash of the part of a page's gold that this metric reads.
    pub fn hash_gold(&self, gold: &Gold) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        match gold.snippets.filter(|_| self.needs == Needs::Snippets) {
            Some(snippets) => {
                hasher.update(&(snippets.with.len() as u64).to_le_bytes());
                for phrase in snippets.with.iter().chain(&snippets.without) {
                    hasher.update(blake3::hash(phrase.as_bytes()).as_bytes());
                }
            }
            None => {
                hasher.update(if self.reads_bytes() {
                    gold.text.bytes
                } else {
                    gold.text.text.as_bytes()
                });
                hasher.update(&[u8::from(gold.text.form == Form::Literal)]);
            }
        }
        hasher.finalize()
    }
}
