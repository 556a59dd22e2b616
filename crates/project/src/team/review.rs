//! One page under review: each annotator's version, and where they disagree.

use std::collections::{BTreeMap, BTreeSet};

use goldsieve_core::{Annotation, Change, Mark, Offsets, SourceText, Span};
use serde::Serialize;
use ts_rs::TS;

use super::strays::{Stray, strays};
use super::vote::{Disagreement, Vote, vote};
use crate::annotations::{AnnotationStatus, Provenance, Role, StoredAnnotation, checked};
use crate::sql::Json;
use crate::{Annotator, PageId, PageKey, Project, Result};

/// The draft of an adjudication that starts from the majority.
pub const MAJORITY: &str = "majority";

/// Offsets are the window's: UTF-16.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Review {
    /// The annotations that are done, by name. A disagreement's sides are in this order.
    pub versions: Vec<Version>,
    /// Annotators who rejected the page. They have no vote on its text.
    pub rejections: Vec<Provenance>,
    pub disagreements: Vec<Disagreement>,
    /// Whose finished work has changed, come or gone since the adjudication was finished.
    pub changed: Vec<Annotator>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ReviewedVersion")]
pub struct Version {
    pub provenance: Provenance,
    pub kept: Vec<Span>,
    pub marks: Vec<Mark>,
    /// Only a plain-editor file has any.
    pub strays: Vec<Stray>,
}

/// What the adjudication `gold` would rest on if it were finished now, as JSON.
pub(super) const RESTS_ON: &str = "(
    SELECT json_group_object(annotator, status || hex(digest) ORDER BY annotator) FROM annotations
    WHERE page = gold.page AND role = 'annotation' AND status != 'in_progress')";

/// The annotations of a page that are done, by name, and their vote. Offsets are UTF-8.
pub(crate) struct Ballot {
    pub done: Vec<StoredAnnotation>,
    pub vote: Vote,
}

impl Project {
    pub fn review(&self, id: &PageId) -> Result<Review> {
        self.read(|| {
            let page = self.page_key(id)?;
            let source = self.source(page)?.unpack()?;
            self.describe_review(
                page,
                &self.ballot(page, &source)?,
                &source,
                &Offsets::utf16(source.text()),
            )
        })
    }

    pub(crate) fn ballot(&self, page: PageKey, source: &SourceText) -> Result<Ballot> {
        let done = self.finished_as(page, AnnotationStatus::Done)?;
        Ok(Ballot { vote: vote_on(source, &done)?, done })
    }

    pub(crate) fn describe_review(
        &self,
        page: PageKey,
        ballot: &Ballot,
        source: &SourceText,
        offsets: &Offsets,
    ) -> Result<Review> {
        let mut disagreements = ballot.vote.disagreements.clone();
        for Disagreement { span, shown, .. } in &mut disagreements {
            (*span, *shown) = (offsets.span_out(*span), offsets.span_out(*shown));
        }
        let version = |stored: &StoredAnnotation| {
            let strays = self.strays_of(stored, source)?.into_iter();
            let all = Change::between(&Annotation::default(), &stored.annotation);
            let Change { kept, marks } = all.converted(offsets);
            Ok(Version {
                provenance: stored.provenance.clone(),
                kept: kept.new,
                marks: marks.new,
                strays: strays.map(|s| Stray { at: offsets.out(s.at), ..s }).collect(),
            })
        };
        let rejections = self.finished_as(page, AnnotationStatus::Rejected)?;
        Ok(Review {
            versions: ballot.done.iter().map(version).collect::<Result<_>>()?,
            rejections: rejections.into_iter().map(|stored| stored.provenance).collect(),
            disagreements,
            changed: self.changed_under_gold(page)?,
        })
    }

    /// Lets a page's adjudication stand on the annotations as they are now, which ends its flag.
    pub fn confirm_gold(&self, page: PageKey) -> Result<()> {
        let sql = format!(
            "UPDATE annotations AS gold SET rests_on = {RESTS_ON}
             WHERE page = ? AND role = 'adjudication'"
        );
        self.execute(&sql, [page]).map(drop)
    }

    pub(super) fn changed_under_gold(&self, page: PageKey) -> Result<Vec<Annotator>> {
        type Work = Json<BTreeMap<Annotator, String>>;
        let sql = format!(
            "SELECT rests_on, {RESTS_ON} FROM annotations AS gold
             WHERE page = ? AND role = 'adjudication' AND status != 'in_progress'"
        );
        let both: Option<(Work, Work)> = self.row(&sql, [page], |row| row.try_into())?;
        let Some((Json(then), Json(now))) = both else { return Ok(Vec::new()) };
        let names = BTreeSet::from_iter(then.keys().chain(now.keys())).into_iter();
        Ok(names.filter(|name| then.get(name) != now.get(name)).cloned().collect())
    }

    pub(super) fn finished_as(
        &self,
        page: PageKey,
        status: AnnotationStatus,
    ) -> Result<Vec<StoredAnnotation>> {
        let mut all = self.annotations(page)?;
        all.retain(|one| {
            (one.provenance.role, one.provenance.status) == (Role::Annotation, status)
        });
        Ok(all)
    }

    fn strays_of(&self, stored: &StoredAnnotation, source: &SourceText) -> Result<Vec<Stray>> {
        let Some(key) = stored.imported else { return Ok(Vec::new()) };
        let file = self.imported_text(key)?;
        Ok(strays(source, &file.text.unpack()?, &file.projection.unpack()?))
    }
}

pub(super) fn vote_on(source: &SourceText, done: &[StoredAnnotation]) -> Result<Vote> {
    let check = |stored: &StoredAnnotation| checked(stored.annotation.clone(), source);
    let versions: Vec<Annotation> = done.iter().map(check).collect::<Result<_>>()?;
    Ok(vote(source, &Vec::from_iter(&versions)))
}
