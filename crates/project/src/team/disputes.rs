//! The pages that wait for review, and settling the clear ones in bulk.

use goldsieve_core::Annotation;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::agreement::Fetched;
use super::review::{RESTS_ON, annotations};
use super::vote::vote;
use super::{MAJORITY, TeamError};
use crate::annotations::{AnnotationStatus, Content, Provenance, Role, segments_digest};
use crate::gold::PageStatus;
use crate::log::Entry;
use crate::pages::Digest;
use crate::{Annotator, Job, PageId, PageKey, Project, Result, Selection};

const BATCH: usize = 128;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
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

struct Examined {
    dispute: Dispute,
    majority: (Annotation, Digest),
    /// The revisions that the majority was taken of.
    revisions: Vec<String>,
}

impl Project {
    /// Flagged gold first, then the disputed pages, the worst first.
    pub fn disputes(&self, selection: &Selection, job: &Job) -> Result<Vec<Dispute>> {
        let mut all = Vec::from_iter(self.examine(selection, job)?.into_iter().map(|e| e.dispute));
        let rank = |one: &Dispute| (one.changed.is_empty(), one.f1.unwrap_or(f64::MIN));
        all.sort_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
        Ok(all)
    }

    /// Makes the majority the gold of each disputed page that has no obstacle and enough agreement.
    pub fn accept_majority(&self, request: &AcceptRequest, job: &Job) -> Result<AcceptSummary> {
        if !(0.0..=1.0).contains(&request.min_f1) {
            return Err(
                TeamError::OutOfRange("the least F1 must be from 0 to 1, such as 0.9").into()
            );
        }
        let examined = self.examine(&request.selection, job)?;
        let by =
            Provenance::new(request.reviewer.clone(), Role::Adjudication, AnnotationStatus::Done);
        let provenance = &Provenance { draft: Some(MAJORITY.into()), ..by };
        self.write(|| {
            let mut summary = AcceptSummary::default();
            for Examined { dispute, majority: (annotation, digest), revisions } in examined {
                let page = self.page(&dispute.page)?;
                let now = self.annotations(page.key)?.into_iter();
                let now = now.filter(|stored| stored.provenance.status == AnnotationStatus::Done);
                let is_as_it_was = page.status == PageStatus::Disputed
                    && self.obstacle(page.key, 0)?.is_none()
                    && now.map(|stored| stored.revision).eq(revisions);
                match dispute.obstacle {
                    Some(Obstacle::Flagged) => {}
                    Some(Obstacle::Tie) => summary.tied += 1,
                    _ if dispute.obstacle.is_some() || !is_as_it_was => summary.other += 1,
                    _ if dispute.f1 < Some(request.min_f1) => summary.below += 1,
                    _ => {
                        let start = Entry::start(&annotation);
                        let content =
                            Content { provenance, annotation: &annotation, digest, imported: None };
                        self.store_annotation(page.key, None, &content, &[start])?;
                        summary.accepted.push(dispute.page);
                    }
                }
            }
            Ok(summary)
        })
    }

    /// The adjudicated pages under which an annotation has changed.
    pub(super) fn flagged(&self) -> Result<Vec<PageKey>> {
        let sql = format!(
            "SELECT page FROM annotations AS gold
             WHERE role = 'adjudication' AND status != 'in_progress' AND rests_on != {RESTS_ON}
             ORDER BY page"
        );
        self.rows(&sql, [], |row| row.get(0))
    }

    fn examine(&self, selection: &Selection, job: &Job) -> Result<Vec<Examined>> {
        self.read(|| {
            let (mut pages, flagged) = (self.pages(selection)?, self.flagged()?);
            pages.retain(|page| {
                page.status == PageStatus::Disputed || flagged.binary_search(&page.key).is_ok()
            });
            job.begin("Comparing annotations", Some(pages.len()));
            let mut all = Vec::new();
            for batch in pages.chunks(BATCH) {
                let fetched = batch.iter().map(|page| self.fetch_done(page));
                let fetched: Vec<Fetched> = fetched.collect::<Result<_>>()?;
                let examined = fetched.par_iter().map(examine).collect::<Result<Vec<_>>>()?;
                for (page, mut one) in batch.iter().zip(examined) {
                    one.dispute.changed = self.changed_under_gold(page.key)?;
                    one.dispute.obstacle = self.obstacle(page.key, one.dispute.ties)?;
                    all.push(one);
                }
                job.advance(batch.len())?;
            }
            Ok(all)
        })
    }

    fn obstacle(&self, page: PageKey, ties: u32) -> Result<Option<Obstacle>> {
        let all = self.annotations(page)?;
        let adjudication = all.iter().find(|one| one.provenance.role == Role::Adjudication);
        let is_rejected = all.iter().any(|one| one.provenance.status == AnnotationStatus::Rejected);
        Ok(match adjudication.map(|stored| stored.provenance.status) {
            Some(AnnotationStatus::Done | AnnotationStatus::Rejected) => Some(Obstacle::Flagged),
            _ if self.has_conflict(page)? => Some(Obstacle::Conflict),
            Some(AnnotationStatus::InProgress) => Some(Obstacle::Begun),
            None if is_rejected => Some(Obstacle::Rejection),
            None => (ties > 0).then_some(Obstacle::Tie),
        })
    }
}

fn examine(fetched: &Fetched) -> Result<Examined> {
    let (Fetched { page, done, .. }, source) = (fetched, fetched.source()?);
    let names = Vec::from_iter(done.iter().map(|stored| stored.provenance.annotator.clone()));
    let measured = (done.len() > 1).then(|| fetched.measure(&source, &names)).transpose()?;
    // Measuring has checked the annotations against the source text.
    let vote = vote(&source, &annotations(if measured.is_some() { done } else { &[] }));
    let digest = segments_digest(&vote.majority.segments(&source));
    Ok(Examined {
        dispute: Dispute {
            page: page.id.clone(),
            title: page.title.clone(),
            annotators: page.annotators.clone(),
            f1: measured.and_then(|measured| measured.all.figures().f1),
            disagreements: vote.disagreements.len() as u32,
            ties: vote.disagreements.iter().filter(|one| one.is_tie).count() as u32,
            obstacle: None,
            changed: Vec::new(),
        },
        majority: (vote.majority, digest),
        revisions: done.iter().map(|stored| stored.revision.clone()).collect(),
    })
}
