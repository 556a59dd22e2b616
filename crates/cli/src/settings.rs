//! `settings`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;

use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve settings news.goldsieve --draft keep-all")]
pub struct Command {
    /// The project file
    project: PathBuf,
    /// The built-in cleaner whose output a new page opens on; keep-all is the whole text
    #[arg(long, value_name = "CLEANER")]
    draft: Option<String>,
    /// The share of pages, from 0 to 1, that open on their whole text, to measure the drafts' pull
    #[arg(long, value_name = "SHARE")]
    undrafted: Option<f64>,
    /// Put the pages that would teach the drafts most first in the queue. This biases a test set
    #[arg(long, value_name = "true|false")]
    informative_first: Option<bool>,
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
        settings.undrafted = self.undrafted.unwrap_or(settings.undrafted);
        settings.informative_first = self.informative_first.unwrap_or(settings.informative_first);
        settings.description = self.description.unwrap_or(settings.description);
        if settings != before {
            project.set_settings(&settings)?;
        }
        terminal::print_json(&settings)?;
        Ok(ExitCode::SUCCESS)
    }
}
