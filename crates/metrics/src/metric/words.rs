//! Goldsieve's own metric: the longest common subsequence of normalised words.

use goldsieve_core::clean_text::{decode_references, stretches};
use goldsieve_core::tokens::{self, Class};

use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::align::lcs;
use crate::statistics::Overlap;
use crate::vocabulary::Vocabulary;
use crate::{MAX_TOKENS, Statistics, Token, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "words",
    about: "Words in order, in any script, ignoring case and punctuation",
    version: 1,
    options: "nfkc,lower",
    needs: Needs::Text,
    unit: Unit::Share,
    relies_on_spaces: false,
    scores: &[
        Score::mean("f1", "F1", 8),
        Score::mean("precision", "Precision", 6),
        Score::mean("recall", "Recall", 7),
        Score::pooled("micro_f1", "Micro F1", |sum| Some(micro(sum).f1)),
        Score::pooled("micro_precision", "Micro precision", |sum| Some(micro(sum).precision)),
        Score::pooled("micro_recall", "Micro recall", |sum| Some(micro(sum).recall)),
        Score::pooled("marker_f1", "Marker F1", |sum| Some(markers(sum)?.f1)),
        Score::pooled("marker_precision", "Marker precision", |sum| Some(markers(sum)?.precision)),
        Score::pooled("marker_recall", "Marker recall", |sum| Some(markers(sum)?.recall)),
    ],
    counts: &[
        "common",
        "output_tokens",
        "gold_tokens",
        "common_markers",
        "output_markers",
        "gold_markers",
    ],
    measure,
};

fn micro(sum: &Statistics) -> Overlap {
    Overlap::or_both_empty(sum[0], sum[1], sum[2])
}

fn markers(sum: &Statistics) -> Option<Overlap> {
    (sum[4] > 0.0 && sum[5] > 0.0).then(|| Overlap::of(sum[3], sum[4], sum[5]))
}

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    let mut vocabulary = Vocabulary::for_bytes(gold.text.text.len().max(output.text.len()));
    let gold = Words::read(gold.text.text, &mut vocabulary);
    let output = Words::read(output.text, &mut vocabulary);
    TooLong::check(gold.tokens.len(), output.tokens.len())?;

    let mut pairs = Vocabulary::for_bytes(0);
    let mut number = |words: &Words| -> Vec<Token> {
        words.markers.iter().map(|pair| pairs.number(pair.to_le_bytes())).collect()
    };
    let common_markers = lcs::length(&number(&output), &number(&gold)) as f64;
    let common = lcs::length(&output.tokens, &gold.tokens) as f64;
    let (output_tokens, gold_tokens) = (output.tokens.len() as f64, gold.tokens.len() as f64);
    let page = Overlap::or_both_empty(common, output_tokens, gold_tokens);
    Ok(Statistics::of_page([
        common,
        output_tokens,
        gold_tokens,
        common_markers,
        output.markers.len() as f64,
        gold.markers.len() as f64,
        page.precision,
        page.recall,
        page.f1,
    ]))
}

struct Words {
    tokens: Vec<Token>,
    /// Each segment's marker and first token, in one number.
    markers: Vec<u32>,
}

impl Words {
    fn read(file: &str, vocabulary: &mut Vocabulary) -> Self {
        let mut tokens = Vec::with_capacity(MAX_TOKENS.min(file.len() / 5));
        let mut markers = Vec::new();
        let mut waiting = None;
        for (marker, stretch) in stretches(file) {
            let first = tokens.len();
            let decoded = decode_references(stretch);
            let text = tokens::normalise(&decoded);
            each_token(&text, |token| {
                if tokens.len() <= MAX_TOKENS {
                    tokens.push(vocabulary.number_at(text.as_bytes(), token));
                }
            });
            waiting = marker.or(waiting);
            if let Some(token) = tokens.get(first)
                && let Some(marker) = waiting.take()
            {
                markers.push(token << 2 | marker as u32);
            }
        }
        Self { tokens, markers }
    }
}

/// The same as [`tokens::spans`], which it calls only for words that aren't ASCII.
#[inline]
fn each_token(text: &str, mut each: impl FnMut(std::ops::Range<usize>)) {
    let all_ascii = text.is_ascii();
    let inside = |byte: u8| {
        (byte >= 0x80) | ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10)
    };
    scan::runs(text.as_bytes(), inside, |run| {
        if all_ascii || text.as_bytes()[run.clone()].is_ascii() {
            return each(run);
        }
        for token in tokens::spans(&text[run.clone()]) {
            each(run.start + token.start..run.start + token.end);
        }
    });
}

/// How many tokens a gold file or an output has.
pub fn count(file: &str) -> usize {
    let mut count = 0;
    for (_, stretch) in stretches(file) {
        each_token(&tokens::normalise(&decode_references(stretch)), |_| count += 1);
    }
    count
}

/// Fails on gold that no score could use.
pub fn check_gold(file: &str) -> Result<(), TooLong> {
    TooLong::check(count(file), 0)
}

/// Whether most of a text's tokens are in a script that is written without spaces.
pub fn lacks_spaces(file: &str) -> bool {
    if file.is_ascii() {
        return false;
    }
    let alone = file.chars().filter(|c| tokens::class(*c) == Class::Alone).count();
    alone > 0 && 2 * alone > count(file)
}
