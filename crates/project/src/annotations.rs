//! Stores annotations: each annotator's own, and the adjudication that outranks them.

use goldsieve_core::{Annotation, CleanText, Segment, SourceText};
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Row, ToSql, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::imported::{Added, NewText};
use crate::log::Entry;
use crate::pages::Digest;
use crate::sql::{Json, Word, word};
use crate::{Error, PageKey, Project, Result};

/// An annotator's name. It has no hyphen, so that `163-ml06zz.txt` splits, and is safe in a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(export)]
pub struct Annotator(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Role {
    Annotation,
    /// Settles the page's gold. A correction of imported gold is one.
    Adjudication,
    /// Training on a page with gold. It counts for nothing, and is never exported.
    Practice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum AnnotationStatus {
    InProgress,
    Done,
    Rejected,
}

/// All that is recorded about an annotation besides its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Provenance {
    pub annotator: Annotator,
    pub role: Role,
    pub status: AnnotationStatus,
    /// Why the page was rejected.
    pub reason: Option<String>,
    pub comment: String,
    /// What the annotation started from: a cleaner's name, or `gold` for a correction.
    pub draft: Option<String>,
    /// Time at work on the page, without pauses.
    pub active_ms: u32,
    pub edit_count: u32,
}

#[derive(Clone, Debug)]
pub struct StoredAnnotation {
    pub provenance: Provenance,
    pub annotation: Annotation,
    pub(crate) key: i64,
    pub(crate) revision: String,
    /// The annotator's own file, while the annotation is just its projection.
    pub(crate) imported: Option<i64>,
    pub(crate) digest: Digest,
    /// A reviewer's comment, until the annotation is finished again.
    pub(crate) sent_back: Option<String>,
}

impl Provenance {
    /// That of an annotation which nobody has worked on in Goldsieve yet.
    pub fn new(annotator: Annotator, role: Role, status: AnnotationStatus) -> Self {
        let (reason, comment, draft) = (None, String::new(), None);
        Self { annotator, role, status, reason, comment, draft, active_ms: 0, edit_count: 0 }
    }
}

impl Project {
    /// A page's annotations by annotator, then its adjudication.
    pub fn annotations(&self, page: PageKey) -> Result<Vec<StoredAnnotation>> {
        self.annotations_where("page = ? AND role IN ('annotation', 'adjudication')", [page])
    }

    /// Another version of an annotation comes with the role of the one that counts.
    pub(crate) fn annotations_where(
        &self,
        condition: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<StoredAnnotation>> {
        let sql = format!(
            "SELECT annotator, iif(role IN ('rival', 'superseded'), 'annotation', role), status, reason,
                 comment, draft, active_ms, edit_count, state, key, revision, imported, digest, sent_back
             FROM annotations WHERE {condition} ORDER BY role DESC, annotator, revision"
        );
        self.rows(&sql, values, stored)
    }

    /// Adds an annotation that was made elsewhere, unless its annotator has one on the page; a
    /// second file is kept as a conflict. `file` is the text that `annotation` is the projection
    /// of, if it came as text.
    pub fn add_annotation(
        &self,
        page: PageKey,
        source: &SourceText,
        provenance: &Provenance,
        annotation: &Annotation,
        file: Option<(&CleanText, &NewText)>,
    ) -> Result<Added> {
        let segments =
            file.map_or_else(|| annotation.segments(source), |(text, _)| text.segments());
        let digest = segments_digest(&segments);
        let content = Content { provenance, annotation, digest, imported: None };
        self.write(|| {
            let held = self.annotation_in_role(page, provenance.role, &provenance.annotator)?;
            match (held, file) {
                (Some(held), _)
                    if (held.digest, held.provenance.status) == (digest, provenance.status) =>
                {
                    Ok(Added::Same)
                }
                (Some(held), Some((_, file))) if provenance.role == Role::Annotation => {
                    self.take_file(page, &held, content, file)
                }
                (Some(_), _) => Ok(Added::Differs),
                (None, _) => {
                    let imported = file.map(|(_, text)| self.add_text(page, text)).transpose()?;
                    let content = Content { imported, ..content };
                    self.store_annotation(page, None, &content, &[Entry::start(annotation)])?;
                    Ok(Added::New)
                }
            }
        })
    }

    /// The annotator's own annotation of a page, or the page's adjudication, whoever made it.
    pub(crate) fn annotation_in_role(
        &self,
        page: PageKey,
        role: Role,
        annotator: &Annotator,
    ) -> Result<Option<StoredAnnotation>> {
        let condition = "page = ? AND role = ? AND (role = 'adjudication' OR annotator = ?)";
        Ok(self.annotations_where(condition, (page, Word(role), annotator))?.pop())
    }

    /// Writes an annotation's state with the log entries that led to it, and applies the gold
    /// rule. Returns its key and its new revision.
    pub(crate) fn store_annotation(
        &self,
        page: PageKey,
        key: Option<i64>,
        content: &Content,
        entries: &[Entry],
    ) -> Result<(i64, String)> {
        let is_new = key.is_none();
        let key = self.write_annotation(page, key, &word(&content.provenance.role), content)?;
        let revision = self.append_to_log(key, entries)?;
        let sets_status = is_new || entries.iter().any(|e| matches!(e, Entry::Status { .. }));
        if content.provenance.role == Role::Adjudication && sets_status {
            self.confirm_gold(page)?;
        }
        self.apply_gold_rule(page)?;
        Ok((key, revision))
    }

    /// Writes the row alone, in any of the table's roles.
    pub(crate) fn write_annotation(
        &self,
        page: PageKey,
        key: Option<i64>,
        role: &str,
        content: &Content,
    ) -> Result<i64> {
        let Content { provenance: p, annotation, digest, imported } = content;
        Ok(self
            .db
            .prepare_cached(
                "INSERT INTO annotations
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, '', ?11, ?12, ?13, NULL, '{}')
             ON CONFLICT (key) DO UPDATE SET annotator = ?3, role = ?4, status = ?5, reason = ?6, comment = ?7,
                 active_ms = ?9, edit_count = ?10, imported = ?11, digest = ?12, state = ?13,
                 sent_back = iif(?5 = 'in_progress', sent_back, NULL)
             RETURNING key",
            )?
            .query_row(
                params![
                    key,
                    page,
                    p.annotator.0,
                    role,
                    Word(p.status),
                    p.reason,
                    p.comment,
                    p.draft,
                    p.active_ms,
                    p.edit_count,
                    imported,
                    digest,
                    Json(annotation)
                ],
                |row| row.get(0),
            )?)
    }
}

/// What is written of an annotation.
pub(crate) struct Content<'a> {
    pub provenance: &'a Provenance,
    pub annotation: &'a Annotation,
    pub digest: Digest,
    pub imported: Option<i64>,
}

