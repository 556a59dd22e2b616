//! The source text: a page's text in document order, with the structure that it came from.

mod build;
mod graphemes;
mod markers;
mod region;
mod select;

pub use build::is_opaque;
pub(crate) use build::{Builder, Display};
use html5ever::LocalName;
pub use region::Region;
use serde::{Deserialize, Serialize};

use crate::{Marker, Span};

/// What separates a block from the one before, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Break {
    PreLine,
    Br,
    /// Two or more `br`s, or a blank line in `pre`.
    DoubleBr,
    Element,
    Cell,
    Row,
}

/// A line of the source text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub span: Span,
    pub after: Break,
    /// The marker that structure suggests, or `None` where the block continues the one before.
    pub marker: Option<Marker>,
    /// The innermost element that breaks lines around the block.
    pub element: usize,
}

/// The text of one wrapper in the view. The wrapper's `data-i` is the piece's index.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub span: Span,
    /// The innermost element around the text.
    pub element: usize,
}

/// An element that holds text. Elements are in document order, so a parent precedes its children.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    pub span: Span,
    pub parent: Option<usize>,
    #[serde(with = "tag")]
    pub tag: LocalName,
    /// Its classes, then `#id`, `@role` and `@itemprop`, between spaces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub names: String,
    /// Where a link leads, cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub href: Option<String>,
    /// Whether its markup, or an ancestor's, keeps a browser from showing it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// Blocks joined by line breaks, each trimmed and with single spaces inside.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct SourceText {
    text: String,
    blocks: Vec<Block>,
    pieces: Vec<Piece>,
    elements: Vec<Element>,
    #[serde(skip)]
    clusters: graphemes::Clusters,
}

impl SourceText {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The index of the block that holds this offset or ends at it. The text must not be empty.
    pub fn block_at(&self, offset: usize) -> usize {
        self.blocks.partition_point(|block| block.span.start <= offset).saturating_sub(1)
    }

    /// An element and its ancestors, innermost first.
    pub fn ancestors(&self, element: usize) -> impl Iterator<Item = &Element> {
        std::iter::successors(self.elements.get(element), |inner| self.elements.get(inner.parent?))
    }

    /// The stretches that the page's markup hides.
    pub fn hidden(&self) -> Vec<Span> {
        let outermost = |element: &&Element| {
            element.hidden && element.parent.is_none_or(|parent| !self.elements[parent].hidden)
        };
        self.elements.iter().filter(outermost).map(|element| element.span).collect()
    }

    /// Any span as an edit may use it: inside the text, trimmed, and grown to whole graphemes.
    pub fn snap(&self, span: Span) -> Span {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        match self.trim(Span::new(start, end)) {
            span if span.is_empty() => span,
            span => Span::new(self.grapheme_start(span.start), self.grapheme_end(span.end)),
        }
    }

    pub(crate) fn trim(&self, span: Span) -> Span {
        let rest = self.slice(span).trim_start_matches(is_gap);
        let start = span.end - rest.len();
        Span::new(start, start + rest.trim_end_matches(is_gap).len())
    }
}

/// The only whitespace that a source text holds.
pub(crate) fn is_gap(c: char) -> bool {
    c == ' ' || c == '\n'
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span_of(part: &str, text: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(start, start + part.len())
}

/// A stored source text, which may come from a stranger, before it is checked.
#[derive(Deserialize)]
struct Parts {
    text: String,
    blocks: Vec<Block>,
    pieces: Vec<Piece>,
    elements: Vec<Element>,
}

impl TryFrom<Parts> for SourceText {
    type Error = &'static str;

    fn try_from(Parts { text, blocks, pieces, elements }: Parts) -> Result<Self, Self::Error> {
        let fits =
            |span: Span, element| text.get(span.range()).is_some() && element < elements.len();
        let mut next = 0;
        let sound = blocks.iter().all(|block| {
            let follows = std::mem::replace(&mut next, block.span.end.saturating_add(1));
            follows == block.span.start && fits(block.span, block.element)
        }) && next.saturating_sub(1) == text.len()
            && pieces.iter().all(|piece| fits(piece.span, piece.element))
            && elements.iter().enumerate().all(|(index, element)| {
                fits(element.span, index) && element.parent.is_none_or(|parent| parent < index)
            });
        let source = SourceText { text, blocks, pieces, elements, clusters: Default::default() };
        if sound { Ok(source) } else { Err("its structure doesn't fit its text") }
    }
}

mod tag {
    use html5ever::LocalName;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(tag: &LocalName, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(tag)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LocalName, D::Error> {
        String::deserialize(deserializer).map(LocalName::from)
    }
}
