//! Cleaned text as gold files and cleaners hold it, before it is put onto a page.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::Marker;

/// How a [`CleanText`] is to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A file or a command's output: it may hold a `URL:` line, markers and character references.
    #[default]
    Marked,
    /// A string of a JSON benchmark: every character is text.
    Literal,
}

/// Someone's gold or a cleaner's output for one page, exactly as written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CleanText {
    pub text: String,
    pub form: Form,
}

/// Phrases that a cleaner must keep, and phrases that it must drop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snippets {
    pub with: Vec<String>,
    pub without: Vec<String>,
}

/// A marker and the text up to the next one, with whitespace collapsed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    /// `None` for text that no marker precedes.
    pub marker: Option<Marker>,
    pub text: String,
}

impl CleanText {
    pub fn marked(text: impl Into<String>) -> Self {
        Self { text: text.into(), form: Form::Marked }
    }

    pub fn literal(text: impl Into<String>) -> Self {
        Self { text: text.into(), form: Form::Literal }
    }

    /// Writes segments in the CLEANEVAL layout, so that [`Self::segments`] reads them back.
    pub fn from_segments(url: Option<&str>, segments: &[Segment]) -> Self {
        let mut text = String::new();
        if let Some(url) = url {
            text.push_str(format!("URL: {}", collapse(url)).trim_end());
            text.push('\n');
        }
        for (index, segment) in segments.iter().enumerate() {
            if index > 0 {
                text.push('\n');
            }
            text.push_str(segment.marker.map_or("", Marker::tag));
            text.push_str(&escape(&segment.text));
            text.push('\n');
        }
        Self::marked(text)
    }

    /// The address in the `URL:` line.
    pub fn url(&self) -> Option<&str> {
        split_url_line(&self.text).0.filter(|url| self.form == Form::Marked && !url.is_empty())
    }

    /// The text without its byte order mark and its `URL:` line.
    pub fn body(&self) -> &str {
        match (self.form, split_url_line(&self.text)) {
            (Form::Literal, _) => &self.text,
            (Form::Marked, (Some(_), body)) => body.trim_start_matches(['\r', '\n']),
            (Form::Marked, (None, body)) => body,
        }
    }

    /// The segments that hold text. Without a marker in the whole text, each line is one.
    pub fn segments(&self) -> Vec<Segment> {
        let segment = |marker, text: &str| Segment { marker, text: collapse(text) };
        let mut segments: Vec<Segment> = match self.form {
            Form::Literal => self.text.lines().map(|line| segment(None, line)).collect(),
            Form::Marked if !self.has_markers() => {
                plain_text(&self.text).lines().map(|line| segment(None, line)).collect()
            }
            Form::Marked => {
                let mut segments: Vec<Segment> = Vec::new();
                for (marker, text) in stretches(&self.text) {
                    let next = segment(marker, &decode_references(text));
                    match segments.last_mut() {
                        Some(last) if marker.is_none() => {
                            if !last.text.is_empty() && !next.text.is_empty() {
                                last.text.push(' ');
                            }
                            last.text.push_str(&next.text);
                        }
                        _ => segments.push(next),
                    }
                }
                segments
            }
        };
        segments.retain(|segment| !segment.text.is_empty());
        segments
    }

    pub fn has_markers(&self) -> bool {
        self.form == Form::Marked && stretches(&self.text).any(|(marker, _)| marker.is_some())
    }
}

/// A file's text without its `URL:` line, with a space for each marker and references decoded.
pub fn plain_text(file: &str) -> String {
    let mut plain = String::with_capacity(file.len());
    for (index, (_, text)) in stretches(file).enumerate() {
        if index > 0 {
            plain.push(' ');
        }
        plain.push_str(&decode_references(text));
    }
    plain
}

/// Cuts a file's text, less its `URL:` line, at every opening or closing marker. Each stretch
/// comes undecoded, with the marker that opens it: none for the first, or after a closing marker.
pub fn stretches(file: &str) -> impl Iterator<Item = (Option<Marker>, &str)> {
    let mut next = Some((None, split_url_line(file).1));
    std::iter::from_fn(move || {
        let (marker, rest) = next.take()?;
        for at in memchr::memchr_iter(b'<', rest.as_bytes()) {
            if let Some((opened, length)) = leading_marker(&rest[at..]) {
                next = Some((opened, &rest[at + length..]));
                return Some((marker, &rest[..at]));
            }
        }
        Some((marker, rest))
    })
}

/// Decodes the character references that end in `;`.
pub fn decode_references(text: &str) -> Cow<'_, str> {
    let mut decoded = String::new();
    let mut done = 0;
    for at in memchr::memchr_iter(b'&', text.as_bytes()) {
        if let Some((characters, length)) = leading_reference(&text[at..]) {
            decoded.push_str(&text[done..at]);
            decoded.push_str(&characters);
            done = at + length;
        }
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(decoded + &text[done..]) }
}

/// Escapes `<` and `&` where they would read as a marker or a reference, and only there.
pub fn escape(text: &str) -> Cow<'_, str> {
    let mut escaped = String::new();
    let mut done = 0;
    for at in memchr::memchr2_iter(b'<', b'&', text.as_bytes()) {
        let reference = match &text[at..] {
            rest if leading_marker(rest).is_some() => "&lt;",
            rest if leading_reference(rest).is_some() => "&amp;",
            _ => continue,
        };
        escaped.push_str(&text[done..at]);
        escaped.push_str(reference);
        done = at + 1;
    }
    if done == 0 { Cow::Borrowed(text) } else { Cow::Owned(escaped + &text[done..]) }
}

/// Trims the text and turns each run of whitespace into one space.
pub fn collapse(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed.push_str(word);
    }
    collapsed
}

fn split_url_line(file: &str) -> (Option<&str>, &str) {
    let file = file.strip_prefix('\u{feff}').unwrap_or(file);
    match file.trim_start().strip_prefix("URL:") {
        Some(rest) => {
            let (url, body) = rest.split_at(rest.find(['\n', '\r']).unwrap_or(rest.len()));
            (Some(url.trim()), body)
        }
        None => (None, file),
    }
}

/// The marker that `text` starts with (`None` for a closing one), and its length.
fn leading_marker(text: &str) -> Option<(Option<Marker>, usize)> {
    match text.as_bytes() {
        [b'<', b'/', letter, b'>', ..] => Marker::from_letter(*letter).map(|_| (None, 4)),
        [b'<', letter, b'>', ..] => Marker::from_letter(*letter).map(|marker| (Some(marker), 3)),
        _ => None,
    }
}

/// What the reference that `text` starts with stands for, and its length.
fn leading_reference(text: &str) -> Option<(Cow<'_, str>, usize)> {
    let name = text.strip_prefix('&')?;
    let end = name.find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?;
    let reference = text.get(..end + 2).filter(|reference| reference.ends_with(';'))?;
    // In an attribute, HTML doesn't decode a mere prefix, as in `&copyright;`.
    let decoded = htmlize::unescape_attribute(reference);
    (decoded.chars().count() <= 2 && decoded != reference).then_some((decoded, end + 2))
}
