//! The pages that wait for review, and settling the clear ones in bulk.

use goldsieve_core::Annotation;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::review::RESTS_ON;
use super::{MAJORITY, TeamError};
use crate::annotations::{AnnotationStatus, Content, Provenance, Role, segments_digest};
use crate::batches::each_batch;
use crate::cache::{Fresh, Question};
use crate::listing::PageSummary;
use crate::log::Entry;
use crate::{Annotator, Job, PageId, PageKey, Project, Result, Selection};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Dispute {
    pub page: PageId,
    pub title: String,
    pub annotators: Vec<String>,
    /// The pairwise `words` F1 of the annotations that are done, if there are two.
    pub f1: Option<f64>,
    pub disagreements: u32,
    pub ties: u32,
    /// What keeps the majority from being accepted at any agreement.
    pub obstacle: Option<Obstacle>,
    /// Whose work has changed under the page's adjudication.
    pub changed: Vec<Annotator>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "DisputeObstacle")]
pub enum Obstacle {
    /// The page is adjudicated, but an annotation has changed since.
    Flagged,
    Conflict,
    /// Someone's adjudication is under way.
    Begun,
    /// Someone rejected the page.
    Rejection,
    Tie,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct AcceptRequest {
    /// From 0 to 1.
    pub min_f1: f64,
    /// Whose adjudications they become.
    pub reviewer: Annotator,
    pub selection: Selection,
}

/// What became of the disputed pages.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct AcceptSummary {
    pub accepted: Vec<PageId>,
    /// Left open: below the agreement asked for, with a tie, or with another obstacle.
    pub below: u32,
    pub tied: u32,
    pub other: u32,
}

/// The part of a [`Dispute`] that follows from a page's annotations.
#[derive(Serialize, Deserialize)]
struct Examined {
    f1: Option<f64>,
    disagreements: u32,
    ties: u32,
    obstacle: Option<Obstacle>,
    /// The state of the annotations that were examined.
    revisions: Option<String>,
}

impl Project {
    /// Flagged gold first, then the disputed pages, the worst first.
    pub fn disputes(&self, selection: &Selection, job: &Job) -> Result<Vec<Dispute>> {
        let dispute = |(page, examined): (PageSummary, Examined)| {
            let Examined { f1, disagreements, ties, obstacle, .. } = examined;
            let is_flagged = obstacle == Some(Obstacle::Flagged);
            let changed = if is_flagged { self.changed_under_gold(page.key)? } else { Vec::new() };
            let PageSummary { id: page, title, annotators, .. } = page;
            Ok(Dispute { page, title, annotators, f1, disagreements, ties, obstacle, changed })
        };
        let mut all: Vec<Dispute> = self.with_cache(|fresh| {
            self.examine(selection, fresh, job)?.into_iter().map(dispute).collect()
        })?;
        let rank = |one: &Dispute| (one.changed.is_empty(), one.f1.unwrap_or(f64::MIN));
        all.sort_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
        Ok(all)
    }

    /// Makes the majority the gold of each disputed page that has no obstacle and enough agreement.
    /// If it is stopped, the pages that were accepted until then stay so.
    pub fn accept_majority(&self, request: &AcceptRequest, job: &Job) -> Result<AcceptSummary> {
        if !(0.0..=1.0).contains(&request.min_f1) {
            return Err(
                TeamError::OutOfRange("the least F1 must be from 0 to 1, such as 0.9").into()
            );
        }
        let (mut summary, mut clear) = (AcceptSummary::default(), Vec::new());
        for (page, examined) in
            self.with_cache(|fresh| self.examine(&request.selection, fresh, job))?
        {
            match examined.obstacle {
                Some(Obstacle::Flagged) => {}
                Some(Obstacle::Tie) => summary.tied += 1,
                Some(_) => summary.other += 1,
                None if examined.f1 < Some(request.min_f1) => summary.below += 1,
                None => clear.push((page, examined.revisions)),
            }
        }
        let by =
            Provenance::new(request.reviewer.clone(), Role::Adjudication, AnnotationStatus::Done);
        let provenance = &Provenance { draft: Some(MAJORITY.into()), ..by };
        let mut accept = |page: &PageSummary,
                          revisions: &Option<String>,
                          annotation: &Annotation,
                          digest| {
            if self.revisions(page.key)? != *revisions || self.page(&page.id)?.status != page.status
            {
                summary.other += 1;
                return Ok(());
            }
            let content = Content { provenance, annotation, digest, imported: None };
            summary.accepted.push(page.id.clone());
            self.store_annotation(page.key, None, &content, &[Entry::start(annotation)]).map(drop)
        };
        job.begin("Accepting the majority", Some(clear.len()));
        each_batch(
            &clear,
            job,
            |(page, _)| self.finished_work(page),
            |one, work| {
                let source = work.source.unpack()?;
                let majority = work.vote(&source)?.majority;
                Ok((one, segments_digest(&majority.segments(&source)), majority))
            },
            |batch| {
                self.write(|| {
                    batch.iter().try_for_each(|((page, revisions), digest, majority)| {
                        accept(page, revisions, majority, *digest)
                    })
                })
            },
        )?;
        Ok(summary)
    }

    /// The adjudicated pages under which an annotation has changed.
    pub(super) fn flagged_pages() -> String {
        format!(
            "SELECT page FROM annotations AS gold
             WHERE role = 'adjudication' AND status != 'in_progress' AND rests_on != {RESTS_ON}"
        )
    }

    fn examine(
        &self,
        selection: &Selection,
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Vec<(PageSummary, Examined)>> {
        let waiting = format!("status = 'disputed' OR pages.key IN ({})", Self::flagged_pages());
        let pages = self.pages_where(selection, &waiting)?;
        let examined = self.measure_each(
            Question::new("dispute", "Comparing annotations"),
            &pages,
            fresh,
            job,
            |page| {
                Ok((self.finished_work(page)?, self.obstacle(page.key)?, self.revisions(page.key)?))
            },
            |_, (work, obstacle, revisions)| {
                let source = work.source.unpack()?;
                let compared = (work.done.len() > 1).then(|| work.compare(&source)).transpose()?;
                let disagreements = work.vote(&source)?.disagreements;
                let ties = disagreements.iter().filter(|one| one.is_tie).count() as u32;
                Ok(Examined {
                    f1: compared.and_then(|compared| compared.all.figures().f1),
                    disagreements: disagreements.len() as u32,
                    ties,
                    obstacle: obstacle.or((ties > 0).then_some(Obstacle::Tie)),
                    revisions,
                })
            },
        )?;
        Ok(pages.into_iter().zip(examined).collect())
    }

    /// Any but a tie, which takes a vote to find.
    fn obstacle(&self, page: PageKey) -> Result<Option<Obstacle>> {
        let all = self.annotations(page)?;
        let adjudication = all.iter().find(|one| one.provenance.role == Role::Adjudication);
        let is_rejected = all.iter().any(|one| one.provenance.status == AnnotationStatus::Rejected);
        Ok(match adjudication.map(|stored| stored.provenance.status) {
            Some(AnnotationStatus::Done | AnnotationStatus::Rejected) => Some(Obstacle::Flagged),
            _ if self.has_conflict(page)? => Some(Obstacle::Conflict),
            Some(AnnotationStatus::InProgress) => Some(Obstacle::Begun),
            None => is_rejected.then_some(Obstacle::Rejection),
        })
    }
}
