//! `train`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_cleaners::sieve::{SIEVE, SIEVE_MAIN};
use goldsieve_project::Project;
use goldsieve_project::runs::{Trained, TrainingPlan, Validation, train};

use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal::{self, note};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "PROJECT", required = true)]
    projects: Vec<PathBuf>,
    /// The model file to write
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// The shipped model to start from [default: the one that is nearer to the gold]
    #[arg(long, value_parser = [SIEVE, SIEVE_MAIN])]
    base: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pages: Where,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let projects = self.projects.iter().map(|path| Project::open(path));
        let projects = projects.collect::<Result<Vec<_>, _>>()?;
        let plan = TrainingPlan {
            out: self.out,
            force: self.force,
            base: self.base,
            selection: self.pages.selection(),
        };
        let trained = with_job(|job| train(&projects, &plan, job))?;
        if self.json {
            terminal::print_json(&trained)?;
        }
        summarise(&trained, &plan);
        Ok(ExitCode::SUCCESS)
    }
}

fn summarise(trained: &Trained, plan: &TrainingPlan) {
    let Trained { base, pages, .. } = trained;
    note(format_args!(
        "Wrote {}: {base}, adapted to {}.",
        plan.out.display(),
        counted(*pages, "page")
    ));
    let left_out = [
        (trained.in_test_split, "of the test split"),
        (trained.ill_fitting, "whose gold is largely not on the page"),
        (trained.over_budget, "past the limit on memory"),
    ];
    for (pages, why) in left_out.into_iter().filter(|(pages, _)| *pages > 0) {
        note(format_args!("  Left out {} {why}.", counted(pages, "page")));
    }
    let Some(Validation { pages, before, after }) = trained.validation else {
        return note("  There were too few pages to hold some out and measure the gain.");
    };
    note(format_args!(
        "  On {} held out, the error a page went from {before:.1} to {after:.1} edits.",
        counted(pages, "page")
    ));
    if after > before {
        note(format_args!(
            "warning: {base} did better as it ships; use it until there is more gold"
        ));
    }
}
