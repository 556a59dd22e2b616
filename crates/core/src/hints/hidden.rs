use super::{Check, Subject};
use crate::{Edit, Span};

pub const CHECK: Check = Check {
    name: "hidden",
    rule: 8,
    message: "The page hides this text.",
    remedy: "Delete it",
    fix: Edit::Delete,
    find,
};

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    // Where most of a page is hidden, it is waiting for a script to show it.
    let hidden = subject.source.hidden();
    if hidden.iter().map(|span| span.len()).sum::<usize>() * 2 > subject.source.text().len() {
        return Vec::new();
    }
    subject.runs(hidden.into_iter().flat_map(|span| subject.kept(span)).collect())
}
