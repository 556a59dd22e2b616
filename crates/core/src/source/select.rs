//! Selections that follow a page's structure.

use std::hash::BuildHasher;

use super::SourceText;
use crate::Span;

impl SourceText {
    /// The smallest block or element that holds more than `selection`.
    pub fn widen(&self, selection: Span) -> Option<Span> {
        let selection = if selection.is_empty() { selection } else { self.snap(selection) };
        self.parts()
            .filter(|part| part.covers(selection) && *part != selection)
            .min_by_key(|part| part.len())
    }

    /// The largest block or element that holds only a part of `selection`.
    pub fn narrow(&self, selection: Span) -> Option<Span> {
        self.parts()
            .filter(|part| selection.covers(*part) && *part != selection)
            .min_by_key(|part| std::cmp::Reverse(part.len()))
    }

    /// The blocks like the one at `offset`: those with its words, numbers aside. If that finds no
    /// more than the `selected` number, those in the same place of the page's template instead.
    pub fn alike(&self, offset: usize, selected: usize) -> Vec<Span> {
        let Some(model) = self.blocks.get(self.block_at(offset)) else { return Vec::new() };
        let words = |span| self.slice(span).chars().filter(|c| !c.is_numeric());
        let wanted: String = words(model.span).collect();
        let blocks = || self.blocks.iter();
        let same_words = blocks().filter(|block| words(block.span).eq(wanted.chars()));
        let same_words: Vec<Span> = same_words.map(|block| block.span).collect();
        if same_words.len() > selected.max(1) {
            return same_words;
        }
        let paths = self.paths();
        let same_place = blocks().filter(|block| paths[block.element] == paths[model.element]);
        let mut alike: Vec<Span> = same_place.map(|block| block.span).chain(same_words).collect();
        alike.sort();
        alike.dedup();
        alike
    }

    /// For each element, a hash of the tags and first classes from the root down to it.
    fn paths(&self) -> Vec<u64> {
        let hasher = foldhash::fast::FixedState::default();
        let mut paths: Vec<u64> = Vec::with_capacity(self.elements.len());
        for element in &self.elements {
            let class = element.names.split(' ').next().filter(|name| !name.starts_with('#'));
            // Templates number their items: `row1`, `row2`, `post-1234`.
            let class = class.unwrap_or("").trim_end_matches(|c: char| c.is_ascii_digit());
            paths.push(hasher.hash_one((element.parent.map(|at| paths[at]), &*element.tag, class)));
        }
        paths
    }

    fn parts(&self) -> impl Iterator<Item = Span> {
        let blocks = self.blocks.iter().map(|block| block.span);
        blocks.chain(self.elements.iter().map(|element| element.span))
    }
}
