//! Agreement over a project: overall, and by pair, annotator, language and page.

use std::collections::BTreeSet;

use goldsieve_core::{CleanText, SourceText};
use goldsieve_metrics::agreement::{Figures, Pair, Rating, Tally, pool};
use goldsieve_metrics::overlay::{labels, source_tokens};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::too_long;
use crate::annotations::{AnnotationStatus, StoredAnnotation, checked};
use crate::gold::PageStatus;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::runs::KEEP_ALL;
use crate::{Annotator, Job, PageId, Project, Result, Selection};

const BATCH: usize = 128;

/// Only annotations that are done count, on pages that have two or more.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Agreement {
    #[serde(flatten)]
    pub overall: Pooled,
    /// Among the annotations that started from the full text, or are plain-editor files.
    pub without_draft: Pooled,
    /// Pages on which someone finished a draft without editing it.
    pub unedited: u32,
    pub pairs: Vec<PairAgreement>,
    /// Each with all the others.
    pub annotators: Vec<AnnotatorAgreement>,
    pub languages: Vec<LanguageAgreement>,
    /// The worst first, by F1.
    pub per_page: Vec<PageAgreement>,
    /// Why figures are undefined, where some are.
    pub notes: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "PooledAgreement")]
pub struct Pooled {
    pub pages: u32,
    pub scores: Figures<f64>,
    /// 95%, over resampled sites.
    pub intervals: Figures<[f64; 2]>,
}

/// The figures that two annotators have.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "PairwiseAgreement")]
pub struct Pairwise {
    pub pages: u32,
    pub kappa: Option<f64>,
    pub kappa_interval: Option<[f64; 2]>,
    pub f1: Option<f64>,
    pub f1_interval: Option<[f64; 2]>,
    pub mean_f1: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct PairAgreement {
    pub annotators: [Annotator; 2],
    #[serde(flatten)]
    pub figures: Pairwise,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct AnnotatorAgreement {
    pub annotator: Annotator,
    #[serde(flatten)]
    pub figures: Pairwise,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct LanguageAgreement {
    pub language: Option<String>,
    #[serde(flatten)]
    pub figures: Pooled,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct PageAgreement {
    pub page: PageId,
    pub title: String,
    pub status: PageStatus,
    pub annotators: Vec<Annotator>,
    pub scores: Figures<f64>,
}

/// A page's finished work, not yet unpacked.
pub(super) struct Fetched<'a> {
    pub page: &'a PageSummary,
    source: Packed<SourceText>,
    pub done: Vec<StoredAnnotation>,
    files: Vec<Option<Packed<CleanText>>>,
}

pub(super) struct Measured<'a> {
    pub page: &'a PageSummary,
    annotators: Vec<Annotator>,
    pub all: Tally,
    without_draft: Option<Tally>,
    is_unedited: bool,
}

impl Project {
    pub fn agreement(&self, selection: &Selection, job: &Job) -> Result<Agreement> {
        self.read(|| self.agreement_on(&self.pages(selection)?, job))
    }

    pub(crate) fn agreement_on(&self, pages: &[PageSummary], job: &Job) -> Result<Agreement> {
        let shared = Vec::from_iter(pages.iter().filter(|page| page.annotators.len() > 1));
        let names = BTreeSet::from_iter(shared.iter().flat_map(|page| &page.annotators));
        let names: Vec<Annotator> = names.iter().map(|n| n.parse()).collect::<Result<_>>()?;
        job.begin("Measuring agreement", Some(shared.len()));
        let mut measured = Vec::new();
        for batch in shared.chunks(BATCH) {
            let fetched = batch.iter().map(|page| self.fetch_done(page));
            let fetched: Vec<Fetched> = fetched.collect::<Result<_>>()?;
            let tallies = fetched.into_par_iter().filter(|page| page.done.len() > 1);
            let tallies = tallies.map(|page| page.measure(&page.source()?, &names));
            measured.extend(tallies.collect::<Result<Vec<_>>>()?);
            job.advance(batch.len())?;
        }
        Ok(summarise(&measured, &names))
    }

    pub(super) fn fetch_done<'a>(&self, page: &'a PageSummary) -> Result<Fetched<'a>> {
        let done = self.finished_as(page.key, AnnotationStatus::Done)?;
        let file = |key| self.imported_text(key).map(|file| file.text);
        let files = done.iter().map(|stored| stored.imported.map(file).transpose());
        let files = files.collect::<Result<_>>()?;
        Ok(Fetched { page, source: self.source(page.key)?, done, files })
    }
}

impl<'a> Fetched<'a> {
    pub fn source(&self) -> Result<SourceText> {
        self.source.unpack()
    }

