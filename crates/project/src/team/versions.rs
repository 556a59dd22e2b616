//! The versions of one annotator's work on a page. Their logs tell which grew out of which, and
//! where neither did, both are kept until the user chooses.

use goldsieve_core::{Annotation, Marker, SourceText, tokens};
use serde::Serialize;
use ts_rs::TS;

use super::TeamError;
use super::review::vote_on;
use crate::annotations::{Content, Provenance, Role, StoredAnnotation};
use crate::imported::{Added, NewText};
use crate::log::{Entry, Revision};
use crate::pages::Digest;
use crate::{Annotator, PageId, PageKey, Project, Result};

/// An annotation from a packet, checked.
pub(super) struct Work {
    pub provenance: Provenance,
    pub annotation: Annotation,
    pub digest: Digest,
    pub sent_back: Option<String>,
    pub file: Option<NewText>,
    pub log: Vec<Revision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Taken {
    Added,
    Updated,
    Unchanged,
    Stale,
    Diverged,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "TeamConflict")]
pub struct Conflict {
    pub page: PageId,
    pub annotator: Annotator,
    pub versions: Vec<Rival>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ConflictVersion")]
pub struct Rival {
    /// What to choose it by.
    pub number: i64,
    pub provenance: Provenance,
    pub sent_back: Option<String>,
    /// How many words it keeps.
    pub words: u32,
    /// Where the versions differ, what this one has: the text that it keeps, or a marker and a word.
    pub own: Vec<String>,
}

/// Pages and annotators with a conflict. Versions that came to the same end need no choice.
const CONFLICTED: &str = "SELECT DISTINCT page, annotator
    FROM annotations AS rival JOIN annotations AS held USING (page, annotator)
    WHERE rival.role = 'rival' AND held.role = 'annotation'
        AND (rival.digest, rival.status) != (held.digest, held.status)";

const OPEN: &str = "page = ?1 AND annotator = ?2 AND role IN ('annotation', 'rival')";

impl Project {
    pub fn conflicts(&self) -> Result<Vec<Conflict>> {
        self.read(|| {
            let conflict = |(key, page, annotator): (PageKey, PageId, Annotator)| {
                let source = self.source(key)?.unpack()?;
                let mut versions = self.annotations_where(OPEN, (key, &annotator))?;
                versions.sort_by_key(|stored| stored.key);
                Ok(Conflict { versions: describe(versions, &source)?, page, annotator })
            };
            self.conflicted()?.into_iter().map(conflict).collect()
        })
    }

    /// Makes each of these the version that counts. The others stay in the file, so that their
    /// packets can be merged again without reopening the conflict.
    pub fn choose_versions(&self, numbers: &[i64]) -> Result<()> {
        self.write(|| {
            for &number in numbers {
                let sql = format!(
                    "SELECT page, annotator FROM annotations
                     WHERE key = ? AND role IN ('annotation', 'rival')
                         AND (page, annotator) IN ({CONFLICTED})"
                );
                let (page, annotator): (PageKey, Annotator) = self
                    .row(&sql, [number], |row| row.try_into())?
                    .ok_or(TeamError::NoVersion(number))?;
                let sql = format!("UPDATE annotations SET role = 'superseded' WHERE {OPEN}");
                self.execute(&sql, (page, annotator))?;
                self.execute("UPDATE annotations SET role = 'annotation' WHERE key = ?", [number])?;
                self.apply_gold_rule(page)?;
            }
            Ok(())
        })
    }

    pub(crate) fn has_conflict(&self, page: PageKey) -> Result<bool> {
        Ok(self.row(&format!("{CONFLICTED} AND page = ?"), [page], |_| Ok(()))?.is_some())
    }

    /// Takes an annotator's file that differs from their annotation. A file has no log, so it
    /// replaces only work that was sent back, and otherwise becomes a rival.
    pub(crate) fn take_file(
        &self,
        page: PageKey,
        held: &StoredAnnotation,
        content: Content,
        file: &NewText,
    ) -> Result<Added> {
        let sql = "SELECT 1 FROM annotations WHERE page = ? AND annotator = ? AND digest = ?
                       AND role IN ('annotation', 'rival', 'superseded')
                       AND (status = 'done' OR sent_back IS NOT NULL)";
        if self.row(sql, (page, &held.provenance.annotator, content.digest), |_| Ok(()))?.is_some()
        {
            return Ok(Added::Same);
        }
        let (role, added) = match held.sent_back {
            Some(_) => ("annotation", Added::New),
            None => ("rival", Added::Differs),
        };
        if added == Added::New {
            self.execute("UPDATE annotations SET role = 'superseded' WHERE key = ?", [held.key])?;
        }
        let content = Content { imported: Some(self.add_text(page, file)?), ..content };
        let key = self.write_annotation(page, None, role, &content)?;
        self.append_to_log(key, &[Entry::start(content.annotation)])?;
        self.apply_gold_rule(page)?;
        Ok(added)
    }

