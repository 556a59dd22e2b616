//! Builds a source text from the elements and text of a page, as they are walked.

use html5ever::ns;
use scraper::node::Element as Tag;

use super::{Block, Break, Element, Piece, SourceText, markers};
use crate::Span;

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
    fn of(tag: &Tag) -> Display {
        match tag.name() {
            _ if tag.name.ns == ns!(svg) => Display::Opaque,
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
        let display = Display::of(tag);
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
        self.pending_space |= text.starts_with(char::is_whitespace);
        let mut words = text.split_whitespace();
        let first = words.next()?;
        let after = self.pending_break.take();
        if !self.source.text.is_empty() && (after.is_some() || self.pending_space) {
            self.source.text.push(if after.is_some() { '\n' } else { ' ' });
        }
        let start = self.source.text.len();
        self.source.text.push_str(first);
        for word in words {
            self.source.text.push(' ');
            self.source.text.push_str(word);
        }
        self.pending_space = text.ends_with(char::is_whitespace);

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

fn describe(tag: &Tag, span: Span, parent: Option<usize>) -> Element {
    let cut = |text: &'_ str, bytes| text[..text.floor_char_boundary(bytes)].to_owned();
    let mut hidden = matches!(tag.name(), "noscript" | "datalist" | "rp")
        || (tag.name() == "dialog" && tag.attr("open").is_none());
    let (mut names, mut labels, mut href) = (String::new(), String::new(), None);
    for (name, value) in tag.attrs() {
        match name {
            "class" => names = cut(value.trim(), NAMES_BYTES),
            "id" | "role" | "itemprop" => {
                labels.push_str(if name == "id" { " #" } else { " @" });
                labels.push_str(&value[..value.floor_char_boundary(NAMES_BYTES)]);
            }
            "href" if tag.name() == "a" => href = Some(cut(value.trim(), HREF_BYTES)),
            "hidden" => hidden = true,
            "style" => hidden |= hides(value),
            _ => {}
        }
    }
    names.push_str(if names.is_empty() { labels.trim_start() } else { &labels });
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
