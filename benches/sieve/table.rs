//! Scores by cross-validation, beside the other built-in cleaners.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use goldsieve_cleaners::sieve::{Label, Model, SIEVE, SIEVE_MAIN};
use goldsieve_core::CleanText;
use goldsieve_metrics::{Gold, Metric, Text};
use rayon::prelude::*;

use crate::corpus::{Corpora, Corpus, GoldPage};
use crate::teaching::{Course, site_number};

const FOLDS: u64 = 5;

#[derive(clap::Args)]
pub struct Options {
    /// Measure only this model, and no other cleaner, for a quick look
    #[arg(long, value_parser = [SIEVE, SIEVE_MAIN])]
    only: Option<String>,
    /// Stop after this many of the five folds
    #[arg(long, default_value_t = FOLDS, value_parser = clap::value_parser!(u64).range(1..=FOLDS))]
    folds: u64,
    /// Leave out the table on site memory and adapting
    #[arg(long)]
    skip_projects: bool,
    /// Write each page's blocks with their labels and gold into this folder, to read the worst
    #[arg(long)]
    dump: Option<PathBuf>,
}

/// The corpus, the metric, its score, and a field's value that selects pages.
type Row = (Corpus, &'static str, &'static str, Option<(&'static str, &'static str)>);

const ROWS: [Row; 14] = [
    (Corpus::Cleaneval, "cleaneval-2008", "f1", None),
    (Corpus::Cleaneval, "cleaneval-2008", "marker_f1", None),
    (Corpus::Cleaneval, "corrections", "mean", None),
    (Corpus::Cleaneval, "words", "f1", None),
    (Corpus::Wcxb, "bag", "f1", None),
    (Corpus::Wcxb, "bag", "f1", Some(("type", "article"))),
    (Corpus::Wcxb, "bag", "f1", Some(("type", "forum"))),
    (Corpus::Daniel, "words", "f1", Some(("language", "zh"))),
    (Corpus::Daniel, "words", "f1", Some(("language", "en"))),
    (Corpus::Daniel, "words", "f1", Some(("language", "el"))),
    (Corpus::Daniel, "words", "f1", Some(("language", "pl"))),
    (Corpus::Daniel, "words", "f1", Some(("language", "ru"))),
    (Corpus::Cleanportaleval, "cleaneval-2008", "f1", None),
    (Corpus::Zyte, "shingles", "f1", None),
];

fn fold(page: &GoldPage) -> u64 {
    (site_number(page) >> 8) % FOLDS
}

pub fn print(corpora: &Corpora, pages: &[GoldPage], options: &Options) -> Result<()> {
    // Zyte is for the final table alone, so that nothing is tuned on it.
    let is_measured = |page: &&GoldPage| {
        fold(page) < options.folds && (options.only.is_none() || page.corpus != Corpus::Zyte)
    };
    let measured = Vec::from_iter(pages.iter().filter(is_measured));
    let mut drafters = Vec::new();
    let mut columns: Vec<(String, Vec<CleanText>)> = Vec::new();
    for name in [SIEVE, SIEVE_MAIN]
        .into_iter()
        .filter(|name| options.only.as_deref().is_none_or(|only| only == *name))
    {
        let course = Course::new(name, pages);
        let models: Vec<Model> = (0..options.folds)
            .into_par_iter()
            .map(|held_out| course.train(|page| fold(page) != held_out))
            .collect();
        let model = |page: &GoldPage| &models[fold(page) as usize];
        columns.push((
            name.into(),
            measured.par_iter().map(|page| model(page).clean(&page.source)).collect(),
        ));
        if let Some(folder) = &options.dump {
            for page in measured.iter().filter(|page| page.corpus != Corpus::Zyte) {
                let path = folder.join(format!("{name}/{:?}/{}.tsv", page.corpus, page.id));
                std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
                std::fs::write(path, dump(page, model(page))?)?;
            }
        }
        if name == SIEVE {
            drafters = models;
        }
    }
    if options.only.is_none() {
        let mut peers: BTreeMap<String, Vec<CleanText>> = BTreeMap::new();
        for corpus in Corpus::ALL {
            for (name, mut outputs) in corpora.peers(corpus)? {
                let own = measured.iter().filter(|page| page.corpus == corpus);
                peers
                    .entry(name)
                    .or_default()
                    .extend(own.map(|page| outputs.remove(&page.id).unwrap_or_default()));
            }
        }
        columns.extend(peers);
    }

    let names = Vec::from_iter(columns.iter().map(|(name, _)| name.as_str()));
    println!(
        "| Corpus | Score | Pages | {} |\n|---|---|{}",
        names.join(" | "),
        "--:|".repeat(names.len() + 1)
    );
    for (corpus, metric, key, field) in ROWS {
        let metric = Metric::named(metric).expect("a known metric");
        let is_chosen = |page: &GoldPage| {
            page.corpus == corpus
                && field
                    .is_none_or(|(name, value)| page.fields.get(name).is_some_and(|it| it == value))
        };
        let chosen = Vec::from_iter((0..measured.len()).filter(|at| is_chosen(measured[*at])));
        if chosen.is_empty() {
            continue;
        }
        let part = field.map(|(_, value)| format!(", {value}")).unwrap_or_default();
        print!("| {corpus:?}{part} | `{}` {key} | {} |", metric.name, chosen.len());
        for (_, outputs) in &columns {
            let outputs: Vec<_> = chosen.iter().map(|at| (measured[*at], &outputs[*at])).collect();
            print!(
                " {} |",
                score(metric, key, &outputs)?.map_or("-".into(), |score| metric.unit.show(score))
            );
        }
        println!();
    }
    if !drafters.is_empty() && !options.skip_projects {
        crate::projects::print(&measured, |page| &drafters[fold(page) as usize])?;
    }
    Ok(())
}

pub fn score(
    metric: &Metric,
    key: &str,
    outputs: &[(&GoldPage, &CleanText)],
) -> Result<Option<f64>> {
    let statistics = outputs.par_iter().map(|(page, output)| {
        let text = Text::decoded(&page.gold, page.undecoded.as_deref());
        let gold = Gold { text, snippets: None, page: Some((&page.source, &page.annotation)) };
        metric.measure(&gold, &Text::from(*output))
    });
    Ok(metric.scores_of(&statistics.collect::<Result<Vec<_>, _>>()?)[key])
}

/// A line for each block: the gold's share and marker, the label, its confidence, the markup and the text.
fn dump(page: &GoldPage, model: &Model) -> Result<String> {
    let (source, gold) = (&page.source, &page.annotation);
    let mut lines = format!("{}\t{:?}\t{:.2}\n", page.site, page.fields, page.coverage);
    for (block, (label, confidence)) in source.blocks().iter().zip(model.label(source).iter()) {
        let kept = block.span.parts_of(gold.kept()).map(|part| part.len()).sum::<usize>() as f32
            / block.span.len() as f32;
        let marker = gold
            .marks()
            .iter()
            .find(|mark| mark.0 == block.span.start)
            .map_or("-", |mark| mark.1.tag());
        let label = match label {
            Label::Boilerplate => "",
            Label::Starts(marker) => marker.tag(),
            Label::Continues => "-",
        };
        let path = source
            .ancestors(block.element)
            .take(4)
            .map(|element| format!("{} {}", element.tag, element.names));
        writeln!(
            lines,
            "{kept:.2}\t{marker}\t{label}\t{confidence:.2}\t{:?}\t{}\t{}",
            block.after,
            Vec::from_iter(path).join(" < "),
            source.slice(block.span)
        )?;
    }
    Ok(lines)
}
