//! The first step of projection: aligns tokens.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Link;
use super::chain::{self, Costs, Window};
use crate::{SourceText, Span, tokens};

struct Blocks {
    /// The block of each source token.
    of: Vec<usize>,
    hidden: Vec<bool>,
}

impl Costs for Blocks {
    /// A word alone in the middle of a foreign block costs more than it gains, so that an invented
    /// caption's "of" and "the" don't land in the menu.
    fn edge(&self, window: &Window, text: usize, source: usize) -> i32 {
        let block = |at: usize| self.of.get(at);
        let here = [block(source.wrapping_sub(1)), block(source)];
        let neighbours = [block(window.source.start.wrapping_sub(1)), block(window.source.end)];
        let corners =
            [(window.text.start, window.source.start), (window.text.end, window.source.end)];
        if corners.iter().zip(neighbours).any(|(at, next)| next.is_some() && *at == (text, source))
        {
            0
        } else if here[0] != here[1] {
            1
        } else if neighbours.contains(&here[0]) {
            3
        } else {
            chain::GAIN * 6 / 10
        }
    }

    fn is_second_best(&self, source: usize) -> bool {
        self.hidden[source]
    }
}

/// Links the tokens of `text`, which lie at `spans`, to tokens of the source.
pub fn align(source: &SourceText, text: &str, spans: &[Span]) -> Vec<Link> {
    let mut numbers: HashMap<Cow<str>, u32> = HashMap::default();
    let text_numbers = spans.iter().map(|span| {
        let next = numbers.len() as u32;
        *numbers.entry(tokens::normalise(&text[span.range()])).or_insert(next)
    });
    let text_numbers: Vec<u32> = text_numbers.collect();
    let source_spans: Vec<Span> = tokens::spans(source.text()).map(Span::from).collect();
    let number = |span: &Span| numbers.get(&tokens::normalise(source.slice(*span))).copied();
    let source_numbers: Vec<u32> =
        source_spans.iter().map(|s| number(s).unwrap_or(u32::MAX)).collect();

    let hidden = source.hidden();
    let blocks = Blocks {
        of: source_spans.iter().map(|span| source.block_at(span.start)).collect(),
        hidden: source_spans.iter().map(|span| span.parts_of(&hidden).next().is_some()).collect(),
    };
    let places = chain::align(&text_numbers, &source_numbers, &blocks);
    let link = |(text, place): (&Span, Option<usize>)| {
        Some(Link { text: *text, source: source_spans[place?] })
    };
    spans.iter().zip(places).filter_map(link).collect()
}
