//! A run's errors, grouped by the part of the page that they lie in.

use std::collections::BTreeMap;

use goldsieve_core::{Region, Span};
use goldsieve_metrics::overlay::{Verdict, overlay};
use goldsieve_metrics::words;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::contender::Contender;
use super::material::Material;
use super::mistakes::{excerpt, word_count};
use crate::cache::{Fresh, Question, hash_inputs};
use crate::listing::PageSummary;
use crate::{Job, PageId, Project, Result, Selection};

const EXAMPLES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ErrorKind {
    /// The run kept what the gold drops.
    Leaked(Region),
    /// The run dropped what the gold keeps.
    Lost(Region),
    /// The run wrote words that the page doesn't hold there.
    Invented,
    /// The run has no output for the page.
    Failed,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct ErrorCause {
    pub error: ErrorKind,
    /// The same in words, such as "Leaked navigation".
    pub label: String,
    /// About how much of the `words` F1, from 0 to 1, these errors cost. On a page it is their
    /// words over the words of the gold and the output together.
    pub cost: f64,
    pub words: usize,
    pub pages: usize,
    /// The pages where it costs most, worst first.
    pub examples: Vec<ErrorExample>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct ErrorExample {
    pub page: PageId,
    pub words: usize,
    /// The start of the longest stretch, or why the page failed.
    pub text: String,
}

/// One kind of error on one page.
#[derive(Default, Serialize, Deserialize)]
struct Tally {
    cost: f64,
    words: usize,
    longest: (usize, String),
}

impl Project {
    /// What to fix first in a run: its kinds of error on the selected pages, the costliest first.
    /// It projects every output, which takes a few milliseconds for a page that isn't in the cache.
    pub fn causes(&self, run: &str, selection: &Selection, job: &Job) -> Result<Vec<ErrorCause>> {
        self.answer(("causes", run), selection, |fresh| {
            self.causes_of(&self.contender(run)?, selection, fresh, job)
        })
    }

    pub(super) fn causes_of(
        &self,
        run: &Contender,
        selection: &Selection,
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Vec<ErrorCause>> {
        let pages = self.pages_with_gold(selection)?;
        let question = Question {
            kind: &format!("errors of {}", run.cleaner),
            stage: &format!("Finding the errors of {}", run.name),
            others: &|page| hash_inputs((run.digest(page, &words::METRIC), run.failure(page))),
        };
        let tallies = self.measure_each(
            question,
            &pages,
            fresh,
            job,
            |page| self.material(page, &[run]),
            |page, material| tally(page, run, &material),
        )?;

        let mut by_kind: BTreeMap<ErrorKind, Vec<(&PageSummary, Tally)>> = BTreeMap::new();
        for (page, tallies) in pages.iter().zip(tallies) {
            for (kind, tally) in tallies {
                by_kind.entry(kind).or_default().push((page, tally));
            }
        }
        let mut causes = Vec::from_iter(by_kind.into_iter().map(|(error, mut found)| {
            found.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
            let examples = found.iter().take(EXAMPLES).map(|(page, tally)| ErrorExample {
                page: page.id.clone(),
                words: tally.words,
                text: tally.longest.1.clone(),
            });
            ErrorCause {
                error,
                label: error.label(),
                cost: found.iter().map(|(_, tally)| tally.cost).sum::<f64>() / pages.len() as f64,
                words: found.iter().map(|(_, tally)| tally.words).sum(),
                pages: found.len(),
                examples: examples.collect(),
            }
        }));
        causes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(causes)
    }
}

fn tally(
    page: &PageSummary,
    run: &Contender,
    material: &Material,
) -> Result<BTreeMap<ErrorKind, Tally>> {
    let (source, output) = (material.source()?, material.placed(0)?);
    let words = overlay(source, &material.gold_annotation()?, &output.annotation);
    let in_gold = words.iter().filter(|word| word.gold.kept).count();
    let invented = output.invented.iter().map(|invented| word_count(&invented.text));
    let in_output = words.iter().filter(|word| word.output.kept).count() + invented.sum::<usize>();

    let mut tallies: BTreeMap<ErrorKind, Tally> = BTreeMap::new();
    let mut add = |kind, words: usize, text: &str| {
        let tally = tallies.entry(kind).or_default();
        tally.words += words;
        tally.cost += words as f64 / (in_gold + in_output).max(1) as f64;
        if words >= tally.longest.0 {
            tally.longest = (words, excerpt(text).replace('\n', " "));
        }
    };
    if let Some(failure) = run.failure(page) {
        add(ErrorKind::Failed, in_gold, &failure);
        return Ok(tallies);
    }
    let regions = source.regions();
    let kinds = Vec::from_iter(words.iter().map(|word| {
        let region = || regions[source.block_at(word.span.start)];
        let kind = match word.verdict() {
            Verdict::WronglyKept => Some(ErrorKind::Leaked(region())),
            Verdict::WronglyDropped => Some(ErrorKind::Lost(region())),
            Verdict::RightlyKept | Verdict::RightlyDropped => None,
        };
        (kind, word.span)
    }));
    for stretch in kinds.chunk_by(|a, b| a.0 == b.0) {
        if let (Some(kind), first) = stretch[0] {
            add(
                kind,
                stretch.len(),
                source.slice(Span::new(first.start, stretch[stretch.len() - 1].1.end)),
            );
        }
    }
    for invented in &output.invented {
        add(ErrorKind::Invented, word_count(&invented.text), &invented.text);
    }
    Ok(tallies)
}

impl ErrorKind {
    fn label(self) -> String {
        let name = |region| match region {
            Region::Text => "running text",
            Region::Heading => "headings",
            Region::List => "lists",
            Region::Table => "tables",
            Region::Quotation => "quotations",
            Region::Code => "preformatted text",
            Region::Caption => "captions",
            Region::Header => "page headers",
            Region::Footer => "footers",
            Region::Sidebar => "sidebars",
            Region::Form => "forms",
            Region::Promotion => "promotions and notices",
            Region::Navigation => "navigation and links",
            Region::Comments => "comments",
            Region::Hidden => "hidden text",
        };
        match self {
            ErrorKind::Leaked(region) => format!("Leaked {}", name(region)),
            ErrorKind::Lost(region) => format!("Lost {}", name(region)),
            ErrorKind::Invented => "Invented or moved text".into(),
            ErrorKind::Failed => "Failed pages".into(),
        }
    }
}
