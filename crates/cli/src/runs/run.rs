//! `run`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::runs::{DEFAULT_TIME_OUT, RunPlan, RunReport, cleaners, explain};
use goldsieve_project::{Error, Project};

use crate::arguments::{Usage, Where};
use crate::progress::with_job;
use crate::terminal::{self, note};
use crate::wording::{counted, milliseconds};

/// How many failed pages or unknown ids a summary names.
const NAMED: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project file
    project: PathBuf,
    /// Built-in cleaners; or, with --model, --command or --from, a name for the run
    #[arg(value_name = "CLEANER", required_unless_present_any = ["from", "model"])]
    names: Vec<String>,
    /// Clean with a model that `goldsieve train` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["command", "from"])]
    model: Option<PathBuf>,
    /// A shell command that reads a page from standard input, or from the file put in place of {},
    /// and prints its text
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// Start the command once: it reads JSON lines {"id", "url", "html"} and prints {"id", "text"}
    #[arg(long, requires = "command")]
    batch: bool,
    /// Read finished output: a folder or an archive of ID.txt files, or a JSON or JSON Lines file
    #[arg(long, value_name = "PATH", conflicts_with_all = ["command", "resume", "timeout"])]
    from: Option<PathBuf>,
    /// Keep the newest version's output, and clean only the pages that it lacks or failed on
    #[arg(long)]
    resume: bool,
    /// Give up on a page after this long
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIME_OUT)]
    timeout: f64,
    #[command(flatten)]
    pages: Where,
}

pub fn help() -> String {
    let rows = cleaners()
        .into_iter()
        .map(|cleaner| vec![format!("  {}", cleaner.name), cleaner.description.into()]);
    format!(
        "Built-in cleaners:
{}
Examples:
  goldsieve run news.goldsieve sieve justext readability
  goldsieve run news.goldsieve --model news.model
  goldsieve run news.goldsieve lynx --command 'lynx -dump -nolist {{}}'
  goldsieve run news.goldsieve mine --command 'python mine.py' --batch
  goldsieve run news.goldsieve theirs --from output/",
        terminal::columns(&Vec::from_iter(rows))
    )
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        if self.names.len() > 1
            && (self.command.is_some() || self.from.is_some() || self.model.is_some())
        {
            let advice = "--model, --command and --from make one run, so give one name, and put a command in quotes";
            return Err(Usage(advice.into()).into());
        }
        if let Some(path) = &self.from {
            let (project, name) =
                (Project::open(&self.project)?, self.names.first().map(String::as_str));
            summarise(&with_job(|job| project.run_from(name, path, &self.pages.selection(), job))?);
            return Ok(ExitCode::SUCCESS);
        }
        if let Some(file) = self.model.as_ref().filter(|_| self.names.is_empty()) {
            self.names.push(file.file_stem().unwrap_or_default().to_string_lossy().into());
        }
        let plans = Vec::from_iter(self.names.iter().map(|name| self.plan(name)));
        plans.iter().try_for_each(RunPlan::check).map_err(|error| Usage(error.to_string()))?;
        let project = Project::open(&self.project)?;
        let mut code = ExitCode::SUCCESS;
        for plan in &plans {
            let report = match with_job(|job| project.run_cleaner(plan, job)) {
                Err(Error::Cancelled) => {
                    anyhow::bail!("run `{}` was interrupted; add --resume to finish it", plan.name)
                }
                report => report?,
            };
            summarise(&report);
            if report.run.failed == report.run.pages {
                note(format_args!("error: `{}` failed on every page", plan.name));
                code = ExitCode::FAILURE;
            }
        }
        Ok(code)
    }

    fn plan(&self, name: &str) -> RunPlan {
        RunPlan {
            name: name.into(),
            command: self.command.clone(),
            batch: self.batch,
            model: self.model.clone(),
            selection: self.pages.selection(),
            resume: self.resume,
            time_out: Some(self.timeout),
        }
    }
}

fn summarise(report: &RunReport) {
    let RunReport { run, failures, strangers, .. } = report;
    let mut parts = vec![counted(run.pages, "page")];
    let counts = [(report.reused, "reused"), (run.failed, "failed"), (run.empty, "empty")];
    parts.extend(counts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")));
    parts
        .extend(run.seconds_per_page.map(|seconds| format!("{} ms a page", milliseconds(seconds))));
    note(format_args!("{}: {}", run.versioned_name(), parts.join(", ")));

    for (index, failure) in failures.iter().take(NAMED).enumerate() {
        let error_output = if index == 0 { failure.error_output.as_str() } else { "" };
        note(format_args!("  page {}: {}", failure.page, explain(&failure.cause, error_output)));
    }
    if failures.len() > 1 {
        note(format_args!(
            "  `goldsieve runs PROJECT {}` shows every failure in full.",
            run.versioned_name()
        ));
    }
    report.skipped.iter().for_each(terminal::note_skipped);
    if !strangers.is_empty() {
        let examples = strangers[..strangers.len().min(NAMED)].join(", ");
        note(format_args!(
            "  Ignored {} with no page in the project, such as {examples}.",
            counted(strangers.len(), "text")
        ));
    }
    if report.missing > 0 {
        note(format_args!(
            "  It has no output for {} with gold. A score counts those as failed, unless --where leaves them out.",
            counted(report.missing, "page")
        ));
    }
    if run.empty > 0 && run.empty + run.failed == run.pages {
        note(
            "warning: the output is empty for every page. A command must print its text to standard output.",
        );
    }
}
