//! Turns pages into cleaned documents. This is all the work that needs no order.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use goldsieve_cleaners::dedupe::Hashes;
use goldsieve_cleaners::sieve::Model;
use goldsieve_cleaners::{Cleaner, KEEP_ALL, Outcome, Request, Work};
use goldsieve_core::page::{BarePage, site};
use goldsieve_core::{Annotation, Segment, SourceText, language, tokens};
use goldsieve_formats::Skipped;
use goldsieve_formats::pages::RawPage;

use super::input::{Item, Place, StoredPage, Task};
use super::{CleanPlan, CleaningError, CorpusFormat};
use crate::runs::{Origin, explain, model_of, origin};
use crate::{Job, Result};

/// A process is started for each task. The first tasks are small, so that a small corpus uses every
/// core, and later ones grow by this many pages up to the most.
const TASK_GROWTH: usize = 8;
const MOST_TASK_PAGES: usize = 512;

pub(super) struct Document {
    /// `None` where the source gives none. The corpus numbers those.
    pub id: Option<String>,
    pub url: Option<String>,
    pub title: String,
    /// Where the page was read, as messages name it.
    pub origin: String,
    /// Found only if something needs it.
    pub language: Option<String>,
    pub fields: BTreeMap<String, String>,
    /// The source ends before the page does.
    pub is_cut: bool,
    pub segments: Vec<Segment>,
    /// Counted only if a filter needs it.
    pub words: usize,
    pub hashes: Option<Hashes>,
}

pub(super) type Made = (Place, Result<Document, Skipped>);

pub(super) struct Maker<'a> {
    plan: &'a CleanPlan,
    job: &'a Job,
    cleaner: Cleaner<'a>,
    model: Option<Cow<'static, Model>>,
    time_out: Duration,
}

impl<'a> Maker<'a> {
    pub fn new(plan: &'a CleanPlan, job: &'a Job) -> Result<Self> {
        let cleaner = plan.run.cleaner()?;
        Ok(Self { plan, job, cleaner, model: model_of(cleaner)?, time_out: plan.run.limit()? })
    }

    pub fn origin(&self) -> Origin {
        origin(self.cleaner, self.model.as_deref())
    }

    /// How many pages the task with this number, from 1, should have.
    pub fn task_pages(&self, number: usize) -> usize {
        if self.is_own() { 1 } else { (number * TASK_GROWTH).min(MOST_TASK_PAGES) }
    }

    /// Our own cleaners can't crash or hang, so they need no process.
    fn is_own(&self) -> bool {
        self.model.is_some() || matches!(self.cleaner, Cleaner::Builtin(it) if it.name == KEEP_ALL)
    }

    pub fn documents(&self, task: Task) -> Result<Vec<Made>> {
        let (mut made, mut requests) = (Vec::new(), Vec::new());
        for (place, item) in task.items() {
            let read = match item {
                Item::Raw(page) => self.read(*page),
                Item::Stored(page) => self.unpack(*page),
                Item::Skipped(skipped) => Err(skipped),
            };
            let document = read.map(|(mut document, source, html)| {
                if self.is_own() {
                    document.segments = segments(self.model.as_deref(), &source);
                } else {
                    let (url, language) = (document.url.clone(), document.language.clone());
                    let request = Request { id: made.len().to_string(), url, language, html };
                    requests.push((made.len(), request));
                }
                document
            });
            made.push((place, document));
        }
        if !requests.is_empty() {
            self.clean_outside(&requests, &mut made)?;
        }
        made.iter_mut().flat_map(|(_, document)| document).for_each(|it| self.measure(it));
        Ok(made)
    }

