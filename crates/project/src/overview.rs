//! A project at a glance.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::gold::PageStatus;
use crate::runs::{CleanerInfo, cleaners};
use crate::sql::Word;
use crate::{Annotator, Project, Result, Settings};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Overview {
    pub name: String,
    pub path: PathBuf,
    pub settings: Settings,
    /// How many pages have each status.
    pub counts: BTreeMap<PageStatus, u32>,
    /// The names of the fields in use.
    pub fields: Vec<String>,
    /// The project's own rules, on top of CLEANEVAL's.
    pub guidelines: String,
    /// Whose packet the file is, if it is one.
    pub owner: Option<Annotator>,
    pub cleaners: Vec<CleanerInfo>,
}

impl Project {
    pub fn status_counts(&self) -> Result<BTreeMap<PageStatus, u32>> {
        let sql = "SELECT status, count(*) FROM pages GROUP BY status";
        let counts = self.rows(sql, [], |row| Ok((row.get::<_, Word<_>>(0)?.0, row.get(1)?)))?;
        Ok(counts.into_iter().collect())
    }

    pub fn overview(&self) -> Result<Overview> {
        Ok(Overview {
            name: self.name(),
            path: self.path().to_owned(),
            settings: self.settings()?,
            counts: self.status_counts()?,
            fields: self.field_names()?,
            guidelines: self.guidelines()?,
            owner: self.packet_owner()?,
            cleaners: cleaners(),
        })
    }
}
