//! The edits that an annotator has left to make when a run is the draft.

use goldsieve_core::{CleanText, project};

use super::{Gold, Metric, Needs, Score, Text, Unit, words};
use crate::overlay::{Verdict, overlay, stretches};
use crate::{Statistics, TooLong};

pub static METRIC: Metric = Metric {
    name: "corrections",
    about: "Edits a page that an annotator has left when the run is the draft",
    version: 1,
    options: "",
    needs: Needs::Page,
    unit: Unit::Count,
    relies_on_spaces: false,
    scores: &[Score::mean("mean", "Mean", 0), Score::median("median", "Median", 0)],
    counts: &["corrections", "deletions", "restorations", "markers"],
    measure,
};

fn measure(gold: &Gold, output: &Text) -> Result<Statistics, TooLong> {
    TooLong::check(words::count(gold.text.text), words::count(output.text))?;
    let (source, gold) = gold.page.expect("callers give a metric what it needs");
    let output = project(source, &CleanText { text: output.text.to_owned(), form: output.form });
    let tokens = overlay(source, gold, &output.annotation);
    let deletions = stretches(&tokens, Verdict::WronglyKept).count();
    let restorations = stretches(&tokens, Verdict::WronglyDropped).count();
    let markers = tokens.iter().filter(|t| t.gold.kept && t.gold.marker != t.output.marker).count();
    let counts = [deletions + restorations + markers, deletions, restorations, markers];
    Ok(Statistics::of_page(counts.map(|count| count as f64)))
}
