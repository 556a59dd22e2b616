//! `settings`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;

use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve settings news.goldsieve --draft keep-all")]
pub struct Command {
    project: PathBuf,
    /// The built-in cleaner whose output a new page opens on; keep-all is the whole text
    #[arg(long, value_name = "CLEANER")]
    draft: Option<String>,
    /// What to say about the project beside its pages and scores, and in dataset cards
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.project)?;
        let before = project.settings()?;
        let mut settings = before.clone();
        settings.draft = self.draft.unwrap_or(settings.draft);
        settings.description = self.description.unwrap_or(settings.description);
        if settings != before {
            project.set_settings(&settings)?;
        }
        terminal::print_json(&settings)?;
        Ok(ExitCode::SUCCESS)
    }
}
