//! `run`, `runs` and `train`.

mod list;
mod run;
mod train;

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
    /// Learn a cleaner from projects' gold, never from their test split
    #[command(after_help = "Examples:
  goldsieve train news.goldsieve --out news.model
  goldsieve run other.goldsieve --model news.model
  goldsieve clean pages/ --model news.model")]
    Train(train::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Run(arguments) => arguments.run(),
            Command::Runs(arguments) => arguments.run(),
            Command::Train(arguments) => arguments.run(),
        }
    }
}
