//! The word score of the WCXB benchmark.

use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::align::multiset;
use crate::statistics::Overlap;
use crate::vocabulary::Vocabulary;
use crate::{Statistics, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "bag",
    about: "Words in any order, as in the WCXB benchmark",
    version: 1,
    options: "lower",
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
    let [gold, output] = [&gold.text, output].map(|text| {
        vocabulary.numbers(scan::word_characters(&text.as_in_benchmark().to_lowercase()))
    });
    TooLong::check(gold.len(), output.len())?;
    let common = multiset::common(output.iter(), gold.iter()) as f64;
    let (output, gold) = (output.len() as f64, gold.len() as f64);
    let page = Overlap::or_both_empty(common, output, gold);
    Ok(Statistics::of_page([common, output, gold, page.f1, page.precision, page.recall]))
}
