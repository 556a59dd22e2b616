//! The commands that score cleaners.

mod cleaneval;
mod diff;
mod leaderboard;
mod split;

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};
use goldsieve_project::scoring::{Check, metrics};

use crate::terminal;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Score a project's runs against its gold
    #[command(after_help = "Examples:
  goldsieve score news.goldsieve
  goldsieve score news.goldsieve mine justext --by site --report scores.html
  goldsieve score news.goldsieve mine --where split=test --fail-under 90%")]
    Score(leaderboard::Score),
    /// List the pages that got better and worse from one run to another
    #[command(after_help = "Example:
  goldsieve diff news.goldsieve mine@6 mine --max-drop 0.5% --max-page-drop 20%")]
    Diff(diff::Diff),
    /// Score files against gold files, without a project
    #[command(after_help = "Examples:
  goldsieve compare gold/ justext/ trafilatura/
  goldsieve compare ground-truth.json output/*.json --metric shingles")]
    Compare(leaderboard::Compare),
    /// Score a folder as Evert's cleaneval.py does, byte for byte
    #[command(
        args_override_self = true,
        after_help = "Example:
  goldsieve cleaneval -t -s justext/ gold/"
    )]
    Cleaneval(cleaneval::Cleaneval),
    /// Put pages into train, validation and test parts, each site in one part
    #[command(after_help = "Example:
  goldsieve split news.goldsieve --shares 70,15,15 --seed 7
  goldsieve score news.goldsieve --where split=test")]
    Split(split::Split),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Score(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Cleaneval(command) => command.run(),
            Command::Split(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct MetricArgument {
    /// The metric [default: words, or snippets if the gold has only those]
    #[arg(long = "metric", id = "metric", value_name = "M", value_parser = metric_names())]
    name: Option<String>,
}

fn metric_names() -> PossibleValuesParser {
    metrics().into_iter().map(|metric| PossibleValue::new(metric.name).help(metric.about)).into()
}

/// Ends a command with thresholds. One that wasn't met decides the exit code even if the reader
/// of the scores has gone.
fn conclude(printed: std::io::Result<()>, checks: &[Check]) -> anyhow::Result<ExitCode> {
    checks.iter().for_each(|check| terminal::note(&check.sentence));
    if checks.iter().any(|check| !check.is_met) {
        return Ok(ExitCode::FAILURE);
    }
    printed?;
    Ok(ExitCode::SUCCESS)
}
