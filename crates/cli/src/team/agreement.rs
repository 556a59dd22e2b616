//! `agreement`.

use std::path::PathBuf;

use goldsieve_formats::output;
use goldsieve_project::Project;
use goldsieve_project::team::{self, Pairwise, Pooled};

use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal::{report, table};
use crate::wording::{listed, percent};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  goldsieve agreement news.goldsieve --plot kappa.svg")]
pub struct Agreement {
    /// The project file
    project: PathBuf,
    #[command(flatten)]
    pages: Where,
    /// How many of the worst pages to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    worst: usize,
    /// Draw each pair's κ as an SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Replace the plot if it is there
    #[arg(long, requires = "plot")]
    force: bool,
    /// Print JSON, with every page
    #[arg(long)]
    json: bool,
}

impl Agreement {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        let agreement = with_job(|job| project.agreement(&self.pages.selection(), job))?;
        if let Some(path) = &self.plot {
            output::write(path, self.force, agreement.matrix().as_bytes())?;
        }
        report(&agreement, self.json, |agreement| describe(agreement, self.worst))
    }
}

fn describe(agreement: &team::Agreement, worst: usize) -> String {
    let notes = agreement.notes.iter().map(|note| format!("{note}\n")).collect();
    if agreement.overall.pages == 0 {
        return notes;
    }
    let groups = [("all", &agreement.overall), ("without a draft", &agreement.without_draft)];
    let languages = agreement.languages.iter().filter(|_| agreement.languages.len() > 1);
    let languages =
        languages.map(|one| (one.language.as_deref().unwrap_or("unknown"), &one.figures));
    let groups = groups.into_iter().chain(languages).map(pooled);
    let pairs = agreement.pairs.iter().map(|one| pairwise(listed(&one.annotators), &one.figures));
    let annotators =
        agreement.annotators.iter().map(|one| pairwise(one.annotator.to_string(), &one.figures));
    let pages = agreement.per_page.iter().take(worst).map(|one| {
        let [alpha, f1, markers] =
            [one.scores.alpha, one.scores.f1, one.scores.marker_alpha].map(percent);
        [one.page.to_string(), f1, alpha, markers, one.status.to_string(), listed(&one.annotators)]
    });
    [
        table(["", "pages", "α", "95%", "κ", "π", "F1", "marker α"], groups),
        format!("Pages that someone finished unedited: {}.\n", agreement.unedited),
        table(["pair", "pages", "κ", "95%", "F1", "95%"], pairs),
        table(["annotator", "pages", "κ", "95%", "F1", "95%"], annotators),
        table(["worst page", "F1", "α", "marker α", "status", "annotators"], pages) + &notes,
    ]
    .join("\n")
}

fn pooled((name, Pooled { pages, scores, intervals }): (&str, &Pooled)) -> [String; 8] {
    let [alpha, kappa, pi, f1, markers] =
        [scores.alpha, scores.kappa, scores.pi, scores.f1, scores.marker_alpha].map(percent);
    [name.into(), pages.to_string(), alpha, interval(intervals.alpha), kappa, pi, f1, markers]
}

fn pairwise(name: String, figures: &Pairwise) -> [String; 6] {
    let (kappa, f1) = (percent(figures.kappa), percent(figures.f1));
    let [of_kappa, of_f1] = [figures.kappa_interval, figures.f1_interval].map(interval);
    [name, figures.pages.to_string(), kappa, of_kappa, f1, of_f1]
}

fn interval(ends: Option<[f64; 2]>) -> String {
    ends.map_or("–".into(), |ends| ends.map(|end| percent(Some(end))).join(" to "))
}
