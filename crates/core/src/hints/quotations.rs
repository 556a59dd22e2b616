use std::sync::LazyLock;

use regex::Regex;

use super::{Check, Subject, is_named};
use crate::source::Element;
use crate::{Edit, Span};

pub const CHECK: Check = Check {
    name: "quoted-posts",
    rule: 10,
    message: "In a forum, substantial quotations of other posts go.",
    remedy: "Delete them all",
    fix: Edit::Delete,
    find,
};

const SUBSTANTIAL_WORDS: usize = 10;
/// How much of a quotation is looked for in the posts before it.
const PROBE_BYTES: usize = 48;
/// Looking takes a pass over the page, so a page gets only so many.
const MOST_BOXES: usize = 500;

static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(quote:|(quote: ?)?originally posted by)| (wrote|writes|schrieb|a écrit|escribió) ?:$")
        .expect("a valid pattern")
});

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let mut quoted: Vec<Span> = boxed(subject).chain(prefixed(subject)).collect();
    quoted.retain(|span| subject.has_words(*span, SUBSTANTIAL_WORDS));
    quoted.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    quoted.dedup_by(|inner, outer| inner.start < outer.end);
    vec![quoted.into_iter().flat_map(|span| subject.kept(span)).collect()]
}

/// Boxes that forum software makes, or that repeat an earlier post. An article's quotations stay.
fn boxed<'a>(subject: &'a Subject) -> impl Iterator<Item = Span> + 'a {
    let source = subject.source;
    let is_box =
        |element: &&Element| &*element.tag == "blockquote" || is_named(element, &["quote"]);
    let boxes = source.elements().iter().filter(is_box).take(MOST_BOXES);
    boxes.filter_map(move |element| {
        let text = source.slice(element.span);
        let outer =
            || element.parent.into_iter().flat_map(|parent| source.ancestors(parent)).take(12);
        // Some forums put every post itself in a `blockquote`.
        if is_named(element, &["postcontent", "messagetext", "toquote", "pull"]) {
            return None;
        }
        let first = source.block_at(element.span.start);
        let lead = source.blocks()[first.saturating_sub(1)].span;
        let led = first > 0 && lead.len() < 120 && ATTRIBUTION.is_match(source.slice(lead));
        let attributed =
            text.lines().next().is_some_and(|line| line.len() < 120 && ATTRIBUTION.is_match(line));
        let in_post = outer()
            .any(|outer| is_named(outer, &["post", "message", "comment", "reply"]))
            && !outer().any(|outer| is_named(outer, &["entry-content", "article-body"]));
        let repeats = || {
            let longest = text.lines().max_by_key(|line| line.len()).unwrap_or_default();
            let probe = &longest[..longest.floor_char_boundary(PROBE_BYTES)];
            let is_kept = |(at, _)| subject.keeps_any(Span::new(at, at + probe.len()));
            probe.len() > PROBE_BYTES / 2
                && source.text()[..element.span.start].match_indices(probe).any(is_kept)
        };
        let quotes = attributed
            || is_named(element, &["bbcode", "ipsquote", "quoteheader", "quotemain"])
            || (led && is_named(element, &["quote"]))
            || (in_post && repeats());
        quotes.then_some(Span::new(
            if led { lead.start } else { element.span.start },
            element.span.end,
        ))
    })
}

/// Lines that start with `>`, as in mail.
fn prefixed(subject: &Subject) -> Vec<Span> {
    let is_quoted = |span: Span| subject.source.slice(span).starts_with('>');
    let runs = subject.source.blocks().chunk_by(|a, b| is_quoted(a.span) == is_quoted(b.span));
    let runs = runs.filter(|run| {
        // Prompts of a shell and bullets of a menu are short, or set as code.
        let longest = run.iter().map(|block| block.span.len()).max().unwrap_or(0);
        is_quoted(run[0].span)
            && longest >= PROBE_BYTES
            && !subject.is_within(run[0].element, &["code", "li"])
            && !subject.source.slice(run[0].span).starts_with(">>> ")
    });
    runs.map(|run| Span::new(run[0].span.start, run[run.len() - 1].span.end)).collect()
}
