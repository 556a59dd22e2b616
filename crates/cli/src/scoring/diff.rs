//! `diff`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;
use goldsieve_project::scoring::{PageChange, RunDiff, TextChange, Threshold, excerpts};

use super::{MetricArgument, conclude};
use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal;

/// How many passages of each kind are printed for a page.
const PASSAGES: usize = 3;

#[derive(clap::Args)]
pub struct Diff {
    project: PathBuf,
    /// A run, as NAME or NAME@VERSION
    old: String,
    /// The run to hold against it
    new: String,
    #[command(flatten)]
    pages: Where,
    #[command(flatten)]
    metric: MetricArgument,
    /// Print JSON, with every changed page and passage in full
    #[arg(long)]
    json: bool,
    /// List the N pages that got worse by the most, and the N that got better by the most
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "json")]
    limit: usize,
    /// Exit with 1 if the score drops by more than X, such as 0.005 or 0.5%
    #[arg(long, value_name = "X")]
    max_drop: Option<Threshold>,
    /// Exit with 1 if any page's score drops by more than X, such as 0.2 or 20%
    #[arg(long, value_name = "X")]
    max_page_drop: Option<Threshold>,
}

impl Diff {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.project)?;
        let (metric, selection) = (self.metric.name.as_deref(), self.pages.selection());
        let diff = with_job(|job| {
            let mut diff = project.diff([&self.old, &self.new], metric, &selection, job)?;
            let most = if self.json { usize::MAX } else { self.limit };
            project.add_passages(&mut diff, most, job).map(|()| diff)
        })?;
        let printed = match self.json {
            true => terminal::print_json(&diff),
            false => terminal::print(&terminal::inert(&text(&diff, self.limit))),
        };
        diff.notes.iter().for_each(terminal::note);
        let checks = [
            self.max_drop.map(|limit| limit.as_largest_drop(&diff)),
            self.max_page_drop.map(|limit| limit.as_largest_page_drop(&diff)),
        ];
        conclude(printed, &Vec::from_iter(checks.into_iter().flatten()))
    }
}

fn text(diff: &RunDiff, limit: usize) -> String {
    let change = |old: f64, new: f64| {
        let [from, to] = [old, new].map(|score| diff.unit.show(score));
        format!("{from} → {to} ({:+.2})", diff.unit.scale() * (new - old))
    };
    let verdict = match (diff.tie, diff.gain > 0.0) {
        (true, _) => "a statistical tie",
        (false, true) => "really better",
        (false, false) => "really worse",
    };
    let RunDiff { old, new, label, p, .. } = diff;
    let (worse, better) = (diff.worse.len(), diff.better.len());
    let mut lines = vec![
        format!(
            "{} → {}: {label} {}, p = {p:.4}, {verdict}",
            old.name,
            new.name,
            change(old.score, new.score)
        ),
        format!("Pages: {worse} worse, {better} better, {} unchanged", diff.unchanged),
    ];
    for (title, pages) in [("Worse", &diff.worse), ("Better", &diff.better)] {
        lines.extend((!pages.is_empty()).then(|| format!("\n{title}")));
        for page in pages.iter().take(limit) {
            let url = page.url.as_deref().unwrap_or_default();
            lines.push(
                format!("  {}  {}  {url}", page.page, change(page.old, page.new)).trim_end().into(),
            );
            lines.extend(passages(page));
        }
        if pages.len() > limit {
            lines.push(format!(
                "  … and {} more; --limit or --json lists them",
                pages.len() - limit
            ));
        }
    }
    format!("{}\n\n{}\n", lines.join("\n"), diff.signature)
}

fn passages(page: &PageChange) -> Vec<String> {
    let failure = Vec::from_iter(
        page.failure.iter().filter_map(|cause| cause.lines().next()).map(String::from),
    );
    let kinds = page.text.iter().flat_map(|TextChange { lost, leaked, recovered, removed }| {
        [("lost", lost), ("leaked", leaked), ("recovered", recovered), ("removed", removed)]
    });
    let lines = [("failed", &failure)].into_iter().chain(kinds).flat_map(|(kind, all)| {
        let more =
            (all.len() > PASSAGES).then(|| format!("… and {} shorter", all.len() - PASSAGES));
        excerpts(all, PASSAGES)
            .into_iter()
            .chain(more)
            .map(move |text| format!("    {kind:10}{text}"))
    });
    lines.collect()
}
