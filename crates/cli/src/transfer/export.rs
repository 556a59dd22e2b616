//! `export`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use goldsieve_project::Project;
use goldsieve_project::transfer::{ExportOptions, ExportSummary, Format};

use super::format_parser;
use crate::arguments::{Usage, Where};
use crate::wording::{counted, listed};
use crate::{progress, terminal};

pub const EXAMPLE: &str = "Examples:
  goldsieve export news.goldsieve --format cleaneval --out news/
  goldsieve export news.goldsieve --format jsonl --out polish.jsonl --where language=pl
  goldsieve export news.goldsieve --format huggingface --out hub/ --license cc-by-4.0";

#[derive(clap::Args)]
pub struct Arguments {
    /// The project file
    project: PathBuf,
    /// The layout to write
    #[arg(long, value_name = "F", value_parser = format_parser(|info| info.exports))]
    format: Format,
    /// A file for jsonl and prevertical, and a folder for the others
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    pages: Where,
    /// Replace files that are there
    #[arg(long)]
    force: bool,
    /// Write gold that has no markers as it lies on the page, with markers from the page's structure
    #[arg(long)]
    add_markers: bool,
    /// For huggingface: leave out the pages' HTML
    #[arg(long)]
    no_html: bool,
    /// For huggingface: the licence of the annotations, such as cc-by-4.0
    #[arg(long, alias = "licence", value_name = "ID")]
    license: Option<String>,
    /// For huggingface: how to cite the dataset
    #[arg(long, value_name = "TEXT")]
    citation: Option<String>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments {
        project,
        format,
        out,
        pages,
        force,
        add_markers,
        no_html,
        license,
        citation,
        json,
    } = arguments;
    if format != Format::Huggingface && (no_html || license.is_some() || citation.is_some()) {
        return Err(Usage(
            "--no-html, --license and --citation go with --format huggingface".into(),
        )
        .into());
    }
    let selection = pages.selection();
    let options =
        ExportOptions { format, out, selection, force, add_markers, no_html, license, citation };
    let project = Project::open(&project)?;
    let summary = progress::with_job(|job| project.export(&options, job))?;
    terminal::report(&summary, json, |summary| describe(summary, &options))
}

fn describe(summary: &ExportSummary, options: &ExportOptions) -> String {
    let counts = &summary.counts;
    let by_kind = |counts: &BTreeMap<String, usize>| {
        listed(counts.iter().map(|(name, count)| format!("{count} {name}")))
    };
    let mut lines =
        vec![format!("Exported {} to {}.", counted(counts.pages, "page"), options.out.display())];
    if !counts.gold.is_empty() {
        lines.push(format!("Gold by basis: {}.", by_kind(&counts.gold)));
    }
    if counts.annotations > 0 {
        lines.push(format!("With {}.", counted(counts.annotations, "annotation")));
    }
    if !counts.left_out.is_empty() {
        let pages = counted(counts.left_out.values().sum::<usize>(), "page");
        lines.push(format!("Left out {pages}: {}.", by_kind(&counts.left_out)));
    }
    lines.push(format!("Manifest: {}", summary.manifest.display()));
    lines.join("\n") + "\n"
}
