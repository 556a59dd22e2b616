//! Serves a page's view, and the style sheets, fonts and images that were stored with it.

use std::collections::HashSet;
use std::ops::Range;

use goldsieve_core::SourceText;
use goldsieve_core::page::resolve;
use goldsieve_core::view::{Frame, Mode, View, localise_style};

use crate::{PageId, PageKey, Project, Result};

impl Project {
    /// The document for the window's frame, with one part's `pieces`. `head` is the window's own script.
    pub fn render(
        &self,
        id: &PageId,
        mode: Mode,
        pieces: Range<usize>,
        head: &str,
    ) -> Result<String> {
        let page = self.page_key(id)?;
        let view = self.view(page)?.unpack()?.part(pieces);
        Ok(view.render(Frame { mode, head, images: self.stored_references(page, &view)? }))
    }

    /// The media type and bytes of what a page's view refers to, if it was stored with the page.
    pub fn referenced(&self, id: &PageId, reference: &str) -> Result<Option<(String, Vec<u8>)>> {
        let page = self.page_key(id)?;
        let Some(url) = resolve(self.base(page)?.as_deref(), reference) else { return Ok(None) };
        Ok(self.resource(page, url.as_str())?.map(|(kind, bytes)| {
            if kind.starts_with("text/css") {
                let sheet = localise_style(&String::from_utf8_lossy(&bytes), Some(url.as_str()));
                ("text/css; charset=utf-8".into(), sheet.into())
            } else {
                (kind, bytes)
            }
        }))
    }

    pub(super) fn best_mode(&self, page: PageKey, source: &SourceText) -> Result<Mode> {
        let view = self.view(page)?.unpack()?;
        let stored = self.stored_references(page, &view)?;
        Ok(view.best_mode(source, |sheet| stored.contains(sheet)))
    }

    fn stored_references(&self, page: PageKey, view: &View) -> Result<HashSet<String>> {
        let mut stored = HashSet::new();
        if self.has_resources(page)? {
            let base = self.base(page)?;
            for reference in view.references() {
                if let Some(url) = resolve(base.as_deref(), &reference)
                    && self.has_resource(page, url.as_str())?
                {
                    stored.insert(reference);
                }
            }
        }
        Ok(stored)
    }
}
