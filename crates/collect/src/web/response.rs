//! A response, as a server sent it or an archive kept it.

use chrono::{DateTime, Utc};
use reqwest::StatusCode;
use reqwest::header::{self, AsHeaderName, HeaderMap, HeaderName, HeaderValue};
use url::Url;

use crate::{Failure, Outcome};

const MOST_HEADERS: usize = 256;

pub struct Response {
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// The body, still compressed if it was sent so.
    pub sent: Vec<u8>,
    pub is_cut: bool,
    pub date: DateTime<Utc>,
}

impl Response {
    pub fn new(url: Url, status: StatusCode, headers: HeaderMap) -> Self {
        Self { url, status, headers, sent: Vec::new(), is_cut: false, date: Utc::now() }
    }

    /// Reads the block of a WARC `response` record.
    pub fn parse(url: Url, block: &[u8]) -> Option<Self> {
        let mut slots = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Response::new(&mut slots);
        let mut lenient = httparse::ParserConfig::default();
        lenient.ignore_invalid_headers_in_responses(true);
        let httparse::Status::Complete(length) = lenient.parse_response(&mut head, block).ok()?
        else {
            return None;
        };
        let headers = head.headers.iter().filter_map(|line| {
            Some((line.name.parse::<HeaderName>().ok()?, HeaderValue::from_bytes(line.value).ok()?))
        });
        let status = StatusCode::from_u16(head.code?).ok()?;
        Some(Self { sent: block[length..].to_vec(), ..Self::new(url, status, headers.collect()) })
    }

    /// Empty if the response lacks it.
    pub fn header(&self, name: impl AsHeaderName) -> String {
        let value = self.headers.get(name).map(HeaderValue::as_bytes).unwrap_or_default();
        String::from_utf8_lossy(value).trim().to_owned()
    }

    /// In lower case.
    pub fn content_type(&self) -> String {
        self.header(header::CONTENT_TYPE).to_ascii_lowercase()
    }

    /// Fails unless the status says that the body is what was asked for.
    pub fn successful(self) -> Result<Self, Failure> {
        let told = format!("the server answered {}", self.status);
        match self.status.as_u16() {
            200..=299 => Ok(self),
            404 | 410 | 500.. => Err(Failure::dead(told)),
            _ => Err(Failure::failed(told)),
        }
    }

    /// The body with its compression undone.
    pub fn body(&self, limit: usize) -> Result<Vec<u8>, Failure> {
        let codings = self.header(header::CONTENT_ENCODING).to_ascii_lowercase();
        match goldsieve_formats::decode_body(&self.sent, &codings, self.is_cut, limit) {
            Ok((body, _)) if body.len() > limit => Err(too_large(limit)),
            Ok((_, true)) if !self.is_cut => Err(Failure::failed("its compressed body is cut off")),
            Ok((body, _)) => Ok(body),
            Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => Err(too_large(limit)),
            Err(error) => Err(Failure::failed(format!("its body can't be decompressed: {error}"))),
        }
    }

    /// The status line and the headers, which describe `sent`, so chunking isn't among them.
    pub fn head(&self, with_cookies: bool) -> Vec<u8> {
        let mut head = format!("HTTP/1.1 {}\r\n", self.status).into_bytes();
        for (name, value) in &self.headers {
            if name != header::TRANSFER_ENCODING && (with_cookies || name != header::SET_COOKIE) {
                head.extend([name.as_ref(), b": ".as_slice(), value.as_bytes(), b"\r\n"].concat());
            }
        }
        head.extend(b"\r\n");
        head
    }
}

pub fn too_large(limit: usize) -> Failure {
    Failure::new(Outcome::Filtered, format!("it is larger than the limit of {limit} bytes"))
}

/// Servers send pages under vague types too, and then the bytes decide.
pub fn may_be_page(content_type: &str) -> Result<(), Failure> {
    let essence = content_type.split(';').next().unwrap_or_default().trim();
    let is_vague = matches!(essence, "" | "text/plain" | "application/octet-stream");
    match is_vague || essence.contains("html") {
        true => Ok(()),
        false => Err(Failure::new(Outcome::Skipped, format!("it is {essence}, not an HTML page"))),
    }
}
