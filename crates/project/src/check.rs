//! Verifies a project: the file, everything stored in it, and what follows from what.

use goldsieve_core::{Annotation, SourceText};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use crate::annotations::checked;
use crate::batches::{BATCH, in_batches};
use crate::gold::Cleaned;
use crate::listing::PageSummary;
use crate::log::{Revision, replay};
use crate::packed::Packed;
use crate::pages::Digest;
use crate::{Error, Job, Project, Result, Selection};

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct CheckReport {
    pub pages: usize,
    pub annotations: usize,
    pub faults: Vec<String>,
}

impl Project {
    /// Changes nothing.
    pub fn check(&self, job: &Job) -> Result<CheckReport> {
        self.read(|| {
            job.begin("Checking the file", None);
            let mut faults: Vec<String> =
                self.rows("PRAGMA integrity_check", [], |row| row.get(0))?;
            faults.retain(|line| line != "ok");
            let orphan =
                |table: String| format!("rows of `{table}` belong to something that is gone");
            faults.extend(self.rows(
                r#"SELECT DISTINCT "table" FROM pragma_foreign_key_check"#,
                [],
                |row| row.get(0).map(orphan),
            )?);
            let mut report = CheckReport { faults, ..CheckReport::default() };
            if report.faults.is_empty() {
                self.check_frames(&mut report, job)?;
                self.check_pages(&mut report, job)?;
            }
            Ok(report)
        })
    }

    /// Every compressed value, in whatever table, carries a checksum.
    fn check_frames(&self, report: &mut CheckReport, job: &Job) -> Result<()> {
        job.begin("Checking stored values", None);
        let sql = "SELECT list.name, info.name FROM pragma_table_list AS list, pragma_table_info(list.name) AS info
                   WHERE list.type = 'table' AND info.type = 'BLOB'";
        for (table, column) in self.rows::<(String, String)>(sql, [], |row| row.try_into())? {
            let [from, value] =
                [&table, &column].map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
            let mut frames = self.db.prepare(&format!(
                "SELECT {value} FROM {from} WHERE substr({value}, 1, 4) = x'28b52ffd'"
            ))?;
            let mut frames = frames.query_map([], |row| row.get::<_, Packed<[u8]>>(0))?;
            let mut damaged = 0;
            while let batch @ [_, ..] =
                &frames.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>()?[..]
            {
                damaged += batch.par_iter().filter(|frame| frame.bytes().is_err()).count();
                job.advance(batch.len())?;
            }
            if damaged > 0 {
                report.faults.push(format!("`{table}.{column}` has {damaged} damaged"));
            }
        }
        Ok(())
    }

    fn check_pages(&self, report: &mut CheckReport, job: &Job) -> Result<()> {
        let pages = self.pages(&Selection::default())?;
        report.pages = pages.len();
        job.begin("Checking pages", Some(pages.len()));
        // A page that can't be fetched is a fault like any other, and the check goes on.
        let checked = in_batches(
            &pages,
            job,
            |page| Ok(self.stored(page)),
            |page, stored| Ok(stored.and_then(|stored| stored.check(page))),
        )?;
        for (page, checked) in pages.iter().zip(checked) {
            match checked {
                Ok(annotations) => report.annotations += annotations,
                Err(Error::Damaged(cause)) => {
                    report.faults.push(format!("page `{}`: {cause}", page.id))
                }
                Err(error) => report.faults.push(format!("page `{}`: {error}", page.id)),
            }
        }
        Ok(())
    }

    fn stored(&self, page: &PageSummary) -> Result<Stored> {
        let sql = "SELECT original, digest FROM contents JOIN pages ON key = page WHERE page = ?";
        let contents = self.row(sql, [page.key], |row| row.try_into())?;
        let (original, digest) =
            contents.ok_or_else(|| Error::Damaged("its contents are missing".into()))?;
        let annotations = self.annotations_where("page = ? AND role != 'withdrawn'", [page.key])?;
        let logs = annotations.into_iter().map(|one| Ok((one.annotation, self.log(one.key)?)));
        let (logs, source) = (logs.collect::<Result<_>>()?, self.source(page.key)?);
        Ok(Stored { original, digest, source, logs, gold: self.gold(page)? })
    }
}

/// A page's rows, fetched and not yet unpacked.
struct Stored {
    original: Packed<[u8]>,
    digest: Digest,
    source: Packed<SourceText>,
    logs: Vec<(Annotation, Vec<Revision>)>,
    gold: Option<Cleaned>,
}

impl Stored {
    /// Returns how many annotations the page has.
    fn check(self, page: &PageSummary) -> Result<usize> {
        let require = |holds: bool, fault: &str| {
            if holds { Ok(()) } else { Err(Error::Damaged(fault.into())) }
        };
        require(
            blake3::hash(&self.original.bytes()?) == self.digest,
            "its bytes are not those that were imported",
        )?;
        let (source, annotations) = (self.source.unpack()?, self.logs.len());
        for (annotation, log) in self.logs {
            require(
                replay(&log) == Some(checked(annotation, &source)?),
                "an annotation is not what its log leads to",
            )?;
        }
        let gold = self.gold.map(|gold| gold.annotation(&source)).transpose()?;
        require(
            gold.is_some() == page.basis.is_some(),
            "its status doesn't follow from its annotations",
        )?;
        Ok(annotations)
    }
}
