//! `practice` and `guidelines`.

use std::path::PathBuf;

use goldsieve_project::{PageId, Project};

use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve practice news.goldsieve --add 12 163")]
pub struct Practice {
    /// The project file
    project: PathBuf,
    /// Pages with gold
    #[arg(long, value_name = "PAGE", num_args = 1..)]
    add: Vec<PageId>,
    /// Pages that are no longer for practice
    #[arg(long, value_name = "PAGE", num_args = 1..)]
    remove: Vec<PageId>,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve guidelines news.goldsieve --from rules.txt")]
pub struct Guidelines {
    /// The project file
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
        let pages = project.practice_pages()?;
        if pages.is_empty() {
            terminal::note("No practice pages; --add chooses some.");
        }
        Ok(terminal::print(&String::from_iter(pages.iter().map(|page| format!("{page}\n"))))?)
    }
}

impl Guidelines {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        let file = self.from.as_deref().map(goldsieve_formats::texts::read_plain).transpose()?;
        if let Some(text) = self.set.or(file) {
            project.set_guidelines(&text)?;
        }
        match project.guidelines()? {
            text if text.is_empty() => terminal::note("No guidelines; --set or --from gives some."),
            text => terminal::print(&(text + "\n"))?,
        }
        Ok(())
    }
}
