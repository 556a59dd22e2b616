use super::{Check, Subject};
use crate::{Edit, Marker, Span};

pub const CHECK: Check = Check {
    name: "long-header",
    rule: 4,
    message: "This header reads like a paragraph. Bold type alone doesn't make a header.",
    remedy: "Make it a paragraph",
    fix: Edit::Mark(Marker::P),
    find,
};

/// Titles can be sentences, and an interview's questions can be long, but few are as long as this.
const SENTENCE_WORDS: usize = 25;

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let is_prose = |span: Span| {
        let text = subject.source.slice(span);
        super::ends_sentence(text)
            && !text.ends_with(['?', '？', '؟'])
            && subject.has_words(span, SENTENCE_WORDS)
    };
    let headers =
        subject.segments().filter(|(marker, span)| *marker == Marker::H && is_prose(*span));
    headers.map(|(_, span)| vec![span]).collect()
}
