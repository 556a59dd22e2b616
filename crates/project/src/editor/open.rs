//! Opens a page for an annotator: on their own work, on the gold, or on a draft.

use goldsieve_core::view::Mode;
use goldsieve_core::{
    Annotation, Change, CleanText, Mark, Offsets, SourceText, Span, Unplaced, project,
};
use serde::Serialize;
use ts_rs::TS;

use super::{Editor, Finished};
use crate::annotations::{AnnotationStatus, Provenance, Role, StoredAnnotation, checked};
use crate::gold::{Basis, Cleaned};
use crate::listing::PageSummary;
use crate::log::{Entry, History};
use crate::runs::KEEP_ALL;
use crate::{Annotator, PageId, Project, Result};

/// A page as the window needs it to show any text on it.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct PageText {
    pub page: PageSummary,
    /// The source text. Its lines are its blocks.
    pub text: String,
    /// The text of each of the view's wrappers.
    pub pieces: Vec<Span>,
    pub hidden: Vec<Span>,
    /// The view that suits the page.
    pub mode: Mode,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct OpenPage {
    #[serde(flatten)]
    pub page: PageText,
    pub kept: Vec<Span>,
    pub marks: Vec<Mark>,
    pub provenance: Provenance,
    /// Whether the annotation exists, or is still a draft.
    pub started: bool,
    /// Words of the imported text that the page doesn't hold, and that finishing would lose.
    pub unplaced: Vec<Unplaced>,
    /// Why the page opened on its whole text instead of the project's draft.
    pub draft_failure: Option<String>,
}

impl Project {
    /// Opens the annotator's own annotation. Gold that isn't theirs opens as a correction, as any
    /// gold does with `role`. Opening stores nothing.
    pub fn open_page(
        &self,
        id: &PageId,
        annotator: &Annotator,
        role: Option<Role>,
        draft: impl FnOnce(&str, &PageSummary) -> Result<CleanText>,
    ) -> Result<(Editor, OpenPage)> {
        self.read(|| {
            let page = self.page(id)?;
            let source = self.source(page.key)?.unpack()?;
            let role = role.unwrap_or(usual_role(&page, &self.annotations(page.key)?, annotator));
            let stored = self.annotation_in_role(page.key, role, annotator)?;
            let gold = if role == Role::Adjudication { self.gold(&page)? } else { None };
            let mut provenance =
                Provenance::new(annotator.clone(), role, AnnotationStatus::InProgress);
            let mut draft_failure = None;
            let annotation = match (&stored, &gold) {
                (Some(stored), _) => {
                    provenance =
                        Provenance { annotator: annotator.clone(), ..stored.provenance.clone() };
                    checked(stored.annotation.clone(), &source)?
                }
                (None, Some(gold)) => {
                    provenance.draft = Some("gold".into());
                    gold.annotation(&source)?
                }
                (None, None) => {
                    let cleaner = self.settings()?.draft;
                    let output = (cleaner != KEEP_ALL).then(|| draft(&cleaner, &page)).transpose();
                    let output =
                        output.inspect_err(|error| draft_failure = Some(error.to_string()));
                    let output = output.ok().flatten();
                    provenance.draft =
                        Some(if output.is_some() { cleaner } else { KEEP_ALL.into() });
                    output.map_or_else(
                        || Annotation::all(&source),
                        |output| drafted(&source, &output),
                    )
                }
            };
            let imported = match (&stored, gold) {
                (Some(StoredAnnotation { imported: Some(key), .. }), _) => {
                    Some(self.imported_text(*key)?)
                }
                (_, Some(Cleaned::Imported(text))) => Some(text),
                _ => None,
            };
            let unplaced = imported.map(|text| text.projection.unpack()).transpose()?;

            let offsets = Offsets::utf16(source.text());
            let all = Change::between(&Annotation::default(), &annotation);
            let shown = all.converted(&offsets);
            let open = OpenPage {
                kept: shown.kept.new,
                marks: shown.marks.new,
                provenance: provenance.clone(),
                started: stored.is_some(),
                unplaced: (unplaced.into_iter().flat_map(|projection| projection.unplaced))
                    .map(|words| Unplaced { at: offsets.out(words.at), ..words })
                    .collect(),
                draft_failure,
                page: self.describe(page, &source, &offsets)?,
            };
            let editor = Editor {
                id: id.clone(),
                page: open.page.page.key,
                history: stored
                    .as_ref()
                    .map_or(Ok(History::default()), |stored| self.history(stored.key))?,
                finished: (provenance.status != AnnotationStatus::InProgress).then(|| Finished {
                    annotation: annotation.clone(),
                    status: provenance.status,
                    reason: provenance.reason.clone(),
                    imported: stored.as_ref().and_then(|stored| stored.imported),
                }),
                start: stored.is_none().then_some(Entry::Start(all)),
                stored: stored.map(|stored| (stored.key, stored.revision)),
                unsaved: Vec::new(),
                source,
                offsets,
                annotation,
                provenance,
            };
            Ok((editor, open))
        })
    }

    pub fn page_text(&self, id: &PageId) -> Result<PageText> {
        let page = self.page(id)?;
        let source = self.source(page.key)?.unpack()?;
        self.describe(page, &source, &Offsets::utf16(source.text()))
    }

    fn describe(
        &self,
        page: PageSummary,
        source: &SourceText,
        offsets: &Offsets,
    ) -> Result<PageText> {
        Ok(PageText {
            text: source.text().to_owned(),
            pieces: source.pieces().iter().map(|piece| offsets.span_out(piece.span)).collect(),
            hidden: source.hidden().into_iter().map(|span| offsets.span_out(span)).collect(),
            mode: self.best_mode(page.key, source)?,
            page,
        })
    }
}

fn usual_role(page: &PageSummary, annotations: &[StoredAnnotation], annotator: &Annotator) -> Role {
    let adjudicated = annotations.iter().any(|stored| stored.provenance.role == Role::Adjudication);
    let others =
        page.basis.is_some() && !page.annotators.iter().any(|name| name == annotator.as_str());
    match adjudicated || others || page.basis == Some(Basis::Imported) {
        true => Role::Adjudication,
        false => Role::Annotation,
    }
}

/// A cleaner's text, with the markers of the page's structure, which are finer than its own.
fn drafted(source: &SourceText, output: &CleanText) -> Annotation {
    Annotation::from_structure(source, project(source, output).annotation.kept().to_vec())
}
