//! `hints`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;
use goldsieve_project::core::hints::CHECKS;
use goldsieve_project::hints::ListedHint;

use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal;
use crate::wording::clipped;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve hints news.goldsieve --where status=gold")]
pub struct Command {
    /// The project file
    project: PathBuf,
    #[command(flatten)]
    pages: Where,
    /// Print JSON, with each hint's whole text and its place in code points
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.project)?;
        let hints = with_job(|job| project.hints(&self.pages.selection(), job))?;
        if self.json {
            terminal::print_json(&hints)?;
        } else if hints.is_empty() {
            terminal::note("No hints.");
        } else {
            let head = ["page", "in", "rule", "hint", "text"];
            terminal::print(&terminal::table(head, hints.iter().map(row)))?;
            for check in &CHECKS {
                let count = hints.iter().filter(|hint| hint.hint == check.name).count();
                if count > 0 {
                    terminal::note(format_args!("{count} {}: {}", check.name, check.message));
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn row(hint: &ListedHint) -> [String; 5] {
    let whose = hint.annotator.as_ref().map_or("gold", |name| name.as_str());
    [
        hint.page.to_string(),
        whose.into(),
        hint.rule.to_string(),
        hint.hint.into(),
        clipped(&hint.text, 70),
    ]
}
