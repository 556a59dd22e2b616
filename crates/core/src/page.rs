//! A page as Goldsieve freezes it: its HTML, its source text and its view, read in one pass.

use std::borrow::Cow;

use html5ever::ns;

use crate::clean_text::collapse;
use crate::decode::{self, Decoded};
use crate::dom::{self, Document, Element, Node, Step, Walk, Wanted};
use crate::limits::{self, Limit};
use crate::source::{Builder, Display, is_opaque};
use crate::view::{Capture, View};
use crate::{SourceText, language};

/// A base is copied into every reference, so a longer one counts as none.
const LONGEST_BASE: usize = 4096;

#[derive(Clone, Debug)]
pub struct Page {
    /// The address given by the page's source, or else the one that the page names as canonical.
    pub url: Option<String>,
    /// What the page's references are relative to, where that isn't `url`.
    pub base: Option<String>,
    /// The registrable domain of `url`.
    pub site: Option<String>,
    pub title: String,
    /// An ISO 639-1 code where the language has one.
    pub language: Option<String>,
    /// The name of the encoding that the bytes were read in.
    pub encoding: String,
    /// What cleaners and exports get: the decoded page, declared as UTF-8, with nothing added.
    pub html: String,
    pub source: SourceText,
    pub view: View,
}

impl Page {
    /// Reads a page's bytes. `label` is the encoding that its HTTP header or wrapper names.
    pub fn read(bytes: &[u8], label: Option<&str>, url: Option<&str>) -> Result<Page, Limit> {
        if bytes.len() > limits::PAGE_BYTES {
            return Err(Limit::Size);
        }
        Self::from_decoded(decode::decode_html(bytes, label), url)
    }

    /// Reads HTML that is text already, such as a string of a JSON file.
    pub fn from_html(html: String, url: Option<&str>) -> Result<Page, Limit> {
        Self::from_decoded(Decoded { text: html, encoding: encoding_rs::UTF_8 }, url)
    }

    pub fn from_decoded(decoded: Decoded, url: Option<&str>) -> Result<Page, Limit> {
        let html = decode::declare_utf8(decoded.text);
        let document = dom::parse(&html, Wanted::Everything)?;
        let mut capture = Capture::new(document.quirks_mode);
        let (source, head) = traverse(&document, Some(&mut capture))?;
        let url = address(url, head.canonical);
        let base = head.base.and_then(|base| resolve(url.as_deref(), &base)).map(String::from);
        Ok(Page {
            site: url.as_deref().and_then(site),
            language: language::detect(&source, head.language.as_deref()),
            title: head.title.unwrap_or_default(),
            encoding: decoded.encoding.name().to_owned(),
            view: capture.finish(),
            url,
            base,
            html,
            source,
        })
    }
}

/// A page without its view, for callers that show nothing. The rest is as [`Page`] has it.
pub struct BarePage {
    pub url: Option<String>,
    pub title: String,
    pub html: String,
    pub source: SourceText,
    declared_language: Option<String>,
}

impl BarePage {
    pub fn from_decoded(decoded: Decoded, url: Option<&str>) -> Result<BarePage, Limit> {
        let html = decode::declare_utf8(decoded.text);
        let (source, head) = traverse(&dom::parse(&html, Wanted::Text)?, None)?;
        Ok(BarePage {
            url: address(url, head.canonical),
            title: head.title.unwrap_or_default(),
            declared_language: head.language,
            html,
            source,
        })
    }

    /// Detects the language, which is slow.
    pub fn language(&self) -> Option<String> {
        language::detect(&self.source, self.declared_language.as_deref())
    }
}

fn address(given: Option<&str>, canonical: Option<String>) -> Option<String> {
    given.filter(|url| !url.trim().is_empty()).map(collapse).or(canonical)
}

impl SourceText {
    /// The source text alone, for callers that show nothing.
    pub fn from_html(html: &str) -> Result<SourceText, Limit> {
        Ok(traverse(&dom::parse(html, Wanted::Text)?, None)?.0)
    }
}

/// The registrable domain of an address, or its host where it has none.
pub fn site(address: &str) -> Option<String> {
    let url = url::Url::parse(address).ok()?;
    let host = url.host_str()?.trim_end_matches('.');
    Some(url.domain().and_then(|_| psl::domain_str(host)).unwrap_or(host).to_owned())
}

