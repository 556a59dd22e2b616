//! An annotator at work on one page.
//!
//! An [`Editor`] makes edits in memory, so that they show at once, and [`Project::save`] commits
//! them. Until a save succeeds they stay in the editor, so a failed one can be tried again.
//! Offsets that go in or come out here are the window's: UTF-16.

mod draft;
mod open;
mod queue;
mod saving;
mod spots;
mod viewing;

use std::sync::Arc;

use goldsieve_core::{Annotation, Change, Edit, Offsets, SourceText, Span, tokens};
pub use open::{OpenPage, PageText};
pub use queue::Queue;
pub use saving::{Saved, Unsaved};
use serde::{Deserialize, Serialize};
use spots::Attention;
pub use spots::{Spot, SpotId};
use ts_rs::TS;

use crate::annotations::{AnnotationStatus, Provenance, Role};
use crate::log::{Entry, History};
use crate::{Error, PageId, PageKey, Project, Result};

pub struct Editor {
    id: PageId,
    page: PageKey,
    source: Arc<SourceText>,
    offsets: Offsets,
    annotation: Annotation,
    provenance: Provenance,
    history: History,
    /// The annotation's row and its revision there, once it exists.
    stored: Option<(i64, String)>,
    /// The draft, until the first action makes an annotation of it.
    start: Option<Entry>,
    unsaved: Vec<Entry>,
    finished: Option<Finished>,
    attention: Attention,
}

/// How the annotation was last finished. An edit reopens it, and undoing the edit finishes it again.
struct Finished {
    annotation: Annotation,
    status: AnnotationStatus,
    reason: Option<String>,
    imported: Option<i64>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
#[ts(export)]
pub enum Action {
    Edit {
        edit: Edit,
        selection: Vec<Span>,
    },
    Undo,
    Redo,
    Finish,
    Reject {
        reason: String,
    },
    Comment {
        text: String,
    },
    Dismiss {
        spot: SpotId,
    },
    /// Settles the disagreement that starts here as this version of the review has it.
    Take {
        version: usize,
        start: usize,
    },
}

/// What an action did.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ActionResult")]
pub struct Outcome {
    /// Absent if the text and markers are as they were.
    pub change: Option<Change>,
    pub deleted_words: usize,
    pub restored_words: usize,
    /// Where the change starts.
    pub place: Option<Span>,
    pub provenance: Provenance,
    /// Whether the annotation exists now.
    pub started: bool,
    /// Whether there is anything to save.
    pub unsaved: bool,
}

/// A way to select by the page's structure.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Reselect {
    Widen,
    Narrow,
    Alike,
}

impl Editor {
    pub fn page(&self) -> &PageId {
        &self.id
    }

    /// Does what the annotator asked, after `active_ms` more of work on the page.
    pub fn act(&mut self, action: Action, active_ms: u32) -> Result<Outcome> {
        self.provenance.active_ms = self.provenance.active_ms.saturating_add(active_ms);
        let change = match action {
            Action::Edit { edit, selection } => {
                let selection: Vec<Span> =
                    selection.iter().map(|s| self.offsets.span_back(*s)).collect();
                let change = self.annotation.clone().edit(&self.source, edit, &selection);
                self.change(change)?
            }
            Action::Take { version, start } => match self.take(version, start) {
                Some(change) => self.change(change)?,
                None => None,
            },
            Action::Dismiss { spot } => {
                self.dismiss(spot);
                None
            }
            Action::Undo => self.follow(Entry::Undo)?,
            Action::Redo => self.follow(Entry::Redo)?,
            Action::Finish => self.finish(AnnotationStatus::Done, None),
            Action::Reject { reason } => self.finish(AnnotationStatus::Rejected, Some(reason)),
            Action::Comment { text } => {
                if text != self.provenance.comment {
                    self.provenance.comment.clone_from(&text);
                    self.record(Entry::Comment(text));
                }
                None
            }
        };
        let words = |span: Span| tokens::spans(self.source.slice(span)).count();
        Ok(Outcome {
            deleted_words: change.iter().flat_map(Change::deleted).map(words).sum(),
            restored_words: change.iter().flat_map(Change::restored).map(words).sum(),
            place: change.as_ref().and_then(Change::place).map(|at| self.offsets.span_out(at)),
            change: change.map(|change| change.converted(&self.offsets)),
            provenance: self.provenance.clone(),
            started: self.start.is_none(),
            unsaved: !self.unsaved.is_empty()
                || self.attention.saved < self.attention.dismissed.len(),
        })
    }

