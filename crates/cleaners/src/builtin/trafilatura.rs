//! The trafilatura crate, set like the Python original: with comments, tables and fallbacks.

use goldsieve_core::{CleanText, page};
use trafilatura::{HtmlDateMode, Options, TrafilaturaError};

use super::{Builtin, Cleaned, text_of};
use crate::Request;

pub(super) const CLEANER: Builtin = Builtin {
    name: "trafilatura",
    description: "A port of trafilatura: keeps the main text and the readers' comments",
    library: "trafilatura",
    version: "0.6.0",
    clean,
};

fn clean(page: &Request) -> Cleaned {
    let mut options =
        Options::default().with_fallback(true).with_html_date_mode(HtmlDateMode::Disabled);
    options.original_url = page.url.as_deref().and_then(|url| page::resolve(None, url));
    match trafilatura::extract(&page.html, &options) {
        Ok(found) => text_of(&format!("<div>{}</div>{}", found.content_html, found.comments_html)),
        Err(TrafilaturaError::InsufficientContent { .. }) => Ok(CleanText::default()),
        Err(error) => Err(error.into()),
    }
}
