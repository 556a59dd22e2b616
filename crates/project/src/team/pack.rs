//! Writes packets: small project files, each with one annotator's pages and nobody else's work.

use std::path::{Path, PathBuf};

use goldsieve_formats::ids::FileStems;
use goldsieve_formats::output::NewFile;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{HELD, PRACTICE, TeamError};
use crate::imported::NewText;
use crate::listing::PageSummary;
use crate::sql::Json;
use crate::{Annotator, EXTENSION, Error, Job, PageId, PageKey, Project, Result};

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct PackRequest {
    /// Without any, everyone who has pages.
    pub annotators: Vec<Annotator>,
    /// A folder.
    pub out: PathBuf,
    /// Write text files for a plain editor, in a folder for each annotator, instead of packets.
    pub plain: bool,
    pub force: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Parcel {
    pub annotator: Annotator,
    pub path: PathBuf,
    pub pages: u32,
    pub practice: u32,
}

/// What goes into a packet, from the project `origin`. Each names the pages as `?2`, or takes those
/// that are in already, and the annotator as `?1`. Only these rows are ever written to the file, so
/// its free pages hold nothing else either.
const COPIES: [&str; 10] = [
    "INSERT INTO pages (key, id, url, site, title, language, encoding, digest, length, shuffle)
     SELECT key, id, url, site, title, language, encoding, digest, length, shuffle FROM origin.pages
     WHERE id IN (SELECT value FROM json_each(?2))",
    "INSERT INTO contents SELECT * FROM origin.contents WHERE page IN (SELECT key FROM main.pages)",
    "INSERT INTO resources SELECT * FROM origin.resources WHERE key IN
         (SELECT resource FROM origin.page_resources WHERE page IN (SELECT key FROM main.pages))",
    "INSERT INTO page_resources SELECT * FROM origin.page_resources
     WHERE page IN (SELECT key FROM main.pages)",
    "REPLACE INTO settings SELECT * FROM origin.settings
     WHERE name IN ('uuid', 'settings', 'guidelines')",
    "INSERT INTO members
     VALUES (?1, coalesce((SELECT languages FROM origin.members WHERE name = ?1), '[]'))",
    "INSERT INTO assignments SELECT * FROM origin.assignments
     WHERE annotator = ?1 AND page IN (SELECT key FROM main.pages)",
    "INSERT INTO imported_texts SELECT * FROM origin.imported_texts WHERE key IN
         (SELECT imported FROM origin.annotations
          WHERE annotator = ?1 AND role = 'annotation' AND page IN (SELECT key FROM main.pages))",
    "INSERT INTO annotations SELECT * FROM origin.annotations
     WHERE annotator = ?1 AND role IN ('annotation', 'practice')
         AND page IN (SELECT key FROM main.pages)",
    "INSERT INTO edits SELECT * FROM origin.edits
     WHERE annotation IN (SELECT key FROM main.annotations)",
];

/// One annotator's pages.
pub(super) struct Load {
    pub annotator: Annotator,
    pub own: Vec<PageId>,
    pub practice: Vec<PageId>,
}

impl Project {
    /// Names each file `PROJECT-ANNOTATOR`. None appears unless all could be made.
    pub fn pack(&self, request: &PackRequest, job: &Job) -> Result<Vec<Parcel>> {
        self.require_no_packet()?;
        let loads = self.loads(request)?;
        let mut stems = FileStems::default();
        let parcel = |load: &Load| {
            let name = stems.claim(&format!("{}-{}", self.name(), load.annotator));
            Parcel {
                annotator: load.annotator.clone(),
                path: request.out.join(if request.plain { name } else { name + "." + EXTENSION }),
                pages: load.own.len() as u32,
                practice: load.practice.len() as u32,
            }
        };
        let parcels = Vec::from_iter(loads.iter().map(parcel));
        if request.plain {
            self.write_plain_files(&loads, &parcels, request.force, job)?;
            return Ok(parcels);
        }
        let files = parcels.iter().map(|parcel| NewFile::create(&parcel.path, request.force));
        let mut files: Vec<NewFile> = files.collect::<Result<_, _>>()?;
        job.begin("Writing packets", Some(loads.len()));
        for (load, file) in loads.iter().zip(&mut files) {
            let scratch = tempfile::tempdir_in(&request.out).map_err(Error::io(&request.out))?;
            let draft = scratch.path().join("packet");
            self.fill_packet(&draft, load)?;
            std::fs::File::open(&draft)
                .and_then(|mut draft| std::io::copy(&mut draft, file))
                .map_err(Error::io(&request.out))?;
            job.advance(1)?;
        }
        files.into_iter().try_for_each(NewFile::finish)?;
        Ok(parcels)
    }

    pub(super) fn require_no_packet(&self) -> Result<()> {
        self.packet_owner()?.map_or(Ok(()), |owner| Err(TeamError::InPacket(owner).into()))
    }

    fn loads(&self, request: &PackRequest) -> Result<Vec<Load>> {
        let mut names = request.annotators.clone();
        if names.is_empty() {
            let sql = "SELECT name FROM members
                       UNION SELECT annotator FROM annotations WHERE sent_back IS NOT NULL";
            names = self.rows(sql, [], |row| row.get(0))?;
        }
        names.sort();
        names.dedup();
        let mut loads = Vec::new();
        for annotator in names {
            let load = self.load(annotator, request.plain)?;
            if !load.own.is_empty() || !load.practice.is_empty() {
                loads.push(load);
            } else if !request.annotators.is_empty() {
                return Err(TeamError::NothingToPack(load.annotator).into());
            }
        }
        if loads.is_empty() { Err(TeamError::NothingAssigned.into()) } else { Ok(loads) }
    }

    /// A plain editor has no use for finished pages, and can't give feedback on practice.
    fn load(&self, annotator: Annotator, plain: bool) -> Result<Load> {
        let own = format!(
            "SELECT id FROM pages
             LEFT JOIN assignments AS given ON given.page = pages.key AND given.annotator = ?1
             LEFT JOIN annotations AS own
                 ON own.page = pages.key AND own.annotator = ?1 AND own.role = 'annotation'
             WHERE iif(given.page IS NULL, sent_back IS NOT NULL, {HELD})
                 AND NOT (?2 AND coalesce(own.status != 'in_progress', FALSE))
             ORDER BY pages.key"
        );
        let practice = format!("SELECT id FROM pages WHERE {PRACTICE} AND NOT ?2 ORDER BY key");
        let ids = |sql| self.rows(sql, (&annotator, plain), |row| row.get(0));
        Ok(Load { own: ids(&own)?, practice: ids(&practice)?, annotator })
    }

    fn fill_packet(&self, path: &Path, load: &Load) -> Result<()> {
        let packet = Project::create(path)?;
        // People mail a packet while it is open, so all of its work must be in the one file.
        packet.db.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA synchronous = OFF")?;
        let origin = std::path::absolute(self.path()).map_err(Error::io(self.path()))?;
        packet
            .execute("ATTACH CAST(? AS TEXT) AS origin", [origin.as_os_str().as_encoded_bytes()])?;
        let ids = [&load.own[..], &load.practice].concat();
        // A deferred transaction takes no write lock on the project.
        packet.read(|| {
            for sql in COPIES {
                let mut statement = packet.db.prepare(sql)?;
                let values: [&dyn rusqlite::ToSql; 2] = [&load.annotator, &Json(&ids)];
                statement.execute(&values[..statement.parameter_count()])?;
            }
            packet.set_setting("packet_owner", &load.annotator)?;
            for page in self.summaries(&load.practice)? {
                packet.add_practice(self, &page)?;
            }
            let keys: Vec<PageKey> = packet.rows("SELECT key FROM pages", [], |row| row.get(0))?;
            keys.into_iter().try_for_each(|page| packet.apply_gold_rule(page))
        })
    }

    /// The gold comes as a bare text, which doesn't tell who made it.
    fn add_practice(&self, origin: &Project, page: &PageSummary) -> Result<()> {
        let gold = origin.gold(page)?.ok_or_else(|| Error::NoGold(page.id.clone()))?;
        let source = origin.source(page.key)?.unpack()?;
        self.add_gold(
            page.key,
            &NewText::placed(&source, &gold.text()?, gold.annotation(&source)?),
        )?;
        self.execute("INSERT INTO practice_pages VALUES (?)", [page.key]).map(drop)
    }
}