    /// The selection that `how` makes of the present one, whose main span comes first.
    pub fn reselect(&self, how: Reselect, selection: &[Span]) -> Vec<Span> {
        let main = self.offsets.span_back(selection.first().copied().unwrap_or_default());
        let spans = match how {
            Reselect::Widen => Vec::from_iter(self.source.widen(main)),
            Reselect::Narrow => Vec::from_iter(self.source.narrow(main)),
            Reselect::Alike => self.source.alike(main.start, selection.len()),
        };
        spans.into_iter().map(|span| self.offsets.span_out(span)).collect()
    }

    fn change(&mut self, change: Change) -> Result<Option<Change>> {
        if change.is_empty() { Ok(None) } else { self.follow(Entry::Edit(change)) }
    }

    fn follow(&mut self, entry: Entry) -> Result<Option<Change>> {
        let Some(change) = self.history.follow(&entry) else { return Ok(None) };
        let changed = change.applied(&self.annotation).filter(|changed| changed.fits(&self.source));
        self.annotation = changed
            .ok_or_else(|| Error::Damaged("an edit log doesn't fit its annotation".into()))?;
        self.provenance.edit_count += u32::from(matches!(entry, Entry::Edit(_)));
        self.record(entry);
        match self.finished.as_ref().filter(|finished| finished.annotation == self.annotation) {
            Some(finished) => self.set_status(finished.status, finished.reason.clone()),
            None => self.set_status(AnnotationStatus::InProgress, None),
        }
        Ok(Some(change))
    }

    fn finish(&mut self, status: AnnotationStatus, reason: Option<String>) -> Option<Change> {
        // Finishing an adjudication again says that it stands, whatever has changed under it.
        if self.provenance.role == Role::Adjudication && self.provenance.status == status {
            self.record(Entry::Status { status, reason: reason.clone() });
        }
        self.set_status(status, reason.clone());
        let (annotation, imported) = (self.annotation.clone(), self.imported());
        self.finished = Some(Finished { annotation, status, reason, imported });
        None
    }

    fn set_status(&mut self, status: AnnotationStatus, reason: Option<String>) {
        if (status, &reason) != (self.provenance.status, &self.provenance.reason) {
            (self.provenance.status, self.provenance.reason) = (status, reason.clone());
            self.record(Entry::Status { status, reason });
        }
    }

    fn record(&mut self, entry: Entry) {
        self.unsaved.extend(self.start.take().into_iter().chain([entry]));
    }

    /// The annotator's own file stands for the annotation as long as that is just its projection.
    fn imported(&self) -> Option<i64> {
        self.finished.as_ref().filter(|finished| finished.annotation == self.annotation)?.imported
    }
}

impl Project {
    /// Withdraws a page's adjudication, so that its gold is what it was without. The log stays.
    pub fn withdraw(&self, id: &PageId) -> Result<()> {
        self.write(|| {
            let page = self.page_key(id)?;
            let sql = "UPDATE annotations SET role = 'withdrawn'
                       WHERE page = ? AND role = 'adjudication' RETURNING key";
            if let Some(key) = self.row(sql, [page], |row| row.get(0))? {
                self.append_to_log(key, &[Entry::Withdraw])?;
            }
            self.apply_gold_rule(page)
        })
    }
}
