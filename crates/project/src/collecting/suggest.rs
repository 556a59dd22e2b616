//! Suggests seeds for the next round: keywords for a topic, and frequent n-grams for none.

use std::collections::HashSet;
use std::ops::Range;

use foldhash::HashMap;
use goldsieve_collect::{Brave, Manners, Outcome};
use goldsieve_core::tokens::{self, Class};
use serde::Serialize;
use ts_rs::TS;

use super::{CollectOptions, CollectRequest, CollectingError, LogQuery};
use crate::listing::PageSummary;
use crate::runs::Drafter;
use crate::transfer::ImportOptions;
use crate::{Job, Project, Result, Selection};

/// More pages would change little, and take longer.
const MOST_PAGES: usize = 300;
const MOST_SUGGESTIONS: usize = 50;
const CLEANER: &str = "justext";
const NGRAM: usize = 3;
/// A page repeats the words of its topic, so one mention counts for this much less than 1.
const PASSING_MENTION: f64 = 0.9;
/// A pair of words is rarer than a word, and says more.
const PAIR_WEIGHT: f64 = 1.5;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "SeedSuggestion")]
pub struct Suggestion {
    /// As it goes into a list of seeds or queries: a phrase is in quotes.
    pub seed: String,
    pub count: u32,
    /// An earlier round had it as a seed or a query.
    pub is_used: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "SeedSuggestions")]
pub struct Suggestions {
    pub keywords: Vec<Suggestion>,
    pub ngrams: Vec<Suggestion>,
}

#[derive(Default)]
struct Counts {
    keywords: HashMap<String, (f64, u32)>,
    ngrams: HashMap<String, (f64, u32)>,
    /// A segment that several pages share is counted once.
    segments: HashSet<blake3::Hash>,
}

impl Project {
    /// From the given files and addresses, or without any from the project's clean text.
    pub fn suggest_seeds(
        &self,
        from: &[String],
        manners: &Manners,
        job: &Job,
    ) -> Result<Suggestions> {
        let counts = match from {
            [] => self.count_terms(job)?,
            _ => Project::with_scratch(|scratch| {
                scratch.take_in(from, manners, job)?;
                scratch.count_terms(job)
            })??,
        };
        let searches = self.rounds()?.into_iter().map(|round| round.options.plan.search);
        let lists =
            Vec::from_iter(searches.flat_map(|search| [search.seeds, search.queries])).join("\n");
        let used =
            goldsieve_collect::terms(&lists).into_iter().chain(lists.lines().map(String::from));
        let used = HashSet::from_iter(used.map(|term| tokens::normalise(term.trim()).into_owned()));
        Ok(Suggestions {
            keywords: best(counts.keywords, &used),
            ngrams: best(counts.ngrams, &used),
        })
    }

    fn take_in(&self, from: &[String], manners: &Manners, job: &Job) -> Result<()> {
        let (urls, files): (Vec<_>, Vec<_>) =
            from.iter().cloned().partition(|one| one.contains("://"));
        if !files.is_empty() {
            let sources = files.into_iter().map(Into::into).collect();
            self.import(&ImportOptions { sources, ..ImportOptions::default() }, job)?;
        }
        if urls.is_empty() {
            return Ok(());
        }
        let mut options = CollectOptions::default();
        (options.plan.sources.urls, options.plan.manners) = (urls, manners.clone());
        options.plan.caps.snapshot_bytes = 0;
        let brave = Brave { key: None, url: None };
        self.collect(
            &CollectRequest { options: Some(options), brave, warc: None, force: false },
            job,
        )?;
        job.advance(0)?;
        let mut lines = self.collection_log(&LogQuery::default())?.lines.into_iter();
        match lines.find(|line| !matches!(line.outcome, Outcome::Kept | Outcome::Duplicate)) {
            Some(line) => Err(CollectingError::Unread(line.url, line.reason).into()),
            None => Ok(()),
        }
    }

    fn count_terms(&self, job: &Job) -> Result<Counts> {
        let mut pages = self.pages(&Selection::default())?;
        pages.retain(|page| page.status != crate::gold::PageStatus::Rejected);
        pages.sort_by_cached_key(|page| {
            (page.basis.is_none(), *blake3::hash(page.id.0.as_bytes()).as_bytes())
        });
        pages.truncate(MOST_PAGES);
        job.begin("Reading pages", Some(pages.len()));
        let (mut counts, mut drafter, mut stop_lists) =
            (Counts::default(), Drafter::default(), HashMap::default());
        for page in &pages {
            let stop_list = stop_lists
                .entry(&page.language)
                .or_insert_with(|| stop_list(page.language.as_deref().unwrap_or_default()));
            counts.add_page(&self.clean_segments(page, &mut drafter)?, stop_list);
            job.advance(1)?;
        }
        if counts.segments.is_empty() { Err(CollectingError::NoText.into()) } else { Ok(counts) }
    }

