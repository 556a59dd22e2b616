//! `import`.

use std::path::PathBuf;

use goldsieve_project::transfer::{Format, ImportOptions, ImportSummary, TransferError};
use goldsieve_project::{Annotator, Error, Project};

use super::format_parser;
use crate::wording::counted;
use crate::{progress, terminal};

pub const EXAMPLE: &str = "Examples:
  goldsieve import news.goldsieve html/ --gold gold/
  goldsieve import news.goldsieve article-extraction-benchmark.zip
  goldsieve import news.goldsieve crawl.warc.gz --sample 200 --seed 1";

#[derive(clap::Args)]
pub struct Arguments {
    /// Created if it is missing
    project: PathBuf,
    /// HTML, MHTML, WARC or JSON Lines files, folders, archives, or whole datasets
    #[arg(value_name = "SOURCE", required_unless_present_any = ["gold", "annotations"])]
    sources: Vec<PathBuf>,
    /// Gold for the pages: a folder of ID.txt, or a benchmark's JSON
    #[arg(long, value_name = "PATH")]
    gold: Option<PathBuf>,
    /// Annotators' files, named ID-NAME.txt
    #[arg(long, value_name = "PATH")]
    annotations: Option<PathBuf>,
    /// Whose the annotations are, if they are named ID.txt
    #[arg(long, value_name = "NAME", requires = "annotations")]
    annotator: Option<Annotator>,
    /// The layout. It is needed only where two fit
    #[arg(long, value_name = "F", value_parser = format_parser(|info| info.imports))]
    format: Option<Format>,
    /// Take only the first N pages
    #[arg(long, value_name = "N", conflicts_with = "sample", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Take N pages at random
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// The same seed draws the same sample
    #[arg(long, value_name = "S", requires = "sample", default_value_t = 0)]
    seed: u32,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments {
        project: path,
        sources,
        gold,
        annotations,
        annotator,
        format,
        limit,
        sample,
        seed,
        json,
    } = arguments;
    let options =
        ImportOptions { sources, gold, annotations, annotator, format, limit, sample, seed };
    let is_new = !path.exists();
    if path.is_dir() {
        let advice =
            "is a folder; name the project first, as in `goldsieve import news.goldsieve html/`";
        anyhow::bail!("{} {advice}", path.display());
    }
    let project = Project::open_or_create(&path)?;
    let outcome = progress::with_job(|job| project.import(&options, job));
    // A misspelt source should leave no empty project behind.
    let is_unopened = matches!(outcome, Err(Error::Transfer(TransferError::Files(_))));
    if is_unopened && is_new && project.status_counts()?.is_empty() {
        drop(project);
        std::fs::remove_file(&path)?;
    }
    let summary = outcome?;
    if json {
        return Ok(terminal::print_json(&summary)?);
    }
    for renamed in &summary.renamed {
        let (item, taken, id) = (&renamed.item, &renamed.taken, &renamed.id);
        terminal::note(format_args!("renamed {item} to `{id}`: another page has the id `{taken}`"));
    }
    for id in &summary.cut {
        terminal::note(format_args!(
            "page {id} is cut off in its source; it has the field cut=true"
        ));
    }
    summary.skipped.iter().for_each(terminal::note_skipped);
    for stray in &summary.strays {
        terminal::note(format_args!("{}, {}", stray.item, stray.cause));
    }
    Ok(terminal::print(&describe(&summary))?)
}

fn describe(summary: &ImportSummary) -> String {
    let mut added = vec![counted(summary.pages, "page")];
    let others = [
        (summary.gold, "gold text"),
        (summary.snippets, "snippet list"),
        (summary.annotations, "annotation"),
        (summary.resources, "resource"),
    ];
    added.extend(
        others.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun)),
    );
    let layouts = summary.formats.iter().filter(|format| **format != Format::Html);
    let layouts: Vec<String> = layouts.map(Format::to_string).collect();
    let layouts =
        if layouts.is_empty() { String::new() } else { format!(" ({})", layouts.join(", ")) };
    let mut lines = vec![format!("Imported {}{layouts}.", added.join(", "))];
    lines.extend(summary.coverage.map(|share| format!("Gold coverage: {:.2}%.", share * 100.0)));
    if !summary.runs.is_empty() {
        lines.push(format!("Runs: {}.", summary.runs.join(", ")));
    }
    if summary.unchanged > 0 {
        lines.push(format!(
            "Unchanged, as the project held them already: {}.",
            counted(summary.unchanged, "item")
        ));
    }
    if !summary.skipped.is_empty() {
        lines.push(format!("Skipped {}.", counted(summary.skipped.len(), "item")));
    }
    lines.join("\n") + "\n"
}
