//! Chooses pages by their fields, as `--where` does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::gold::PageStatus;
use crate::sql::{Json, from_word};
use crate::{Error, Project, Result};

/// What every page has, and conditions can name as they do fields.
pub(crate) const COLUMNS: [&str; 6] = ["id", "url", "site", "language", "encoding", "status"];

/// `FIELD=VALUE`. An empty value stands for pages without the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Condition {
    pub field: String,
    pub value: String,
}

/// A page is selected if, for each field named, it has one of the values given for that field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export, rename = "PageSelection")]
pub struct Selection(pub Vec<Condition>);

impl std::str::FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (field, value) =
            text.split_once('=').ok_or("write FIELD=VALUE, such as language=en")?;
        Ok(Self { field: field.trim().into(), value: value.trim().into() })
    }
}

/// An SQL expression over `pages`, with the values of its parameters.
pub(crate) struct Clause {
    pub sql: String,
    pub values: Vec<Box<dyn rusqlite::ToSql>>,
}

impl Project {
    pub(crate) fn clause(&self, selection: &Selection) -> Result<Clause> {
        let mut wanted: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for Condition { field, value } in &selection.0 {
            if field == "status" && from_word::<PageStatus>(value).is_none() {
                return Err(Error::UnknownStatus(value.clone()));
            }
            wanted.entry(field).or_default().push(value.clone());
        }
        let mut clause = Clause { sql: "TRUE".into(), values: Vec::new() };
        for (field, values) in wanted {
            let subject = match COLUMNS.iter().find(|column| **column == field) {
                Some(column) => format!("pages.{column}"),
                None => {
                    self.require_field(field)?;
                    clause.values.push(Box::new(field.to_owned()));
                    "(SELECT value FROM fields WHERE page = pages.key AND name = ?)".into()
                }
            };
            clause.sql +=
                &format!(" AND coalesce({subject}, '') IN (SELECT value FROM json_each(?))");
            clause.values.push(Box::new(Json(values)));
        }
        Ok(clause)
    }

    /// Fails unless some page has this field, so that a misspelt name selects nothing silently.
    pub(crate) fn require_field(&self, name: &str) -> Result<()> {
        if self.row("SELECT 1 FROM fields WHERE name = ?", [name], |_| Ok(()))?.is_some() {
            return Ok(());
        }
        let known = COLUMNS.map(String::from).into_iter().chain(self.field_names()?);
        Err(Error::UnknownField { name: name.into(), known: known.collect::<Vec<_>>().join(", ") })
    }
}
