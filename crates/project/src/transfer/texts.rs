//! Imports what people wrote about pages: gold, snippets, annotators' files and annotations.

use std::collections::{BTreeMap, HashMap};

use goldsieve_core::{Annotation, CleanText, SourceText};
use goldsieve_formats::Skipped;
use goldsieve_formats::jsonl::{Line, Work};
use goldsieve_formats::texts::{Entry, Texts};
use goldsieve_metrics::TooLong;
use goldsieve_metrics::words::check_gold;
use rayon::prelude::*;

use super::import::{Import, Waiting};
use crate::annotations::{AnnotationStatus, Provenance, Role};
use crate::batches::BATCH;
use crate::imported::{Added, NewText};
use crate::sql::from_word;
use crate::team::{Stray, strays};
use crate::{Annotator, Error, PageKey, Result};

/// Texts for one page.
pub(super) struct Offer {
    pub origin: String,
    pub entry: Entry,
    pub line: Option<Box<Line>>,
    /// Whose file the entry's text is. Without one it is gold.
    pub annotator: Option<Annotator>,
}

/// An offer, put onto its page's source text.
pub(super) struct Projected {
    pub offer: Offer,
    source: SourceText,
    gold: Option<Result<NewText, TooLong>>,
    annotations: Vec<Result<NewAnnotation, String>>,
}

struct NewAnnotation {
    provenance: Provenance,
    annotation: Annotation,
    file: Option<(CleanText, NewText)>,
    strays: Vec<Stray>,
}

impl NewAnnotation {
    fn of_file(
        provenance: Provenance,
        source: &SourceText,
        text: CleanText,
        original: Option<&[u8]>,
    ) -> Self {
        let new = NewText::new(source, &text, original);
        let annotation = new.projection.annotation.clone();
        let strays = strays(source, &text, &new.projection);
        Self { provenance, annotation, file: Some((text, new)), strays }
    }

    fn of_work(work: &Work, line: &Line, source: &SourceText) -> Result<Self, String> {
        let unknown = |word: &str| {
            format!("one of its annotations is `{word}`, which Goldsieve doesn't know")
        };
        let provenance = Provenance {
            annotator: work.annotator.parse().map_err(|error: Error| error.to_string())?,
            role: from_word(&work.role).ok_or_else(|| unknown(&work.role))?,
            status: from_word(&work.status).ok_or_else(|| unknown(&work.status))?,
            reason: work.reason.clone(),
            comment: work.comment.clone(),
            draft: work.draft.clone(),
            active_ms: work.active_ms,
            edit_count: work.edit_count,
        };
        Ok(match work.imported {
            true => Self::of_file(provenance, source, work.content.clean_text(), None),
            false => {
                let annotation = line.annotation(&work.content, source);
                Self { provenance, annotation, file: None, strays: Vec::new() }
            }
        })
    }
}

impl Offer {
    pub fn project(self, source: SourceText) -> Projected {
        let (mut gold, mut annotations) = (None, Vec::new());
        let original = self.entry.undecoded.as_deref();
        match (&self.entry.text, &self.annotator) {
            (Some(text), None) => {
                gold = Some(check_gold(&text.text).map(|()| NewText::new(&source, text, original)));
            }
            (Some(text), Some(annotator)) => {
                let provenance =
                    Provenance::new(annotator.clone(), Role::Annotation, AnnotationStatus::Done);
                let new = || NewAnnotation::of_file(provenance, &source, text.clone(), original);
                annotations.push(
                    check_gold(&text.text).map(|()| new()).map_err(|cause| cause.to_string()),
                );
            }
            (None, _) => {}
        }
        if let Some(line) = &self.line {
            annotations.extend(
                line.annotations.iter().map(|work| NewAnnotation::of_work(work, line, &source)),
            );
        }
        Projected { offer: self, source, gold, annotations }
    }

    fn is_empty(&self) -> bool {
        let has_annotations = self.line.as_ref().is_some_and(|line| !line.annotations.is_empty());
        self.entry.text.is_none() && self.entry.snippets.is_none() && !has_annotations
    }
}

