//! Pages from any source, as a stream.
//!
//! [`Source::open`] finds the datasets and loose pages under a path, and [`Part::pages`] streams
//! each one's pages. They come unparsed, so that the caller can parse them in parallel.

mod companion;
pub(crate) mod html;
mod mhtml;
mod pipe;
mod records;
pub(crate) mod resources;
mod source;

use std::ops::Range;
use std::sync::Arc;

use goldsieve_core::Page;
use goldsieve_core::decode::Decoded;
pub use html::looks_like_html;
pub use pipe::piped;
pub use resources::{Resource, Resources, Saved, charset, identify, resource_key};
pub use source::{Options, PageFile, Part, Source};

use crate::Skipped;
pub use crate::file::not_text;
use crate::jsonl::Line;
use crate::texts::Entry;

pub type Pages = Box<dyn Iterator<Item = Result<RawPage, Skipped>> + Send>;

/// A page as its source holds it.
#[derive(Default)]
pub struct RawPage {
    /// `None` where the source gives none, as in a WARC file.
    pub id: Option<String>,
    /// The id that its file's name gives, where it is a file. Annotators' files go by it.
    pub file_id: Option<String>,
    /// The file, with the line or the record, as messages name it.
    pub origin: String,
    pub original: Vec<u8>,
    /// The address, fields and gold that come with it.
    pub entry: Entry,
    /// The source ends before the page does.
    pub is_cut: bool,
    /// All that Goldsieve's own `jsonl` says about it.
    pub line: Option<Box<Line>>,
    /// The encoding that its HTTP or MIME header names.
    pub(crate) label: Option<String>,
    /// It was a JSON string, so it is UTF-8 whatever it declares.
    pub(crate) is_text: bool,
    /// Overrides what the page's references are relative to.
    pub(crate) base: Option<String>,
    pub(crate) store: Option<Arc<dyn resources::Store>>,
}

impl RawPage {
    /// The page, and where it lies in `original` if another encoding could be tried on it.
    pub fn parse(&self) -> Result<(Page, Option<Range<usize>>), Skipped> {
        let (decoded, url, body) = self.decode();
        let mut page = Page::from_decoded(decoded, url.as_deref())
            .map_err(|limit| Skipped::new(&self.origin, limit))?;
        if self.base.is_some() {
            page.base.clone_from(&self.base);
        }
        Ok((page, body))
    }

    /// What [`Self::parse`] starts from: the HTML, its address, and where it lies in `original`.
    pub fn decode(&self) -> (Decoded, Option<String>, Option<Range<usize>>) {
        let html = html::unwrap(&self.original, self.label.as_deref(), self.is_text);
        let url = html.wrapper_url.or_else(|| self.entry.url.clone()).or(html.saved_from);
        (html.decoded, url, html.body)
    }

    /// Whether its source holds any style sheets, fonts or images.
    pub fn has_resources(&self) -> bool {
        self.store.is_some()
    }

    /// The style sheets, fonts and images that `page`, parsed from this, needs and its source has.
    pub fn resources(&self, page: &Page) -> Resources {
        self.store.as_deref().map(|store| resources::gather(page, store)).unwrap_or_default()
    }
}

pub(crate) fn one(page: Result<RawPage, Skipped>) -> Pages {
    Box::new(std::iter::once(page))
}
