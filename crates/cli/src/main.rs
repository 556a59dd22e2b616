//! The `goldsieve` command. It holds no rules: each command calls the project and prints.
//!
//! Data goes to standard output, and progress and notes to standard error. The exit code is 0 on
//! success, 1 when the job failed or a threshold wasn't met, and 2 on wrong usage.

mod advice;
mod allocator;
mod arguments;
mod cleaning;
mod collecting;
mod hints;
mod pages;
mod progress;
mod runs;
mod scoring;
mod settings;
mod team;
mod terminal;
mod transfer;
mod upkeep;
mod wording;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;

/// Make gold standards of cleaned web pages, and score cleaners against them.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:
  goldsieve import news.goldsieve html/ --gold gold/
  goldsieve run news.goldsieve justext
  goldsieve score news.goldsieve

`goldsieve COMMAND --help` gives a command's options, with examples. Pages are annotated in the
window: goldsieve-desktop news.goldsieve"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Use at most N threads or processes [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Transfer(transfer::Command),
    #[command(flatten)]
    Pages(pages::Command),
    #[command(flatten)]
    Runs(runs::Command),
    #[command(flatten)]
    Scoring(scoring::Command),
    #[command(flatten)]
    Team(team::Command),
    #[command(flatten)]
    Collecting(collecting::Command),
    #[command(flatten)]
    Cleaning(cleaning::Command),
    /// List the places where gold and annotations seem to break the CLEANEVAL rules
    Hints(hints::Command),
    /// Show or change a project's settings
    Settings(settings::Command),
    #[command(flatten)]
    Upkeep(upkeep::Command),
}

fn main() -> ExitCode {
    allocator::tune();
    goldsieve_project::runs::serve_if_worker();
    run(Arguments::parse()).unwrap_or_else(|error| {
        if terminal::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        let option = advice::option(&error).map(|option| format!(" (see {option})"));
        terminal::note(format_args!("error: {error}{}", option.unwrap_or_default()));
        ExitCode::from(if error.is::<arguments::Usage>() { 2 } else { 1 })
    })
}

fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    if let Some(jobs) = arguments.jobs {
        rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build_global()?;
    }
    match arguments.command {
        Command::Transfer(command) => command.run(),
        Command::Pages(command) => command.run(),
        Command::Runs(command) => command.run(),
        Command::Team(command) => command.run(),
        Command::Collecting(command) => command.run(),
        Command::Cleaning(command) => command.run(),
        Command::Hints(command) => command.run(),
        Command::Upkeep(command) => command.run(),
        Command::Settings(command) => command.run(),
        Command::Scoring(command) => command.run(),
    }
}
