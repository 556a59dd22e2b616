//! Readers and writers for pages and datasets.
//!
//! A path becomes a tree of files, the same for a folder, an archive or one file. [`pages`] streams
//! the pages in it, and [`texts`] reads gold or a cleaner's output. One bad item never stops a
//! reader: it becomes a [`Skipped`]. [`export`] writes each layout from [`jsonl::Line`]s, and
//! everything is written through [`output`]. Nothing here knows about projects.

mod archive;
mod error;
pub mod export;
pub mod fields;
mod file;
mod format;
pub mod ids;
mod json;
pub mod jsonl;
mod layout;
pub mod manifest;
pub mod output;
pub mod pages;
mod record;
mod stop;
pub mod texts;
mod tree;
mod warc;

pub use error::{Error, Skipped};
pub use format::{FORMATS, Format, FormatInfo};
pub use stop::Stop;
pub use tree::is_html;
pub use warc::{decode_body, first_block};

/// The name of an export's list of counts and hashes.
pub const MANIFEST: &str = "manifest.json";

fn decode_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| goldsieve_core::decode::decode(error.as_bytes(), None).text)
}
