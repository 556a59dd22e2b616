//! `fields`.

use std::path::PathBuf;

use goldsieve_project::{Condition, PageId, Project};

use crate::arguments::Where;
use crate::wording::counted;
use crate::{progress, terminal};

pub const EXAMPLE: &str = "Examples:
  goldsieve fields news.goldsieve genres.csv
  goldsieve fields news.goldsieve --set genre=forum --where site=example.org";

#[derive(clap::Args)]
pub struct Arguments {
    /// The project file
    project: PathBuf,
    /// A CSV file with a column `id` or `url`, and a column for each field
    #[arg(required_unless_present = "set", conflicts_with_all = ["set", "conditions"])]
    file: Option<PathBuf>,
    /// Set a field on the selected pages. An empty value removes it
    #[arg(long, value_name = "FIELD=VALUE")]
    set: Vec<Condition>,
    #[command(flatten)]
    pages: Where,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let project = Project::open(&arguments.project)?;
    let (names, pages): (Vec<String>, usize) = match &arguments.file {
        Some(file) => {
            let summary = progress::with_job(|job| project.import_fields(file, job))?;
            summary.skipped.iter().for_each(terminal::note_skipped);
            (summary.fields.into_iter().collect(), summary.pages as usize)
        }
        None => {
            let pages = project.pages(&arguments.pages.selection())?;
            let ids: Vec<PageId> = pages.into_iter().map(|page| page.id).collect();
            arguments
                .set
                .iter()
                .try_for_each(|set| project.set_field(&ids, &set.field, &set.value))?;
            (arguments.set.into_iter().map(|set| set.field).collect(), ids.len())
        }
    };
    Ok(terminal::print(&format!("Set {} on {}.\n", names.join(", "), counted(pages, "page")))?)
}