impl Import<'_> {
    /// Gold that no page took as it came in. `any_page` lets it pair with pages from before.
    pub fn gold_by_id(&mut self, gold: Waiting, any_page: bool) -> Result<()> {
        let mut offers = Vec::new();
        for (id, entry) in gold {
            let origin = format!("the gold for {id}");
            match self.find(&id, any_page)? {
                Some(page) => {
                    offers.push((page, Offer { origin, entry, line: None, annotator: None }))
                }
                None if self.is_partial => {}
                None => self.skip(origin, "no page has this id"),
            }
        }
        self.offer_all("Importing gold", offers)
    }

    /// A file is named `ID`, `ID-NAME` or `ID-NAME-LABEL`. `annotator` outranks the name.
    pub fn annotators_files(
        &mut self,
        files: Option<Texts>,
        annotator: Option<&Annotator>,
    ) -> Result<()> {
        let (mut offers, entries) = (Vec::new(), self.entries(files));
        let stems = if entries.is_empty() { HashMap::new() } else { self.project.file_stems()? };
        let renamed = stems.into_iter().filter(|(id, stem)| id.0 != *stem);
        let renamed = HashMap::from_iter(renamed.map(|(id, stem)| (stem, id.0)));
        for (stem, mut entry) in entries {
            let origin = format!("the annotator's file {stem}");
            let Some((page, rest)) = self.split_stem(&stem, &renamed)? else {
                if !self.is_partial {
                    self.skip(origin, "its name doesn't start with a page's id");
                }
                continue;
            };
            let (name, label) = rest.split_once('-').unwrap_or((rest, ""));
            if !label.is_empty() {
                entry.fields.insert("label".to_owned(), label.to_owned());
            }
            match annotator.cloned().map_or_else(|| name.parse(), Ok) {
                Ok(name) => {
                    offers.push((page, Offer { origin, entry, line: None, annotator: Some(name) }))
                }
                Err(_) if name.is_empty() => {
                    self.skip(
                        origin,
                        "it names no annotator; name it ID-NAME.txt, or name the annotator",
                    );
                }
                Err(error) => self.skip(origin, error),
            }
        }
        self.offer_all("Importing annotations", offers)
    }

    /// The page with the longest id that `stem` starts with, and what follows the hyphen after it.
    /// This import's pages come first: a number given to one of them could start any name.
    /// `renamed` gives the ids that can't be files' names, by the names that they were written under.
    fn split_stem<'s>(
        &self,
        stem: &'s str,
        renamed: &HashMap<String, String>,
    ) -> Result<Option<(PageKey, &'s str)>> {
        for any_page in [false, true] {
            for end in std::iter::once(stem.len()).chain(stem.rmatch_indices('-').map(|(at, _)| at))
            {
                let start = &stem[..end];
                let id = renamed.get(start).filter(|_| any_page).map_or(start, String::as_str);
                if let Some(page) = self.find(id, any_page)? {
                    return Ok(Some((page, stem.get(end + 1..).unwrap_or(""))));
                }
            }
        }
        Ok(None)
    }

    fn find(&self, id: &str, any_page: bool) -> Result<Option<PageKey>> {
        Ok(match self.own.get(id) {
            Some((key, _)) => Some(*key),
            None if any_page && !self.is_partial => {
                self.project.find_page(&id.into())?.map(|(key, _)| key)
            }
            None => None,
        })
    }

    fn offer_all(&mut self, stage: &str, offers: Vec<(PageKey, Offer)>) -> Result<()> {
        self.job.begin(stage, Some(offers.len()));
        let mut offers = offers.into_iter();
        while offers.len() > 0 {
            self.offer(offers.by_ref().take(BATCH).collect())?;
            self.job.advance(BATCH)?;
        }
        Ok(())
    }

    /// Projects texts onto pages that are stored, and stores them in one transaction.
    pub fn offer(&mut self, offers: Vec<(PageKey, Offer)>) -> Result<()> {
        let project = self.project;
        let offers = offers.into_iter().filter(|(_, offer)| !offer.is_empty());
        let fetched: Vec<_> = offers
            .map(|(page, offer)| Ok((page, offer, project.source(page)?)))
            .collect::<Result<_>>()?;
        let projected: Vec<_> = (fetched.into_par_iter())
            .map(|(page, offer, source)| Ok((page, offer.project(source.unpack()?))))
            .collect::<Result<_>>()?;
        project.write(|| {
            projected.into_iter().try_for_each(|(page, texts)| self.store_texts(page, texts))
        })
    }

    pub fn store_texts(&mut self, page: PageKey, texts: Projected) -> Result<()> {
        let Projected { offer: Offer { origin, entry, .. }, source, gold, annotations } = texts;
        let mut is_news = false;
        if let Some(Err(cause)) = &gold {
            self.skip(&origin, format!("{cause}; the page is imported without it"));
        } else if let Some(Ok(gold)) = gold {
            let added = self.project.add_gold(page, &gold)?;
            if self.is_new(added, &origin, "other gold") {
                self.summary.gold += 1;
                self.tokens.0 += gold.projection.tokens;
                self.tokens.1 += gold.projection.placed;
                is_news = true;
            }
        }
        if let Some(snippets) = &entry.snippets {
            let added = self.project.add_snippets(page, snippets)?;
            if self.is_new(added, &origin, "other snippets") {
                self.summary.snippets += 1;
                is_news = true;
            }
        }
        for new in annotations {
            let new = match new {
                Ok(new) => new,
                Err(cause) => {
                    self.skip(&origin, cause);
                    continue;
                }
            };
            let file = new.file.as_ref().map(|(text, new)| (text, new));
            let added = self.project.add_annotation(
                page,
                &source,
                &new.provenance,
                &new.annotation,
                file,
            )?;
            let other = match new.provenance.role {
                Role::Adjudication => "another adjudication".to_owned(),
                _ => format!("another annotation by {}", new.provenance.annotator),
            };
            if added != Added::Same {
                let strays = new.strays.iter().map(|stray| Skipped::new(&origin, stray));
                self.summary.strays.extend(strays);
            }
            if added == Added::Differs && file.is_some() && self.project.has_conflict(page)? {
                self.has_conflicts = true;
                let cause = "both are kept as a conflict, for you to choose";
                self.skip(&origin, format!("the page has {other}; {cause}"));
            } else if self.is_new(added, &origin, &other) {
                self.summary.annotations += 1;
                is_news = true;
            }
        }
        // A second import must not bring back a field that the user has removed.
        if is_news { self.add_fields(page, &entry.fields) } else { Ok(()) }
    }

    /// Sets the fields that the page lacks, less those that Goldsieve works out itself.
    pub fn add_fields(&self, page: PageKey, fields: &BTreeMap<String, String>) -> Result<()> {
        for (name, value) in fields {
            let sql = "SELECT 1 FROM fields WHERE page = ? AND name = ?";
            if self.project.row(sql, (page, name), |_| Ok(()))?.is_none() {
                match self.project.set_page_field(page, name, value) {
                    Err(Error::BadField { .. }) => {}
                    outcome => outcome?,
                }
            }
        }
        Ok(())
    }

    fn is_new(&mut self, added: Added, origin: &str, other: &str) -> bool {
        match added {
            Added::New => {}
            Added::Same => self.summary.unchanged += 1,
            Added::Differs => self.skip(origin, format!("the page has {other}, which stays")),
        }
        added == Added::New
    }
}
