//! One HTML file with a leaderboard's tables, plots and worst pages. It has no script, and loads
//! nothing.

use goldsieve_metrics::leaderboard::{Leaderboard, Standing};
use minijinja::context;
use serde::Serialize;

use super::material::Material;
use super::mistakes::{excerpts, outside, passages};
use super::table::{Table, notes};
use super::template::render;
use super::{DoubtfulGold, ErrorCause, Plots, ScoreRequest};
use crate::{Job, PageId, Project, Result};

const WORST_PAGES: usize = 10;
const CAUSES: usize = 8;
const DOUBTFUL_PAGES: usize = 20;

#[derive(Serialize)]
struct RunSection {
    name: String,
    causes: Vec<ErrorCause>,
    worst: Vec<WorstPage>,
}

#[derive(Default, Serialize)]
struct WorstPage {
    id: String,
    url: Option<String>,
    score: String,
    failure: Option<String>,
    lost: Vec<String>,
    leaked: Vec<String>,
    invented: Vec<String>,
}

/// The report on a leaderboard from [`super::compare`], which has no pages to show errors on.
pub fn report(title: &str, board: &Leaderboard) -> String {
    write(title, board, sections(board), &[])
}

impl Project {
    /// The report on the leaderboard that [`Project::score`] gave for `request`.
    pub fn report(&self, request: &ScoreRequest, board: &Leaderboard, job: &Job) -> Result<String> {
        self.with_cache(|fresh| {
            let mut sections = sections(board);
            for section in &mut sections {
                let run = self.contender(&section.name)?;
                section.causes = self.causes_of(&run, &request.selection, fresh, job)?;
                section.causes.truncate(CAUSES);
                for worst in &mut section.worst {
                    let page = self.page(&PageId::from(&worst.id))?;
                    if page.gold_digest.is_some() && worst.failure.is_none() {
                        add_passages(worst, &self.material(&page, &[&run])?)?;
                    }
                    worst.url = page.url;
                }
            }
            Ok(write(&self.name(), board, sections, &self.doubts(request, fresh, job)?))
        })
    }
}

fn sections(board: &Leaderboard) -> Vec<RunSection> {
    let section = |run: &Standing| {
        let mut pages = Vec::from_iter(run.per_page.ids().iter().zip(run.per_page.headlines()));
        pages.sort_by(|a, b| board.unit.gain(a.1, b.1).total_cmp(&0.0));
        let worst = pages.into_iter().take(WORST_PAGES).map(|(id, score)| WorstPage {
            id: id.clone(),
            score: board.unit.show(score),
            failure: run
                .failures
                .iter()
                .find(|failure| failure.page == *id)
                .map(|f| f.cause.clone()),
            ..WorstPage::default()
        });
        RunSection { name: run.name.clone(), causes: Vec::new(), worst: worst.collect() }
    };
    board.ranked().into_iter().map(section).collect()
}

fn add_passages(page: &mut WorstPage, material: &Material) -> Result<()> {
    let (source, gold, output) =
        (material.source()?, material.gold_annotation()?, material.placed(0)?);
    page.lost = excerpts(&passages(source, &outside(gold.kept(), &output.annotation)), 2);
    page.leaked = excerpts(&passages(source, &outside(output.annotation.kept(), &gold)), 2);
    page.invented =
        excerpts(&Vec::from_iter(output.invented.into_iter().map(|words| words.text)), 1);
    Ok(())
}

fn write(
    title: &str,
    board: &Leaderboard,
    runs: Vec<RunSection>,
    doubts: &[DoubtfulGold],
) -> String {
    let mut tables = Table::all_of(board);
    tables.extend((!board.comparisons.is_empty()).then(|| Table::comparisons(board)));
    let values = context! {
        title,
        metric => board.metric,
        label => board.columns[0].label,
        pages => board.pages,
        sites => board.sites,
        signature => board.signature,
        notes => notes(board),
        tables,
        plots => Plots::of(board),
        runs,
        doubts => doubts[..doubts.len().min(DOUBTFUL_PAGES)],
        doubtful_pages => doubts.len(),
    };
    render(include_str!("templates/report.html"), values)
}
