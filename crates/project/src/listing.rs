//! Lists, searches and counts pages.

use std::collections::BTreeMap;

use rusqlite::{Row, params_from_iter};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::gold::{Basis, PageStatus};
use crate::pages::Digest;
use crate::selection::Clause;
use crate::sql::{Json, Word};
use crate::{Error, PageId, PageKey, Project, Result, Selection};

/// All that is known of a page without reading its contents.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct PageSummary {
    #[serde(skip)]
    pub key: PageKey,
    pub id: PageId,
    pub url: Option<String>,
    pub title: String,
    pub site: Option<String>,
    pub language: Option<String>,
    pub encoding: String,
    pub status: PageStatus,
    /// Where the gold comes from, if there is gold.
    pub basis: Option<Basis>,
    /// Changes whenever the gold's text does.
    #[serde(skip)]
    pub gold_digest: Option<Digest>,
    /// The share of the imported gold's tokens that were found on the page.
    pub coverage: Option<f64>,
    /// How many tokens the imported gold has, to pool coverage by.
    pub gold_tokens: Option<u32>,
    /// How many tokens the source text has.
    pub length: u32,
    pub annotators: Vec<String>,
    pub fields: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum PageOrder {
    #[default]
    Import,
    Title,
    Site,
    Language,
    Status,
    Length,
    Coverage,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct PageQuery {
    pub selection: Selection,
    /// Words that must each be in the page's id, title, address, fields or annotators.
    pub search: String,
    pub order: PageOrder,
    pub descending: bool,
}

const COVERAGE: &str = "iif(tokens = 0, 1.0, 1.0 * placed / tokens)";
const TABLES: &str = "pages LEFT JOIN imported_gold ON imported_gold.page = pages.key
    LEFT JOIN imported_texts ON imported_texts.key = imported_gold.text";

impl Project {
    /// The selected pages, in the order of import.
    pub fn pages(&self, selection: &Selection) -> Result<Vec<PageSummary>> {
        self.pages_where(selection, "TRUE")
    }

    /// Those of them that meet an SQL condition.
    pub(crate) fn pages_where(
        &self,
        selection: &Selection,
        also: &str,
    ) -> Result<Vec<PageSummary>> {
        let Clause { sql, values } = self.clause(selection)?;
        self.rows(
            &summaries(&format!("{sql} AND ({also}) ORDER BY pages.key")),
            params_from_iter(values),
            summary,
        )
    }

    pub fn page(&self, id: &PageId) -> Result<PageSummary> {
        self.row(&summaries("id = ?"), [id], summary)?.ok_or_else(|| Error::NoPage(id.clone()))
    }

    /// Those of these pages that exist.
    pub fn summaries(&self, ids: &[PageId]) -> Result<Vec<PageSummary>> {
        self.rows(&summaries("id IN (SELECT value FROM json_each(?))"), [Json(ids)], summary)
    }

    /// The ids of the pages that a query finds, in its order.
    pub fn search(&self, query: &PageQuery) -> Result<Vec<PageId>> {
        let Clause { mut sql, mut values } = self.clause(&query.selection)?;
        for word in query.search.split_whitespace() {
            let n = values.len() + 1;
            let like = format!("LIKE ?{n} ESCAPE '\\'");
            sql += &format!(
                " AND (id {like} OR title {like} OR url {like}
                   OR pages.key IN (SELECT page FROM fields WHERE value {like})
                   OR pages.key IN (SELECT page FROM annotations WHERE annotator {like}))"
            );
            let literal = word.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_");
            values.push(Box::new(format!("%{literal}%")));
        }
        let (order, tables) = match query.order {
            PageOrder::Import => ("pages.key", "pages"),
            PageOrder::Title => ("title COLLATE NOCASE", "pages"),
            PageOrder::Site => ("site", "pages"),
            PageOrder::Language => ("language", "pages"),
            PageOrder::Status => ("status", "pages"),
            PageOrder::Length => ("length", "pages"),
            PageOrder::Coverage => (COVERAGE, TABLES),
        };
        let direction = if query.descending { "DESC" } else { "ASC" };
        let sql = format!(
            "SELECT id FROM {tables} WHERE {sql} ORDER BY {order} {direction} NULLS LAST, pages.key"
        );
        self.rows(&sql, params_from_iter(values), |row| row.get(0))
    }
}

impl PageSummary {
    /// The page's address, if it is one that a browser may be sent to.
    pub fn web_address(&self) -> Option<String> {
        let url = url::Url::parse(self.url.as_deref()?).ok()?;
        matches!(url.scheme(), "http" | "https").then(|| url.into())
    }
}

fn summaries(condition: &str) -> String {
    format!(
        "SELECT pages.key, id, url, title, site, language, encoding, status, basis, gold_digest,
             {COVERAGE}, tokens, length,
             (SELECT group_concat(annotator, '-') FROM annotations
              WHERE page = pages.key AND role = 'annotation'),
             (SELECT json_group_object(name, value) FROM fields WHERE page = pages.key)
         FROM {TABLES} WHERE {condition}"
    )
}

fn summary(row: &Row) -> rusqlite::Result<PageSummary> {
    // No name holds a hyphen.
    let names = row.get_ref(13)?.as_str_or_null()?.unwrap_or_default().split_terminator('-');
    let mut annotators = Vec::from_iter(names.map(String::from));
    annotators.sort_unstable();
    Ok(PageSummary {
        key: row.get(0)?,
        id: row.get(1)?,
        url: row.get(2)?,
        title: row.get(3)?,
        site: row.get(4)?,
        language: row.get(5)?,
        encoding: row.get(6)?,
        status: row.get::<_, Word<_>>(7)?.0,
        basis: row.get::<_, Option<Word<_>>>(8)?.map(|basis| basis.0),
        gold_digest: row.get(9)?,
        coverage: row.get(10)?,
        gold_tokens: row.get(11)?,
        length: row.get(12)?,
        annotators,
        fields: row.get::<_, Json<_>>(14)?.0,
    })
}
