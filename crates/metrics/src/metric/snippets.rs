//! Phrases that must be kept and phrases that must be dropped, as WCXB and trafilatura count them.

use goldsieve_core::Snippets;
use goldsieve_core::clean_text::collapse;

use super::{Gold, Metric, Needs, Score, Text, Unit};
use crate::statistics::{Overlap, share};
use crate::{MAX_TOKENS, Statistics, TooLong, scan};

pub static METRIC: Metric = Metric {
    name: "snippets",
    about: "Phrases that must be kept or dropped, as in WCXB and trafilatura's evaluation",
    version: 1,
    options: "",
    needs: Needs::Snippets,
    unit: Unit::Share,
    relies_on_spaces: false,
    scores: &[
        Score::pooled("f1", "F1", |sum| Some(hits(sum).f1)),
        Score::pooled("precision", "Precision", |sum| Some(hits(sum).precision)),
        Score::pooled("recall", "Recall", |sum| Some(hits(sum).recall)),
        Score::pooled("accuracy", "Accuracy", |sum| {
            share(sum[0] + sum[3], sum[0] + sum[1] + sum[2] + sum[3])
        }),
        Score::mean("with", "With", 4),
        Score::mean("without", "Without", 5),
    ],
    counts: &["tp", "fp", "fn", "tn"],
    measure,
};

fn hits(sum: &Statistics) -> Overlap {
    Overlap::of(sum[0], sum[0] + sum[1], sum[0] + sum[2])
}

/// The phrases to keep and the phrases to drop that an output holds, in the same letter case.
pub fn found<'a>(snippets: &'a Snippets, output: &Text) -> [Vec<&'a String>; 2] {
    found_after(collapse, snippets, &output.as_in_benchmark())
}

fn found_after<'a>(
    prepare: fn(&str) -> String,
    snippets: &'a Snippets,
    text: &str,
) -> [Vec<&'a String>; 2] {
    let text = prepare(text);
    [&snippets.with, &snippets.without]
        .map(|phrases| phrases.iter().filter(|phrase| text.contains(&prepare(phrase))).collect())
}

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    let snippets = gold.snippets.expect("callers give a metric what it needs");
    let text = output.as_in_benchmark();
    TooLong::check(0, scan::between_spaces(&text).take(MAX_TOKENS + 1).count())?;

    let count = |prepare| found_after(prepare, snippets, &text).map(|found| found.len() as f64);
    let [kept, leaked] = count(collapse);
    let [kept_in_any_case, leaked_in_any_case] = count(str::to_lowercase);
    let (with, without) = (snippets.with.len() as f64, snippets.without.len() as f64);
    Ok(Statistics::of_page([
        kept,
        leaked,
        with - kept,
        without - leaked,
        share(kept_in_any_case, with).unwrap_or(1.0),
        share(leaked_in_any_case, without).unwrap_or(1.0),
    ]))
}
