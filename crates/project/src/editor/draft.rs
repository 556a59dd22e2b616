//! What a new annotation starts from. A draft is never gold.

use std::collections::HashSet;

use goldsieve_core::{Annotation, SourceText, Span, project};
use serde::{Deserialize, Serialize};

use super::Queue;
use crate::listing::PageSummary;
use crate::runs::{Drafter, KEEP_ALL, Knowledge};
use crate::sql::Json;
use crate::team::Start;
use crate::{Annotator, Job, PageId, Project, Result};

#[derive(Serialize, Deserialize)]
pub(super) struct Draft {
    /// What made it.
    pub name: String,
    pub annotation: Annotation,
    /// The blocks that it is unsure of.
    pub doubts: Vec<Span>,
}

impl Draft {
    pub fn new(name: &str, annotation: Annotation) -> Self {
        Self { name: name.into(), annotation, doubts: Vec::new() }
    }

    pub fn all_text(source: &SourceText) -> Self {
        Self::new(KEEP_ALL, Annotation::all(source))
    }
}

impl Project {
    /// An annotator's queue in the order that the project's settings ask for.
    pub fn ordered_queue(&self, annotator: &Annotator, job: &Job) -> Result<Queue> {
        let (mut queue, settings) = (self.queue(annotator)?, self.settings()?);
        if settings.informative_first {
            let fixed: HashSet<&PageId> = queue.finished.iter().chain(&queue.practice).collect();
            let (first, waiting): (Vec<_>, Vec<_>) =
                queue.pages.into_iter().partition(|id| fixed.contains(id));
            let ordered = self.by_informativeness(&settings.draft, &waiting, job)?;
            // Practice, and a page that was left half done, still come first.
            if let Some(next) = &queue.next
                && !fixed.contains(next)
                && !self.page(next)?.annotators.iter().any(|name| name == annotator.as_str())
            {
                queue.next = ordered.first().cloned();
            }
            queue.pages = [first, ordered].concat();
        }
        Ok(queue)
    }

    /// The draft that the annotator first saw the page with. If there is none, `drafter` makes it.
    pub(super) fn draft(
        &self,
        page: &PageSummary,
        source: &SourceText,
        annotator: &Annotator,
        start: Start,
        drafter: Option<&mut Drafter>,
    ) -> Result<Draft> {
        let sql = "SELECT draft FROM drafts WHERE page = ? AND annotator = ?";
        if let Some(Json(frozen)) = self.row(sql, (page.key, annotator), |row| row.get(0))? {
            return Ok(frozen);
        }
        let Some(drafter) = drafter else { return Ok(Draft::all_text(source)) };
        let draft = self.new_draft(page, source, start, drafter)?;
        self.execute("REPLACE INTO drafts VALUES (?, ?, ?)", (page.key, annotator, Json(&draft)))?;
        Ok(draft)
    }

    fn new_draft(
        &self,
        page: &PageSummary,
        source: &SourceText,
        start: Start,
        drafter: &mut Drafter,
    ) -> Result<Draft> {
        let settings = self.settings()?;
        if settings.draft == KEEP_ALL || draws(page, settings.undrafted) {
            return Ok(Draft::all_text(source));
        }
        let knowledge =
            if start == Start::UsualDraft { Knowledge::Project } else { Knowledge::Shipped };
        if let Some(learned) = self.learned_draft(&settings.draft, page, source, knowledge)? {
            return Ok(Draft {
                name: learned.name,
                annotation: learned.annotation,
                doubts: learned.doubtful,
            });
        }
        // A cleaner's text gets the markers of the page's structure, which are finer than its own.
        let kept = project(source, &drafter.draft(self, &settings.draft, page)?).annotation;
        let draft =
            Draft::new(&settings.draft, Annotation::from_structure(source, kept.kept().to_vec()));
        // A cleaner that keeps nothing has usually failed, and restoring is slower than deleting.
        Ok(if draft.annotation.kept().is_empty() { Draft::all_text(source) } else { draft })
    }
}

/// Whether a page is among this share of all pages. It is so for everyone, and whenever asked.
fn draws(page: &PageSummary, share: f64) -> bool {
    let hash = blake3::derive_key("goldsieve: pages without a draft", page.id.0.as_bytes());
    f64::from(u16::from_le_bytes([hash[0], hash[1]])) < share * 65536.0
}
