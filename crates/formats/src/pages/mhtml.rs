//! MHTML: a page and its resources as the parts of one MIME message.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use goldsieve_core::page::resolve;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::parsers::MessageStream;
use mail_parser::{MessageParser, MessagePart, MimeHeaders};
use regex::bytes::Regex;

use super::resources::{Saved, Store, charset};
use super::{RawPage, companion, resource_key};
use crate::Skipped;
use crate::file::{File, without_bom};

const LARGEST_FILE: usize = 256 << 20;
/// Browsers write one level of parts, and mail programs two or three.
const DEEPEST_PART: usize = 8;

/// A page without resources may be saved as a single part, which only its name gives away.
pub(super) fn is_named_mhtml(path: &str) -> bool {
    matches!(&*crate::ids::extension(path), "mhtml" | "mht")
}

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
    if !bytes.contains(&b'\n') && bytes.contains(&b'\r') {
        let cause = "its lines end in CR alone, and MHTML needs CRLF or LF; save the page again";
        return Err(file.skipped(cause));
    }
    let mut parts = Vec::new();
    split(without_bom(&bytes), false, 0, &mut parts);
    let main = parts
        .iter()
        .position(|part| part.content_type().contains("html"))
        .map(|index| parts.remove(index))
        .ok_or_else(|| file.skipped("it is an MHTML file without an HTML part"))?;
    let location =
        main.head.content_location().map(str::trim).filter(|at| resolve(None, at).is_some());
    let base = location.unwrap_or(companion::BASE);

    let mut saved = HashMap::new();
    for part in &parts {
        let by_id = part.head.content_id().map(|id| format!("cid:{id}"));
        for reference in part.head.content_location().into_iter().chain(by_id.as_deref()) {
            if let Some((url, body)) = resolve(Some(base), reference).zip(part.body()) {
                saved.insert(resource_key(url.as_str()), (part.content_type(), body));
            }
        }
    }
    let damaged =
        || file.skipped("its HTML part's transfer encoding is damaged; save the page again");
    let mut page = RawPage {
        original: main.body().ok_or_else(damaged)?,
        label: charset(&main.content_type()),
        is_cut: main.is_cut,
        store: Some(Arc::new(Parts(saved))),
        ..RawPage::default()
    };
    match base.starts_with("http") {
        true => page.entry.url = Some(base.to_owned()),
        false => page.base = Some(base.to_owned()),
    }
    Ok(page)
}

struct Part<'a> {
    /// Only its headers are filled in.
    head: MessagePart<'a>,
    encoded: &'a [u8],
    /// No boundary follows it.
    is_cut: bool,
}

/// Gathers the parts that hold content. The library reads only their headers: given the whole
/// file, it nests attached messages without a limit and then overflows the stack.
fn split<'a>(bytes: &'a [u8], is_cut: bool, depth: usize, parts: &mut Vec<Part<'a>>) {
    let (mut stream, mut head) = (MessageStream::new(bytes), MessagePart::default());
    if !stream.parse_headers(&MessageParser::default(), &mut head.headers)
        || head.headers.is_empty()
    {
        return;
    }
    let encoded = &bytes[stream.offset()..];
    let multipart = head.content_type().filter(|kind| kind.ctype() == "multipart");
    let Some(boundary) = multipart.and_then(|kind| kind.attribute("boundary")) else {
        return parts.push(Part { head, encoded, is_cut });
    };
    if depth == DEEPEST_PART {
        return;
    }
    let (mut start, mut at) = (None, 0);
    for line in encoded.split_inclusive(|byte| *byte == b'\n') {
        let after =
            line.strip_prefix(b"--").and_then(|line| line.strip_prefix(boundary.as_bytes()));
        if let Some(after @ (b"" | b"--")) = after.map(<[u8]>::trim_ascii) {
            if let Some(part) = start.map(|start| &encoded[start..at]) {
                // The line break before a boundary belongs to the boundary.
                let part = part.strip_suffix(b"\n").unwrap_or(part);
                split(part.strip_suffix(b"\r").unwrap_or(part), false, depth + 1, parts);
            }
            start = after.is_empty().then_some(at + line.len());
        }
        at += line.len();
    }
    if let Some(start) = start {
        split(&encoded[start..], true, depth + 1, parts);
    }
}

impl Part<'_> {
    fn content_type(&self) -> String {
        self.head.content_type().map_or_else(String::new, |kind| {
            let label = kind.attribute("charset").map(|label| format!("; charset={label}"));
            format!(
                "{}/{}{}",
                kind.ctype(),
                kind.subtype().unwrap_or(""),
                label.unwrap_or_default()
            )
        })
    }

    /// Bytes, not text: Chromium leaves the encoding's label to the page's `meta`.
    fn body(&self) -> Option<Vec<u8>> {
        let coding = self.head.content_transfer_encoding().unwrap_or("").to_ascii_lowercase();
        match &*coding {
            "base64" => base64_decode(self.encoded),
            // A file that is cut off may end inside an escape, which the decoder then leaves out.
            "quoted-printable" => quoted_printable_decode(self.encoded),
            _ => Some(self.encoded.to_vec()),
        }
    }
}
