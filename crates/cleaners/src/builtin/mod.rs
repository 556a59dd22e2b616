//! The cleaners that come with Goldsieve. Adding one is a file here and a line in [`BUILTINS`].

mod justext;
mod keep_all;
mod readability;
mod rs_trafilatura;
mod sieve;
mod trafilatura;

use goldsieve_core::{CleanText, SourceText};

use crate::Request;
pub use justext::stop_list;
pub use keep_all::{KEEP_ALL, keep_all};
pub(crate) use sieve::by_model;

pub static BUILTINS: [Builtin; 7] = [
    keep_all::CLEANER,
    sieve::CLEANER,
    sieve::MAIN_CLEANER,
    justext::CLEANER,
    readability::CLEANER,
    trafilatura::CLEANER,
    rs_trafilatura::CLEANER,
];

/// Finding no content is an empty text, not an error.
pub(crate) type Cleaned = Result<CleanText, Box<dyn std::error::Error>>;

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub description: &'static str,
    /// The crate that does the work.
    pub library: &'static str,
    /// That crate's version. A test holds it to the lock file.
    pub version: &'static str,
    /// Only a worker process calls it, since it may overflow the stack or never return.
    pub(crate) clean: fn(&Request) -> Cleaned,
}

impl Builtin {
    pub fn named(name: &str) -> Option<&'static Builtin> {
        BUILTINS.iter().find(|builtin| builtin.name == name)
    }
}

/// All the text of some HTML, with the markers that its structure suggests.
fn text_of(html: &str) -> Cleaned {
    Ok(keep_all(&SourceText::from_html(html)?))
}
