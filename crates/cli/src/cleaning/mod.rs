//! `clean` and `duplicates`.

mod clean;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;
use goldsieve_project::cleaning::DUPLICATE_OF;

use crate::progress::with_job;
use crate::terminal::{self, note};
use crate::transfer::counted;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Clean a whole corpus of pages, and remove its duplicates
    #[command(after_help = clean::EXAMPLES)]
    Clean(Box<clean::Arguments>),
    /// List a project's near-duplicate pages, and flag them in the field duplicate_of
    #[command(after_help = "Example:\n  goldsieve duplicates news.goldsieve")]
    Duplicates { project: PathBuf },
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Clean(arguments) => arguments.run()?,
            Command::Duplicates { project } => {
                let project = Project::open(&project)?;
                let found = with_job(|job| project.flag_duplicates(job))?;
                note(format_args!(
                    "Near-duplicates: {} of {}",
                    found.copies.len(),
                    counted(found.pages, "page")
                ));
                let mut rows = vec![vec!["id".to_owned(), DUPLICATE_OF.to_owned()]];
                rows.extend(found.copies.into_iter().map(|(copy, original)| vec![copy, original]));
                terminal::print(&terminal::table(&rows))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
