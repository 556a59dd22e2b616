//! Sketch Engine's input: a `doc` for each page, and a `p` for each segment.

use goldsieve_core::Marker;
use goldsieve_core::clean_text::collapse;

use super::{Entry, Piece, Writer};
use crate::Error;

pub(super) struct Prevertical;

impl Writer for Prevertical {
    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let line = &page.line;
        let mut attributes = vec![
            ("id", line.id.as_str()),
            ("url", line.url.as_deref().unwrap_or("")),
            ("title", &line.title),
            ("lang", line.language.as_deref().unwrap_or("")),
        ];
        for (name, value) in &line.fields {
            if is_name(name) && attributes.iter().all(|(taken, _)| taken != name) {
                attributes.push((name, value));
            }
        }
        let mut doc = String::from("<doc");
        for (name, value) in attributes {
            doc += &format!(" {name}=\"{}\"", htmlize::escape_attribute(xml_characters(value)));
        }
        doc += ">\n";
        for segment in page.gold().segments() {
            let tag = if segment.marker == Some(Marker::H) { "<p heading=\"1\">" } else { "<p>" };
            doc +=
                &format!("{tag}\n{}\n</p>\n", htmlize::escape_text(xml_characters(&segment.text)));
        }
        doc += "</doc>\n";
        Ok(vec![(String::new(), doc.into_bytes())])
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.to_ascii_lowercase().starts_with("xml")
}

/// The text on one line, with a space for each character that XML forbids.
fn xml_characters(text: &str) -> String {
    collapse(&text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " "))
}
