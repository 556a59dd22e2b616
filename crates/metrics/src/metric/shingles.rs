//! The score of Zyte's article extraction benchmark.

use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::align::multiset;
use crate::statistics::{Overlap, share};
use crate::vocabulary::Vocabulary;
use crate::{Statistics, Token, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "shingles",
    about: "Runs of four words, as in Zyte's article extraction benchmark",
    version: 1,
    options: "n=4",
    needs: Needs::Text,
    unit: Unit::Share,
    relies_on_spaces: true,
    scores: &[
        Score::pooled("f1", "F1", |sum| Some(means(sum).f1)),
        Score::pooled("precision", "Precision", |sum| Some(means(sum).precision)),
        Score::pooled("recall", "Recall", |sum| Some(means(sum).recall)),
        Score::mean("accuracy", "Accuracy", 7),
    ],
    counts: &["common", "output_shingles", "gold_shingles"],
    measure,
};

/// Each mean is over the pages that have a shingle on its side.
fn means(sum: &Statistics) -> Overlap {
    let without_pages = if sum[1] + sum[2] == 0.0 { 1.0 } else { 0.0 };
    let mean = |total: usize, pages: usize| share(sum[total], sum[pages]).unwrap_or(without_pages);
    Overlap::new(mean(3, 4), mean(5, 6))
}

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    let mut vocabulary = Vocabulary::for_bytes(gold.text.text.len());
    let [gold, output] = [&gold.text, output]
        .map(|text| vocabulary.numbers(scan::word_characters(&text.as_in_benchmark())));
    TooLong::check(gold.len(), output.len())?;
    let common = multiset::common(shingles(&output), shingles(&gold)) as f64;
    let (in_output, in_gold) = (shingles(&output).len() as f64, shingles(&gold).len() as f64);
    let page = Overlap::of(common, in_output, in_gold);
    Ok(Statistics::of_page([
        common,
        in_output,
        in_gold,
        page.precision,
        f64::from(in_output > 0.0),
        page.recall,
        f64::from(in_gold > 0.0),
        f64::from(output == gold),
    ]))
}

fn shingles(tokens: &[Token]) -> std::slice::Windows<'_, Token> {
    tokens.windows(tokens.len().clamp(1, 4))
}
