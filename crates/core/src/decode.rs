//! Bytes to text, for every reader.

use std::borrow::Cow;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;
use regex::Regex;

pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
}

/// The encoding with this label, if it is a usable one.
pub fn encoding(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.trim_matches([' ', '"', '\'']).as_bytes())
}

/// Decodes by the byte order mark, or else by the label. Where there is no label, or it is wrong
/// about UTF-8 in either direction, the detector supplies one.
pub fn decode(bytes: &[u8], label: Option<&'static Encoding>) -> Decoded {
    decode_with(bytes, || label)
}

/// Asks for the label only if the bytes leave a doubt.
fn decode_with(bytes: &[u8], label: impl FnOnce() -> Option<&'static Encoding>) -> Decoded {
    // A last character that was cut off says nothing about the encoding.
    let (whole, utf8) = match std::str::from_utf8(bytes) {
        Ok(_) => (bytes, true),
        Err(error) => (&bytes[..error.valid_up_to()], error.error_len().is_none()),
    };
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if utf8 && !whole.is_ascii() => UTF_8,
        None => label().filter(|label| utf8 || *label != UTF_8).unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        }),
    };
    Decoded { text: encoding.decode_with_bom_removal(bytes).0.into_owned(), encoding }
}

/// Decodes a page. `label` is that of its HTTP header or wrapper, which outranks its `meta`.
pub fn decode_html(bytes: &[u8], label: Option<&str>) -> Decoded {
    decode_with(bytes, || label.and_then(encoding).or_else(|| crate::dom::declared_encoding(bytes)))
}

/// Makes decoded HTML say that it is UTF-8, so that whoever gets it as a file reads it rightly.
pub fn declare_utf8(html: String) -> String {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        let label = r#"\s*=\s*["']?\s*)([a-z0-9_.:+-]+)"#;
        let pattern = format!(
            r"(?i-u)(?:(<meta\s(?u:[^<>])*?charset{label}|(<\?xml\s(?u:[^<>])*?encoding{label})"
        );
        Regex::new(&pattern).expect("a valid pattern")
    });
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?is)\A(?:\s*(?:<\?[^>]*>|<!--.*?-->|<!doctype[^>]*>|<html(?:\s[^>]*)?>))*(?:\s*<head(?:\s[^>]*)?>)?")
            .expect("a valid pattern")
    });
    let relabelled = DECLARATION.replace_all(&html, |found: &regex::Captures| {
        let (_, [before, label]) = found.extract();
        format!("{before}{}", if label.eq_ignore_ascii_case("utf-8") { label } else { "utf-8" })
    });
    let mut html = match relabelled {
        Cow::Owned(relabelled) => relabelled,
        Cow::Borrowed(_) => html,
    };
    if !html.is_ascii() && crate::dom::declared_encoding(html.as_bytes()).is_none() {
        let at = OPENING.find(&html).map_or(0, |opening| opening.end());
        html.insert_str(at, r#"<meta charset="utf-8">"#);
    }
    html
}
