//! Agreement over a project: overall, and by pair, annotator, language and page.

use std::collections::BTreeSet;

use goldsieve_metrics::agreement::{Figures, Pair, Tally, pool};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::comparison::Comparison;
use crate::cache::{Fresh, Question};
use crate::gold::PageStatus;
use crate::listing::PageSummary;
use crate::{Annotator, Job, PageId, Project, Result, Selection};

/// Only annotations that are done count, on pages that have two or more.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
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
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export, rename = "PooledAgreement")]
pub struct Pooled {
    pub pages: u32,
    pub scores: Figures<f64>,
    /// 95%, over resampled sites.
    pub intervals: Figures<[f64; 2]>,
}

/// The figures that two annotators have.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export, rename = "PairwiseAgreement")]
pub struct Pairwise {
    pub pages: u32,
    pub kappa: Option<f64>,
    pub kappa_interval: Option<[f64; 2]>,
    pub f1: Option<f64>,
    pub f1_interval: Option<[f64; 2]>,
    pub mean_f1: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct PairAgreement {
    pub annotators: [Annotator; 2],
    #[serde(flatten)]
    pub figures: Pairwise,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct AnnotatorAgreement {
    pub annotator: Annotator,
    #[serde(flatten)]
    pub figures: Pairwise,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct LanguageAgreement {
    pub language: Option<String>,
    #[serde(flatten)]
    pub figures: Pooled,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct PageAgreement {
    pub page: PageId,
    pub title: String,
    pub status: PageStatus,
    pub annotators: Vec<Annotator>,
    pub scores: Figures<f64>,
}

/// A page on a list.
#[derive(Serialize, Deserialize, TS)]
#[ts(export)]
pub struct AgreementRow {
    pub page: PageId,
    pub annotators: Vec<Annotator>,
    /// F1, α and marker α.
    pub figures: [Option<f32>; 3],
}

impl Project {
    pub fn agreement(&self, selection: &Selection, job: &Job) -> Result<Agreement> {
        self.with_cache(|fresh| self.agreement_in(selection, fresh, job))
    }

    /// The same without `per_page`.
    pub fn pooled_agreement(&self, selection: &Selection, job: &Job) -> Result<Agreement> {
        self.answer("agreement", selection, |fresh| {
            Ok(Agreement { per_page: Vec::new(), ..self.agreement_in(selection, fresh, job)? })
        })
    }

    /// The gist of `per_page`, without the wait for intervals.
    pub fn agreement_by_page(&self, selection: &Selection, job: &Job) -> Result<Vec<AgreementRow>> {
        self.answer("agreement by page", selection, |fresh| {
            let pages = worst_first(&self.compare_shared(selection, fresh, job)?).into_iter();
            let rows = pages.map(|PageAgreement { page, annotators, scores, .. }| {
                let figures = [scores.f1, scores.alpha, scores.marker_alpha];
                AgreementRow { page, annotators, figures: figures.map(|it| Some(it? as f32)) }
            });
            Ok(rows.collect())
        })
    }

    pub(crate) fn agreement_in(
        &self,
        selection: &Selection,
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Agreement> {
        let mut compared = self.compare_shared(selection, fresh, job)?;
        let names = compared.iter().flat_map(|(_, one)| one.annotators.iter().cloned());
        let names = Vec::from_iter(BTreeSet::from_iter(names));
        compared.iter_mut().for_each(|(_, one)| one.renumber(&names));
        Ok(summarise(&compared, &names))
    }

    fn compare_shared(
        &self,
        selection: &Selection,
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Vec<Compared>> {
        let shared = "pages.key IN (SELECT page FROM annotations WHERE role = 'annotation' AND status = 'done'
                          GROUP BY page HAVING count(*) > 1)";
        let pages = self.pages_where(selection, shared)?;
        let comparisons = self.measure_each(
            Question::new("agreement", "Measuring agreement"),
            &pages,
            fresh,
            job,
            |page| self.finished_work(page),
            |_, work| work.compare(&work.source.unpack()?),
        )?;
        Ok(pages.into_iter().zip(comparisons).collect())
    }
}

type Compared = (PageSummary, Comparison);

fn worst_first(compared: &[Compared]) -> Vec<PageAgreement> {
    let mut pages = Vec::from_iter(compared.iter().map(|(page, one)| PageAgreement {
        page: page.id.clone(),
        title: page.title.clone(),
        status: page.status,
        annotators: one.annotators.clone(),
        scores: one.all.figures(),
    }));
    // A page's α says little: where nearly all is kept, a few words bring it down to 0.
    let rank =
        |one: &PageAgreement| [one.scores.f1, one.scores.marker_alpha].map(|s| s.unwrap_or(1.0));
    pages.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
    pages
}

fn summarise(measured: &[Compared], names: &[Annotator]) -> Agreement {
    let pooled = |part: &(dyn Fn(&Compared) -> Option<Tally> + Sync)| {
        let pages = measured.iter().filter_map(|one| Some((one.0.site.as_deref(), part(one)?)));
        let pages = Vec::from_iter(pages);
        let (scores, intervals) = pool(&pages);
        Pooled { pages: pages.len() as u32, scores, intervals }
    };
    let pairs: BTreeSet<Pair> = measured.iter().flat_map(|(_, one)| one.all.pairs()).collect();
    let annotators: BTreeSet<usize> = pairs.iter().flatten().copied().collect();
    let languages: BTreeSet<_> = measured.iter().map(|(page, _)| &page.language).collect();
    let (overall, without_draft) = rayon::join(
        || pooled(&|(_, one)| Some(one.all.clone())),
        || pooled(&|(_, one)| one.without_draft.clone()),
    );
    let pairs = pairs.into_par_iter().map(|pair| PairAgreement {
        annotators: pair.map(|number| names[number].clone()),
        figures: pooled(&|(_, one)| one.all.of_pairs(|other| other == pair)).into(),
    });
    let annotators = annotators.into_par_iter().map(|number| AnnotatorAgreement {
        annotator: names[number].clone(),
        figures: pooled(&|(_, one)| one.all.of_pairs(|pair| pair.contains(&number))).into(),
    });
    let languages = languages.into_par_iter().map(|language| LanguageAgreement {
        language: language.clone(),
        figures: pooled(&|(page, one)| (page.language == *language).then(|| one.all.clone())),
    });
    let mut agreement = Agreement {
        overall,
        without_draft,
        unedited: measured.iter().filter(|(_, one)| one.is_unedited).count() as u32,
        pairs: pairs.collect(),
        annotators: annotators.collect(),
        languages: languages.collect(),
        per_page: worst_first(measured),
        notes: Vec::new(),
    };
    agreement.notes = agreement.reasons();
    agreement
}

impl Agreement {
    fn reasons(&self) -> Vec<String> {
        if self.overall.pages == 0 {
            return vec!["No page has been finished by two annotators yet.".into()];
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
        reasons.into_iter().filter(|reason| reason.0).map(|reason| reason.1.into()).collect()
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