    /// Two or more must be done. `names` is sorted, and gives each annotator their number.
    pub fn measure(&self, source: &SourceText, names: &[Annotator]) -> Result<Measured<'a>> {
        let tokens = source_tokens(source);
        let mut read = Vec::new();
        for (stored, file) in self.done.iter().zip(&self.files) {
            let annotation = checked(stored.annotation.clone(), source)?;
            let own = || Ok(annotation.clean_text(source, None));
            let text = file.as_ref().map_or_else(own, Packed::unpack)?;
            read.push((&stored.provenance, labels(&tokens, &annotation), text));
        }
        let ratings = read.iter().map(|(by, labels, text)| {
            let annotator = names.partition_point(|name| *name < by.annotator);
            let is_drafted = by.draft.as_deref().is_some_and(|draft| draft != KEEP_ALL);
            (Rating { annotator, labels, text }, is_drafted)
        });
        let tally = |ratings: &[Rating]| Tally::of_page(ratings).map_err(too_long(&self.page.id));
        let all = tally(&Vec::from_iter(ratings.clone().map(|(rating, _)| rating)))?;
        let undrafted = Vec::from_iter(ratings.filter(|one| !one.1).map(|(rating, _)| rating));
        Ok(Measured {
            page: self.page,
            annotators: read.iter().map(|(by, ..)| by.annotator.clone()).collect(),
            without_draft: match undrafted.len() {
                0 | 1 => None,
                count if count == read.len() => Some(all.clone()),
                _ => Some(tally(&undrafted)?),
            },
            is_unedited: read.iter().any(|(by, ..)| by.draft.is_some() && by.edit_count == 0),
            all,
        })
    }
}

fn summarise(measured: &[Measured], names: &[Annotator]) -> Agreement {
    let pooled = |part: &(dyn Fn(&Measured) -> Option<Tally> + Sync)| {
        let pages = measured.iter().filter_map(|one| Some((one.page.site.as_deref(), part(one)?)));
        let pages = Vec::from_iter(pages);
        let (scores, intervals) = pool(&pages);
        Pooled { pages: pages.len() as u32, scores, intervals }
    };
    let pairs: BTreeSet<Pair> = measured.iter().flat_map(|one| one.all.pairs()).collect();
    let annotators: BTreeSet<usize> = pairs.iter().flatten().copied().collect();
    let languages: BTreeSet<_> = measured.iter().map(|one| &one.page.language).collect();
    let (overall, without_draft) = rayon::join(
        || pooled(&|one| Some(one.all.clone())),
        || pooled(&|one| one.without_draft.clone()),
    );
    let pairs = pairs.into_par_iter().map(|pair| PairAgreement {
        annotators: pair.map(|number| names[number].clone()),
        figures: pooled(&|one| one.all.of_pairs(|other| other == pair)).into(),
    });
    let annotators = annotators.into_par_iter().map(|number| AnnotatorAgreement {
        annotator: names[number].clone(),
        figures: pooled(&|one| one.all.of_pairs(|pair| pair.contains(&number))).into(),
    });
    let languages = languages.into_par_iter().map(|language| LanguageAgreement {
        language: language.clone(),
        figures: pooled(&|one| (one.page.language == *language).then(|| one.all.clone())),
    });
    let mut per_page = Vec::from_iter(measured.iter().map(|one| PageAgreement {
        page: one.page.id.clone(),
        title: one.page.title.clone(),
        status: one.page.status,
        annotators: one.annotators.clone(),
        scores: one.all.figures(),
    }));
    // A page's α says little: where nearly all is kept, a few words bring it down to 0.
    let rank =
        |one: &PageAgreement| [one.scores.f1, one.scores.marker_alpha].map(|s| s.unwrap_or(1.0));
    per_page.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
    let mut agreement = Agreement {
        overall,
        without_draft,
        unedited: measured.iter().filter(|one| one.is_unedited).count() as u32,
        pairs: pairs.collect(),
        annotators: annotators.collect(),
        languages: languages.collect(),
        per_page,
        notes: Vec::new(),
    };
    agreement.notes = agreement.reasons();
    agreement
}

impl Agreement {
    fn reasons(&self) -> Vec<&'static str> {
        if self.overall.pages == 0 {
            return vec!["No page has been finished by two annotators yet."];
        }
        let pages = self.per_page.iter().map(|page| &page.scores);
        let pairs = self.pairs.iter().map(|pair| &pair.figures);
        let reasons = [
            (
                self.without_draft.pages == 0,
                "No page has two annotations made without a draft, so the draft's pull can't be told.",
            ),
            (
                pages.clone().any(|scores| scores.alpha.is_none())
                    || pairs.clone().any(|pair| pair.kappa.is_none()),
                "α, κ and π are undefined where every word has the same label from everyone.",
            ),
            (
                pages.clone().any(|scores| scores.marker_alpha.is_none()),
                "Marker α is undefined where no word was kept by all, or all such words are marked alike.",
            ),
            (
                pairs.clone().any(|pair| pair.f1_interval.is_none())
                    || self.languages.iter().any(|one| one.figures.intervals.f1.is_none()),
                "An interval needs pages from two sites or more.",
            ),
        ];
        reasons.into_iter().filter(|reason| reason.0).map(|reason| reason.1).collect()
    }
}

impl From<Pooled> for Pairwise {
    fn from(Pooled { pages, scores, intervals }: Pooled) -> Self {
        Self {
            pages,
            kappa: scores.kappa,
            kappa_interval: intervals.kappa,
            f1: scores.f1,
            f1_interval: intervals.f1,
            mean_f1: scores.mean_f1,
        }
    }
}
