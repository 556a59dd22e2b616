//! Cuts a WARC stream into records.
//!
//! WARC libraries trust `Content-Length`, and so lose the records that a wrong one runs into. Here
//! a length counts only if a record, or the end of the file, follows it.

use std::io::{self, Read};
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::file::{LARGEST_PAGE, Reader};

const LONGEST_HEADER: usize = 256 << 10;
/// The most of a block that is held in memory: a page and its HTTP header.
const LARGEST_BLOCK: usize = LARGEST_PAGE + LONGEST_HEADER;
/// More than the start of a record needs to be recognised.
const LOOKAHEAD: usize = 64;
const STEP: usize = 128 << 10;

static START: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)WARC/[01]\.[0-9]{1,2}\r?\n(?i:WARC-|Content-)").expect("a valid pattern")
});

/// The lines of a WARC or an HTTP header.
pub(super) struct Headers(Vec<u8>);

impl Headers {
    /// The lines before the first empty one, and where the rest starts.
    pub fn split(bytes: &[u8]) -> Option<(Self, usize)> {
        let bytes = &bytes[..bytes.len().min(LONGEST_HEADER)];
        memchr::memchr_iter(b'\n', bytes).find_map(|at| {
            let rest = match bytes[at + 1..] {
                [b'\n', ..] => at + 2,
                [b'\r', b'\n', ..] => at + 3,
                _ => return None,
            };
            Some((Self(bytes[..at].to_vec()), rest))
        })
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.split(|byte| *byte == b'\n').find_map(|line| {
            let (key, value) = line.split_at(memchr::memchr(b':', line)?);
            key.trim_ascii().eq_ignore_ascii_case(name.as_bytes()).then(|| value[1..].trim_ascii())
        })
    }

    /// The value in lower case, or nothing.
    pub fn lowered(&self, name: &str) -> String {
        String::from_utf8_lossy(self.get(name).unwrap_or_default()).to_ascii_lowercase()
    }
}

pub(super) struct Record {
    pub headers: Headers,
    pub block: Vec<u8>,
    /// The file ends inside the block, or the crawler says that it kept only the start.
    pub is_cut: bool,
    /// `block` is only the start of a block that is too large to hold.
    pub is_oversized: bool,
}

pub(super) struct Records {
    reader: Reader,
    buffer: Vec<u8>,
    /// Where the unread part of `buffer` starts.
    start: usize,
    has_ended: bool,
    /// What ended the stream early. It is reported after the records before it.
    damage: Option<io::Error>,
}

impl Records {
    pub fn new(reader: Reader) -> Self {
        Self { reader, buffer: Vec::new(), start: 0, has_ended: false, damage: None }
    }

    /// The unread bytes: at least `wanted` of them, unless the stream ends first.
    fn fill(&mut self, wanted: usize) -> &[u8] {
        let held = self.buffer.len() - self.start;
        if held < wanted && !self.has_ended {
            if self.start >= held {
                self.buffer.drain(..self.start);
                self.start = 0;
            }
            let more = (wanted - held).max(STEP);
            let read = (&mut self.reader).take(more as u64).read_to_end(&mut self.buffer);
            self.has_ended = !matches!(read, Ok(count) if count == more);
            self.damage = read.err();
        }
        &self.buffer[self.start..]
    }

    /// The offset of the next record's start, if it lies within `reach` unread bytes.
    fn find_start(&mut self, reach: usize) -> Option<usize> {
        let mut from = 0;
        while from < reach {
            let held = self.fill(from + STEP);
            let to = held.len().min(from + STEP);
            if let Some(found) = START.find(&held[from..to]) {
                return Some(from + found.start());
            } else if to < from + STEP {
                break;
            }
            from = to - LOOKAHEAD;
        }
        None
    }

    fn skip(&mut self, mut count: usize) {
        while count > 0 {
            let step = self.fill(1).len().min(count);
            self.start += step;
            count = if step == 0 { 0 } else { count - step };
        }
    }

    fn next_headers(&mut self) -> Option<Headers> {
        loop {
            let Some(at) = self.find_start(STEP - LOOKAHEAD) else {
                let held = self.fill(STEP).len();
                self.skip(held.min(STEP - LOOKAHEAD));
                if held < STEP { return None } else { continue }
            };
            self.start += at;
            match Headers::split(self.fill(LONGEST_HEADER)) {
                Some((headers, length)) => {
                    self.start += length;
                    return Some(headers);
                }
                None if self.fill(LONGEST_HEADER).len() < LONGEST_HEADER => {
                    self.damage.get_or_insert(io::Error::other("it ends inside a record's header"));
                    self.skip(usize::MAX);
                }
                // No header that starts in the first half ends soon either, and trying each of
                // them would read this stretch again and again.
                None => self.start += LONGEST_HEADER / 2,
            }
        }
    }

    fn is_boundary(&mut self, at: usize) -> bool {
        let Some(after) = self.fill(at + LOOKAHEAD).get(at..) else { return false };
        match after.first_chunk::<LOOKAHEAD>() {
            Some(after) => after.trim_ascii_start().starts_with(b"WARC/"),
            // The file may end anywhere in the next record's start.
            None => after.trim_ascii_start().iter().zip(b"WARC/").all(|(one, other)| one == other),
        }
    }

    fn read_block(&mut self, headers: Headers) -> Record {
        let declared = headers.lowered("content-length").parse::<usize>().ok();
        let (mut is_cut, mut is_oversized) = (headers.get("warc-truncated").is_some(), false);
        let length = match declared {
            Some(length) if length <= LARGEST_BLOCK && self.is_boundary(length) => length,
            _ => {
                let next = self.find_start(LARGEST_BLOCK);
                let held = self.fill(0);
                let end = next.unwrap_or(held.len());
                is_oversized = end >= LARGEST_BLOCK;
                is_cut |= next.is_none() && declared.is_some_and(|length| length > end);
                held[..end.min(if is_oversized { LONGEST_HEADER } else { end })]
                    .trim_ascii_end()
                    .len()
            }
        };
        let block = self.fill(0)[..length].to_vec();
        self.start += length;
        Record { headers, block, is_cut, is_oversized }
    }
}

impl Iterator for Records {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_headers() {
            Some(headers) => Some(Ok(self.read_block(headers))),
            None => self.damage.take().map(Err),
        }
    }
}
