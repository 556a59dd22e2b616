//! `pack`, `merge` and `conflicts`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::team::{Conflict, MergeRequest, MergeSummary, PackRequest};
use goldsieve_project::{Annotator, Project};

use crate::progress::with_job;
use crate::terminal::{note, note_skipped, report, table};
use crate::wording::counted;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  goldsieve pack news.goldsieve --out packets/
  goldsieve pack news.goldsieve ml06zz --plain --out files/")]
pub struct Pack {
    /// The project file
    project: PathBuf,
    /// Whose packets to write [default: everyone's]
    #[arg(value_name = "NAME")]
    annotators: Vec<Annotator>,
    /// The folder that gets PROJECT-NAME.goldsieve for each
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Write each unfinished page as ID.txt, for a plain editor. `import --annotations` takes
    /// ID-NAME.txt back
    #[arg(long)]
    plain: bool,
    /// Replace files that are there, with any work in them
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve merge news.goldsieve returned/*.goldsieve")]
pub struct Merge {
    /// The project file
    project: PathBuf,
    /// Packets, or folders of them
    #[arg(value_name = "PACKET", required = true)]
    packets: Vec<PathBuf>,
    /// Leave out pages whose source text differs, instead of refusing their packet
    #[arg(long)]
    skip_changed: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  goldsieve conflicts news.goldsieve
  goldsieve conflicts news.goldsieve --choose 41")]
pub struct Conflicts {
    /// The project file
    project: PathBuf,
    /// The versions that count, by their numbers in the list
    #[arg(long, value_name = "VERSION", num_args = 1..)]
    choose: Vec<i64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Pack {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { project, annotators, out, plain, force, json } = self;
        let (project, request) =
            (Project::open(&project)?, PackRequest { annotators, out, plain, force });
        report(&with_job(|job| project.pack(&request, job))?, json, |parcels| {
            let rows = parcels.iter().map(|one| {
                let (pages, practice) = (one.pages.to_string(), one.practice.to_string());
                [one.annotator.to_string(), pages, practice, one.path.display().to_string()]
            });
            table(["annotator", "pages", "practice", "file"], rows)
        })
    }
}

impl Merge {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Self { project, packets, skip_changed, json } = self;
        let (project, request) = (Project::open(&project)?, MergeRequest { packets, skip_changed });
        let summary = with_job(|job| project.merge(&request, job))?;
        report(&summary, json, describe_merge)?;
        summary.merged.iter().flat_map(|packet| &packet.skipped).for_each(note_skipped);
        for refused in &summary.refused {
            note(format_args!("error: {} was refused: {}", refused.item, refused.cause));
        }
        if summary.conflicts > 0 {
            note(format_args!(
                "The project has {}. Both versions are kept; `goldsieve conflicts` lets you choose.",
                counted(summary.conflicts, "conflict")
            ));
        }
        Ok(if summary.refused.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn describe_merge(summary: &MergeSummary) -> String {
    let rows = summary.merged.iter().map(|one| {
        let counts = [one.added, one.updated, one.unchanged, one.stale, one.diverged];
        let [a, b, c, d, e] = counts.map(|count| count.to_string());
        let (path, name) = (one.path.display().to_string(), one.annotator.to_string());
        [path, name, a, b, c, d, e, one.handed_back.to_string()]
    });
    let head = [
        "packet",
        "annotator",
        "added",
        "updated",
        "unchanged",
        "stale",
        "diverged",
        "handed back",
    ];
    if summary.merged.is_empty() { String::new() } else { table(head, rows) }
}

impl Conflicts {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        if !self.choose.is_empty() {
            project.choose_versions(&self.choose)?;
        }
        report(&project.conflicts()?, self.json, |conflicts| match conflicts.is_empty() {
            true => "No conflicts.\n".into(),
            false => Vec::from_iter(conflicts.iter().map(describe_conflict)).join("\n"),
        })
    }
}

fn describe_conflict(conflict: &Conflict) -> String {
    let mut text = format!("Page {}, by {}\n", conflict.page, conflict.annotator);
    for version in &conflict.versions {
        let by = &version.provenance;
        let state =
            version.sent_back.as_ref().map_or(by.status.to_string(), |_| "sent back".into());
        let edits = counted(by.edit_count, "edit");
        let words = counted(version.words, "word");
        text += &format!("  version {}: {state}, {edits}, keeps {words}\n", version.number);
        text.extend(version.own.iter().map(|passage| format!("    + {passage}\n")));
    }
    text
}
