//! Serves a page's view, and the style sheets, fonts and images that were stored with it.

use goldsieve_core::SourceText;
use goldsieve_core::view::{Frame, Mode};

use crate::{PageId, PageKey, Project, Result};

impl Project {
    /// The document for the window's frame. `head` is the window's own sheet and script.
    pub fn render(&self, id: &PageId, mode: Mode, head: &str) -> Result<String> {
        let view = self.view(self.page_key(id)?)?.unpack()?;
        Ok(view.render(Frame { mode, head, images: Default::default() }))
    }

    pub(super) fn best_mode(&self, page: PageKey, source: &SourceText) -> Result<Mode> {
        Ok(self.view(page)?.unpack()?.best_mode(source, |_| false))
    }
}
