//! The last step of projection: finds a way to make exactly the given text by deleting.
//!
//! Each word of the text must come from one word of the source, and the next from a later one,
//! unless a new segment starts between them. A backward pass finds the last place that each word
//! can take. A forward pass then takes the place that alignment chose wherever that leaves room.

use unicode_segmentation::UnicodeSegmentation;

use super::Link;
use crate::Span;
use crate::source::is_gap;

/// `text` has a line for each segment. Returns `None` if no deletions can make it.
pub fn embed(source: &str, text: &str, aligned: &[Link]) -> Option<Vec<Link>> {
    let words: Vec<Span> = words_in(text, Span::new(0, text.len())).collect();
    let opens_segment = |word: Span| word.start == 0 || text.as_bytes()[word.start - 1] == b'\n';

    // Where each word must have ended for the rest to fit.
    let mut limits = vec![0; words.len()];
    let mut limit = source.len();
    for (index, word) in words.iter().enumerate().rev() {
        limits[index] = limit;
        let start = words_in(source, Span::new(0, limit))
            .rev()
            .find_map(|host| last_start(source, host, &text[word.range()]))?;
        limit =
            if opens_segment(*word) { start } else { source[..start].rfind(is_gap).unwrap_or(0) };
    }

    let mut links = Vec::new();
    let mut end = 0;
    for (word, limit) in words.into_iter().zip(limits) {
        let earliest = if opens_segment(word) { end } else { end + source[end..].find(is_gap)? };
        let chosen = aligned.get(aligned.partition_point(|link| link.text.start < word.start));
        let chosen = chosen.filter(|link| link.text.start < word.end).map(|link| link.source.start);
        let at_chosen = chosen.filter(|at| (earliest..limit).contains(at)).and_then(|at| {
            let host = words_in(source, Span::new(at, limit)).next()?;
            let whole = Span::new(
                source[..at].rfind(is_gap).map_or(0, |gap| gap + 1).max(earliest),
                host.end,
            );
            let on_grapheme =
                source[whole.range()].grapheme_indices(true).any(|(i, _)| whole.start + i == at);
            let from_chosen = on_grapheme.then(|| take(source, host, text, word)).flatten();
            from_chosen.or_else(|| take(source, whole, text, word))
        });
        let hosts = || words_in(source, Span::new(earliest, limit));
        let taken =
            at_chosen.or_else(|| hosts().find_map(|host| take(source, host, text, word)))?;
        end = taken.last()?.source.end;
        links.extend(taken);
    }
    Some(links)
}

fn words_in(text: &str, span: Span) -> impl DoubleEndedIterator<Item = Span> {
    text[span.range()].split(is_gap).filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start, start + word.len())
    })
}

/// The last offset in `host` from which deleting can make `word`.
fn last_start(source: &str, host: Span, word: &str) -> Option<usize> {
    if source[host.range()] == *word {
        return Some(host.start);
    }
    let mut rest = source[host.range()].grapheme_indices(true).rev();
    let mut starts = word.graphemes(true).rev().map(|wanted| rest.find(|(_, own)| *own == wanted));
    (host.len() >= word.len())
        .then(|| starts.try_fold(0, |_, found| Some(host.start + found?.0)))?
}

/// The first graphemes of `host` that make `word`.
fn take(source: &str, host: Span, text: &str, word: Span) -> Option<Vec<Link>> {
    if source[host.range()] == text[word.range()] {
        return Some(vec![Link { text: word, source: host }]);
    }
    let mut rest = source[host.range()].grapheme_indices(true);
    let link = |(at, wanted): (usize, &str)| {
        let (found, _) = rest.find(|(_, own)| *own == wanted)?;
        let span = |start: usize| Span::new(start, start + wanted.len());
        Some(Link { text: span(word.start + at), source: span(host.start + found) })
    };
    text[word.range()].grapheme_indices(true).map(link).collect()
}
