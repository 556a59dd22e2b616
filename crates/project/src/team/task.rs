//! What an annotator is asked to do with a page, and how they and the lead return it to each other.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TeamError;
use crate::annotations::{AnnotationStatus, Role};
use crate::log::Entry;
use crate::sql::Word;
use crate::{Annotator, Error, PageId, PageKey, Project, Result};

/// What a new annotation opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "TaskStart")]
pub enum Start {
    UsualDraft,
    /// A draft that nobody's work in this project has shaped.
    ShippedModel,
    FullText,
}

/// Blind work: the page opens in this role, and never on the gold or on anyone else's annotation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Task {
    /// `Annotation` or `Practice`.
    pub role: Role,
    pub start: Start,
    /// Whether the page is theirs now, so that they can hand it back.
    pub assigned: bool,
    /// The reviewer's comment, until the page is finished again.
    pub sent_back: Option<String>,
}

/// Of a row of `assignments`: the page is still its annotator's.
pub(crate) const HELD: &str = "handed_back IS NULL AND NOT released";

/// Of a row of `assignments`.
pub(crate) const UNFINISHED: &str = "NOT EXISTS (
    SELECT 1 FROM annotations AS work
    WHERE work.page = assignments.page AND work.annotator = assignments.annotator
        AND work.role = 'annotation' AND work.status != 'in_progress')";

/// Of a row of `pages`: the annotator `?1` could practise on it. Whoever had a hand in a page, or
/// is to have one, could not.
pub(crate) const PRACTICE: &str = "pages.key IN practice_pages AND pages.status = 'gold'
    AND NOT EXISTS (SELECT 1 FROM assignments WHERE page = pages.key AND annotator = ?1)
    AND NOT EXISTS (SELECT 1 FROM annotations WHERE page = pages.key AND annotator = ?1
        AND role IN ('annotation', 'adjudication'))";

/// Once there is a team, only its members practise. The annotator is `?1`.
pub(crate) const TRAINEE: &str =
    "(?1 IN (SELECT name FROM members) OR NOT EXISTS (SELECT 1 FROM members))";

impl Project {
    /// `None` if the page was never given to this annotator, in any way.
    pub fn task(&self, page: PageKey, annotator: &Annotator) -> Result<Option<Task>> {
        let sql = format!("SELECT 1 FROM pages WHERE key = ?2 AND {PRACTICE} AND {TRAINEE}");
        if self.row(&sql, (annotator, page), |_| Ok(()))?.is_some() {
            let (role, start) = (Role::Practice, Start::FullText);
            return Ok(Some(Task { role, start, assigned: false, sent_back: None }));
        }
        let own = self.annotation_in_role(page, Role::Annotation, annotator)?;
        let sent_back = own.and_then(|own| own.sent_back);
        let sql = format!("SELECT start, {HELD} FROM assignments WHERE annotator = ? AND page = ?");
        let assignment = self.row(&sql, (annotator, page), |row| row.try_into())?;
        let unassigned = sent_back.is_some().then_some((Word(Start::UsualDraft), false));
        Ok(assignment.or(unassigned).map(|(Word(start), assigned)| Task {
            role: Role::Annotation,
            start,
            assigned,
            sent_back,
        }))
    }

    /// Takes an unfinished page off an annotator's queue without rejecting it. It then waits to be
    /// reassigned. Whatever they did on it stays, and counts for nothing.
    pub fn hand_back(&self, id: &PageId, annotator: &Annotator, reason: &str) -> Result<()> {
        let sql = format!(
            "UPDATE assignments SET handed_back = ?
             WHERE page = ? AND annotator = ? AND {HELD} AND {UNFINISHED}"
        );
        match self.execute(&sql, (reason.trim(), self.page_key(id)?, annotator))? {
            0 => Err(TeamError::NotWaiting { page: id.clone(), annotator: annotator.clone() })?,
            _ => Ok(()),
        }
    }

    /// Reopens an annotator's work with a comment for them. Its text and markers stay as they are.
    pub fn send_back(&self, id: &PageId, annotator: &Annotator, comment: &str) -> Result<()> {
        self.write(|| {
            let page = self.page_key(id)?;
            let missing =
                || Error::NoAnnotation { page: id.clone(), annotator: annotator.to_string() };
            let own =
                self.annotation_in_role(page, Role::Annotation, annotator)?.ok_or_else(missing)?;
            let (status, comment) = (AnnotationStatus::InProgress, comment.trim());
            self.execute(
                "UPDATE annotations SET status = ?, reason = NULL, sent_back = ? WHERE key = ?",
                (Word(status), comment, own.key),
            )?;
            let sql = "UPDATE assignments SET handed_back = NULL, released = FALSE
                       WHERE page = ? AND annotator = ?";
            self.execute(sql, (page, annotator))?;
            let entries = [Entry::SendBack(comment.into()), Entry::Status { status, reason: None }];
            self.append_to_log(own.key, &entries)?;
            self.apply_gold_rule(page)
        })
    }

    /// The project's own rules, on top of CLEANEVAL's, as plain text.
    pub fn guidelines(&self) -> Result<String> {
        Ok(self.setting("guidelines")?.unwrap_or_default())
    }

    pub fn set_guidelines(&self, text: &str) -> Result<()> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        self.set_setting("guidelines", &text.trim())
    }

    /// Whose packet this file is, if it is one. Work in it goes under that name.
    pub fn packet_owner(&self) -> Result<Option<Annotator>> {
        self.setting("packet_owner")
    }
}
