//! `clean` and `duplicates`.

mod clean;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;
use goldsieve_project::cleaning::DUPLICATE_OF;

use crate::progress::with_job;
use crate::terminal::{self, note};
use crate::wording::counted;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Clean a whole corpus of pages, and remove its duplicates
    #[command(after_help = clean::EXAMPLES)]
    Clean(Box<clean::Arguments>),
    /// List a project's near-duplicate pages, and flag them in the field duplicate_of
    #[command(after_help = "Example:\n  goldsieve duplicates news.goldsieve")]
    Duplicates {
        /// The project file
        project: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Clean(arguments) => arguments.run()?,
            Command::Duplicates { project } => {
                let project = Project::open(&project)?;
                let found = with_job(|job| project.flag_duplicates(job))?;
                let (copies, pages) =
                    (counted(found.copies.len(), "near-duplicate"), counted(found.pages, "page"));
                note(format_args!("Found {copies} among {pages}."));
                let rows = found.copies.into_iter().map(<[String; 2]>::from);
                terminal::print(&terminal::table(["id", DUPLICATE_OF], rows))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
