//! Converts between UTF-8 offsets and those of the window (UTF-16) and of exports (code points).

use crate::Span;

/// A table of one text's offsets in UTF-8 and in another unit.
#[derive(Clone, Debug)]
pub struct Offsets {
    /// Where each non-ASCII character starts and ends. Between them, both units count alike.
    wide: Vec<Wide>,
    bytes: usize,
}

#[derive(Clone, Copy, Debug)]
struct Wide {
    bytes: Span,
    units: Span,
}

impl Offsets {
    pub fn utf16(text: &str) -> Self {
        Self::new(text, char::len_utf16)
    }

    pub fn code_points(text: &str) -> Self {
        Self::new(text, |_| 1)
    }

    fn new(text: &str, width: fn(char) -> usize) -> Self {
        let mut saved = 0;
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii()).map(|(at, c)| {
            let units = Span::new(at - saved, at - saved + width(c));
            saved += c.len_utf8() - width(c);
            Wide { bytes: Span::new(at, at + c.len_utf8()), units }
        });
        Self { wide: wide.collect(), bytes: text.len() }
    }

    /// The offset in the other unit of a UTF-8 offset.
    pub fn out(&self, byte: usize) -> usize {
        self.convert(byte.min(self.bytes), |wide| (wide.bytes, wide.units))
    }

    /// The UTF-8 offset of an offset in the other unit: always on a character, inside the text.
    pub fn back(&self, unit: usize) -> usize {
        self.convert(unit.min(self.bytes), |wide| (wide.units, wide.bytes)).min(self.bytes)
    }

    pub fn span_out(&self, span: Span) -> Span {
        Span::new(self.out(span.start), self.out(span.end))
    }

    pub fn span_back(&self, span: Span) -> Span {
        Span::new(self.back(span.start), self.back(span.end))
    }

    fn convert(&self, offset: usize, sides: fn(&Wide) -> (Span, Span)) -> usize {
        let before = self.wide.partition_point(|wide| sides(wide).0.start <= offset);
        match self.wide[..before].last().map(sides) {
            None => offset,
            Some((from, to)) if offset < from.end => to.start,
            Some((from, to)) => to.end + (offset - from.end),
        }
    }
}
