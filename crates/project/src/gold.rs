//! The gold rule: a page's status and gold, from what has been imported and annotated.

use goldsieve_core::{Annotation, CleanText, Projection, SourceText};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::annotations::{AnnotationStatus, Role, StoredAnnotation, checked};
use crate::imported::StoredText;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::pages::Digest;
use crate::sql::Word;
use crate::team::UNFINISHED;
use crate::{Annotator, Error, PageKey, Project, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum PageStatus {
    New,
    InProgress,
    Gold,
    Disputed,
    Rejected,
}

/// Where a page's gold comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Basis {
    Adjudication,
    Imported,
    /// One annotator's finished work.
    Annotation,
    /// Several annotators' finished work, equal in text and markers.
    Agreement,
}

/// An annotator's or a dataset's text for a page, fetched and not yet unpacked.
pub enum Cleaned {
    /// It is scored and exported as its authors wrote it.
    Imported(StoredText),
    Annotated {
        annotation: Annotation,
        source: Packed<SourceText>,
        url: Option<String>,
    },
}

impl Cleaned {
    /// The text to score and to export. An annotation's has a `URL:` line if the page has an address.
    pub fn text(&self) -> Result<CleanText> {
        match self {
            Cleaned::Imported(stored) => stored.text.unpack(),
            Cleaned::Annotated { annotation, source, url } => {
                let source = source.unpack()?;
                Ok(checked(annotation.clone(), &source)?.clean_text(&source, url.as_deref()))
            }
        }
    }

    /// The same on the page's source text.
    pub fn annotation(&self, source: &SourceText) -> Result<Annotation> {
        let annotation = match self {
            Cleaned::Imported(stored) => {
                Packed::<Projection>::unpack(&stored.projection)?.annotation
            }
            Cleaned::Annotated { annotation, .. } => annotation.clone(),
        };
        checked(annotation, source)
    }
}

impl Project {
    pub fn gold(&self, page: &PageSummary) -> Result<Option<Cleaned>> {
        self.read(|| {
            let annotations = self.annotations(page.key)?;
            let imported = self.imported_gold(page.key)?;
            match rule(&annotations, imported.is_some(), self.open_matters(page.key)?) {
                Verdict::Imported => Ok(imported.map(Cleaned::Imported)),
                Verdict::Annotated(_, stored) => self.cleaned(page, stored).map(Some),
                Verdict::Without(_) => Ok(None),
            }
        })
    }

    /// The text of one of a page's annotations.
    pub fn cleaned(&self, page: &PageSummary, stored: &StoredAnnotation) -> Result<Cleaned> {
        Ok(match stored.imported {
            Some(key) => Cleaned::Imported(self.imported_text(key)?),
            None => Cleaned::Annotated {
                annotation: stored.annotation.clone(),
                source: self.source(page.key)?,
                url: page.url.clone(),
            },
        })
    }

    /// One annotator's own text for a page, finished or not.
    pub fn annotator_text(&self, page: &PageSummary, annotator: &Annotator) -> Result<CleanText> {
        let stored = self.annotation_in_role(page.key, Role::Annotation, annotator)?;
        let missing =
            || Error::NoAnnotation { page: page.id.clone(), annotator: annotator.to_string() };
        self.cleaned(page, &stored.ok_or_else(missing)?)?.text()
    }

    /// Records the rule's result on the page, so that lists and caches needn't work it out.
    pub(crate) fn apply_gold_rule(&self, page: PageKey) -> Result<()> {
        let text_digest = |condition: &str, key: &dyn rusqlite::ToSql| {
            let sql = format!("SELECT digest FROM imported_texts WHERE key = {condition}");
            self.row(&sql, [key], |row| row.get::<_, Digest>(0))
        };
        let imported = text_digest("(SELECT text FROM imported_gold WHERE page = ?)", &page)?;
        let (annotations, open) = (self.annotations(page)?, self.open_matters(page)?);
        let (status, basis, digest) = match rule(&annotations, imported.is_some(), open) {
            Verdict::Imported => (PageStatus::Gold, Some(Basis::Imported), imported),
            Verdict::Annotated(basis, stored) => {
                let digest = text_digest("?", &stored.imported)?.unwrap_or(stored.digest);
                (PageStatus::Gold, Some(basis), Some(digest))
            }
            Verdict::Without(status) => (status, None, None),
        };
        let sql = "UPDATE pages SET status = ?, basis = ?, gold_digest = ? WHERE key = ?";
        self.execute(sql, (Word(status), basis.map(Word), digest, page)).map(drop)
    }

    fn open_matters(&self, page: PageKey) -> Result<Open> {
        let sql = format!(
            "SELECT 1 FROM assignments WHERE page = ?1 AND NOT released AND {UNFINISHED}
             UNION ALL SELECT 1 FROM annotations
             WHERE page = ?1 AND role = 'annotation' AND sent_back IS NOT NULL
                 AND annotator NOT IN (SELECT annotator FROM assignments WHERE page = ?1)"
        );
        let work = self.row(&sql, [page], |_| Ok(()))?.is_some();
        Ok(Open { work, conflict: self.has_conflict(page)? })
    }
}

/// What keeps finished annotations from being a page's gold.
struct Open {
    /// An assignment is unfinished or waits to be reassigned, or work was sent back.
    work: bool,
    /// Someone's annotation has two versions.
    conflict: bool,
}

enum Verdict<'a> {
    Imported,
    Annotated(Basis, &'a StoredAnnotation),
    Without(PageStatus),
}

/// The first case that fits decides. A draft is never gold, since it is not an annotation.
fn rule(annotations: &[StoredAnnotation], has_imported_gold: bool, open: Open) -> Verdict<'_> {
    let is_done = |stored: &StoredAnnotation| stored.provenance.status == AnnotationStatus::Done;
    let finished =
        annotations.iter().filter(|a| a.provenance.status != AnnotationStatus::InProgress);
    let finished: Vec<&StoredAnnotation> = finished.collect();
    let adjudication = finished.iter().find(|stored| stored.provenance.role == Role::Adjudication);
    match (adjudication, &finished[..]) {
        (Some(stored), _) if is_done(stored) => Verdict::Annotated(Basis::Adjudication, stored),
        (Some(_), _) => Verdict::Without(PageStatus::Rejected),
        _ if has_imported_gold => Verdict::Imported,
        _ if annotations.is_empty() => Verdict::Without(PageStatus::New),
        (_, all) if open.work || all.is_empty() => Verdict::Without(PageStatus::InProgress),
        _ if open.conflict => Verdict::Without(PageStatus::Disputed),
        (_, all) if !all.iter().any(|stored| is_done(stored)) => {
            Verdict::Without(PageStatus::Rejected)
        }
        (_, [only]) => Verdict::Annotated(Basis::Annotation, only),
        (_, all @ [first, ..]) if all.iter().all(|a| is_done(a) && a.digest == first.digest) => {
            Verdict::Annotated(Basis::Agreement, first)
        }
        _ => Verdict::Without(PageStatus::Disputed),
    }
}

impl std::fmt::Display for PageStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        crate::sql::word(self).fmt(formatter)
    }
}

impl std::fmt::Display for Basis {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        crate::sql::word(self).fmt(formatter)
    }
}
