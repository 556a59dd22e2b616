//! Texts that others wrote for a page. Each is stored verbatim, beside its projection.

use goldsieve_core::{Annotation, CleanText, Projection, Snippets, SourceText, project};
use rusqlite::params;

use crate::packed::Packed;
use crate::pages::Digest;
use crate::sql::Json;
use crate::{Error, PageKey, Project, Result};

/// A text that is ready to be stored. Making it projects it, and needs no connection.
pub struct NewText {
    pub projection: Projection,
    digest: Digest,
    packed: StoredText,
    original: Option<Packed<[u8]>>,
}

pub struct StoredText {
    pub text: Packed<CleanText>,
    pub projection: Packed<Projection>,
}

/// What became of gold that was offered for a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    New,
    /// The project holds the same already.
    Same,
    /// The project holds another, which stays.
    Differs,
}

impl NewText {
    /// `original` is the file that the text was decoded from, if there is one.
    pub fn new(source: &SourceText, text: &CleanText, original: Option<&[u8]>) -> NewText {
        Self::projected(text, project(source, text), original)
    }

    /// A text whose place on the page is known, as an annotation's is.
    pub(crate) fn placed(source: &SourceText, text: &CleanText, annotation: Annotation) -> NewText {
        Self::projected(text, Projection { annotation, ..project(source, text) }, None)
    }

    fn projected(text: &CleanText, projection: Projection, original: Option<&[u8]>) -> NewText {
        NewText {
            digest: digest(text),
            packed: StoredText { text: Packed::new(text), projection: Packed::new(&projection) },
            original: original
                .filter(|bytes| *bytes != text.text.as_bytes())
                .map(Packed::from_bytes),
            projection,
        }
    }
}

/// Identifies a text together with the way that it is read.
pub fn digest(text: &CleanText) -> Digest {
    blake3::Hasher::new().update(&[text.form as u8]).update(text.text.as_bytes()).finalize().into()
}

impl Project {
    /// Gives a page imported gold, unless it has some.
    pub fn add_gold(&self, page: PageKey, text: &NewText) -> Result<Added> {
        self.write(|| {
            let sql = "SELECT digest FROM imported_texts
                       WHERE key = (SELECT text FROM imported_gold WHERE page = ?)";
            if let Some(held) = self.row(sql, [page], |row| row.get::<_, Digest>(0))? {
                return Ok(if held == text.digest { Added::Same } else { Added::Differs });
            }
            self.execute(
                "INSERT INTO imported_gold VALUES (?, ?)",
                (page, self.add_text(page, text)?),
            )?;
            self.apply_gold_rule(page)?;
            Ok(Added::New)
        })
    }

    pub fn imported_gold(&self, page: PageKey) -> Result<Option<StoredText>> {
        let key =
            self.row("SELECT text FROM imported_gold WHERE page = ?", [page], |row| row.get(0))?;
        key.map(|key| self.imported_text(key)).transpose()
    }

    /// Gives a page phrases to keep and to drop, unless it has some.
    pub fn add_snippets(&self, page: PageKey, snippets: &Snippets) -> Result<Added> {
        self.write(|| match self.snippets(page)? {
            Some(held) => Ok(if held == *snippets { Added::Same } else { Added::Differs }),
            None => self
                .execute("INSERT INTO snippets VALUES (?, ?)", (page, Json(snippets)))
                .map(|_| Added::New),
        })
    }

    pub fn snippets(&self, page: PageKey) -> Result<Option<Snippets>> {
        let sql = "SELECT snippets FROM snippets WHERE page = ?";
        self.row(sql, [page], |row| Ok(row.get::<_, Json<_>>(0)?.0))
    }

    pub(crate) fn add_text(&self, page: PageKey, text: &NewText) -> Result<i64> {
        let (tokens, placed) = (text.projection.tokens as i64, text.projection.placed as i64);
        self.execute(
            "INSERT INTO imported_texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            params![
                page,
                text.digest,
                tokens,
                placed,
                text.packed.text,
                text.packed.projection,
                text.original
            ],
        )?;
        Ok(self.db.last_insert_rowid())
    }

    /// The page's copy of a text, which also has the file's bytes, or else a new one.
    pub(crate) fn find_or_add_text(&self, page: PageKey, text: &NewText) -> Result<i64> {
        let sql = "SELECT key FROM imported_texts WHERE page = ? AND digest = ?";
        let held = self.row(sql, (page, text.digest), |row| row.get(0))?;
        held.map_or_else(|| self.add_text(page, text), Ok)
    }

    pub(crate) fn imported_text(&self, key: i64) -> Result<StoredText> {
        let sql = "SELECT text, projection FROM imported_texts WHERE key = ?";
        self.row(sql, [key], |row| Ok(StoredText { text: row.get(0)?, projection: row.get(1)? }))?
            .ok_or_else(|| Error::Damaged("an imported text is missing".into()))
    }

    /// Puts a page's imported gold onto its new source text.
    pub(crate) fn project_gold_again(&self, page: PageKey, source: &SourceText) -> Result<()> {
        let Some(stored) = self.imported_gold(page)? else { return Ok(()) };
        let projection = project(source, &stored.text.unpack()?);
        let sql = "UPDATE imported_texts SET placed = ?, projection = ? WHERE page = ?";
        self.execute(sql, (projection.placed as i64, Packed::new(&projection), page)).map(drop)
    }
}
