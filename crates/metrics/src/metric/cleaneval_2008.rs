//! The score of Evert's `cleaneval.py`, with its quirks. It reads bytes, not characters.

use std::ops::Range;

use goldsieve_core::Marker;
use memchr::{memchr, memchr_iter, memmem};

use super::{Metric, Needs, Score, Unit};
use crate::align::difflib::{self, Match};
use crate::statistics::Overlap;
use crate::vocabulary::Vocabulary;
use crate::{MAX_TOKENS, Statistics, Token, TooLong, scan};

/// The scores and the counts are in the order of the script's columns.
pub static METRIC: Metric = Metric {
    name: "cleaneval-2008",
    about: "Evert's cleaneval.py, which most papers on CleanEval quote",
    version: 1,
    options: "labelled",
    needs: Needs::Text,
    unit: Unit::Share,
    relies_on_spaces: true,
    scores: &[
        Score::pooled("f1", "F1", |sum| Some(overlap(sum, 0).f1)),
        Score::pooled("precision", "Precision", |sum| Some(overlap(sum, 0).precision)),
        Score::pooled("recall", "Recall", |sum| Some(overlap(sum, 0).recall)),
        Score::pooled("marker_f1", "Marker F1", |sum| Some(overlap(sum, 3).f1)),
        Score::pooled("marker_precision", "Marker precision", |sum| {
            Some(overlap(sum, 3).precision)
        }),
        Score::pooled("marker_recall", "Marker recall", |sum| Some(overlap(sum, 3).recall)),
    ],
    counts: &["tp", "fp", "fn", "marker_tp", "marker_fp", "marker_fn"],
    measure: |gold, output| {
        Ok(Alignment::new(output.bytes, gold.text.bytes, Options::default())?.statistics())
    },
};

fn overlap(sum: &Statistics, first: usize) -> Overlap {
    Overlap::of(sum[first], sum[first] + sum[first + 1], sum[first] + sum[first + 2])
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Delete bytes that aren't ASCII.
    pub ascii: bool,
    /// Read every marker as `<p>`.
    pub unlabelled: bool,
}

/// What a stretch of tokens counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Matched,
    FalsePositive,
    FalseNegative,
}

pub struct Alignment {
    output: Tokens,
    gold: Tokens,
    matches: Vec<Match>,
}

impl Alignment {
    pub fn new(output: &[u8], gold: &[u8], options: Options) -> Result<Self, TooLong> {
        let mut vocabulary = Vocabulary::for_bytes(output.len().max(gold.len()));
        let gold = Tokens::read(gold, options, &mut vocabulary);
        let output = Tokens::read(output, options, &mut vocabulary);
        TooLong::check(gold.numbers.len(), output.numbers.len())?;
        let matches = difflib::matches(&output.numbers, &gold.numbers);
        Ok(Self { output, gold, matches })
    }

    pub fn statistics(&self) -> Statistics {
        let (output, gold) = (&self.output, &self.gold);
        let matched: usize = self.matches.iter().map(|found| found.length).sum();
        let is_matched = |position: &&usize| {
            let next = self.matches.partition_point(|found| found.b + found.length <= **position);
            self.matches.get(next).is_some_and(|found| found.b <= **position)
        };
        let markers = gold.markers.iter().filter(is_matched).count();
        let counts = [
            matched,
            output.numbers.len() - matched,
            gold.numbers.len() - matched,
            markers,
            output.markers.len() - markers,
            gold.markers.len() - markers,
        ];
        Statistics::of_page(counts.map(|count| count as f64))
    }

    /// Both texts in order, each stretch with its tokens joined by spaces.
    pub fn stretches(&self) -> Vec<(Verdict, Vec<u8>)> {
        let (output, gold) = (self.output.written(), self.gold.written());
        let end = Match { a: output.len(), b: gold.len(), length: 0 };
        let mut stretches = Vec::new();
        let (mut a, mut b) = (0, 0);
        for found in self.matches.iter().chain([&end]) {
            let parts = [
                (Verdict::FalsePositive, &output[a..found.a]),
                (Verdict::FalseNegative, &gold[b..found.b]),
                (Verdict::Matched, &gold[found.b..found.b + found.length]),
            ];
            let parts = parts.into_iter().filter(|(_, tokens)| !tokens.is_empty());
            stretches.extend(parts.map(|(verdict, tokens)| (verdict, tokens.join(&b' '))));
            (a, b) = (found.a + found.length, found.b + found.length);
        }
        stretches
    }
}

struct Tokens {
    text: Vec<u8>,
    numbers: Vec<Token>,
    /// The positions of the tokens that are markers.
    markers: Vec<usize>,
}

impl Tokens {
    fn read(file: &[u8], options: Options, vocabulary: &mut Vocabulary) -> Self {
        let mut text = Vec::with_capacity(file.len() + file.len() / 16);
        let mut done = 0;
        while let Some(line) = url_line(file, done) {
            set_markers_apart(&file[done..line.start], options.unlabelled, &mut text);
            done = line.end;
        }
        set_markers_apart(&file[done..], options.unlabelled, &mut text);
        if options.ascii {
            text.retain(u8::is_ascii);
        }

        let mut numbers = Vec::with_capacity(MAX_TOKENS.min(text.len() / 5));
        let mut markers = Vec::new();
        each_token(&text, |token| {
            if numbers.len() <= MAX_TOKENS {
                if opening_marker(&text[token.clone()]).is_some() {
                    markers.push(numbers.len());
                }
                numbers.push(vocabulary.number_at(&text, token));
            }
        });
        Self { text, numbers, markers }
    }

    fn written(&self) -> Vec<&[u8]> {
        let mut tokens = Vec::with_capacity(self.numbers.len());
        each_token(&self.text, |token| tokens.push(&self.text[token]));
        tokens
    }
}

/// Splits as Python's `re.split` does, with an empty token at an end that is a space.
#[inline]
fn each_token(text: &[u8], mut each: impl FnMut(Range<usize>)) {
    let inside = |byte: u8| byte > b' ';
    if text.first().is_none_or(|byte| !inside(*byte)) {
        each(0..0);
    }
    scan::runs(text, inside, &mut each);
    if text.last().is_some_and(|byte| !inside(*byte)) {
        each(0..0);
    }
}

/// The first match of `^\s*URL.*$` from `from` on.
fn url_line(file: &[u8], from: usize) -> Option<Range<usize>> {
    let is_space = |at: &usize| matches!(file[*at], b' ' | b'\t'..=b'\r');
    memmem::find_iter(&file[from..], b"URL").find_map(|found| {
        let url = from + found;
        let spaces = (from..url).rev().take_while(is_space).count();
        let start = (url - spaces..=url).find(|at| *at == 0 || file[at - 1] == b'\n')?;
        Some(start..memchr(b'\n', &file[url..]).map_or(file.len(), |length| url + length))
    })
}

/// The opening marker that `bytes` starts with.
pub(super) fn opening_marker(bytes: &[u8]) -> Option<Marker> {
    match bytes {
        [b'<', letter, b'>', ..] => Marker::from_letter(*letter),
        _ => None,
    }
}

/// Appends `file` to `text`, with a space on both sides of each opening marker.
pub(super) fn set_markers_apart(file: &[u8], unlabelled: bool, text: &mut Vec<u8>) {
    let mut done = 0;
    for at in memchr_iter(b'<', file).filter(|at| opening_marker(&file[*at..]).is_some()) {
        text.extend(&file[done..at]);
        text.extend([b' ', b'<', if unlabelled { b'p' } else { file[at + 1] }, b'>', b' ']);
        done = at + 3;
    }
    text.extend(&file[done..]);
}
