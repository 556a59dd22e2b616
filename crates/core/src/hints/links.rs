use super::{Check, Subject};
use crate::{Edit, Marker, Span};

pub const CHECK: Check = Check {
    name: "link-list",
    rule: 11,
    message: "A list of links stays only if the links are full sentences.",
    remedy: "Delete the list",
    fix: Edit::Delete,
    find,
};

const LEAST_LINKS: usize = 3;
/// A headline this long is a sentence, with or without its full stop.
const SENTENCE_WORDS: usize = 9;

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let source = subject.source;
    let linked = source.linked_bytes();
    let is_link = |&(marker, span): &(Marker, Span)| {
        let blocks = source.block_at(span.start)..=source.block_at(span.end);
        let bytes: usize =
            source.blocks()[blocks.clone()].iter().map(|block| block.span.len()).sum();
        marker != Marker::H && linked[blocks].iter().sum::<usize>() * 10 >= bytes * 8
    };
    let is_sentence = |span: &&Span| {
        subject.has_words(**span, SENTENCE_WORDS)
            || (subject.has_words(**span, 3) && super::ends_sentence(source.slice(**span)))
    };
    let mut lists =
        subject.runs(subject.segments().filter(is_link).map(|(_, span)| span).collect());
    lists.retain(|list| {
        list.len() >= LEAST_LINKS && list.iter().filter(is_sentence).count() * 2 < list.len()
    });
    lists
}