/// Equal for annotations that are equal in text and markers.
pub(crate) fn segments_digest(segments: &[Segment]) -> Digest {
    crate::imported::digest(&CleanText::from_segments(None, segments))
}

fn stored(row: &Row) -> rusqlite::Result<StoredAnnotation> {
    Ok(StoredAnnotation {
        provenance: Provenance {
            annotator: row.get(0)?,
            role: row.get::<_, Word<_>>(1)?.0,
            status: row.get::<_, Word<_>>(2)?.0,
            reason: row.get(3)?,
            comment: row.get(4)?,
            draft: row.get(5)?,
            active_ms: row.get(6)?,
            edit_count: row.get(7)?,
        },
        annotation: row.get::<_, Json<_>>(8)?.0,
        key: row.get(9)?,
        revision: row.get(10)?,
        imported: row.get(11)?,
        digest: row.get(12)?,
        sent_back: row.get(13)?,
    })
}

/// Refuses a stored annotation that doesn't belong to this source text.
pub fn checked(annotation: Annotation, source: &SourceText) -> Result<Annotation> {
    match annotation.fits(source) {
        true => Ok(annotation),
        false => Err(Error::Damaged("an annotation doesn't fit its page's text".into())),
    }
}

impl Annotator {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Annotator {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        use goldsieve_core::tokens::{Class, class};
        let allowed = |c| c == '_' || class(c) != Class::Separator;
        let sound = (1..=40).contains(&name.chars().count()) && name.chars().all(allowed);
        if sound { Ok(Self(name)) } else { Err(Error::BadAnnotator(name)) }
    }
}

impl std::str::FromStr for Annotator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        name.to_owned().try_into()
    }
}

impl ToSql for Annotator {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for Annotator {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Word::column_result(value).map(|Word(name)| name)
    }
}

impl std::fmt::Display for Annotator {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::fmt::Display for AnnotationStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        word(self).fmt(formatter)
    }
}
