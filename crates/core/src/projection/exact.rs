//! The last step of projection: finds a way to make exactly the given text by deleting.
//!
//! Each word of the text must come from one word of the source, and the next from a later one,
//! unless a new segment starts between them. A backward pass finds the last place that each word
//! can take. A forward pass then takes the place that alignment chose wherever that leaves room.

use unicode_segmentation::UnicodeSegmentation;

use super::Link;
use crate::source::{is_gap, span_of};
use crate::{SourceText, Span};

/// How many bytes of a source word are tried on either side of the place that alignment chose.
/// A page can be one word, and trying all of it for each word of the text would be quadratic.
const REACH: usize = 1024;

/// `text` has a line for each segment. Returns `None` if no deletions can make it.
pub fn embed(source: &SourceText, text: &str, aligned: &[Link]) -> Option<Vec<Link>> {
    let (hosts, words) = (words_in(source.text()), words_in(text));
    let opens_segment = |word: Span| word.start == 0 || text.as_bytes()[word.start - 1] == b'\n';

    // Where each word must have ended for the rest to fit.
    let mut limits = vec![0; words.len()];
    let mut limit = source.text().len();
    for (index, word) in words.iter().enumerate().rev() {
        limits[index] = limit;
        let before = &hosts[..hosts.partition_point(|host| host.start < limit)];
        let (host, start) = before.iter().rev().find_map(|host| {
            Some((host, last_start(source, host.clip(Span::new(0, limit)), &text[word.range()])?))
        })?;
        limit = if opens_segment(*word) { start } else { host.start.saturating_sub(1) };
    }

    let host_at = |at: usize| hosts.get(hosts.partition_point(|host| host.end <= at));
    let mut links = Vec::new();
    let mut end = 0;
    for (word, limit) in words.into_iter().zip(limits) {
        let room = Span::new(if opens_segment(word) { end } else { host_at(end - 1)?.end }, limit);
        let chosen = aligned.get(aligned.partition_point(|link| link.text.start < word.start));
        let chosen = chosen.filter(|link| link.text.start < word.end).map(|link| link.source.start);
        let at_chosen = chosen.filter(|at| room.range().contains(at)).and_then(|at| {
            let near = source.snap(Span::new(at.saturating_sub(REACH), at + word.len() + REACH));
            let host = host_at(at)?.clip(room).clip(near);
            let rest = host.clip(Span::new(at, limit));
            let on_grapheme = source.grapheme_start(at) == at;
            let from_chosen = on_grapheme.then(|| take(source, rest, text, word)).flatten();
            from_chosen.or_else(|| take(source, host, text, word))
        });
        let taken = at_chosen
            .or_else(|| room.parts_of(&hosts).find_map(|host| take(source, host, text, word)))?;
        end = taken.last()?.source.end;
        links.extend(taken);
    }
    Some(links)
}

fn words_in(text: &str) -> Vec<Span> {
    text.split(is_gap).filter(|word| !word.is_empty()).map(|word| span_of(word, text)).collect()
}

/// The last offset in `host` from which deleting can make `word`.
fn last_start(source: &SourceText, host: Span, word: &str) -> Option<usize> {
    if host.len() <= word.len() {
        return (source.slice(host) == word).then_some(host.start);
    }
    let before =
        |end: usize| (end > host.start).then(|| Span::new(source.grapheme_start(end - 1), end));
    let mut rest = std::iter::successors(before(host.end), |own| before(own.start));
    let mut backward = word.graphemes(true).rev();
    backward.try_fold(0, |_, wanted| Some(rest.find(|own| source.slice(*own) == wanted)?.start))
}

/// The first graphemes of `host` that make `word`.
fn take(source: &SourceText, host: Span, text: &str, word: Span) -> Option<Vec<Link>> {
    if host.len() <= word.len() {
        let is_same = source.text().get(host.range()) == Some(&text[word.range()]);
        return is_same.then(|| vec![Link { text: word, source: host }]);
    }
    let after =
        |start: usize| (start < host.end).then(|| Span::new(start, source.grapheme_end(start + 1)));
    let mut rest = std::iter::successors(after(host.start), |own| after(own.end));
    let link = |wanted: &str| {
        let found = rest.find(|own| source.slice(*own) == wanted)?;
        Some(Link { text: span_of(wanted, text), source: found })
    };
    text[word.range()].graphemes(true).map(link).collect()
}
