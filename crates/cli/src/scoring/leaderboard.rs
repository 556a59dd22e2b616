//! `score` and `compare`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_formats::output::NewFile;
use goldsieve_metrics::leaderboard::Leaderboard;
use goldsieve_project::Project;
use goldsieve_project::scoring::{self, ScoreRequest, Table, TableFormat, Threshold};

use super::{MetricArgument, conclude};
use crate::arguments::{Usage, Where};
use crate::progress::with_job;
use crate::terminal;

#[derive(clap::Args)]
pub struct Score {
    /// The project file
    project: PathBuf,
    /// Runs, as NAME or NAME@VERSION [default: the latest version of each]. keep-all is always shown
    #[arg(value_name = "RUN")]
    runs: Vec<String>,
    #[command(flatten)]
    pages: Where,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Compare {
    /// A text file, a folder of them, a JSON or JSON Lines file, or a dataset's folder
    gold: PathBuf,
    /// Each cleaner's output, in the same forms
    #[arg(required = true, value_name = "OUTPUT")]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    #[command(flatten)]
    metric: MetricArgument,
    /// Break the score down by site, language, length or any field
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// Print JSON, with scores from 0 to 1, each page's scores and the paired tests
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// How to print the tables
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write one HTML file with the tables, plots and worst pages
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Replace the report's file if it exists
    #[arg(long, requires = "report")]
    force: bool,
    /// Exit with 1 if a run scores less than X, such as 0.9 or 90%
    #[arg(long, value_name = "X")]
    fail_under: Option<Threshold>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
}

impl Score {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.project)?;
        let request = ScoreRequest {
            runs: self.runs,
            metric: self.options.metric.name.clone(),
            by: self.options.by.clone(),
            selection: self.pages.selection(),
        };
        let file = self.options.report_file()?;
        let board = with_job(|job| project.score(&request, job))?;
        if let Some(file) = file {
            finish(file, &with_job(|job| project.report(&request, &board, job))?)?;
        }
        let code = self.options.show(&board, &request.runs)?;
        if board.runs.len() == 1 && request.runs.is_empty() {
            terminal::note("This is only the baseline; `goldsieve run` adds cleaners.");
        }
        Ok(code)
    }
}

impl Compare {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (metric, by) = (self.options.metric.name.as_deref(), self.options.by.as_deref());
        let file = self.options.report_file()?;
        let mut skipped = Vec::new();
        let board = with_job(|job| {
            scoring::compare(&self.gold, &self.outputs, metric, by, &mut skipped, job)
        });
        skipped.iter().for_each(terminal::note_skipped);
        let board = board.map_err(|error| match error {
            goldsieve_project::Error::Scoring(scoring::ScoringError::NeedsPages(_)) => {
                Usage(error.to_string()).into()
            }
            _ => anyhow::Error::from(error),
        })?;
        if let Some(file) = file {
            let title = self.gold.file_name().unwrap_or_default().to_string_lossy();
            finish(file, &scoring::report(&title, &board))?;
        }
        let names = Vec::from_iter(board.runs.iter().map(|run| run.name.clone()));
        self.options.show(&board, &names)
    }
}

fn finish(mut file: NewFile, report: &str) -> anyhow::Result<()> {
    file.write_all(report.as_bytes())
        .map_err(|error| anyhow::anyhow!("can't write the report: {error}"))?;
    Ok(file.finish()?)
}

impl Options {
    /// Claimed first, so that a taken name is refused before any work.
    fn report_file(&self) -> anyhow::Result<Option<NewFile>> {
        Ok(self.report.as_ref().map(|path| NewFile::create(path, self.force)).transpose()?)
    }

    fn show(&self, board: &Leaderboard, asked: &[String]) -> anyhow::Result<ExitCode> {
        let checks = self.fail_under.map(|floor| floor.as_floor(board, asked)).transpose();
        let checks = checks.map_err(|error| Usage(error.to_string()))?;
        let printed = self.print(board);
        scoring::notes(board).iter().for_each(terminal::note);
        conclude(printed, &checks.unwrap_or_default())
    }

    fn print(&self, board: &Leaderboard) -> io::Result<()> {
        if self.json {
            return terminal::print_json(board);
        }
        terminal::print(&match self.format {
            Format::Csv => TableFormat::Csv.write(board),
            Format::Markdown => TableFormat::Markdown.write(board),
            Format::Latex => TableFormat::Latex.write(board),
            Format::Text => {
                let tables =
                    Table::all_of(board).into_iter().map(|table| terminal::columns(&table.rows));
                Vec::from_iter(tables.chain([format!("{}\n", board.signature)])).join("\n")
            }
        })
    }
}
