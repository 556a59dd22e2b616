//! `progress`.

use std::path::PathBuf;

use goldsieve_project::Project;
use goldsieve_project::team::{self, MeanF1};

use super::{percent, print, table};
use crate::progress::with_job;
use crate::transfer::counted;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve progress news.goldsieve")]
pub struct Progress {
    project: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Progress {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        print(&with_job(|job| project.team_progress(job))?, self.json, describe)
    }
}

fn describe(progress: &team::Progress) -> String {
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
    lines.extend(progress.left_ms.map(|_| format!("Work left: {}.\n", duration(progress.left_ms))));
    lines.extend(progress.handed_back.iter().map(|one| {
        let reason =
            if one.reason.is_empty() { String::new() } else { format!(": {}", one.reason) };
        format!("{} handed back page {}{reason}\n", one.annotator, one.page)
    }));
    let waiting = [
        (progress.handed_back.len(), "handed-back page", "reassign"),
        (progress.conflicts as usize, "conflict", "conflicts"),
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
