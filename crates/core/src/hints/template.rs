use foldhash::HashMap;

use super::{Check, Subject};
use crate::{Edit, Marker, SourceText, Span};

pub const CHECK: Check = Check {
    name: "template",
    rule: 9,
    message: "This text is on the site's other pages too, so it may be part of the template.",
    remedy: "Delete it",
    fix: Edit::Delete,
    find,
};

/// Headings and labels as short as "Ingredients" repeat because the content has one form.
const LEAST_WORDS: usize = 4;

/// The blocks of a page that many other pages of its site have too.
#[derive(Clone, Debug, Default)]
pub struct Template(Vec<Span>);

impl Template {
    pub fn new<'a>(source: &SourceText, others: impl IntoIterator<Item = &'a SourceText>) -> Self {
        let blocks = source.blocks().iter().map(|block| (source.slice(block.span), 0));
        let mut pages: HashMap<&str, usize> = blocks.collect();
        let mut compared = 0;
        for other in others {
            let texts = other.blocks().iter().map(|block| other.slice(block.span));
            let shared: foldhash::HashSet<&str> =
                texts.filter(|text| pages.contains_key(text)).collect();
            // Another copy of the same page says nothing about the template.
            if shared.iter().map(|text| text.len() + 1).sum::<usize>() * 10
                < source.text().len() * 8
            {
                compared += 1;
                for text in shared {
                    pages.get_mut(text).into_iter().for_each(|count| *count += 1);
                }
            }
        }
        let repeats = |span: &Span| pages[source.slice(*span)] >= 2.max(compared / 3);
        Self(source.blocks().iter().map(|block| block.span).filter(repeats).collect())
    }
}

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let repeated = subject.segments().filter(|&(marker, span)| {
        let mut own = span.without(&subject.template.0).flat_map(|rest| subject.kept(rest));
        own.next().is_none()
            && subject.has_words(span, LEAST_WORDS * if marker == Marker::H { 2 } else { 1 })
    });
    subject.runs(repeated.map(|(_, span)| span).collect())
}
