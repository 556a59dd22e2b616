use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use foldhash::{HashMap, HashSet};
use regex::Regex;

use super::{Check, Subject, is_named};
use crate::source::Element;
use crate::{Edit, SourceText, Span};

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
/// It is taken from the longest of this many first lines, since boxes may nest thousands deep.
const PROBED_LINES: usize = 100;
/// Bounds the memory of the search.
const MOST_PROBES: usize = 10_000;

static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(quote:|(quote: ?)?originally posted by)| (wrote|writes|schrieb|a écrit|escribió) ?:$")
        .expect("a valid pattern")
});

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let mut quoted = [boxed(subject), prefixed(subject)].concat();
    quoted.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    quoted.dedup_by(|inner, outer| inner.start < outer.end);
    quoted.retain(|span| subject.has_words(*span, SUBSTANTIAL_WORDS));
    vec![quoted.into_iter().flat_map(|span| subject.kept(span)).collect()]
}

/// Boxes that forum software makes, or that repeat an earlier post. An article's quotations stay.
fn boxed(subject: &Subject) -> Vec<Span> {
    let source = subject.source;
    // Some forums put every post itself in a `blockquote`.
    let is_box = |element: &&Element| {
        (&*element.tag == "blockquote" || is_named(element, &["quote"]))
            && !is_named(element, &["postcontent", "messagetext", "toquote", "pull"])
    };
    let attributes = |line: &str| line.len() < 120 && ATTRIBUTION.is_match(line);
    let (mut quoted, mut suspects) = (Vec::new(), Vec::new());
    for element in source.elements().iter().filter(is_box) {
        let (before, from) = source.blocks().split_at(source.block_at(element.span.start));
        let parts = from.iter().map(|block| block.span.clip(element.span));
        let lines = parts.take_while(|part| !part.is_empty()).map(|part| source.slice(part));
        let lead = before.last().map(|lead| lead.span).filter(|at| attributes(source.slice(*at)));
        let span = Span::new(lead.unwrap_or(element.span).start, element.span.end);
        if lines.clone().next().is_some_and(attributes)
            || is_named(element, &["bbcode", "ipsquote", "quoteheader", "quotemain"])
            || (lead.is_some() && is_named(element, &["quote"]))
        {
            quoted.push(span);
        } else if suspects.len() < MOST_PROBES {
            let longest = lines.take(PROBED_LINES).max_by_key(|line| line.len()).unwrap_or("");
            let probe = &longest[..longest.floor_char_boundary(PROBE_BYTES)];
            if probe.len() > PROBE_BYTES / 2 && is_in_post(source, element) {
                suspects.push((span, element.span.start, probe));
            }
        }
    }
    let ends = first_kept_ends(subject, suspects.iter().map(|(.., probe)| *probe).collect());
    suspects.retain(|(_, start, probe)| ends.get(probe).is_some_and(|end| end <= start));
    quoted.extend(suspects.into_iter().map(|(span, ..)| span));
    quoted
}

fn is_in_post(source: &SourceText, element: &Element) -> bool {
    let outer = || element.parent.into_iter().flat_map(|parent| source.ancestors(parent)).take(12);
    outer().any(|outer| is_named(outer, &["post", "message", "comment", "reply"]))
        && !outer().any(|outer| is_named(outer, &["entry-content", "article-body"]))
}

/// Where the first kept copy of each probe ends, found in one pass over the page.
fn first_kept_ends<'a>(subject: &Subject, probes: HashSet<&'a str>) -> HashMap<&'a str, usize> {
    let (probes, mut ends) = (Vec::from_iter(probes), HashMap::default());
    if !probes.is_empty() {
        let search = AhoCorasick::new(&probes).expect("few and short patterns");
        for found in search.find_overlapping_iter(subject.source.text()) {
            let probe = probes[found.pattern()];
            if !ends.contains_key(probe) && subject.keeps_any(found.range().into()) {
                ends.insert(probe, found.end());
            }
        }
    }
    ends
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
