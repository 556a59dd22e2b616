//! `run` and `runs`.

mod list;
mod run;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run cleaners on a project's pages, or store a cleaner's output as a run
    #[command(after_help = run::help())]
    Run(run::Arguments),
    /// List runs and their versions, show a run's failed pages, or remove a run
    #[command(after_help = "Examples:
  goldsieve runs news.goldsieve
  goldsieve runs news.goldsieve mine
  goldsieve runs news.goldsieve mine@7 --remove")]
    Runs(list::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Run(arguments) => arguments.run(),
            Command::Runs(arguments) => arguments.run(),
        }
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.1}", seconds * 1000.0)
}
