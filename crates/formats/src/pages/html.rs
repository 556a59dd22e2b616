//! Takes a page's HTML out of what datasets and browsers put around it and into it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use goldsieve_core::decode::{self, Decoded};
use regex::{Captures, Regex, bytes};

use crate::file::HEAD;

pub(super) struct Unwrapped {
    pub decoded: Decoded,
    /// The part of the file that was decoded, unless the HTML is more than those bytes decoded.
    pub body: Option<Range<usize>>,
    pub wrapper_url: Option<String>,
    pub saved_from: Option<String>,
}

/// `is_text` says that the bytes are those of a string, and so UTF-8 whatever they declare.
pub(super) fn unwrap(original: &[u8], label: Option<&str>, is_text: bool) -> Unwrapped {
    // The wrapper is sought in bytes, where UTF-16 would hide it.
    let wide = matches!(original, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let transcoded = wide.then(|| decode::decode(original, None));
    let file = transcoded.as_ref().map_or(original, |decoded| decoded.text.as_bytes());
    let (body, wrapper) = split_wrapper(file);
    let attribute = |name| wrapper.and_then(|wrapper| wrapper_attribute(wrapper, name));
    let mut decoded = match wide || is_text {
        true => decode::decode(&file[body.clone()], decode::encoding("utf-8")),
        false => {
            decode::decode_html(&file[body.clone()], label.or(attribute("encoding").as_deref()))
        }
    };
    if let Some(transcoded) = &transcoded {
        decoded.encoding = transcoded.encoding;
    }
    let unmarked = without_answers(&decoded.text);
    let body = (!wide && !is_text && unmarked.is_none()).then_some(body);
    decoded.text = unmarked.unwrap_or(decoded.text);
    let wrapper_url = attribute("id").filter(|id| id.contains("://"));
    Unwrapped { saved_from: saved_from(&decoded.text), decoded, body, wrapper_url }
}

/// Where the page lies inside CleanEval's `<text …>` and `</text>`, and the first of those tags.
fn split_wrapper(file: &[u8]) -> (Range<usize>, Option<&[u8]>) {
    // Attributes hold `>` and `"` unescaped, and then the tag ends where its line does.
    static OPENING: LazyLock<bytes::Regex> = LazyLock::new(|| {
        let before_line_end = r#"(<text(?:[ \t][^\r\n]*?"[ \t]*)?>)[ \t]*(?:\r\n?|\n)"#;
        let well_formed = r#"(<text(?:\s+\w+=(?:"[^"]*"|[^\s">]*))*\s*>)[ \t]*(?:\r\n?|\n)?"#;
        let pattern = format!(r"(?-u)\A(?:\xEF\xBB\xBF)?\s*(?:{well_formed}|{before_line_end})");
        bytes::Regex::new(&pattern).expect("a valid pattern")
    });
    let Some(found) = OPENING.captures(&file[..file.len().min(16 << 10)]) else {
        return (0..file.len(), None);
    };
    let (opening, [tag]) = found.extract();
    let rest = &file[opening.len()..];
    let page = rest.trim_ascii_end().strip_suffix(b"</text>").unwrap_or(rest);
    (opening.len()..opening.len() + page.len(), Some(tag))
}

fn wrapper_attribute(wrapper: &[u8], name: &str) -> Option<String> {
    let opening = format!(" {name}=\"");
    let value = &wrapper[memchr::memmem::find(wrapper, opening.as_bytes())? + opening.len()..];
    Some(crate::warc::address(&value[..memchr::memchr(b'"', value)?]))
}

/// The address in the comment that a browser or SingleFile writes at the top.
fn saved_from(html: &str) -> Option<String> {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        let lead = r"saved from url=\([0-9]+\)|Page saved with SingleFile\s+url:\s*";
        Regex::new(&format!(r"<!--\s*(?:{lead})(https?://\S+?)(?:\s|-->)"))
            .expect("a valid pattern")
    });
    Some(COMMENT.captures(&html[..html.floor_char_boundary(8 << 10)])?[1].to_owned())
}

/// The page without the marks by which WebMainBench's annotators chose its content, if it has any.
fn without_answers(html: &str) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        // Whatever is left open ends with the page or at the next tag. If it failed to match, the
        // rest of the page would be read again for each later match.
        let inside = r#"(?:"[^"]*"?|'[^']*'?|[^'">])*"#;
        let in_mark = r#"(?:"[^"<]*"|'[^'<]*'|[^'"<>])*"#;
        let style = r#"<style[^<>]*\sid="cc-extraStyle"[^<>]*>.*?(?:</style>|\z)"#;
        let value = r#"(?:"[^"]*"|'[^']*'|[^\s>]*)"#;
        [
            r"<marked-(?:text|tail)[\s>]|<[a-zA-Z][^<>]*\s(?:cc-select|data-anno-uid)=".to_owned(),
            format!("(?s){style}|</?marked-{in_mark}>"),
            format!("<[a-zA-Z]{inside}>?"),
            format!(r#"\s+([^\s=>/]+)(?:\s*=\s*({value}))?"#),
        ]
        .map(|pattern| Regex::new(&pattern).expect("a valid pattern"))
    });
    let has = |word: &str| memchr::memmem::find(html.as_bytes(), word.as_bytes()).is_some();
    if !["cc-select", "data-anno-uid", "<marked-t"].into_iter().any(has) {
        return None;
    }
    let [sign, element, tag, attribute] = &*PATTERNS;
    let unmarked = |found: &Captures| match &found[1] {
        "cc-select" | "data-anno-uid" => String::new(),
        name if name.starts_with("marked-") => String::new(),
        "class" if found[0].contains("mark-selected") => {
            let classes = found[2].trim_matches(['"', '\'']).split_whitespace();
            let others: Vec<&str> = classes.filter(|class| *class != "mark-selected").collect();
            if others.is_empty() {
                String::new()
            } else {
                format!(" class=\"{}\"", others.join(" "))
            }
        }
        _ => found[0].to_owned(),
    };
    let html: Cow<str> = sign.is_match(html).then(|| element.replace_all(html, ""))?;
    let cleaned = |found: &Captures| attribute.replace_all(&found[0], unmarked).into_owned();
    Some(tag.replace_all(&html, cleaned).into_owned())
}

/// Whether a file that its name doesn't give away starts like a page.
pub fn looks_like_html(bytes: &[u8]) -> bool {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let names = "!doctype html|html|head|body|meta|title|script|link|div|table|text id=";
        Regex::new(&format!(r#"(?is)\A\s*(?:<!--|(?:<.*)?<(?:{names})[\s>"])"#))
            .expect("a valid pattern")
    });
    TAG.is_match(&decode::decode(&bytes[..bytes.len().min(HEAD)], decode::encoding("latin1")).text)
}
