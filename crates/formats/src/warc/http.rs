//! The HTTP response in a record.
//!
//! Some crawlers store the body as it was sent, and some decode it and keep the headers that say
//! otherwise. So the body's own bytes decide what to undo.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::{DeflateDecoder, GzDecoder, ZlibDecoder};

use super::records::{Headers, Record};
use crate::file::{LARGEST_PAGE, read_within, too_large};

pub(super) struct Response {
    pub status: u16,
    /// In lower case; empty if the server sent none.
    pub content_type: String,
    headers: Option<Headers>,
    body_start: usize,
}

impl Response {
    /// A `resource` record counts as a response with status 200.
    pub fn of(record: &Record) -> Option<Self> {
        let kind = record.headers.lowered("warc-type");
        let block = record.block.trim_ascii_start();
        if kind == "response" && block.starts_with(b"HTTP/") {
            let (headers, length) = Headers::split(block)?;
            let status =
                block.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).nth(1)?;
            return Some(Self {
                status: str::from_utf8(status).ok()?.parse().ok()?,
                content_type: headers.lowered("content-type"),
                headers: Some(headers),
                body_start: record.block.len() - block.len() + length,
            });
        }
        let content_type = record.headers.lowered("content-type");
        matches!(&*kind, "resource" | "response").then_some(Self {
            status: 200,
            content_type,
            headers: None,
            body_start: 0,
        })
    }

    pub fn location(&self) -> Option<&[u8]> {
        self.headers.as_ref().filter(|_| self.status / 100 == 3)?.get("location")
    }

    /// The decoded body, and whether its end is missing.
    pub fn body(&self, record: &Record) -> io::Result<(Vec<u8>, bool)> {
        if record.is_oversized {
            return Err(too_large(LARGEST_PAGE));
        }
        let header = |name| self.headers.as_ref().map(|headers| headers.lowered(name));
        let claimed = [header("transfer-encoding"), header("content-encoding")];
        let codings = claimed.map(Option::unwrap_or_default).join(",");
        let mut is_cut = record.is_cut;

        let mut body = Cow::Borrowed(&record.block[self.body_start..]);
        if let Some((joined, is_whole)) = join_chunks(&body)
            && (is_whole || codings.contains("chunked"))
        {
            is_cut |= !is_whole;
            body = Cow::Owned(joined);
        }
        decode_body(&body, &codings, is_cut, LARGEST_PAGE)
    }
}

/// Undoes a body's compression, and says whether its end is missing. `codings` is what its headers
/// claim, in lower case.
pub fn decode_body(
    body: &[u8],
    codings: &str,
    is_cut: bool,
    limit: usize,
) -> io::Result<(Vec<u8>, bool)> {
    let claims = |coding| codings.contains(coding);
    let is_markup = body.trim_ascii_start().starts_with(b"<");
    let (decoder, is_certain): (Box<dyn Read>, bool) = match *body {
        [0x1f, 0x8b, ..] => (Box::new(GzDecoder::new(body)), true),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => (Box::new(zstd::Decoder::new(body)?), true),
        [0x78, ..] if claims("deflate") => (Box::new(ZlibDecoder::new(body)), false),
        _ if claims("deflate") => (Box::new(DeflateDecoder::new(body)), false),
        _ if claims("br") => (Box::new(brotli_decompressor::Decompressor::new(body, 4096)), false),
        _ => return Ok((body.to_vec(), is_cut)),
    };
    let mut plain = Vec::new();
    match read_within(decoder, limit, &mut plain) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(error),
        Ok(()) if is_certain || !plain.is_empty() => Ok((plain, is_cut)),
        Err(error) if is_certain && plain.is_empty() => Err(error),
        Err(_) if is_certain || (is_cut && !is_markup && !plain.is_empty()) => Ok((plain, true)),
        _ => Ok((body.to_vec(), is_cut)),
    }
}

/// The data of a body that starts like a chunked one, and whether its last chunk is there.
fn join_chunks(body: &[u8]) -> Option<(Vec<u8>, bool)> {
    let size_line = |bytes: &[u8]| {
        let end =
            memchr::memchr(b'\n', &bytes[..bytes.len().min(256)]).unwrap_or(bytes.len().min(256));
        let size = str::from_utf8(&bytes[..end]).ok()?.split(';').next()?.trim();
        Some((usize::from_str_radix(size, 16).ok()?, bytes.len().min(end + 1)))
    };
    let (mut joined, mut rest) = (Vec::new(), body.trim_ascii_start());
    size_line(rest)?;
    while let Some((size, line)) = size_line(rest) {
        if size == 0 {
            return (!joined.is_empty() || rest[line..].trim_ascii().is_empty())
                .then_some((joined, true));
        }
        let (chunk, after) = rest[line..].split_at(size.min(rest.len() - line));
        joined.extend_from_slice(chunk);
        rest = match after {
            [b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..] => rest,
            [] | [b'\r'] => &[],
            // The size was none: a plain body that happens to start with a number.
            _ if joined.len() == chunk.len() => return None,
            _ => after,
        };
    }
    joined.extend_from_slice(rest);
    Some((joined, false))
}
