//! `practice` and `guidelines`.

use std::path::PathBuf;

use goldsieve_project::{PageId, Project};

use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve practice news.goldsieve --add 12 163")]
pub struct Practice {
    project: PathBuf,
    /// Pages with gold
    #[arg(long, value_name = "PAGE", num_args = 1..)]
    add: Vec<PageId>,
    #[arg(long, value_name = "PAGE", num_args = 1..)]
    remove: Vec<PageId>,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve guidelines news.goldsieve --from rules.txt")]
pub struct Guidelines {
    project: PathBuf,
    /// Rules that annotators see beside CLEANEVAL's, as plain text
    #[arg(long, value_name = "TEXT")]
    set: Option<String>,
    /// The same, from a text file
    #[arg(long, value_name = "FILE", conflicts_with = "set")]
    from: Option<PathBuf>,
}

impl Practice {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        project.set_practice(&self.add, true)?;
        project.set_practice(&self.remove, false)?;
        let lines = project.practice_pages()?.into_iter().map(|page| format!("{page}\n"));
        Ok(terminal::print(&lines.collect::<String>())?)
    }
}

impl Guidelines {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        let file = self.from.as_deref().map(goldsieve_formats::texts::read_plain).transpose()?;
        if let Some(text) = self.set.or(file) {
            project.set_guidelines(&text)?;
        }
        let text = project.guidelines()?;
        Ok(terminal::print(&if text.is_empty() { text } else { text + "\n" })?)
    }
}
