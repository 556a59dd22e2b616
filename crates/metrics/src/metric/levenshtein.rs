//! The token edit ratio of Bevendorff and others (2023), where a substitution costs two edits.

use goldsieve_core::clean_text::plain_text;

use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::align::lcs;
use crate::statistics::share;
use crate::vocabulary::Vocabulary;
use crate::{Statistics, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "levenshtein",
    about: "The edit ratio of whitespace tokens, after Bevendorff and others (2023)",
    version: 1,
    options: "",
    needs: Needs::Text,
    unit: Unit::Share,
    relies_on_spaces: true,
    scores: &[Score::mean("ratio", "Ratio", 3)],
    counts: &["common", "output_tokens", "gold_tokens"],
    measure,
};

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    let mut vocabulary = Vocabulary::for_bytes(gold.text.text.len());
    let [gold, output] = [&gold.text, output]
        .map(|text| vocabulary.numbers(scan::between_spaces(&plain_text(text.text))));
    TooLong::check(gold.len(), output.len())?;
    let common = lcs::length(&output, &gold) as f64;
    let (output, gold) = (output.len() as f64, gold.len() as f64);
    let ratio = share(2.0 * common, output + gold).unwrap_or(1.0);
    Ok(Statistics::of_page([common, output, gold, ratio]))
}