    pub(super) fn conflicted(&self) -> Result<Vec<(PageKey, PageId, Annotator)>> {
        let sql = format!(
            "SELECT page, id, annotator FROM ({CONFLICTED}) JOIN pages ON key = page
             ORDER BY page, annotator"
        );
        self.rows(&sql, [], |row| row.try_into())
    }

    /// The caller applies the gold rule.
    pub(super) fn take_work(&self, page: PageKey, work: &Work) -> Result<Taken> {
        let Provenance { annotator, role, .. } = &work.provenance;
        let roles = match role {
            Role::Practice => "page = ? AND annotator = ? AND role = 'practice'",
            _ => "page = ? AND annotator = ? AND role IN ('annotation', 'rival', 'superseded')",
        };
        let mut held = Vec::new();
        for stored in self.annotations_where(roles, (page, annotator))? {
            held.push((stored.key, self.log(stored.key)?));
        }
        if let Some((_, log)) = held.iter().find(|(_, log)| log.starts_with(&work.log)) {
            return Ok(if log.len() == work.log.len() { Taken::Unchanged } else { Taken::Stale });
        }
        let parent = held.iter().find(|(_, log)| work.log.starts_with(log));
        let mut taken = match (parent, held.is_empty()) {
            (Some(_), _) => Taken::Updated,
            (None, true) => Taken::Added,
            (None, false) => Taken::Diverged,
        };
        // Two attempts at practice are worth no one's choice: the longer stays.
        if (*role, taken) == (Role::Practice, Taken::Diverged) {
            let rank = |log: &[Revision]| (log.len(), log.last().map(|last| last.id.clone()));
            if rank(&held[0].1) > rank(&work.log) {
                return Ok(Taken::Stale);
            }
            self.execute("DELETE FROM annotations WHERE key = ?", [held[0].0])?;
            taken = Taken::Updated;
        }

        let imported = work.file.as_ref().map(|file| self.find_or_add_text(page, file));
        let imported = imported.transpose()?;
        let Work { provenance, annotation, digest, .. } = work;
        let content = Content { provenance, annotation, digest: *digest, imported };
        let standing = if *role == Role::Practice { "practice" } else { "rival" };
        let key = self.write_annotation(page, parent.map(|held| held.0), standing, &content)?;
        self.extend_log(key, &work.log[parent.map_or(0, |held| held.1.len())..])?;
        self.execute("UPDATE annotations SET sent_back = ? WHERE key = ?", (&work.sent_back, key))?;
        if *role != Role::Practice {
            self.elect(page, annotator)?;
        }
        Ok(taken)
    }

    /// Until the user chooses, the version with the longest log stands in, whichever came first.
    fn elect(&self, page: PageKey, annotator: &Annotator) -> Result<()> {
        let sql = format!("UPDATE annotations SET role = 'rival' WHERE {OPEN}");
        self.execute(&sql, (page, annotator))?;
        let sql = format!(
            "UPDATE annotations SET role = 'annotation' WHERE key = (
                 SELECT key FROM annotations AS version WHERE {OPEN}
                 ORDER BY (SELECT count(*) FROM edits WHERE annotation = version.key) DESC, revision DESC)"
        );
        self.execute(&sql, (page, annotator)).map(drop)
    }
}

fn describe(versions: Vec<StoredAnnotation>, source: &SourceText) -> Result<Vec<Rival>> {
    let disagreements = vote_on(source, &versions)?.disagreements;
    let rival = |(index, stored): (usize, StoredAnnotation)| {
        let own = disagreements.iter().filter(|one| one.sides[index].kept).map(|one| {
            let marker = one.sides[index].marker.filter(|_| one.span.is_empty());
            let unmarked = if one.span.is_empty() { "(no marker) " } else { "" };
            marker.map_or(unmarked, Marker::tag).to_owned()
                + &source.slice(one.shown).replace('\n', " ")
        });
        let kept = stored.annotation.kept().iter();
        Rival {
            number: stored.key,
            words: kept.map(|span| tokens::spans(source.slice(*span)).count() as u32).sum(),
            own: crate::scoring::excerpts(&own.collect::<Vec<_>>(), 8),
            provenance: stored.provenance,
            sent_back: stored.sent_back,
        }
    };
    Ok(versions.into_iter().enumerate().map(rival).collect())
}
