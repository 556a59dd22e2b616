//! Verifies a project: the file, everything stored in it, and what follows from what.

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use crate::annotations::checked;
use crate::listing::PageSummary;
use crate::log::replay;
use crate::packed::Packed;
use crate::pages::Digest;
use crate::{Error, Job, Project, Result, Selection};

const BATCH: usize = 64;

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
        for page in &pages {
            match self.check_page(page) {
                Ok(annotations) => report.annotations += annotations,
                Err(Error::Damaged(cause)) => {
                    report.faults.push(format!("page `{}`: {cause}", page.id))
                }
                Err(error) => report.faults.push(format!("page `{}`: {error}", page.id)),
            }
            job.advance(1)?;
        }
        Ok(())
    }

    /// Returns how many annotations the page has.
    fn check_page(&self, page: &PageSummary) -> Result<usize> {
        let require = |holds: bool, fault: &str| {
            if holds { Ok(()) } else { Err(Error::Damaged(fault.into())) }
        };
        let sql = "SELECT original, digest FROM contents JOIN pages ON key = page WHERE page = ?";
        let stored: Option<(Packed<[u8]>, Digest)> =
            self.row(sql, [page.key], |row| row.try_into())?;
        let (original, digest) =
            stored.ok_or_else(|| Error::Damaged("its contents are missing".into()))?;
        require(
            blake3::hash(&original.bytes()?) == digest,
            "its bytes are not those that were imported",
        )?;
        let source = self.source(page.key)?.unpack()?;
        let annotations =
            self.annotations_where("page = ?1 AND role != 'withdrawn'", [page.key])?;
        for stored in &annotations {
            let logged = replay(&self.log(stored.key)?);
            require(
                logged == Some(checked(stored.annotation.clone(), &source)?),
                "an annotation is not what its log leads to",
            )?;
        }
        let gold = self.gold(page)?.map(|gold| gold.annotation(&source)).transpose()?;
        require(
            gold.is_some() == page.basis.is_some(),
            "its status doesn't follow from its annotations",
        )?;
        Ok(annotations.len())
    }
}