    /// The gold, or else what the cleaner keeps, or else the whole text.
    fn clean_segments(&self, page: &PageSummary, drafter: &mut Drafter) -> Result<Vec<String>> {
        let segments = match self.gold(page)? {
            Some(gold) => gold.text()?.segments(),
            None => match drafter.draft(self, CLEANER, page).map(|text| text.segments()) {
                Ok(segments) if !segments.is_empty() => segments,
                _ => goldsieve_cleaners::keep_all(&self.source(page.key)?.unpack()?).segments(),
            },
        };
        Ok(segments.into_iter().map(|segment| segment.text).collect())
    }
}

/// jusText's lists cover more languages, and the others more of a language.
fn stop_list(language: &str) -> HashSet<String> {
    let frequent = goldsieve_cleaners::stop_list(language).unwrap_or_default();
    let general = stop_words::lookup(language).unwrap_or_default().iter().copied();
    general
        .chain(frequent.iter().map(String::as_str))
        .map(|word| tokens::normalise(word).into_owned())
        .collect()
}

impl Counts {
    /// A term gains less with each repetition on a page, so that one page can't decide.
    fn add_page(&mut self, segments: &[String], stop_list: &HashSet<String>) {
        let (mut keywords, mut ngrams) = (HashMap::default(), HashMap::default());
        let segments =
            segments.iter().filter(|text| self.segments.insert(blake3::hash(text.as_bytes())));
        let texts = Vec::from_iter(segments.map(|text| tokens::normalise(text)));
        for text in &texts {
            let spans = Vec::from_iter(tokens::spans(text));
            // A word of a script without spaces is taken to have two characters.
            let is_alone = |span: &Range<usize>| {
                text[span.clone()].starts_with(|c| tokens::class(c) == Class::Alone)
            };
            let is_telling = |span: &Range<usize>| {
                let word = &text[span.clone()];
                !stop_list.contains(word) && (is_alone(span) || word.chars().count() > 2)
            };
            for run in (1..=NGRAM).flat_map(|length| spans.windows(length)) {
                let term = &text[run[0].start..run[run.len() - 1].end];
                let is_cut_from_word = text[..run[0].start].ends_with(['\'', '’'])
                    || text[run[run.len() - 1].end..].starts_with(['\'', '’']) && run.len() == 1;
                if is_cut_from_word
                    || term.contains(|c: char| {
                        c.is_numeric() || c != ' ' && tokens::class(c) == Class::Separator
                    })
                {
                    continue;
                }
                if run.len() == NGRAM {
                    *ngrams.entry(term).or_insert(0) += 1;
                } else if run.iter().all(is_telling) && (run.len() > 1 || !is_alone(&run[0])) {
                    *keywords.entry(term).or_insert(0) += 1;
                }
            }
        }
        for (all, own, discount) in
            [(&mut self.keywords, keywords, PASSING_MENTION), (&mut self.ngrams, ngrams, 0.0)]
        {
            for (term, count) in own {
                let (score, total) = all.entry(term.into()).or_default();
                *score += (f64::from(count).sqrt() - discount)
                    * if term.contains(' ') { PAIR_WEIGHT } else { 1.0 };
                *total += count;
            }
        }
    }
}

fn best(terms: HashMap<String, (f64, u32)>, used: &HashSet<String>) -> Vec<Suggestion> {
    let mut terms = Vec::from_iter(
        terms.into_iter().filter(|(term, (_, count))| *count > 1 || !term.contains(' ')),
    );
    terms.sort_by(|(a, (score_a, _)), (b, (score_b, _))| score_b.total_cmp(score_a).then(a.cmp(b)));
    let suggest = |(term, (_, count)): (String, (f64, u32))| Suggestion {
        is_used: used.contains(&term),
        seed: if term.contains(' ') { format!("\"{term}\"") } else { term },
        count,
    };
    terms.into_iter().take(MOST_SUGGESTIONS).map(suggest).collect()
}
