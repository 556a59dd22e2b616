//! Mozilla's Readability, as dom_smoothie ports it.

use dom_smoothie::{Readability, ReadabilityError};
use goldsieve_core::CleanText;

use super::{Builtin, Cleaned, text_of};
use crate::Request;

pub(super) const CLEANER: Builtin = Builtin {
    name: "readability",
    description: "A port of Firefox's Reader View: keeps the one element that holds the article",
    library: "dom_smoothie",
    version: "0.19.0",
    clean,
};

fn clean(page: &Request) -> Cleaned {
    // The address would only serve to resolve links, which the text doesn't keep.
    match Readability::new(page.html.as_str(), None, None)?.parse() {
        Ok(article) => text_of(&article.content),
        Err(ReadabilityError::GrabFailed) => Ok(CleanText::default()),
        Err(error) => Err(error.into()),
    }
}
