//! Cuts a very long page's view into parts, since a browser takes seconds to lay out megabytes of text.

use std::ops::Range;

use super::View;
use super::capture::VOID;
use crate::SourceText;

/// Weights are in bytes of text. A piece's elements take about as long to lay out as this many.
const PIECE_WEIGHT: usize = 60;
/// A page of up to this weight is shown whole.
const WHOLE_WEIGHT: usize = 600_000;
const PART_WEIGHT: usize = 200_000;

/// The pieces of each part. Nearly every page has one. Parts start with a block, unless it is huge.
pub fn parts(source: &SourceText) -> Vec<Range<usize>> {
    let (pieces, text) = (source.pieces(), source.text());
    let (mut parts, mut first) = (Vec::new(), 0);
    if text.len() + pieces.len() * PIECE_WEIGHT > WHOLE_WEIGHT {
        let mut weight = 0;
        for (index, piece) in pieces.iter().enumerate() {
            let starts_block = text[..piece.span.start].ends_with('\n');
            if weight > if starts_block { PART_WEIGHT } else { 2 * PART_WEIGHT } {
                parts.push(first..index);
                (first, weight) = (index, 0);
            }
            weight += piece.span.len() + PIECE_WEIGHT;
        }
    }
    parts.push(first..pieces.len());
    parts
}

impl View {
    /// Only these pieces, inside the elements that they lie in.
    pub fn part(mut self, pieces: Range<usize>) -> View {
        let wrapper = |piece| self.body.find(&format!("<x-t data-i={piece}>"));
        let end = wrapper(pieces.end).filter(|_| pieces.end > 0).unwrap_or(self.body.len());
        let start = wrapper(pieces.start).filter(|at| pieces.start > 0 && *at < end).unwrap_or(0);
        self.body = open_tags(&self.body[..start]).concat() + &self.body[start..end];
        self
    }
}

/// The start tags that captured markup leaves open. In it, `<` and `>` only ever delimit tags.
fn open_tags(markup: &str) -> Vec<&str> {
    let mut open: Vec<(&str, &str)> = Vec::new();
    for stretch in markup.split_inclusive('>') {
        let tag = &stretch[stretch.find('<').unwrap_or(stretch.len())..];
        let name = tag.trim_start_matches(['<', '/']).split([' ', '>']).next().unwrap_or_default();
        if tag.starts_with("</") {
            open.pop_if(|(innermost, _)| *innermost == name);
        } else if !tag.is_empty() && !VOID.contains(&name) {
            open.push((name, tag));
        }
    }
    open.into_iter().map(|(_, tag)| tag).collect()
}
