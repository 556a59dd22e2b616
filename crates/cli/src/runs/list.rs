//! `runs`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;
use goldsieve_project::runs::{FailedPage, Run, explain};
use serde::Serialize;

use crate::terminal;
use crate::wording::{counted, milliseconds};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project file
    project: PathBuf,
    /// Show this run's failed pages with their error output: `mine`, or a version such as `mine@7`
    run: Option<String>,
    /// Remove that version, or every version if RUN names none
    #[arg(long, requires = "run", conflicts_with = "json")]
    remove: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Details {
    #[serde(flatten)]
    run: Run,
    failures: Vec<FailedPage>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.project)?;
        match self.run {
            Some(name) if self.remove => {
                let versions = counted(project.remove_run(&name)?, "version");
                terminal::note(format_args!("Removed {name} ({versions})."));
            }
            Some(name) => {
                let run = project.run_version(&name)?;
                let details = Details { failures: project.failed_pages(run.key)?, run };
                terminal::report(&details, self.json, describe)?;
            }
            None => match project.run_versions()? {
                runs if self.json => terminal::print_json(&runs)?,
                runs if runs.is_empty() => {
                    terminal::note("No runs yet; `goldsieve run` makes one.")
                }
                runs => terminal::print(&table(&runs))?,
            },
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(Details { run, failures }: &Details) -> String {
    failures.iter().fold(table(std::slice::from_ref(run)), |text, failure| {
        text + &format!(
            "\npage {}: {}\n",
            failure.page,
            explain(&failure.cause, &failure.error_output)
        )
    })
}

fn table(runs: &[Run]) -> String {
    let header = ["run", "state", "pages", "failed", "empty", "ms/page", "started", "made by"];
    let rows = runs.iter().map(|run| {
        [
            run.versioned_name(),
            if run.finished { "finished" } else { "unfinished" }.into(),
            run.pages.to_string(),
            run.failed.to_string(),
            run.empty.to_string(),
            run.seconds_per_page.map(milliseconds).unwrap_or_default(),
            run.started.clone(),
            run.origin.to_string(),
        ]
    });
    terminal::table(header, rows)
}
