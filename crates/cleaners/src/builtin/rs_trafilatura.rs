//! rs-trafilatura, with its defaults.

use std::collections::HashMap;

use goldsieve_core::{CleanText, Marker};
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
        Ok(found) => marked(found.content_text, &found.content_html.unwrap_or_default()),
        Err(Error::NoContent) => Ok(CleanText::default()),
        Err(error) => Err(error.into()),
    }
}

/// The crate filters its text further than its HTML, so the text is its answer, and the HTML only
/// says which lines are headers and list items.
fn marked(text: String, html: &str) -> Cleaned {
    let unspaced = |text: &str| String::from_iter(text.split_whitespace());
    let blocks = text_of(html)?.segments().into_iter();
    let markers: HashMap<_, _> =
        blocks.map(|block| (unspaced(&block.text), block.marker)).collect();
    let mut lines = CleanText::literal(text).segments();
    for line in &mut lines {
        line.marker = markers.get(&unspaced(&line.text)).copied().unwrap_or(Some(Marker::P));
    }
    Ok(CleanText::from_segments(None, &lines))
}
