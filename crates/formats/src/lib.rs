//! Readers and writers for pages and datasets.
//!
//! A path becomes a tree of files, the same for a folder, an archive or one file. [`texts`] reads
//! gold or a cleaner's output from it. One bad item never stops a reader: it becomes a
//! [`Skipped`]. Everything is written through [`output`]. Nothing here knows about projects.

mod archive;
mod error;
mod file;
mod format;
pub mod ids;
mod json;
mod layout;
pub mod output;
mod record;
pub mod texts;
mod tree;

pub use error::{Error, Skipped};
pub use format::{FORMATS, Format, FormatInfo};

/// The name of an export's list of counts and hashes.
pub const MANIFEST: &str = "manifest.json";

fn decode_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
        detector.feed(error.as_bytes(), true);
        let encoding = detector.guess(None, chardetng::Utf8Detection::Deny);
        encoding.decode(error.as_bytes()).0.into_owned()
    })
}
