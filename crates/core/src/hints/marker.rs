use super::{Check, Subject};
use crate::{Edit, Marker, Span};

pub const CHECK: Check = Check {
    name: "marker-in-block",
    rule: 6,
    message: "The page shows no new paragraph at this marker.",
    remedy: "Remove the marker",
    fix: Edit::Join,
    find,
};

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let source = subject.source;
    // A style sheet can make a paragraph of any element that has a name to select it by.
    let named = source.elements().iter().filter(|element| !element.names.is_empty());
    let mut edges: Vec<usize> =
        named.flat_map(|e| [e.span.start, e.span.end, e.span.end + 1]).collect();
    edges.sort_unstable();
    let in_block = |&(_, Span { start, .. }): &(Marker, Span)| {
        let block = &source.blocks()[source.block_at(start)];
        subject.keeps_any(Span::new(block.span.start, start))
            && edges.binary_search(&start).is_err()
            && !subject.is_within(block.element, &["pre"])
    };
    let opening_words = |(_, span): (Marker, Span)| {
        let words =
            source.slice(span).split_inclusive([' ', '\n']).take(4).map(str::len).sum::<usize>();
        vec![source.snap(Span::new(span.start, span.start + words.min(40)))]
    };
    subject.segments().filter(in_block).map(opening_words).collect()
}
