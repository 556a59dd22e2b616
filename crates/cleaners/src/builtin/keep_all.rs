//! The baseline, which removes nothing.

use goldsieve_core::{Annotation, CleanText, SourceText};

use super::{Builtin, text_of};

pub const KEEP_ALL: &str = "keep-all";

pub(super) const CLEANER: Builtin = Builtin {
    name: KEEP_ALL,
    description: "All of the page's text: the baseline that a cleaner has to beat",
    library: "goldsieve-core",
    version: env!("CARGO_PKG_VERSION"),
    clean: |page| text_of(&page.html),
};

/// The source text, with the markers that the page's structure suggests.
pub fn keep_all(source: &SourceText) -> CleanText {
    Annotation::all(source).clean_text(source, None)
}
