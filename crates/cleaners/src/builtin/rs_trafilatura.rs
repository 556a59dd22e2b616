//! rs-trafilatura, with its defaults.

use goldsieve_core::CleanText;
use rs_trafilatura::{Error, Options};

use super::{Builtin, Cleaned, text_of};
use crate::Request;

pub(super) const CLEANER: Builtin = Builtin {
    name: "rs-trafilatura",
    description: "A trafilatura that adapts to the type of page, such as a forum or a product",
    library: "rs-trafilatura",
    version: "0.2.2",
    clean,
};

fn clean(page: &Request) -> Cleaned {
    let options = Options { url: page.url.clone(), ..Options::default() };
    match rs_trafilatura::extract_with_options(&page.html, &options) {
        Ok(found) => match found.content_html {
            Some(html) => text_of(&html),
            None => Ok(CleanText::literal(found.content_text)),
        },
        Err(Error::NoContent) => Ok(CleanText::default()),
        Err(error) => Err(error.into()),
    }
}
