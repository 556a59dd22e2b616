//! Opens a page for an annotator: on their own work, on the gold, or on a draft.

use goldsieve_core::view::{Mode, parts};
use goldsieve_core::{Annotation, Change, Mark, Offsets, SourceText, Span, Unplaced};
use serde::Serialize;
use ts_rs::TS;

use super::draft::Draft;
use super::spots::Attention;
use super::{Editor, Finished};
use crate::annotations::{AnnotationStatus, Provenance, Role, StoredAnnotation, checked};
use crate::gold::{Basis, Cleaned, PageStatus};
use crate::listing::PageSummary;
use crate::log::{Entry, History};
use crate::runs::Drafter;
use crate::team::{MAJORITY, Review, Start, Task};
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
    /// The view is shown a part at a time. Each is a range of `pieces`.
    pub parts: Vec<[usize; 2]>,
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
    /// What the annotator was asked to do, if the page was given to them.
    pub task: Option<Task>,
    /// The annotators' versions, if this is an adjudication of any.
    pub review: Option<Review>,
}

impl Project {
    /// Opens the annotator's own annotation. Gold that isn't theirs opens as a correction, unless
    /// the page was given to them, and `role` overrides both. Opening makes no annotation.
    pub fn open_page(
        &self,
        id: &PageId,
        annotator: &Annotator,
        role: Option<Role>,
        drafter: &mut Drafter,
    ) -> Result<(Editor, OpenPage)> {
        let page = self.page(id)?;
        let source = self.source(page.key)?.unpack()?;
        let task = self.task(page.key, annotator)?.filter(|_| role != Some(Role::Adjudication));
        let role = match task.as_ref().map(|task| task.role).or(role) {
            Some(role) => role,
            None => usual_role(&page, &self.annotations(page.key)?, annotator),
        };
        let stored = self.annotation_in_role(page.key, role, annotator)?;
        let adjudicates = role == Role::Adjudication;
        let gold = if adjudicates { self.gold(&page)? } else { None };
        let ballot = adjudicates.then(|| self.ballot(page.key, &source)).transpose()?;
        let mut draft_failure = None;
        let draft = if let Some(gold) = &gold {
            Draft::new("gold", gold.annotation(&source)?)
        } else if let Some(ballot) = ballot.as_ref().filter(|ballot| !ballot.done.is_empty()) {
            Draft::new(MAJORITY, ballot.vote.majority.clone())
        } else if task.as_ref().is_some_and(|task| task.start == Start::FullText) {
            Draft::all_text(&source)
        } else {
            let start = task.as_ref().map_or(Start::UsualDraft, |task| task.start);
            let draft =
                self.draft(&page, &source, annotator, start, stored.is_none().then_some(drafter));
            draft.unwrap_or_else(|error| {
                draft_failure = Some(error.to_string());
                Draft::all_text(&source)
            })
        };

        let mut provenance = Provenance::new(annotator.clone(), role, AnnotationStatus::InProgress);
        provenance.draft = Some(draft.name);
        if let Some(stored) = &stored {
            provenance = Provenance { annotator: annotator.clone(), ..stored.provenance.clone() };
        }
        let was_kept = |span: &Span| {
            (source.snap(*span), span.parts_of(draft.annotation.kept()).next().is_some())
        };
        let doubts = draft.doubts.iter().map(was_kept).collect();
        let annotation = checked(
            stored.as_ref().map_or(draft.annotation, |own| own.annotation.clone()),
            &source,
        )?;
        let dismissed = self.dismissed(page.key, Some(annotator))?;
        let imported = match (&stored, gold) {
            (Some(StoredAnnotation { imported: Some(key), .. }), _) => {
                Some(self.imported_text(*key)?)
            }
            (_, Some(Cleaned::Imported(text))) => Some(text),
            _ => None,
        };
        let projection = imported.map(|text| text.projection.unpack()).transpose()?;
        let ballot =
            ballot.filter(|_| !page.annotators.is_empty() && page.basis != Some(Basis::Imported));

        let offsets = Offsets::utf16(source.text());
        let all = Change::between(&Annotation::default(), &annotation);
        let shown = all.converted(&offsets);
        let open = OpenPage {
            kept: shown.kept.new,
            marks: shown.marks.new,
            provenance: provenance.clone(),
            started: stored.is_some(),
            unplaced: (projection.into_iter().flat_map(|projection| projection.unplaced))
                .map(|words| Unplaced { at: offsets.out(words.at), ..words })
                .collect(),
            draft_failure,
            task,
            review: ballot
                .as_ref()
                .map(|ballot| self.describe_review(page.key, ballot, &source, &offsets))
                .transpose()?,
            page: self.describe(page, &source, &offsets)?,
        };
        let editor = Editor {
            id: id.clone(),
            page: open.page.page.key,
            history: stored.as_ref().map_or(Ok(History::default()), |own| self.history(own.key))?,
            finished: (provenance.status != AnnotationStatus::InProgress).then(|| Finished {
                annotation: annotation.clone(),
                status: provenance.status,
                reason: provenance.reason.clone(),
                imported: stored.as_ref().and_then(|stored| stored.imported),
            }),
            start: stored.is_none().then_some(Entry::Start(all)),
            stored: stored.map(|stored| (stored.key, stored.revision)),
            unsaved: Vec::new(),
            attention: Attention {
                template: None,
                doubts,
                ballot,
                saved: dismissed.len(),
                dismissed,
            },
            source: source.into(),
            offsets,
            annotation,
            provenance,
        };
        Ok((editor, open))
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
            parts: parts(source).into_iter().map(|part| [part.start, part.end]).collect(),
            hidden: source.hidden().into_iter().map(|span| offsets.span_out(span)).collect(),
            mode: self.best_mode(page.key, source)?,
            page,
        })
    }
}

fn usual_role(page: &PageSummary, annotations: &[StoredAnnotation], annotator: &Annotator) -> Role {
    let adjudicated = annotations.iter().any(|stored| stored.provenance.role == Role::Adjudication);
    let others = (page.basis.is_some() || page.status == PageStatus::Disputed)
        && !page.annotators.iter().any(|name| name == annotator.as_str());
    match adjudicated || others || page.basis == Some(Basis::Imported) {
        true => Role::Adjudication,
        false => Role::Annotation,
    }
}
