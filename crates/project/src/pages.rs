//! Stores pages and reads their contents.

use std::ops::Range;

use goldsieve_core::decode::{self, Decoded};
use goldsieve_core::view::View;
use goldsieve_core::{Page, SourceText, language, tokens};
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{ToSql, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::packed::Packed;
use crate::{Error, Project, Result};

/// A page's name, as users and datasets know it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct PageId(pub String);

/// A page's row in one project file. Keys rise in the order of import and are never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageKey(i64);

impl PageKey {
    pub(crate) const ALL: std::ops::RangeInclusive<Self> = Self(i64::MIN)..=Self(i64::MAX);
}

/// A BLAKE3 hash.
pub type Digest = [u8; 32];

/// A page that is ready to be stored. Making it is the slow part, and needs no connection.
pub struct NewPage {
    /// Of the original bytes.
    pub digest: Digest,
    pub url: Option<String>,
    base: Option<String>,
    site: Option<String>,
    title: String,
    language: Option<String>,
    encoding: String,
    length: i64,
    body: Option<Range<usize>>,
    original: Packed<[u8]>,
    html: Option<Packed<[u8]>>,
    source: Packed<SourceText>,
    view: Packed<View>,
}

impl NewPage {
    /// `body` is the part of `original` that was decoded, where another encoding could be tried.
    pub fn new(page: &Page, original: &[u8], body: Option<Range<usize>>) -> NewPage {
        NewPage {
            digest: blake3::hash(original).into(),
            url: page.url.clone(),
            base: page.base.clone(),
            site: page.site.clone(),
            title: page.title.clone(),
            language: page.language.clone(),
            encoding: page.encoding.clone(),
            length: tokens::spans(page.source.text()).count() as i64,
            body,
            original: Packed::from_bytes(original),
            html: (page.html.as_bytes() != original)
                .then(|| Packed::from_bytes(page.html.as_bytes())),
            source: Packed::new(&page.source),
            view: Packed::new(&page.view),
        }
    }
}

impl Project {
    /// Adds a page under an id that is free.
    pub fn add_page(&self, id: &PageId, page: &NewPage) -> Result<PageKey> {
        let shuffle =
            blake3::hash(id.0.as_bytes()).as_bytes().first_chunk().map(|b| i64::from_le_bytes(*b));
        self.write(|| {
            self.execute(
                "INSERT INTO pages (id, url, site, title, language, encoding, digest, length, shuffle)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![id, page.url, page.site, page.title, page.language, page.encoding, page.digest, page.length, shuffle],
            )?;
            let key = PageKey(self.db.last_insert_rowid());
            self.store_contents(key, page)?;
            Ok(key)
        })
    }

    /// Removes pages with all that belongs to them.
    pub fn remove_pages(&self, ids: &[PageId]) -> Result<()> {
        self.write(|| {
            ids.iter()
                .try_for_each(|id| self.execute("DELETE FROM pages WHERE id = ?", [id]).map(drop))
        })
    }

    pub fn page_key(&self, id: &PageId) -> Result<PageKey> {
        self.find_page(id)?.map(|(key, _)| key).ok_or_else(|| Error::NoPage(id.clone()))
    }

    /// The page with this id, and the digest of its original bytes.
    pub fn find_page(&self, id: &PageId) -> Result<Option<(PageKey, Digest)>> {
        self.row("SELECT key, digest FROM pages WHERE id = ?", [id], |row| row.try_into())
    }

    /// The page's HTML, as cleaners and exports get it.
    pub fn html(&self, page: PageKey) -> Result<Packed<[u8]>> {
        self.content("SELECT coalesce(html, original) FROM contents WHERE page = ?", page)
    }

    pub fn source(&self, page: PageKey) -> Result<Packed<SourceText>> {
        self.content("SELECT source FROM contents WHERE page = ?", page)
    }

    pub fn view(&self, page: PageKey) -> Result<Packed<View>> {
        self.content("SELECT view FROM contents WHERE page = ?", page)
    }

    /// What the page's references are relative to.
    pub fn base(&self, page: PageKey) -> Result<Option<String>> {
        self.content(
            "SELECT coalesce(base, url) FROM contents JOIN pages ON key = page WHERE page = ?",
            page,
        )
    }

    pub fn set_language(&self, id: &PageId, given: &str) -> Result<()> {
        let code = language::code(given).ok_or_else(|| Error::UnknownLanguage(given.into()))?;
        self.execute("UPDATE pages SET language = ? WHERE key = ?", (code, self.page_key(id)?))
            .map(drop)
    }

    /// Reads a page again in another encoding. That moves its source text, so it is refused once
    /// anyone has annotated the page. Imported gold is projected afresh.
    pub fn set_encoding(&self, id: &PageId, label: &str) -> Result<()> {
        let encoding =
            decode::encoding(label).ok_or_else(|| Error::UnknownEncoding(label.into()))?;
        let fixed = |why| Error::FixedEncoding { page: id.clone(), why };
        self.write(|| {
            let key = self.page_key(id)?;
            if self.row("SELECT 1 FROM annotations WHERE page = ?", [key], |_| Ok(()))?.is_some() {
                return Err(fixed("it has an annotation"));
            }
            let sql = "SELECT original, body_start, body_end, url, base FROM contents
                       JOIN pages ON key = page WHERE page = ? AND body_start IS NOT NULL";
            let (original, start, end, url, base): (Packed<[u8]>, u32, u32, Option<String>, _) =
                self.row(sql, [key], |row| row.try_into())?
                    .ok_or_else(|| fixed("its dataset gave it as text"))?;
            let (original, body) = (original.bytes()?, start as usize..end as usize);
            let bytes = original.get(body.clone()).ok_or_else(|| fixed("its bytes are damaged"))?;
            let text = encoding.decode_with_bom_removal(bytes).0.into_owned();
            let page =
                Page { base, ..Page::from_decoded(Decoded { text, encoding }, url.as_deref())? };
            let new = NewPage::new(&page, &original, Some(body));
            self.execute(
                "UPDATE pages SET title = ?, language = ?, encoding = ?, length = ? WHERE key = ?",
                params![new.title, new.language, new.encoding, new.length, key],
            )?;
            self.store_contents(key, &new)?;
            self.execute("DELETE FROM drafts WHERE page = ?", [key])?;
            self.execute("DELETE FROM dismissed WHERE page = ?", [key])?;
            self.project_gold_again(key, &page.source)
        })
    }

    fn store_contents(&self, key: PageKey, page: &NewPage) -> Result<()> {
        let (start, end) =
            page.body.as_ref().map(|body| (body.start as i64, body.end as i64)).unzip();
        let values =
            params![key, page.base, start, end, page.source, page.view, page.html, page.original];
        self.execute("REPLACE INTO contents VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    fn content<T: FromSql>(&self, sql: &str, page: PageKey) -> Result<T> {
        let removed = || Error::Damaged("a page was removed while it was being read".into());
        self.row(sql, [page], |row| row.get(0))?.ok_or_else(removed)
    }
}

impl std::fmt::Display for PageId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: Into<String>> From<T> for PageId {
    fn from(id: T) -> Self {
        Self(id.into())
    }
}

impl ToSql for PageId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for PageId {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        String::column_result(value).map(Self)
    }
}

impl ToSql for PageKey {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for PageKey {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        i64::column_result(value).map(Self)
    }
}
