//! Mends gold by rule before a model learns from it. Scores use the gold as it is.

use std::collections::HashMap;

use goldsieve_core::source::Block;
use goldsieve_core::{Annotation, Mark, Marker, Region, SourceText, Span};

use crate::corpus::GoldPage;

const SENTENCE_BYTES: usize = 80;

/// Plain-text gold doesn't say which copy of a repeated paragraph it means. This keeps the first
/// that is shown, so that the choice is one that can be learned.
pub fn on_first_copies(page: &GoldPage) -> Annotation {
    let (source, gold) = (&page.source, &page.annotation);
    let mut copies: HashMap<&str, Vec<&Block>> = HashMap::new();
    for block in source.blocks().iter().filter(|block| block.span.len() >= SENTENCE_BYTES) {
        copies.entry(source.slice(block.span)).or_default().push(block);
    }
    let (mut moved, mut added) = (Vec::new(), Vec::new());
    for blocks in copies.values_mut().filter(|blocks| blocks.len() > 1) {
        let kept = Vec::from_iter(blocks.iter().flat_map(|block| block.span.parts_of(gold.kept())));
        let times =
            kept.iter().map(|part| part.len()).sum::<usize>() as f64 / blocks[0].span.len() as f64;
        if times.round() == 1.0 {
            blocks.sort_by_key(|block| source.elements()[block.element].hidden);
            added.push(blocks[0].span);
            moved.extend(kept);
        }
    }
    moved.sort();
    let kept = gold.kept().iter().flat_map(|span| span.without(&moved));
    Annotation::from_structure(source, kept.chain(added).collect())
}

/// CleanEval's annotators often gave a long list item `<p>`, where the rules ask for `<l>`.
pub fn with_list_items(source: &SourceText, gold: &Annotation) -> Annotation {
    let marks = gold.marks().iter().map(|&Mark(at, marker)| {
        let block = &source.blocks()[source.block_at(at)];
        let element = &source.elements()[block.element];
        let is_item = &*element.tag == "li" && element.span.start == at;
        Mark(at, if is_item && marker == Marker::P { Marker::L } else { marker })
    });
    Annotation::new(source, gold.kept().to_vec(), marks.collect())
}

/// The CLEANEVAL rules keep the title and the author, as headers, and readers' comments.
pub fn by_cleaneval_rules(source: &SourceText, gold: &Annotation) -> Annotation {
    let headers = headers(source, gold);
    let kept = gold.kept().iter().copied().chain(comments(source)).chain(headers.iter().copied());
    let gold = Annotation::from_structure(source, kept.collect());
    let marks = gold
        .marks()
        .iter()
        .copied()
        .chain(headers.iter().map(|header| Mark(header.start, Marker::H)));
    Annotation::new(source, gold.kept().to_vec(), marks.collect())
}

/// The `h1` that is nearest to the content's start, and a byline between the two.
fn headers(source: &SourceText, gold: &Annotation) -> Vec<Span> {
    let start = gold.kept().first().map_or(0, |first| source.block_at(first.start));
    let blocks = source.blocks();
    let is_title = |at: &usize| {
        let element = &source.elements()[blocks[*at].element];
        &*element.tag == "h1" && !element.hidden && at.abs_diff(start) <= 30
    };
    let Some(title) = (0..blocks.len()).filter(is_title).min_by_key(|at| at.abs_diff(start)) else {
        return Vec::new();
    };
    let byline = blocks[title..start.max(title)].iter().skip(1).find(|block| {
        block.span.len() < SENTENCE_BYTES
            && block.span.len() > 5
            && is_named(source, block, 2, &["author", "byline"])
    });
    [&blocks[title]].into_iter().chain(byline).map(|block| block.span).collect()
}

/// The sentences in what the markup calls comments, outside the form for writing one.
fn comments(source: &SourceText) -> impl Iterator<Item = Span> {
    let blocks = source.blocks().iter().zip(source.regions()).zip(source.linked_bytes());
    let comments = blocks.filter(|((block, region), linked)| {
        let text = source.slice(block.span);
        let is_sentence = text.len() >= SENTENCE_BYTES
            || (text.len() >= 20 && text.ends_with(['.', '!', '?', '。']));
        *region == Region::Comments
            && is_sentence
            && linked * 3 < text.len()
            && !is_named(source, block, 5, &["respond", "form", "meta", "policy", "recent"])
    });
    comments.map(|((block, _), _)| block.span)
}

/// Whether one of the nearest elements around a block has one of the words in its tag or names.
fn is_named(source: &SourceText, block: &Block, nearest: usize, words: &[&str]) -> bool {
    source.ancestors(block.element).take(nearest).any(|element| {
        let names = format!("{} {}", element.tag, element.names.to_lowercase());
        words.iter().any(|word| names.contains(word))
    })
}
