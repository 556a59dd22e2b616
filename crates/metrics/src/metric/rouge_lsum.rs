//! Summary-level ROUGE-L as the rouge-score package computes it, with lines as sentences.

use goldsieve_core::clean_text::plain_text;

use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::align::lcs::{Step, Tracer};
use crate::align::multiset;
use crate::statistics::Overlap;
use crate::vocabulary::{Vocabulary, table_length};
use crate::{MAX_TOKENS, Statistics, Token, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "rouge-lsum",
    about: "Summary-level ROUGE-L over lines, after Bevendorff and others (2023)",
    version: 1,
    options: "lines",
    needs: Needs::Text,
    unit: Unit::Share,
    relies_on_spaces: true,
    scores: &[
        Score::mean("f1", "F1", 3),
        Score::mean("precision", "Precision", 4),
        Score::mean("recall", "Recall", 5),
    ],
    counts: &["common", "output_tokens", "gold_tokens"],
    measure,
};

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    let mut vocabulary = Vocabulary::for_bytes(gold.text.text.len());
    let [mut gold_lines, mut output_lines] =
        [&gold.text, output].map(|text| lines(text, &mut vocabulary));
    let (gold, output) = (gold_lines.concat(), output_lines.concat());
    TooLong::check(gold.len(), output.len())?;
    // The order of the lines plays no part, and equal lines give equal hits.
    gold_lines.sort_unstable();
    output_lines.sort_unstable();
    output_lines.dedup();

    let mut lines_with = vec![Vec::new(); table_length(&[&gold, &output])];
    for (index, line) in output_lines.iter().enumerate() {
        for token in line {
            let lines = &mut lines_with[*token as usize];
            if lines.last() != Some(&index) {
                lines.push(index);
            }
        }
    }

    // A gold token is a hit if it is in the LCS of its line with any output line. Only the output
    // lines that hold a token can make it one, and the rarest tokens lead to the likeliest lines.
    let mut tracer = Tracer::new(&[&gold, &output]);
    let mut last_traced_with = vec![usize::MAX; output_lines.len()];
    let mut hits = Vec::new();
    for (index, copies) in gold_lines.chunk_by(|a, b| a == b).enumerate() {
        let line = &copies[0];
        let mut is_hit = vec![false; line.len()];
        let mut positions: Vec<usize> = (0..line.len()).collect();
        positions.sort_unstable_by_key(|position| lines_with[line[*position] as usize].len());
        for position in positions {
            for &candidate in &lines_with[line[position] as usize] {
                if is_hit[position] {
                    break;
                }
                if std::mem::replace(&mut last_traced_with[candidate], index) != index {
                    mark_lcs(&mut tracer, &output_lines[candidate], line, &mut is_hit);
                }
            }
        }
        let own = line.iter().zip(is_hit).filter_map(|(token, hit)| hit.then_some(token));
        hits.extend(own.flat_map(|token| std::iter::repeat_n(token, copies.len())));
    }

    let common = multiset::common(output.iter(), hits.into_iter()) as f64;
    let (output, gold) = (output.len() as f64, gold.len() as f64);
    let page = Overlap::of(common, output, gold);
    Ok(Statistics::of_page([common, output, gold, page.f1, page.precision, page.recall]))
}

/// The lines that have tokens, up to the first that passes the limit.
fn lines(text: &Text, vocabulary: &mut Vocabulary) -> Vec<Vec<Token>> {
    let mut tokens = 0;
    let plain = plain_text(text.text);
    let lines = plain.split('\n').map_while(|line| {
        let line =
            (tokens <= MAX_TOKENS).then(|| vocabulary.numbers(scan::between_spaces(line)))?;
        tokens += line.len();
        Some(line)
    });
    lines.filter(|line| !line.is_empty()).collect()
}

fn mark_lcs(tracer: &mut Tracer, output: &[Token], gold: &[Token], is_hit: &mut [bool]) {
    tracer.trace(output, gold, |cell| {
        if output[cell.row] == gold[cell.column] {
            is_hit[cell.column] = true;
            Step::Both
        } else if cell.column_is_spare {
            Step::Column
        } else {
            Step::Row
        }
    });
}
