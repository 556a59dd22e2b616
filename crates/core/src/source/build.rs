//! Builds a source text from the elements and text of a page, as they are walked.

use html5ever::{Attribute, QualName, local_name, ns};

use super::{Block, Break, Element, Piece, SourceText, markers};
use crate::Span;
use crate::dom::Element as Tag;

const NAMES_BYTES: usize = 160;
const HREF_BYTES: usize = 80;

/// How an element takes part in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    Inline,
    /// Takes up room in a line, so that the words on either side are apart.
    Boxed,
    Breaks(Break),
    /// Nothing inside is text.
    Opaque,
}

impl Display {
    fn of(name: &QualName) -> Display {
        match &*name.local {
            _ if name.ns == ns!(svg) => Display::Opaque,
            "script" | "style" | "template" | "select" | "textarea" | "iframe" | "noframes"
            | "noembed" | "title" => Display::Opaque,
            "img" | "input" | "button" | "embed" | "object" | "video" | "audio" => Display::Boxed,
            "br" => Display::Breaks(Break::Br),
            "td" | "th" => Display::Breaks(Break::Cell),
            "tr" => Display::Breaks(Break::Row),
            "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "center"
            | "dd" | "details" | "dialog" | "dir" | "div" | "dl" | "dt" | "fieldset"
            | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5"
            | "h6" | "header" | "hgroup" | "hr" | "html" | "legend" | "li" | "listing" | "main"
            | "marquee" | "menu" | "nav" | "ol" | "option" | "p" | "plaintext" | "pre"
            | "search" | "section" | "summary" | "table" | "ul" | "xmp" => {
                Display::Breaks(Break::Element)
            }
            _ => Display::Inline,
        }
    }
}

/// Whether nothing inside an element is source text. Of a formula, all counts but its hidden copy.
pub fn is_opaque(name: &QualName, in_formula: bool) -> bool {
    match in_formula {
        true => name.local.starts_with("annotation"),
        false => Display::of(name) == Display::Opaque,
    }
}

/// An element that has been entered and not left.
struct Open<'a> {
    tag: &'a Tag,
    display: Display,
    preformatted: bool,
    /// Its index, and that of the innermost line-breaking element, once it has text.
    indices: Option<(usize, usize)>,
}

#[derive(Default)]
pub struct Builder<'a> {
    source: SourceText,
    open: Vec<Open<'a>>,
    /// What is owed before the next word.
    pending_break: Option<Break>,
    pending_space: bool,
}

impl<'a> Builder<'a> {
    pub fn enter(&mut self, tag: &'a Tag) -> Display {
        let display = Display::of(&tag.name);
        match display {
            Display::Breaks(kind) => self.break_line(kind),
            Display::Boxed => self.pending_space = true,
            Display::Opaque => {
                self.pending_space |= !matches!(tag.name(), "script" | "style" | "template");
            }
            Display::Inline => {}
        }
        let preformatted = matches!(tag.name(), "pre" | "xmp" | "listing" | "plaintext")
            || self.open.last().is_some_and(|parent| parent.preformatted);
        self.open.push(Open { tag, display, preformatted, indices: None });
        display
    }

    pub fn leave(&mut self) {
        let Some(open) = self.open.pop() else { return };
        if let Some((index, _)) = open.indices {
            self.source.elements[index].span.end = self.source.text.len();
        }
        match open.display {
            Display::Breaks(kind) if kind != Break::Br => self.break_line(kind),
            Display::Boxed => self.pending_space = true,
            _ => {}
        }
    }

    /// Adds a text node. `each` gets all of it in parts, with the piece that each became, if any.
    pub fn text(&mut self, text: &str, mut each: impl FnMut(&str, Option<usize>)) {
        if !self.open.last().is_some_and(|open| open.preformatted) {
            return each(text, self.piece(text));
        }
        for line in text.split_inclusive('\n') {
            each(line, self.piece(line));
            if line.ends_with('\n') {
                self.break_line(Break::PreLine);
            }
        }
    }

    /// Adds a formula's text as one piece, since the view can't wrap its parts.
    pub fn formula(&mut self, text: &str) -> Option<usize> {
        self.piece(text)
    }

    pub fn finish(mut self) -> SourceText {
        markers::suggest(&mut self.source);
        self.source
    }

    fn break_line(&mut self, kind: Break) {
        self.pending_break = Some(match self.pending_break {
            Some(pending) if pending.max(kind) <= Break::Br => Break::DoubleBr,
            Some(pending) => pending.max(kind),
            None => kind,
        });
    }

