//! `ID.txt`, without markers.

use goldsieve_core::clean_text::{collapse, escape, plain_text};
use goldsieve_core::{CleanText, Form};

use super::{Entry, Piece, Writer};
use crate::Error;

pub(super) struct Text;

impl Writer for Text {
    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        Ok(vec![(format!("{}.txt", page.stem), text_file(&plain(page.gold())).into_bytes())])
    }
}

/// Plain text as a file that reads back as that text.
pub fn text_file(plain: &str) -> String {
    let mut text = ended(escape(plain).into_owned());
    // Such a first line would be read as the page's address, unless one precedes it.
    if text.trim_start_matches('\u{feff}').trim_start().starts_with("URL:") {
        text.insert_str(0, "URL:\n");
    }
    text
}

/// The text without its address and markers. Its lines stay, since a metric counts by them.
pub(super) fn plain(text: CleanText) -> String {
    match text.form {
        Form::Literal => text.text,
        Form::Marked => {
            let plain = plain_text(&text.text);
            let lines = plain.split(['\n', '\r']).map(collapse).filter(|line| !line.is_empty());
            lines.collect::<Vec<_>>().join("\n")
        }
    }
}

pub(super) fn ended(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
