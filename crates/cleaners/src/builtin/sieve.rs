//! The two learned cleaners that ship.

use goldsieve_core::SourceText;

use super::{Builtin, Cleaned};
use crate::Request;
use crate::sieve::{Model, SIEVE, SIEVE_MAIN};

pub(super) const CLEANER: Builtin = Builtin {
    name: SIEVE,
    description: "Goldsieve's learned cleaner, by the CLEANEVAL rules: comments and posts stay",
    library: "goldsieve-cleaners",
    version: env!("CARGO_PKG_VERSION"),
    clean: |page| shipped(SIEVE, page),
};

pub(super) const MAIN_CLEANER: Builtin = Builtin {
    name: SIEVE_MAIN,
    description: "Goldsieve's learned cleaner, for a page's main content alone",
    clean: |page| shipped(SIEVE_MAIN, page),
    ..CLEANER
};

fn shipped(name: &str, page: &Request) -> Cleaned {
    by_model(Model::shipped(name).expect("a shipped model's name"), page)
}

pub(crate) fn by_model(model: &Model, page: &Request) -> Cleaned {
    Ok(model.clean(&SourceText::from_html(&page.html)?))
}