/// The absolute address, without its fragment, of a reference made from `base`.
pub fn resolve(base: Option<&str>, reference: &str) -> Option<url::Url> {
    let base = base.filter(|base| base.len() <= LONGEST_BASE).and_then(|base| base.parse().ok());
    let mut url = url::Url::options().base_url(base.as_ref()).parse(reference).ok()?;
    url.set_fragment(None);
    Some(url)
}

/// What a page says about itself. The first statement of each kind counts.
#[derive(Default)]
struct Head {
    title: Option<String>,
    language: Option<String>,
    canonical: Option<String>,
    base: Option<String>,
}

impl Head {
    fn note(&mut self, element: &Element, text: impl FnOnce() -> String) {
        let attribute = |name| element.attr(name).map(|value| value.trim().to_owned());
        let (slot, value) = match element.name() {
            "html" => (&mut self.language, attribute("lang")),
            "title" => (&mut self.title, Some(collapse(&text()))),
            "base" => (&mut self.base, attribute("href")),
            "link" if element.attr("rel") == Some("canonical") => {
                (&mut self.canonical, attribute("href").filter(|url| site(url).is_some()))
            }
            _ => return,
        };
        if slot.is_none() {
            *slot = value;
        }
    }
}

fn traverse(
    document: &Document,
    mut capture: Option<&mut Capture>,
) -> Result<(SourceText, Head), Limit> {
    let (mut builder, mut head) = (Builder::default(), Head::default());
    let mut depth = 0;
    let mut walk = Walk::new(document.tree.root());
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(node) => match node.value() {
                Node::Text(text) => builder.text(&printable(text), |part, piece| {
                    if let Some(capture) = &mut capture {
                        capture.text(part, piece);
                    }
                }),
                Node::Element(element) => {
                    depth += 1;
                    if depth > limits::DEPTH {
                        return Err(Limit::Depth);
                    }
                    head.note(element, || inner_text(node));
                    let display = builder.enter(element);
                    let formula = element.name.ns == ns!(mathml);
                    let piece = formula.then(|| builder.formula(&printable(&inner_text(node))));
                    if display == Display::Opaque || formula {
                        walk.skip_children(node);
                    }
                    if let Some(capture) = &mut capture {
                        capture.enter(node, element, display, piece.flatten());
                    }
                }
                _ => {}
            },
            Step::Leave(node) if node.value().as_element().is_some() => {
                depth -= 1;
                builder.leave();
                if let Some(capture) = &mut capture {
                    capture.leave();
                }
            }
            Step::Leave(_) => {}
        }
    }
    Ok((builder.finish(), head))
}

/// The text under a node, less a formula's hidden copy of itself.
pub(crate) fn inner_text(root: ego_tree::NodeRef<'_, Node>) -> String {
    let mut text = String::new();
    let mut walk = Walk::new(root);
    while let Some(step) = walk.next() {
        if let Step::Enter(node) = step {
            match node.value() {
                Node::Text(part) => text.push_str(part),
                Node::Element(element) if is_opaque(&element.name, true) => {
                    walk.skip_children(node);
                }
                _ => {}
            }
        }
    }
    text
}

/// Control characters become spaces and stray byte order marks go: neither is text.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let control = |c: char| c.is_control() && !c.is_ascii_whitespace();
    let suspect = |byte: u8| {
        (byte < 32) & (byte != b'\n') & (byte != b'\t')
            | (byte == 0x7f)
            | (byte == 0xc2)
            | (byte == 0xef)
    };
    // A search that never ends early can use vector instructions.
    let is_suspect = text.bytes().fold(false, |found, byte| found | suspect(byte));
    let is_bad =
        |(at, byte)| suspect(byte) && text[at..].starts_with(|c| control(c) || c == '\u{feff}');
    if is_suspect && text.bytes().enumerate().any(is_bad) {
        let kept = text.chars().filter(|c| *c != '\u{feff}');
        Cow::Owned(kept.map(|c| if control(c) { ' ' } else { c }).collect())
    } else {
        Cow::Borrowed(text)
    }
}
