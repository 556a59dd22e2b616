//! `review`, `accept` and `send-back`.

use std::path::PathBuf;

use goldsieve_core::{Marker, Offsets};
use goldsieve_project::scoring::excerpts;
use goldsieve_project::team::{self, AcceptRequest, Dispute, Obstacle};
use goldsieve_project::{Annotator, PageId, Project};

use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal::{note, report, table};
use crate::wording::{counted, listed, percent};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  goldsieve review news.goldsieve
  goldsieve review news.goldsieve 163")]
pub struct Review {
    /// The project file
    project: PathBuf,
    /// Show this page's disagreements. They are settled in the window, under Team
    #[arg(conflicts_with = "conditions")]
    page: Option<String>,
    /// Let the page's flagged gold stand as it is
    #[arg(long, requires = "page")]
    confirm: bool,
    #[command(flatten)]
    pages: Where,
    /// Print JSON. Its offsets are in UTF-16
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve accept news.goldsieve --min-f1 0.95 --reviewer kim")]
pub struct Accept {
    /// The project file
    project: PathBuf,
    /// The least F1 between a page's annotators, from 0 to 1
    #[arg(long, value_name = "X", value_parser = share)]
    min_f1: f64,
    /// Whose adjudications they become
    #[arg(long, value_name = "NAME")]
    reviewer: Annotator,
    #[command(flatten)]
    pages: Where,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:
  goldsieve send-back news.goldsieve 163 --annotator bob --comment 'The comments stay'")]
pub struct SendBack {
    /// The project file
    project: PathBuf,
    /// The page's id
    page: String,
    /// Who gets it back
    #[arg(long, value_name = "NAME")]
    annotator: Annotator,
    /// What they should look at
    #[arg(long, value_name = "TEXT")]
    comment: String,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("write a number from 0 to 1, such as 0.9")
}

impl Review {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        let Some(id) = self.page.map(PageId) else {
            let disputes = with_job(|job| project.disputes(&self.pages.selection(), job))?;
            return report(&disputes, self.json, |disputes| describe_disputes(disputes));
        };
        let page = project.page_key(&id)?;
        if self.confirm {
            project.confirm_gold(page)?;
        }
        let source = project.source(page)?.unpack()?;
        report(&project.review(&id)?, self.json, |review| describe_page(review, source.text()))
    }
}

fn describe_disputes(disputes: &[Dispute]) -> String {
    let rows = disputes.iter().map(|one| {
        let note = match one.obstacle {
            Some(Obstacle::Flagged) => format!("gold, but changed by {}", listed(&one.changed)),
            Some(Obstacle::Conflict) => "has a conflict".into(),
            Some(Obstacle::Begun) => "under review".into(),
            Some(Obstacle::Rejection) => "rejected by someone".into(),
            Some(Obstacle::Tie) | None => String::new(),
        };
        let (disagreements, ties) = (one.disagreements.to_string(), one.ties.to_string());
        [one.page.to_string(), percent(one.f1), disagreements, ties, listed(&one.annotators), note]
    });
    match disputes.is_empty() {
        true => "No page waits for review.\n".into(),
        false => table(["page", "F1", "disagreements", "ties", "annotators", ""], rows),
    }
}

fn describe_page(review: &team::Review, text: &str) -> String {
    let offsets = Offsets::utf16(text);
    let mut lines = vec![format!("{}.", counted(review.disagreements.len(), "disagreement"))];
    for one in &review.disagreements {
        let sides = one.sides.iter().zip(&review.versions).map(|(side, version)| {
            let choice = match (side.kept, one.span.is_empty()) {
                (false, _) => "deletes",
                (true, false) => "keeps",
                (true, true) => side.marker.map_or("no marker", Marker::tag),
            };
            format!("{} {choice}", version.provenance.annotator)
        });
        let passage = text[offsets.span_back(one.shown).range()].replace('\n', " ");
        let tie = if one.is_tie { " (tie)" } else { "" };
        lines.push(format!("{}{tie}: {}", listed(sides), excerpts(&[passage], 1).concat()));
    }
    for version in &review.versions {
        let name = &version.provenance.annotator;
        lines.extend(version.strays.iter().map(|stray| format!("{name}'s file, {stray}")));
    }
    for by in review.versions.iter().map(|version| &version.provenance).chain(&review.rejections) {
        lines.extend(by.reason.iter().map(|why| format!("{} rejected it: {why}", by.annotator)));
        lines.extend((!by.comment.is_empty()).then(|| format!("{}: {}", by.annotator, by.comment)));
    }
    if !review.changed.is_empty() {
        lines.push(format!("Changed since the adjudication: {}.", listed(&review.changed)));
    }
    lines.join("\n") + "\n"
}

impl Accept {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { project, min_f1, reviewer, pages, json } = self;
        let request = AcceptRequest { min_f1, reviewer, selection: pages.selection() };
        let project = Project::open(&project)?;
        report(&with_job(|job| project.accept_majority(&request, job))?, json, |summary| {
            format!(
                "Accepted the majority on {}.\nLeft open: {} with a tie, {} below that agreement, \
                 {} with a rejection, a conflict or a review under way.\n",
                counted(summary.accepted.len(), "page"),
                summary.tied,
                summary.below,
                summary.other
            )
        })
    }
}

impl SendBack {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        project.send_back(&PageId(self.page.clone()), &self.annotator, &self.comment)?;
        note(format_args!("Sent page {} back to {}.", self.page, self.annotator));
        Ok(())
    }
}
