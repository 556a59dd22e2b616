//! Parses HTML within the limits.
//!
//! html5gum's tokenizer feeds html5ever's tree builder (`tokens`), which builds a lean `tree`.

mod attributes;
mod strings;
mod tokens;
mod tree;
mod walk;

use std::sync::LazyLock;

use encoding_rs::Encoding;
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts, TreeSink};
use tokens::{Feeder, Halt};
pub use tree::{Document, Element, Node};
pub use walk::{Step, Walk};

use crate::limits::{self, Limit};

/// What a tree must hold. Its elements and their order are the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Everything,
    /// No scripts or styles, and only the attributes that the source text and the head read.
    Text,
}

/// Parses until the end, or until `stop` accepts the label that a `meta` declares.
fn parse_until(
    html: &str,
    wanted: Wanted,
    stop: &mut dyn FnMut(&str) -> bool,
) -> Result<Document, Limit> {
    if html.len() > limits::PAGE_BYTES {
        return Err(Limit::Size);
    }
    // Without scripting, `noscript` holds markup and not raw text.
    let options = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
    let builder = TreeBuilder::new(tree::Sink::for_bytes(html.len()), options);
    let page = StrTendril::from_slice(html.strip_prefix('\u{feff}').unwrap_or(html));
    let feeder = Feeder::new(&page, &builder, wanted, stop);
    let halt = html5gum::Tokenizer::new_with_emitter(&*page, feeder).next();
    match halt {
        Some(Ok(Halt::Past(limit))) => Err(limit),
        _ => Ok(builder.sink.finish()),
    }
}

pub fn parse(html: &str, wanted: Wanted) -> Result<Document, Limit> {
    parse_until(html, wanted, &mut |_| false)
}

/// The first usable encoding that a `meta` element declares.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    static MENTION: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r"(?i-u)<meta\s[^>]*charset[^>]*>").expect("a valid pattern")
    });
    // Most pages are settled by their first mention, so the rest is parsed only for the others.
    let first = MENTION.find(bytes)?.end();
    [&bytes[..first], bytes].into_iter().find_map(|part| {
        let mut declared = None;
        let mut found = |label: &str| {
            declared = crate::decode::encoding(label);
            declared.is_some()
        };
        parse_until(&encoding_rs::mem::decode_latin1(part), Wanted::Text, &mut found).ok()?;
        // A page that can be read as ASCII isn't UTF-16, whatever it says.
        declared.map(Encoding::output_encoding)
    })
}