    fn read(&self, raw: RawPage) -> Result<(Document, SourceText, String), Skipped> {
        let (decoded, url, _) = raw.decode();
        let RawPage { id, origin, mut entry, is_cut, .. } = raw;
        let page = BarePage::from_decoded(decoded, url.as_deref())
            .map_err(|limit| Skipped::new(&origin, limit))?;
        let needs_language = !self.plan.filter.languages.is_empty()
            || self.plan.format == CorpusFormat::Prevertical
            || !self.is_own();
        let given = entry.fields.remove("language").and_then(|given| language::code(&given));
        let document = Document {
            language: given.or_else(|| needs_language.then(|| page.language())?),
            fields: entry.fields,
            is_cut,
            ..Document::new(id, page.url, page.title, origin)
        };
        Ok((document, page.source, page.html))
    }

    fn unpack(&self, page: StoredPage) -> Result<(Document, SourceText, String), Skipped> {
        let StoredPage { origin, summary: page, source, html } = page;
        let contents = match self.is_own() {
            true => source.unpack().map(|source| (source, String::new())),
            false => html.text().map(|html| (SourceText::default(), html)),
        };
        let (source, html) = contents.map_err(|error| Skipped::new(&origin, error))?;
        let document = Document::new(Some(page.id.0), page.url, page.title, origin);
        Ok((Document { language: page.language, fields: page.fields, ..document }, source, html))
    }

    fn clean_outside(&self, requests: &[(usize, Request)], made: &mut [Made]) -> Result<()> {
        let outcomes = Vec::from_iter(requests.iter().map(|_| OnceLock::new()));
        let errand = Errand { requests, outcomes, job: self.job };
        self.cleaner.clean_all(&errand, 1, self.time_out);
        self.job.advance(0)?;
        let texts = errand.outcomes.into_iter().map(|outcome| {
            outcome.into_inner().expect("each page has an outcome unless the job is stopped").text
        });
        let texts = Vec::from_iter(texts);
        let is_missing = |text: &_| matches!(text, Err(goldsieve_cleaners::Failure { cause, .. }) if cause.is_missing_program());
        let is_hopeless = texts.iter().all(is_missing);
        for ((index, _), text) in requests.iter().zip(texts) {
            let slot = &mut made[*index].1;
            let Ok(document) = slot else { continue };
            match text {
                Ok(text) => document.segments = text.segments(),
                Err(failure) => {
                    let cause = explain(&failure, &failure.error_output);
                    if is_hopeless {
                        return Err(CleaningError::MissingProgram(cause).into());
                    }
                    let cause = format!("the cleaner failed: {cause}");
                    *slot = Err(Skipped::new(&document.origin, cause));
                }
            }
        }
        Ok(())
    }

    fn measure(&self, document: &mut Document) {
        let segments = &document.segments;
        if self.plan.filter.min_words.or(self.plan.filter.max_words).is_some() {
            document.words = segments.iter().map(|it| tokens::spans(&it.text).count()).sum();
        }
        document.hashes = self.plan.ngram().map(|n| {
            Hashes::new(segments, document.url.as_deref().and_then(site).as_deref(), n as usize)
        });
    }
}

/// What a model keeps of a page, or all of it without one.
pub(super) fn segments(model: Option<&Model>, source: &SourceText) -> Vec<Segment> {
    let kept = model.map(|model| model.label(source).annotation(source));
    kept.unwrap_or_else(|| Annotation::all(source)).segments(source)
}

impl Document {
    fn new(id: Option<String>, url: Option<String>, title: String, origin: String) -> Self {
        Self {
            id,
            url,
            title,
            origin,
            language: None,
            fields: BTreeMap::new(),
            is_cut: false,
            segments: Vec::new(),
            words: 0,
            hashes: None,
        }
    }
}

/// A task's pages on their way through another process.
struct Errand<'a> {
    requests: &'a [(usize, Request)],
    outcomes: Vec<OnceLock<Outcome>>,
    job: &'a Job,
}

impl Work for Errand<'_> {
    fn count(&self) -> usize {
        self.requests.len()
    }

    fn page(&self, index: usize) -> Option<Request> {
        Some(self.requests[index].1.clone())
    }

    fn deliver(&self, index: usize, outcome: Outcome) {
        self.outcomes[index].get_or_init(|| outcome);
    }

    fn is_stopped(&self) -> bool {
        self.job.is_cancelled()
    }
}
