//! `pages` and `show`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::listing::PageSummary;
use goldsieve_project::{Annotator, Error, PageId, Project};

use crate::arguments::Where;
use crate::terminal;
use crate::wording::clipped;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List a project's pages with their status
    #[command(after_help = "Example:\n  goldsieve pages news.goldsieve --where status=gold")]
    Pages {
        /// The project file
        project: PathBuf,
        #[command(flatten)]
        pages: Where,
        /// Print JSON, with each page's fields
        #[arg(long)]
        json: bool,
    },
    /// Print a page's text: its gold if it has any, or else its source text
    #[command(after_help = "Example:\n  goldsieve show news.goldsieve 163 --annotator ml06zz")]
    Show {
        /// The project file
        project: PathBuf,
        /// The page's id
        page: String,
        #[command(flatten)]
        which: Which,
    },
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Which {
    /// The whole text, a block a line
    #[arg(long)]
    source: bool,
    /// The gold
    #[arg(long)]
    gold: bool,
    /// This annotator's text
    #[arg(long, value_name = "NAME")]
    annotator: Option<Annotator>,
    /// This run's output
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Pages { project, pages, json } => {
                let pages = Project::open(&project)?.pages(&pages.selection())?;
                terminal::report(&pages, json, |pages| table(pages))?;
            }
            Command::Show { project, page, which } => {
                let text = which.text(&Project::open(&project)?, &PageId(page))?;
                let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                terminal::print(&(text + end))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Which {
    fn text(self, project: &Project, id: &PageId) -> goldsieve_project::Result<String> {
        let page = project.page(id)?;
        let text = if let Some(annotator) = self.annotator {
            project.annotator_text(&page, &annotator)?
        } else if let Some(run) = self.run {
            project.run_text(&run, id)?
        } else if self.gold || (!self.source && page.basis.is_some()) {
            project.gold(&page)?.ok_or_else(|| Error::NoGold(id.clone()))?.text()?
        } else {
            return Ok(project.source(page.key)?.unpack()?.text().to_owned());
        };
        Ok(text.body().trim().to_owned())
    }
}

fn table(pages: &[PageSummary]) -> String {
    let header = ["page", "status", "language", "words", "coverage", "site", "annotators", "title"];
    let row = |page: &PageSummary| {
        [
            page.id.to_string(),
            page.status.to_string(),
            page.language.clone().unwrap_or_default(),
            page.length.to_string(),
            page.coverage.map(|share| format!("{:.1}%", share * 100.0)).unwrap_or_default(),
            page.site.clone().unwrap_or_default(),
            page.annotators.join(", "),
            clipped(&page.title, 60),
        ]
    };
    terminal::table(header, pages.iter().map(row))
}
