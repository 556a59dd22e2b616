//! A page's fields: genre, type, split and whatever else users record.

use crate::selection::COLUMNS;
use crate::{Error, PageId, PageKey, Project, Result};

impl Project {
    /// Sets a field on pages, or removes it if `value` is empty. `language` corrects the language.
    pub fn set_field(&self, ids: &[PageId], name: &str, value: &str) -> Result<()> {
        self.write(|| {
            ids.iter().try_for_each(|id| match name.trim() {
                "language" => self.set_language(id, value),
                name => self.set_page_field(self.page_key(id)?, name, value.trim()),
            })
        })
    }

    pub(crate) fn set_page_field(&self, page: PageKey, name: &str, value: &str) -> Result<()> {
        let bad = |why| Err(Error::BadField { name: name.into(), why });
        if name.is_empty() || name.contains('=') {
            return bad("it must not be empty or hold `=`");
        }
        if COLUMNS.contains(&name) {
            return bad("Goldsieve works that out for each page");
        }
        match value {
            "" => self.execute("DELETE FROM fields WHERE page = ? AND name = ?", (page, name)),
            _ => self.execute("REPLACE INTO fields VALUES (?, ?, ?)", (page, name, value)),
        }
        .map(drop)
    }

    pub fn field_names(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT name FROM fields ORDER BY name", [], |row| row.get(0))
    }

    /// The values that a field, or `site` or `language`, takes, the commonest first.
    pub fn field_values(&self, name: &str) -> Result<Vec<String>> {
        let sql = "SELECT value FROM (
                       SELECT value FROM fields WHERE name = ?1
                       UNION ALL SELECT site FROM pages WHERE ?1 = 'site'
                       UNION ALL SELECT language FROM pages WHERE ?1 = 'language')
                   WHERE value IS NOT NULL GROUP BY value ORDER BY count(*) DESC, value LIMIT 500";
        self.rows(sql, [name], |row| row.get(0))
    }
}
