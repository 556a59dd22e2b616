//! Sets pages' fields from a CSV file.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use goldsieve_formats::Skipped;
use goldsieve_formats::fields::{self, Row};
use serde::Serialize;
use ts_rs::TS;

use super::TransferError;
use crate::{Error, Job, PageId, Project, Result, Selection};

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct FieldsSummary {
    /// How many pages got a value.
    pub pages: u32,
    pub fields: BTreeSet<String>,
    pub skipped: Vec<Skipped>,
}

impl Project {
    /// The file has a column `id` or `url`, and a column for each field. An empty cell changes
    /// nothing.
    pub fn import_fields(&self, path: &Path, job: &Job) -> Result<FieldsSummary> {
        let sheet = fields::read(path)?;
        let mut pages: HashMap<String, Vec<PageId>> = HashMap::new();
        for page in self.pages(&Selection::default())? {
            let name = if sheet.is_by_url { page.url } else { Some(page.id.0.clone()) };
            if let Some(name) = name {
                pages.entry(name).or_default().push(page.id);
            }
        }
        let mut setter = Setter {
            summary: FieldsSummary { skipped: sheet.skipped, ..Default::default() },
            ..Default::default()
        };
        job.begin("Setting fields", Some(sheet.rows.len()));
        self.write(|| {
            sheet.rows.iter().try_for_each(|row| {
                match pages.get(&row.page) {
                    Some(ids) => setter.set(self, ids, row)?,
                    None => setter.skip(&row.origin, no_page(&row.page, &pages)),
                }
                job.advance(1)
            })
        })?;
        let Setter { mut summary, pages, .. } = setter;
        summary.pages = pages.len() as u32;
        match summary.pages {
            0 => Err(TransferError::NothingRead(summary.skipped).into()),
            _ => Ok(summary),
        }
    }
}

#[derive(Default)]
struct Setter<'a> {
    summary: FieldsSummary,
    pages: BTreeSet<&'a PageId>,
    /// The value that the file has given to each page's field.
    given: HashMap<(&'a str, &'a str), &'a str>,
    refused_columns: BTreeSet<&'a str>,
}

impl<'a> Setter<'a> {
    fn set(&mut self, project: &Project, ids: &'a [PageId], row: &'a Row) -> Result<()> {
        for (name, value) in &row.values {
            let first = *self.given.entry((&row.page, name)).or_insert(value);
            if first != value {
                self.skip(
                    &row.origin,
                    format!("an earlier row gives `{first}` as this page's {name}"),
                );
                continue;
            }
            match project.set_field(ids, name, value) {
                Ok(()) => {
                    self.pages.extend(ids);
                    self.summary.fields.insert(name.clone());
                }
                Err(error @ Error::BadField { .. }) if self.refused_columns.insert(name) => {
                    self.skip(&format!("the column {name}"), error);
                }
                Err(Error::BadField { .. }) => {}
                Err(error @ Error::UnknownLanguage(_)) => self.skip(&row.origin, error),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn skip(&mut self, item: &str, cause: impl std::fmt::Display) {
        self.summary.skipped.push(Skipped::new(item, cause));
    }
}

fn no_page(name: &str, pages: &HashMap<String, Vec<PageId>>) -> String {
    match (1..8).map(|zeros| "0".repeat(zeros) + name).find(|padded| pages.contains_key(padded)) {
        Some(padded) => format!(
            "there is no page `{name}`, but there is `{padded}`; a spreadsheet drops the zeros unless the column is text"
        ),
        None => format!("there is no page `{name}`"),
    }
}
