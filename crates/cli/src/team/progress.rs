//! `progress`.

use std::path::PathBuf;

use goldsieve_project::Project;
use goldsieve_project::gold::PageStatus;
use goldsieve_project::team::{self, MeanF1};

use crate::progress::with_job;
use crate::terminal::{report, table};
use crate::wording::{counted, percent};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve progress news.goldsieve")]
pub struct Progress {
    /// The project file
    project: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Progress {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        let progress = with_job(|job| project.team_progress(job))?;
        let disputed = project.status_counts()?.remove(&PageStatus::Disputed).unwrap_or(0);
        report(&progress, self.json, |progress| describe(progress, disputed))
    }
}

fn describe(progress: &team::Progress, disputed: u32) -> String {
    if progress.annotators.is_empty() {
        return "Nobody has pages yet; `goldsieve assign` deals them out.\n".into();
    }
    let score = |mean: MeanF1| match mean.f1 {
        Some(_) => format!("{} on {}", percent(mean.f1), mean.pages),
        None => "–".into(),
    };
    let rows = progress.annotators.iter().map(|one| {
        let (name, work) = (one.annotator.to_string(), &one.work);
        let [done, rejected, left] = [work.done, work.rejected, work.left].map(|n| n.to_string());
        let (median, time_left) = (duration(work.median_ms), duration(work.left_ms));
        [name, done, rejected, left, median, time_left, score(work.gold), score(work.practice)]
    });
    let head = [
        "annotator",
        "done",
        "rejected",
        "left",
        "median time",
        "time left",
        "F1 with gold",
        "practice F1",
    ];
    let mut lines = vec![table(head, rows)];
    if progress.left_ms.is_some_and(|left| left > 0.0) {
        lines.push(format!("Work left: {}.\n", duration(progress.left_ms)));
    }
    lines.extend(progress.handed_back.iter().map(|one| {
        let reason =
            if one.reason.is_empty() { String::new() } else { format!(": {}", one.reason) };
        format!("{} handed back page {}{reason}\n", one.annotator, one.page)
    }));
    let waiting = [
        (progress.handed_back.len(), "handed-back page", "reassign"),
        (progress.conflicts as usize, "conflict", "conflicts"),
        (disputed as usize, "disputed page", "review"),
        (progress.flagged as usize, "flagged gold page", "review"),
    ];
    for (count, noun, command) in waiting.into_iter().filter(|one| one.0 > 0) {
        lines.push(format!("For `goldsieve {command}`: {}.\n", counted(count, noun)));
    }
    lines.concat()
}

fn duration(milliseconds: Option<f64>) -> String {
    match milliseconds.map(|ms| (ms / 1000.0).round() as u64) {
        None => "–".into(),
        Some(seconds @ ..60) => format!("{seconds} s"),
        Some(seconds @ ..3600) => format!("{} min {} s", seconds / 60, seconds % 60),
        Some(seconds) => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