    fn piece(&mut self, text: &str) -> Option<usize> {
        let rest = text.trim_ascii_start().trim_start();
        self.pending_space |= rest.len() < text.len();
        let words = rest.trim_ascii_end().trim_end();
        if words.is_empty() {
            return None;
        }
        let after = self.pending_break.take();
        if !self.source.text.is_empty() && (after.is_some() || self.pending_space) {
            self.source.text.push(if after.is_some() { '\n' } else { ' ' });
        }
        let start = self.source.text.len();
        push_collapsed(&mut self.source.text, words);
        self.pending_space = words.len() < rest.len();

        let span = Span::new(start, self.source.text.len());
        let (element, container) = self.record_open_elements(start);
        match (after, self.source.blocks.last_mut()) {
            (None, Some(block)) => block.span.end = span.end,
            (after, _) => {
                let after = after.unwrap_or(Break::Element);
                self.source.blocks.push(Block { span, after, marker: None, element: container });
            }
        }
        self.source.pieces.push(Piece { span, element });
        Some(self.source.pieces.len() - 1)
    }

    /// Records the open elements whose first text starts here, and gives the innermost's indices.
    fn record_open_elements(&mut self, start: usize) -> (usize, usize) {
        let known = self.open.iter().rposition(|open| open.indices.is_some());
        let mut outer = known.and_then(|at| self.open[at].indices);
        for open in &mut self.open[known.map_or(0, |at| at + 1)..] {
            let index = self.source.elements.len();
            let parent = outer.map(|(parent, _)| parent);
            let mut element = describe(open.tag, Span::new(start, start), parent);
            element.hidden |= parent.is_some_and(|parent| self.source.elements[parent].hidden);
            self.source.elements.push(element);
            let container = match (open.display, outer) {
                (Display::Breaks(_), _) | (_, None) => index,
                (_, Some((_, container))) => container,
            };
            outer = Some((index, container));
            open.indices = outer;
        }
        outer.unwrap_or_default()
    }
}

/// Adds trimmed text with a space for each run of whitespace. What needs no change is copied in
/// long stretches.
fn push_collapsed(out: &mut String, mut text: &str) {
    // Whitespace is below 33, or starts with one of a few bytes.
    let may_start_gap = |[byte, next]: [u8; 2]| {
        (byte < b' ')
            | (byte == b' ') & ((next <= b' ') | (next >= 0xc2))
            | (byte == 0xc2)
            | (byte.wrapping_sub(0xe1) < 3)
    };
    let mut at = 0;
    loop {
        let bytes = text.as_bytes();
        while let Some(run) = bytes[at..].first_chunk::<17>()
            && !(0..16).fold(false, |found, i| found | may_start_gap([run[i], run[i + 1]]))
        {
            at += 16;
        }
        let Some(offset) = bytes[at..].array_windows().position(|pair| may_start_gap(*pair)) else {
            return out.push_str(text);
        };
        at += offset;
        let rest = text[at..].trim_start();
        if at + rest.len() == text.len() {
            at += 1;
        } else {
            out.push_str(&text[..at]);
            out.push(' ');
            (text, at) = (rest, 0);
        }
    }
}

fn describe(tag: &Tag, span: Span, parent: Option<usize>) -> Element {
    fn cut(text: &str, bytes: usize) -> &str {
        &text[..text.floor_char_boundary(bytes)]
    }
    let mut hidden = matches!(tag.name(), "noscript" | "datalist" | "rp")
        || (tag.name() == "dialog" && tag.attr("open").is_none());
    let (mut classes, mut labels, mut href) = ("", [None; 3], None);
    for Attribute { name, value } in tag.attributes.iter().filter(|it| it.name.ns == ns!()) {
        match name.local {
            local_name!("class") => classes = cut(value.trim(), NAMES_BYTES),
            local_name!("id") => labels[0] = Some(('#', value)),
            local_name!("itemprop") => labels[1] = Some(('@', value)),
            local_name!("role") => labels[2] = Some(('@', value)),
            local_name!("href") if tag.name.local == local_name!("a") => {
                href = Some(cut(value.trim(), HREF_BYTES).to_owned());
            }
            local_name!("hidden") => hidden = true,
            local_name!("style") => hidden |= hides(value),
            _ => {}
        }
    }
    let mut names = classes.to_owned();
    for (sign, label) in labels.into_iter().flatten() {
        if !names.is_empty() {
            names.push(' ');
        }
        names.push(sign);
        names.push_str(cut(label, NAMES_BYTES));
    }
    Element { span, parent, tag: tag.name.local.clone(), names, href, hidden }
}

fn hides(style: &str) -> bool {
    let is = |text: &str, word: &str| text.trim().eq_ignore_ascii_case(word);
    style.split(';').filter_map(|declaration| declaration.split_once(':')).any(|(name, value)| {
        let value = value.split('!').next().unwrap_or(value);
        (is(name, "display") && is(value, "none"))
            || (is(name, "visibility") && is(value, "hidden"))
    })
}
