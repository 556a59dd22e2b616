use std::sync::LazyLock;

use regex::Regex;

use super::{Check, Subject};
use crate::{Edit, Span};

pub const CHECK: Check = Check {
    name: "leaked-code",
    rule: 8,
    message: "This looks like script or style code that leaked into the page.",
    remedy: "Delete it",
    fix: Edit::Delete,
    find,
};

static CODE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"document\.(write|getElement|cookie|querySelector)",
        r"function ?[[:word:]]* ?\([[:word:], ]*\) ?\{",
        r"var [[:word:]]+ ?=[^;]*;",
        r"\{\s*(font|color|margin|padding|background|display|text|border|width)[a-z-]*\s*:[^{}]*[;}]",
        r"window\.[[:word:]]+ ?[=(]",
        r"//\s*-->",
    ];
    Regex::new(&patterns.join("|")).expect("a valid pattern")
});

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let source = subject.source;
    // A page that sets any code as code is about code.
    if source.elements().iter().any(|element| matches!(&*element.tag, "pre" | "code" | "samp")) {
        return Vec::new();
    }
    let parts = source.blocks().iter().flat_map(|block| subject.kept(block.span));
    let is_code = |part: &Span| {
        let text = source.slice(*part);
        let signs = text.bytes().filter(|byte| b"{}();=:".contains(byte)).count();
        signs * 25 >= text.len() && CODE.is_match(text)
    };
    subject.runs(parts.filter(is_code).collect())
}
