//! Reads a packet. It comes from a stranger, so nothing in it is used until it has been checked
//! against the project's own pages.

use std::path::{Path, PathBuf};

use goldsieve_core::{Annotation, SourceText};
use goldsieve_formats::Skipped;
use rusqlite::ToSql;
use rusqlite::config::DbConfig;

use super::TeamError;
use super::versions::Work;
use crate::annotations::{AnnotationStatus, Role, StoredAnnotation, checked, segments_digest};
use crate::batches::in_batches;
use crate::imported::{NewText, StoredText};
use crate::listing::PageSummary;
use crate::log::{Revision, replay};
use crate::packed::Packed;
use crate::{Annotator, Error, Job, PageId, Project, Result, Selection};

pub(super) struct Packet {
    pub path: PathBuf,
    pub owner: Annotator,
    /// With the project's page.
    pub work: Vec<(PageSummary, Vec<Work>)>,
    pub handed_back: Vec<(PageId, String)>,
    pub skipped: Vec<Skipped>,
}

/// One page's rows in the packet and in the project, not yet checked.
struct Fetched {
    page: PageSummary,
    encoding: String,
    sources: [Packed<SourceText>; 2],
    work: Vec<(StoredAnnotation, Vec<Revision>, Option<StoredText>)>,
}

impl Project {
    /// With `skip_changed`, a page whose source text differs is listed instead of refusing it all.
    pub(super) fn read_packet(&self, path: &Path, skip_changed: bool, job: &Job) -> Result<Packet> {
        if !path.exists() {
            return Err(TeamError::NoPacket.into());
        }
        let file = Project::open_to_read(path)?;
        // A view could compute for ever in a table's place.
        file.db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        file.read(|| {
            let check = file.row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?;
            if check.as_deref() != Some("ok") {
                return Err(Error::Damaged("its tables don't hold together".into()));
            }
            if file.setting::<String>("uuid")? != self.setting("uuid")? {
                return Err(TeamError::OtherProject.into());
            }
            let owner = file.packet_owner()?.ok_or(TeamError::NotAPacket)?;
            let sql = "SELECT id, handed_back FROM assignments JOIN pages ON key = page
                       WHERE annotator = ? AND handed_back IS NOT NULL";
            let handed_back = file.rows(sql, [&owner], |row| row.try_into())?;
            let (work, skipped) = (Vec::new(), Vec::new());
            let mut packet = Packet { path: path.into(), owner, work, handed_back, skipped };
            let pages = file.pages(&Selection::default())?;
            job.begin(format!("Reading {}'s packet", packet.owner), Some(pages.len()));
            let fetch = |page| self.fetch_from(&file, page, &mut packet.skipped);
            let checked = in_batches(&pages, job, fetch, |_, page| Ok(page.map(Fetched::check)))?;
            for checked in checked.into_iter().flatten() {
                match checked {
                    Err(Error::Team(TeamError::OtherText { page, .. })) if skip_changed => {
                        packet.skipped.push(skip(&page, "its source text differs"));
                    }
                    checked => packet.work.push(checked?),
                }
            }
            packet.work.retain(|(_, work)| !work.is_empty());
            Ok(packet)
        })
    }

    fn fetch_from(
        &self,
        file: &Project,
        theirs: &PageSummary,
        skipped: &mut Vec<Skipped>,
    ) -> Result<Option<Fetched>> {
        let mut leave = |cause: &str| skipped.push(skip(&theirs.id, cause));
        let page = match self.page(&theirs.id) {
            Err(Error::NoPage(_)) => {
                leave("the project doesn't have it");
                return Ok(None);
            }
            page => page?,
        };
        if theirs.language != page.language {
            let language = theirs.language.as_deref().unwrap_or("none");
            leave(&format!("its language in the packet, {language}, was not taken over"));
        }
        for (name, value) in &theirs.fields {
            if page.fields.get(name) != Some(value) {
                leave(&format!("its field {name}={value} was not taken over"));
            }
        }
        let mut work = Vec::new();
        let roles = "page = ? AND role IN ('annotation', 'practice', 'adjudication')";
        for stored in file.annotations_where(roles, [theirs.key])? {
            if stored.provenance.role == Role::Adjudication {
                leave("a packet can't adjudicate");
                continue;
            }
            let text = stored.imported.map(|key| file.imported_text(key)).transpose()?;
            let log = file.log(stored.key)?;
            work.push((stored, log, text));
        }
        let sources = [self.source(page.key)?, file.source(theirs.key)?];
        Ok(Some(Fetched { page, encoding: theirs.encoding.clone(), sources, work }))
    }
}

impl Fetched {
    fn check(self) -> Result<(PageSummary, Vec<Work>)> {
        let Fetched { page, encoding, sources: [ours, theirs], work } = self;
        let is_same = ours.to_sql()? == theirs.to_sql()?;
        if work.is_empty() && is_same {
            return Ok((page, Vec::new()));
        }
        let source = ours.unpack()?;
        if !is_same && theirs.unpack()?.text() != source.text() {
            let cause = match encoding == page.encoding {
                true => "the page was replaced or changed".to_owned(),
                false => format!("it is read as {encoding} there and as {} here", page.encoding),
            };
            return Err(TeamError::OtherText { page: page.id, cause }.into());
        }
        let check = |(stored, log, text): (StoredAnnotation, Vec<Revision>, Option<StoredText>)| {
            let annotation: Annotation = checked(stored.annotation, &source)?;
            if replay(&log).as_ref() != Some(&annotation) {
                let cause = format!("the edit log of page `{}` doesn't lead to its text", page.id);
                return Err(Error::Damaged(cause));
            }
            let text = text.map(|text| text.text.unpack()).transpose()?;
            let file = text.map(|text| (NewText::new(&source, &text, None), text));
            let file = file.filter(|(new, _)| new.projection.annotation == annotation);
            let segments = (file.as_ref())
                .map_or_else(|| annotation.segments(&source), |(_, text)| text.segments());
            let is_open = stored.provenance.status == AnnotationStatus::InProgress;
            Ok(Work {
                sent_back: stored.sent_back.filter(|_| is_open),
                provenance: stored.provenance,
                digest: segments_digest(&segments),
                file: file.map(|(new, _)| new),
                annotation,
                log,
            })
        };
        let work = work.into_iter().map(check).collect::<Result<_>>()?;
        Ok((page, work))
    }
}

fn skip(page: &PageId, cause: &str) -> Skipped {
    Skipped::new(format_args!("page {page}"), cause)
}
