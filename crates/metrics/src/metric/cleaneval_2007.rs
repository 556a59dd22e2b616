//! The official score of the CLEANEVAL shared task, in its English mode.

use goldsieve_core::Marker;

use super::cleaneval_2008::{opening_marker, set_markers_apart};
use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::align::lcs::{self, Step, Tracer};
use crate::statistics::share;
use crate::vocabulary::Vocabulary;
use crate::{MAX_TOKENS, Statistics, Token, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "cleaneval-2007",
    about: "The CLEANEVAL shared task's official score",
    version: 1,
    options: "english",
    needs: Needs::Text,
    unit: Unit::Share,
    relies_on_spaces: true,
    scores: &[
        Score::mean("score", "Score", 0),
        Score::mean("text_only", "Text only", 1),
        Score::mean("text_and_markup", "Text and markup", 2),
        Score::mean("markup_alignment", "Markup alignment", 3),
        Score::mean("segments", "Segments", 4),
    ],
    counts: &[],
    measure,
};

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    let mut vocabulary = Vocabulary::for_bytes(gold.text.text.len().max(output.text.len()));
    let gold = Tokens::read(gold.text.text, &mut vocabulary);
    let output = Tokens::read(output.text, &mut vocabulary);
    TooLong::check(gold.all.len(), output.all.len())?;

    // The original writes a gap as the word "e", so that word equals a gap.
    let (columns, common) = align(&output.all, &gold.all, vocabulary.number("e"));
    let similarity = |common: usize, output: &[Token], gold: &[Token]| {
        share(common as f64, (output.len() + gold.len() - common) as f64).unwrap_or(0.0)
    };
    let text_only = similarity(lcs::length(&output.words, &gold.words), &output.words, &gold.words);
    let markup_alignment = similarity(common, &output.all, &gold.all);
    let by_marker = Marker::ALL.map(|marker| {
        let window = if marker == Marker::P { 2 } else { 1 };
        marker_score(&columns, vocabulary.number(marker.tag()), window)
    });
    let segments = by_marker.iter().sum::<f64>() / 3.0;
    let text_and_markup = (markup_alignment + segments) / 2.0;
    let score = (text_only + text_and_markup) / 2.0;
    Ok(Statistics::of_page([score, text_only, text_and_markup, markup_alignment, segments]))
}

struct Tokens {
    all: Vec<Token>,
    /// Those that aren't markers.
    words: Vec<Token>,
}

impl Tokens {
    fn read(file: &str, vocabulary: &mut Vocabulary) -> Self {
        let mut text = Vec::new();
        set_markers_apart(file.trim_start_matches('\u{feff}').as_bytes(), false, &mut text);
        text.make_ascii_lowercase();
        let (mut all, mut words) = (Vec::new(), Vec::new());
        let mut bare = Vec::new();
        let inside = |byte| (byte != b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r');
        let is_kept = |byte: &&u8| !matches!(byte, b',' | b';' | b':' | b'.' | b'?' | b'!');
        scan::runs(&text, inside, |run| {
            if all.len() > MAX_TOKENS {
                return;
            }
            let written = &text[run];
            bare.clear();
            bare.extend(written.iter().filter(is_kept));
            let token = vocabulary.number(&bare);
            all.push(token);
            if opening_marker(written).is_none() {
                words.push(token);
            }
        });
        Self { all, words }
    }
}

/// The columns of the original's alignment as (output, gold), and how many of them are matches.
fn align(output: &[Token], gold: &[Token], gap: Token) -> (Vec<(Token, Token)>, usize) {
    let mut steps = Vec::with_capacity(output.len() + gold.len());
    let (mut outputs_left, mut golds_left) = (output.len(), gold.len());
    Tracer::new(&[output, gold]).trace(output, gold, |cell| {
        let step = match cell {
            _ if cell.both_are_spare => Step::Both,
            _ if cell.row_is_spare => Step::Row,
            _ if cell.column_is_spare => Step::Column,
            _ => Step::Both,
        };
        outputs_left -= usize::from(step != Step::Column);
        golds_left -= usize::from(step != Step::Row);
        steps.push(step);
        step
    });
    steps.extend(std::iter::repeat_n(Step::Row, outputs_left));
    steps.extend(std::iter::repeat_n(Step::Column, golds_left));

    let mut columns = Vec::with_capacity(output.len() + gold.len());
    let (mut row, mut column, mut common) = (0, 0, 0);
    let mut after_output_alone = false;
    for step in steps.into_iter().rev() {
        after_output_alone = match step {
            Step::Row => {
                columns.push((output[row], gap));
                true
            }
            Step::Column => {
                columns.push((gap, gold[column]));
                false
            }
            Step::Both if output[row] == gold[column] => {
                columns.push((output[row], gold[column]));
                common += 1;
                false
            }
            Step::Both if after_output_alone => {
                columns.extend([(output[row], gap), (gap, gold[column])]);
                false
            }
            Step::Both => {
                columns.extend([(gap, gold[column]), (output[row], gap)]);
                true
            }
        };
        row += usize::from(step != Step::Column);
        column += usize::from(step != Step::Row);
    }
    (columns, common)
}

/// The mean of a marker's F scores looking forward and looking backward.
fn marker_score(columns: &[(Token, Token)], marker: Token, window: usize) -> f64 {
    let equal = |(output, gold): &(Token, Token)| output == gold;
    let (mut right, mut all) = (0, 0);
    for (index, (output, gold)) in columns.iter().enumerate() {
        all += usize::from(*output == marker) + usize::from(*gold == marker);
        if (*output, *gold) == (marker, marker) {
            right += usize::from(columns[index + 1..].iter().take(window).all(equal));
            right += usize::from(columns[..index].iter().rev().take(window).all(equal));
        }
    }
    share(right as f64, all as f64).unwrap_or(1.0)
}
