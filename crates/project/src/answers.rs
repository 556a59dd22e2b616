//! Keeps whole answers in the cache, for the lists that take too long to add up from a large
//! project's pages at every look.

use goldsieve_metrics::METRICS;
use rusqlite::types::ValueRef;
use rusqlite::{Params, params_from_iter};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cache::{Fresh, Slot, hash_inputs};
use crate::packed::Packed;
use crate::pages::Digest;
use crate::selection::Clause;
use crate::{Project, Result, Selection};

/// What an answer may rest on besides the selected pages. A finished run changes only by losing
/// the output of a page that is removed or decoded anew.
const GROUNDS: [&str; 5] = [
    "SELECT page, role, annotator, status, revision FROM annotations ORDER BY page",
    "SELECT key, name, version, finished FROM runs",
    "SELECT count(*) FROM outputs",
    "SELECT page, name, value FROM fields",
    "SELECT page, snippets FROM snippets",
];

impl Project {
    /// What `work` gave for this question before, unless the selected pages, their gold, a
    /// field, an annotation or a run has changed since. It may read nothing else.
    pub(crate) fn answer<T: Serialize + DeserializeOwned>(
        &self,
        question: impl Serialize,
        selection: &Selection,
        work: impl FnOnce(&mut Fresh) -> Result<T>,
    ) -> Result<T> {
        self.with_cache(|fresh| {
            let metrics = Vec::from_iter(METRICS.iter().map(|metric| metric.definition()));
            let inputs = hash_inputs((question, metrics, self.grounds(selection)?));
            let slot = Slot { kind: "answer", page: None, inputs };
            if let Some(Ok(answer)) = self.cached::<Packed<T>>(slot).map(|kept| kept.unpack()) {
                return Ok(answer);
            }
            let answer = work(fresh)?;
            fresh.keep(slot, &Packed::new(&answer));
            Ok(answer)
        })
    }

    fn grounds(&self, selection: &Selection) -> Result<Vec<Digest>> {
        let Clause { sql, values } = self.clause(selection)?;
        // A page's id and address never change, and its text only with its encoding.
        let pages = format!(
            "SELECT key, language, encoding, status, basis, gold_digest FROM pages WHERE {sql}"
        );
        let pages = self.hash_rows(&pages, params_from_iter(values));
        GROUNDS.iter().map(|sql| self.hash_rows(sql, [])).chain([pages]).collect()
    }

    fn hash_rows(&self, sql: &str, values: impl Params) -> Result<Digest> {
        let mut bytes = Vec::new();
        self.rows(sql, values, |row| {
            for column in 0..row.as_ref().column_count() {
                match row.get_ref(column)? {
                    ValueRef::Null => bytes.push(0),
                    ValueRef::Integer(number) => bytes.extend(number.to_le_bytes()),
                    ValueRef::Real(number) => bytes.extend(number.to_le_bytes()),
                    ValueRef::Text(value) | ValueRef::Blob(value) => bytes.extend(value),
                }
                bytes.push(0xFF);
            }
            Ok(())
        })?;
        Ok(blake3::hash(&bytes).into())
    }
}
