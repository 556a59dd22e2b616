//! MHTML: a page and its resources as the parts of one MIME message.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use goldsieve_core::page::resolve;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{MessageParser, MessagePart, MimeHeaders};
use regex::bytes::Regex;

use super::resources::{Saved, Store, charset};
use super::{RawPage, companion, resource_key};
use crate::Skipped;
use crate::file::File;

const LARGEST_FILE: usize = 256 << 20;

pub(super) fn is_mhtml(head: &[u8]) -> bool {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        let before = r"\A(?:\xEF\xBB\xBF)?(?:(?:[\w-]+:|[ \t])[^\n]*\n)*";
        Regex::new(&format!(r"(?i-u){before}Content-Type:\s*multipart/related"))
            .expect("a valid pattern")
    });
    HEADER.is_match(head)
}

struct Parts(HashMap<String, (String, Vec<u8>)>);

impl Store for Parts {
    fn get(&self, key: &str) -> Result<Option<Saved>, String> {
        let part = self.0.get(key).cloned();
        Ok(part.map(|(content_type, bytes)| Saved { content_type: Some(content_type), bytes }))
    }
}

pub(super) fn read(file: &File) -> Result<RawPage, Skipped> {
    let bytes = file.read(LARGEST_FILE).map_err(|error| file.skipped(error))?;
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
    let parts =
        MessageParser::default().parse(bytes).map(|message| message.parts).unwrap_or_default();
    let main = parts
        .iter()
        .find(|part| content_type(part).contains("html"))
        .ok_or_else(|| file.skipped("it is an MHTML file without an HTML part"))?;
    let location = main.content_location().map(str::trim).filter(|at| resolve(None, at).is_some());
    let base = location.unwrap_or(companion::BASE);

    let mut saved = HashMap::new();
    for part in parts.iter().filter(|part| !part.is_multipart() && !std::ptr::eq(*part, main)) {
        let by_id = part.content_id().map(|id| format!("cid:{id}"));
        for reference in part.content_location().into_iter().chain(by_id.as_deref()) {
            if let Some(url) = resolve(Some(base), reference) {
                saved.insert(resource_key(url.as_str()), (content_type(part), body(bytes, part)));
            }
        }
    }
    let mut page = RawPage {
        original: body(bytes, main),
        label: charset(&content_type(main)),
        is_cut: main.is_encoding_problem && main.offset_end as usize >= bytes.len(),
        store: Some(Arc::new(Parts(saved))),
        ..RawPage::default()
    };
    match base.starts_with("http") {
        true => page.entry.url = Some(base.to_owned()),
        false => page.base = Some(base.to_owned()),
    }
    Ok(page)
}

fn content_type(part: &MessagePart) -> String {
    part.content_type().map_or_else(String::new, |kind| {
        let label = kind.attribute("charset").map(|label| format!("; charset={label}"));
        format!("{}/{}{}", kind.ctype(), kind.subtype().unwrap_or(""), label.unwrap_or_default())
    })
}

/// The part's own bytes. The parser's text won't do: it takes a part without a label for UTF-8,
/// and Chromium leaves the label to the page's `meta`.
fn body(message: &[u8], part: &MessagePart) -> Vec<u8> {
    let raw = message.get(part.offset_body as usize..part.offset_end as usize).unwrap_or_default();
    let decoded = match &*part.content_transfer_encoding().unwrap_or("").to_ascii_lowercase() {
        "base64" => base64_decode(raw),
        // A file that is cut off may end inside an escape, which the decoder then leaves out.
        "quoted-printable" => quoted_printable_decode(raw),
        _ => Some(raw.to_vec()),
    };
    decoded.unwrap_or_else(|| part.contents().to_vec())
}
