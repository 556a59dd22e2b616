//! The append-only log of each annotation, which gives undo across restarts.

use goldsieve_core::Change;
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

impl Project {
    /// Adds entries, each under a new revision, and returns the annotation's revision after them.
    pub(crate) fn append_to_log(&self, annotation: i64, entries: &[Entry]) -> Result<String> {
        for entry in entries {
            let revision = uuid::Uuid::new_v4().simple().to_string();
            self.execute(
                "INSERT INTO edits VALUES (NULL, ?, ?, ?)",
                (annotation, revision, Json(entry)),
            )?;
        }
        let sql = "UPDATE annotations
                   SET revision = (SELECT revision FROM edits WHERE annotation = ?1 ORDER BY key DESC LIMIT 1)
                   WHERE key = ?1 RETURNING revision";
        Ok(self.db.prepare_cached(sql)?.query_row([annotation], |row| row.get(0))?)
    }

    pub(crate) fn history(&self, annotation: i64) -> Result<History> {
        let mut history = History::default();
        let sql = "SELECT entry FROM edits WHERE annotation = ? ORDER BY key";
        for Json(entry) in self.rows(sql, [annotation], |row| row.get(0))? {
            history.follow(&entry);
        }
        Ok(history)
    }
}
