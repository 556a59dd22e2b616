//! The project's settings.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::runs::cleaners;
use crate::sql::Json;
use crate::{Error, Project, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Settings {
    /// The built-in cleaner whose output a new page opens on. `keep-all` is the whole text.
    pub draft: String,
    /// The share of pages, drawn at random, that open on their whole text all the same.
    pub undrafted: f64,
    /// Puts the pages that would teach the drafts most first in the queue, which biases a test set.
    pub informative_first: bool,
    /// What the project's lead wants everyone to know about it, such as who made its gold.
    pub description: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            draft: "sieve".into(),
            undrafted: 0.0,
            informative_first: false,
            description: String::new(),
        }
    }
}

impl Project {
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.setting("settings")?.unwrap_or_default())
    }

    pub fn set_settings(&self, settings: &Settings) -> Result<()> {
        if cleaners().iter().all(|cleaner| cleaner.name != settings.draft) {
            return Err(Error::UnknownDraft(settings.draft.clone()));
        }
        if !(0.0..=1.0).contains(&settings.undrafted) {
            return Err(Error::BadShare(settings.undrafted));
        }
        self.write(|| {
            let before = self.settings()?;
            if (&before.draft, before.undrafted) != (&settings.draft, settings.undrafted) {
                self.execute(
                    "DELETE FROM drafts WHERE page NOT IN (SELECT page FROM annotations)",
                    [],
                )?;
            }
            self.set_setting("settings", settings)
        })
    }

    pub(crate) fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let sql = "SELECT value FROM settings WHERE name = ?";
        self.row(sql, [name], |row| Ok(row.get::<_, Json<T>>(0)?.0))
    }

    pub(crate) fn set_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.execute("REPLACE INTO settings VALUES (?, ?)", (name, Json(value))).map(drop)
    }
}
