//! The second step of projection: settles punctuation and parts of words between aligned tokens.

use super::Link;
use super::chain::{self, Costs, Window};
use crate::Span;
use crate::tokens::{self, Class};

/// The most characters that can stand in for a misspelt one, as `Ã©` does for `é`.
const STAND_IN: usize = 3;
/// A word shorter than this is inside too many others to be placed by its letters alone.
const TELLING_WORD: usize = 4;

/// Adds links for what lies between the `words`.
pub fn settle(source: &str, text: &str, words: &[Link]) -> Vec<Link> {
    let mut links = Vec::with_capacity(words.len() * 5 / 4);
    let end = Link {
        text: Span::new(text.len(), text.len()),
        source: Span::new(source.len(), source.len()),
    };
    let mut from = (0, 0);
    for word in words.iter().chain([&end]) {
        let gap = Link {
            text: Span::new(from.0, word.text.start),
            source: Span::new(from.1, word.source.start),
        };
        let between = &text[gap.text.range()];
        if !between.contains('\n') && between == &source[gap.source.range()] {
            links.extend((!between.trim().is_empty()).then_some(gap));
        } else if !between.trim().is_empty() {
            Gap::new(source, text, gap).settle(&mut links);
        }
        links.extend((!word.text.is_empty()).then_some(*word));
        from = (word.text.end, word.source.end);
    }
    links
}

/// A character other than whitespace.
#[derive(Clone, Copy)]
struct Character {
    span: Span,
    folded: u32,
    class: Class,
}

/// What lies between two aligned tokens, on either side.
struct Gap {
    text: Vec<Character>,
    source: Vec<Character>,
    extent: Link,
    /// Whether there is an aligned token before the gap, and after it.
    held: [bool; 2],
}

impl Gap {
    fn new(source: &str, text: &str, extent: Link) -> Gap {
        let characters = |whole: &str, span: Span| {
            let visible = whole[span.range()].char_indices().filter(|(_, c)| !c.is_whitespace());
            let character = |(at, c): (usize, char)| Character {
                span: Span::new(span.start + at, span.start + at + c.len_utf8()),
                folded: fold(c).into(),
                class: tokens::class(c),
            };
            visible.map(character).collect()
        };
        Gap {
            text: characters(text, extent.text),
            source: characters(source, extent.source),
            held: [extent.text.start > 0, extent.text.end < text.len()],
            extent,
        }
    }

    fn settle(&self, links: &mut Vec<Link>) {
        let folded = |side: &[Character]| side.iter().map(|c| c.folded).collect::<Vec<u32>>();
        let mut places = chain::align(&folded(&self.text), &folded(&self.source), self);
        self.drop_scattered_words(&mut places);
        let mut from = (0, 0);
        let placed = places.iter().enumerate().filter_map(|(i, place)| Some((i, (*place)?)));
        for (i, j) in placed.chain([(self.text.len(), self.source.len())]) {
            self.stand_in(&Window { text: from.0..i, source: from.1..j }, links);
            if i < self.text.len() {
                links.push(Link { text: self.text[i].span, source: self.source[j].span });
            }
            from = (i + 1, j + 1);
        }
    }

    /// Letters are found almost anywhere, so a word stays only if it was found in one piece, or
    /// nearly whole in a gap that holds little else.
    fn drop_scattered_words(&self, places: &mut [Option<usize>]) {
        let alike = places.iter().flatten().count() * 3 >= self.source.len() * 2;
        let snug = alike || self.source.len() <= STAND_IN;
        let mut start = 0;
        for word in self.text.chunk_by(joined) {
            let range = start..start + word.len();
            start = range.end;
            let found: Vec<usize> = places[range.clone()].iter().flatten().copied().collect();
            let (Some(&first), Some(&last)) = (found.first(), found.last()) else { continue };
            let whole = found.len() == word.len() && last - first < word.len() + STAND_IN;
            let beside = |i: usize, j: usize| places.get(i).is_some_and(|place| *place == Some(j));
            let attached = (range.start, first) == (0, 0)
                || (range.end, last + 1) == (self.text.len(), self.source.len())
                || beside(range.start.wrapping_sub(1), first.wrapping_sub(1))
                || beside(range.end, last + 1);
            let alone = !self.inside_word(first) && !self.inside_word(last + 1);
            let telling =
                word.len() >= TELLING_WORD || (attached && (word.len() > 1 || alone || snug));
            let sound = (whole && telling) || (snug && found.len() * 2 >= word.len());
            if word[0].class != Class::Separator && !sound {
                places[range].fill(None);
            }
        }
    }

    /// Keeps the few source characters that face a few others inside a word, such as a letter that
    /// a text browser transliterated. The text's characters stay unplaced.
    fn stand_in(&self, window: &Window, links: &mut Vec<Link>) {
        let (text, source) = (&self.text[window.text.clone()], &self.source[window.source.clone()]);
        let (Some(written), Some(first), Some(last)) =
            (text.first(), source.first(), source.last())
        else {
            return;
        };
        let foreign = source.iter().all(|c| c.span.len() > 1);
        if foreign && source.len() <= STAND_IN && text.len() <= STAND_IN * source.len() {
            let at = written.span.start;
            links.push(Link {
                text: Span::new(at, at),
                source: Span::new(first.span.start, last.span.end),
            });
        }
    }

    fn inside_word(&self, at: usize) -> bool {
        at > 0 && self.source.get(at).is_some_and(|next| joined(&self.source[at - 1], next))
    }

    /// Whether whitespace comes before item `at` of a side, or after its last.
    fn is_spaced(side: &[Character], extent: Span, at: usize) -> bool {
        let end = at.checked_sub(1).map_or(extent.start, |before| side[before].span.end);
        end < side.get(at).map_or(extent.end, |next| next.span.start)
    }
}

impl Costs for Gap {
    /// Punctuation stays with the word that it touches. Alone among deleted text it gains nothing.
    fn edge(&self, _: &Window, text: usize, source: usize) -> i32 {
        let corners = [(0, 0), (self.text.len(), self.source.len())];
        let text_spaced = Gap::is_spaced(&self.text, self.extent.text, text);
        let source_spaced = Gap::is_spaced(&self.source, self.extent.source, source);
        if corners.iter().zip(self.held).any(|(at, held)| held && *at == (text, source)) {
            i32::from(text_spaced != source_spaced)
        } else if self.source.len() <= self.text.len() + STAND_IN {
            2
        } else if text_spaced && source_spaced {
            chain::GAIN / 2
        } else {
            chain::GAIN * 7 / 10
        }
    }
}

fn joined(a: &Character, b: &Character) -> bool {
    a.class == Class::Joining && b.class == Class::Joining && a.span.end == b.span.start
}

/// Text browsers and cleaners straighten quotation marks and dashes.
fn fold(c: char) -> char {
    match c {
        '‘' | '’' | '‚' | '`' | '´' => '\'',
        '“' | '”' | '„' => '"',
        '‐'..='―' | '−' => '-',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}
