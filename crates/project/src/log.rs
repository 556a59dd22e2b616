//! The append-only log of each annotation, which gives undo across restarts.

use goldsieve_core::{Annotation, Change};
use serde::{Deserialize, Serialize};

use crate::annotations::AnnotationStatus;
use crate::sql::Json;
use crate::{Project, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// From nothing kept to the draft. It can't be undone.
    Start(Change),
    Edit(Change),
    Undo,
    Redo,
    Status {
        status: AnnotationStatus,
        reason: Option<String>,
    },
    Comment(String),
    Withdraw,
    /// A reviewer's comment.
    SendBack(String),
}

/// The changes that can be undone and redone, the next of each last.
#[derive(Debug, Default)]
pub(crate) struct History {
    pub done: Vec<Change>,
    pub undone: Vec<Change>,
}

impl History {
    /// Follows an entry, and returns the change that it makes to the annotation, if any.
    pub fn follow(&mut self, entry: &Entry) -> Option<Change> {
        match entry {
            Entry::Edit(change) => {
                self.undone.clear();
                Some(self.done.push_mut(change.clone()).clone())
            }
            Entry::Undo => Some(self.undone.push_mut(self.done.pop()?).inverse()),
            Entry::Redo => Some(self.done.push_mut(self.undone.pop()?).clone()),
            _ => None,
        }
    }
}

/// An entry under the id that it has in every file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    pub id: String,
    pub entry: Entry,
}

impl Entry {
    pub fn start(draft: &Annotation) -> Entry {
        Entry::Start(Change::between(&Annotation::default(), draft))
    }
}

/// The annotation that a log leads to, if each of its changes fits the one before.
pub(crate) fn replay(log: &[Revision]) -> Option<Annotation> {
    let (Revision { entry: Entry::Start(start), .. }, rest) = log.split_first()? else {
        return None;
    };
    let mut history = History::default();
    let mut changes = rest.iter().filter_map(|revision| history.follow(&revision.entry));
    changes.try_fold(start.applied(&Annotation::default())?, |so_far, next| next.applied(&so_far))
}

impl Project {
    /// Adds entries, each under a new revision, and returns the annotation's revision after them.
    pub(crate) fn append_to_log(&self, annotation: i64, entries: &[Entry]) -> Result<String> {
        let revision = |entry: &Entry| Revision {
            id: uuid::Uuid::new_v4().simple().to_string(),
            entry: entry.clone(),
        };
        self.extend_log(annotation, &Vec::from_iter(entries.iter().map(revision)))
    }

    pub(crate) fn extend_log(&self, annotation: i64, revisions: &[Revision]) -> Result<String> {
        for Revision { id, entry } in revisions {
            self.execute(
                "INSERT INTO edits VALUES (NULL, ?, ?, ?)",
                (annotation, id, Json(entry)),
            )?;
        }
        let sql = "UPDATE annotations
                   SET revision = (SELECT revision FROM edits WHERE annotation = ?1 ORDER BY key DESC LIMIT 1)
                   WHERE key = ?1 RETURNING revision";
        Ok(self.db.prepare_cached(sql)?.query_row([annotation], |row| row.get(0))?)
    }

    pub(crate) fn log(&self, annotation: i64) -> Result<Vec<Revision>> {
        let sql = "SELECT revision, entry FROM edits WHERE annotation = ? ORDER BY key";
        self.rows(sql, [annotation], |row| {
            Ok(Revision { id: row.get(0)?, entry: row.get::<_, Json<_>>(1)?.0 })
        })
    }

    pub(crate) fn history(&self, annotation: i64) -> Result<History> {
        let mut history = History::default();
        for revision in self.log(annotation)? {
            history.follow(&revision.entry);
        }
        Ok(history)
    }
}
