//! Commits an editor's work.
//!
//! A commit may wait for the disk or for another writer. It works on a copy, so that the editor can
//! take further edits meanwhile.

use std::sync::Arc;

use goldsieve_core::{Annotation, SourceText};

use super::{Editor, SpotId};
use crate::annotations::{Content, Provenance, segments_digest};
use crate::log::Entry;
use crate::{Error, PageId, PageKey, Project, Result};

/// What an editor held at one moment, and the project didn't.
pub struct Unsaved {
    id: PageId,
    page: PageKey,
    source: Arc<SourceText>,
    annotation: Annotation,
    provenance: Provenance,
    imported: Option<i64>,
    stored: Option<(i64, String)>,
    entries: Vec<Entry>,
    dismissed: Vec<SpotId>,
}

/// The same, once it is in the project. Its editor must be told before the next commit.
#[must_use]
pub struct Saved(Unsaved);

impl Editor {
    pub fn unsaved(&self) -> Unsaved {
        Unsaved {
            id: self.id.clone(),
            page: self.page,
            source: self.source.clone(),
            annotation: self.annotation.clone(),
            provenance: self.provenance.clone(),
            imported: self.imported(),
            stored: self.stored.clone(),
            entries: self.unsaved.clone(),
            dismissed: self.attention.dismissed[self.attention.saved..].to_vec(),
        }
    }

    pub fn note_saved(&mut self, Saved(work): Saved) {
        self.stored = work.stored;
        self.unsaved.drain(..work.entries.len());
        self.attention.saved += work.dismissed.len();
    }
}

impl Project {
    /// Commits all of an editor's unsaved work.
    pub fn save(&self, editor: &mut Editor) -> Result<()> {
        self.commit(editor.unsaved()).map(|saved| editor.note_saved(saved))
    }

    /// It never overwrites what someone else saved meanwhile.
    pub fn commit(&self, work: Unsaved) -> Result<Saved> {
        let Unsaved { page, source, annotation, provenance, imported, entries, .. } = &work;
        for SpotId { kind, start } in &work.dismissed {
            let values = (page, &provenance.annotator, kind, *start as u32);
            self.execute("INSERT OR IGNORE INTO dismissed VALUES (?, ?, ?, ?)", values)?;
        }
        if entries.is_empty() {
            return Ok(Saved(work));
        }
        let segments = match imported {
            Some(key) => self.imported_text(*key)?.text.unpack()?.segments(),
            None => annotation.segments(source),
        };
        let digest = segments_digest(&segments);
        let content = Content { provenance, annotation, digest, imported: *imported };
        let stored = self.write(|| {
            let held = self.annotation_in_role(*page, provenance.role, &provenance.annotator)?;
            let same_page =
                || Ok::<_, Error>(self.source(*page)?.unpack()?.text() == source.text());
            if held.map(|held| (held.key, held.revision)) != work.stored
                || (work.stored.is_none() && !same_page().unwrap_or(false))
            {
                return Err(Error::Conflict(work.id.clone()));
            }
            self.store_annotation(*page, work.stored.as_ref().map(|at| at.0), &content, entries)
        })?;
        Ok(Saved(Unsaved { stored: Some(stored), ..work }))
    }
}
