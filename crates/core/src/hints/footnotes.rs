use super::{Check, Subject};
use crate::source::{Block, Element};
use crate::{Edit, Span};

pub const CHECK: Check = Check {
    name: "footnote-links",
    rule: 13,
    message: "Links to footnotes go.",
    remedy: "Delete them all",
    fix: Edit::Delete,
    find,
};

const BRACKETS: [(&str, &str); 2] = [("[", "]"), ("(", ")")];
/// More than three signs and their brackets take.
const LINK_BYTES: usize = 24;

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let (source, text) = (subject.source, subject.source.text());
    let elements = source.elements();
    let first_letter = |block: &Block| {
        source.slice(block.span).find(char::is_alphabetic).map(|at| block.span.start + at)
    };
    let first_letters: Vec<Option<usize>> = source.blocks().iter().map(first_letter).collect();
    let reference = |(index, link): (usize, &Element)| {
        let href = link.href.as_deref().filter(|_| link.span.len() <= LINK_BYTES)?;
        let around = BRACKETS.iter().any(|(open, close)| {
            text[..link.span.start].ends_with(open) && text[link.span.end..].starts_with(close)
        });
        let span =
            if around { Span::new(link.span.start - 1, link.span.end + 1) } else { link.span };
        let label = source.slice(span).trim_matches(['[', ']', '(', ')']);
        let is_sign = (1..=3).contains(&label.chars().count())
            && label.chars().all(|c| c.is_ascii_digit() || "*†‡".contains(c));
        let inner = elements.get(index + 1).filter(|inner| inner.parent == Some(index));
        let raised =
            subject.is_within(index, &["sup"]) || inner.is_some_and(|inner| &*inner.tag == "sup");
        let attached = !text[..span.start].ends_with([' ', '\n']);
        let bracketed = label.len() < span.len();
        // The number that opens a footnote is its label, and a row of numbers is a pager.
        let in_prose =
            first_letters.get(source.block_at(span.start))?.is_some_and(|at| at < span.start);
        (is_sign && in_prose && (raised || (href.contains('#') && (bracketed || attached))))
            .then_some(span)
    };
    vec![
        elements
            .iter()
            .enumerate()
            .filter_map(reference)
            .flat_map(|span| subject.kept(span))
            .collect(),
    ]
}
