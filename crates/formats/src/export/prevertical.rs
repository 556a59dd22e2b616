//! Sketch Engine's input: a `doc` for each page, and a `p` for each segment.

use std::collections::BTreeMap;

use goldsieve_core::clean_text::collapse;
use goldsieve_core::{Marker, Segment};

use super::{Entry, Piece, Writer};
use crate::Error;

pub(super) struct Prevertical;

impl Writer for Prevertical {
    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let line = &page.line;
        let attributes = [
            ("id", line.id.as_str()),
            ("url", line.url.as_deref().unwrap_or("")),
            ("title", &line.title),
            ("lang", line.language.as_deref().unwrap_or("")),
        ];
        let doc = prevertical_doc(&attributes, &line.fields, &page.gold().segments(), |_| None);
        Ok(vec![(String::new(), doc.into_bytes())])
    }
}

/// A `doc` with these attributes and the fields that can be one. `mark` may give the segment at
/// an index one more attribute.
pub fn prevertical_doc<'a>(
    attributes: &[(&str, &str)],
    fields: &BTreeMap<String, String>,
    segments: &[Segment],
    mark: impl Fn(usize) -> Option<(&'a str, &'a str)>,
) -> String {
    let attribute = |(name, value): (&str, &str)| {
        format!(" {name}=\"{}\"", htmlize::escape_attribute(xml_characters(value)))
    };
    let fields = (fields.iter().map(|(name, value)| (name.as_str(), value.as_str())))
        .filter(|(name, _)| is_name(name) && attributes.iter().all(|(taken, _)| taken != name));
    let mut doc = String::from("<doc");
    doc.extend(attributes.iter().copied().chain(fields).map(attribute));
    doc += ">\n";
    for (index, segment) in segments.iter().enumerate() {
        doc += if segment.marker == Some(Marker::H) { "<p heading=\"1\"" } else { "<p" };
        doc.extend(mark(index).map(attribute));
        doc += &format!(">\n{}\n</p>\n", htmlize::escape_text(xml_characters(&segment.text)));
    }
    doc + "</doc>\n"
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
