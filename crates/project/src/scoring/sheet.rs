//! A leaderboard as the window shows it.

use std::collections::BTreeMap;

use goldsieve_metrics::leaderboard::Leaderboard;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::plot::Layouts;
use super::{Plots, ScoreRequest, Table};
use crate::{Job, Project, Result};

/// How many of a metric's scores the list of pages shows.
const PAGE_COLUMNS: usize = 3;

#[derive(Serialize, ts_rs::TS)]
#[ts(export)]
struct ScoreSheet {
    /// Its runs are ranked, as the first table's rows are. The breakdown and `per_page` are
    /// taken out, since `tables` and `page_scores` are far smaller, which counts with 50,000 pages.
    board: Leaderboard,
    tables: Vec<Table>,
    /// A row for each of the board's comparisons.
    tests: Table,
    pages: Vec<String>,
    /// By run: the first few of the board's columns, each with a score for every page.
    page_scores: BTreeMap<String, Vec<Vec<Option<f32>>>>,
}

impl From<Leaderboard> for ScoreSheet {
    fn from(mut board: Leaderboard) -> Self {
        let (tables, tests) = (Table::all_of(&board), Table::comparisons(&board));
        let pages = board.runs[0].per_page.ids().to_vec();
        board.breakdown = None;
        board.runs.sort_by_key(|run| run.rank);
        let page_scores = BTreeMap::from_iter(board.runs.iter_mut().map(|run| {
            let columns = run.per_page.columns().take(PAGE_COLUMNS);
            let columns = columns.map(|pages| pages.map(|score| score.map(|s| s as f32)).collect());
            let scores = (run.name.clone(), columns.collect());
            run.per_page.clear();
            scores
        }));
        Self { board, tables, tests, pages, page_scores }
    }
}

impl Project {
    /// The JSON of a `ScoreSheet`, and its plots. The cache may be a stranger's, so it holds only
    /// the plots' figures, and their markup is written anew.
    pub fn score_sheet(&self, request: &ScoreRequest, job: &Job) -> Result<(Box<RawValue>, Plots)> {
        let ScoreRequest { runs, metric, by, selection } = request;
        let (sheet, layouts) = self.answer(("sheet", runs, metric, by), selection, |fresh| {
            let (board, _) = self.leaderboard(request, &self.contenders(runs)?, fresh, job)?;
            let layouts = Layouts::of(&board);
            Ok((to_raw_value(&ScoreSheet::from(board)).expect("plain data is valid JSON"), layouts))
        })?;
        Ok((sheet, layouts.draw()))
    }
}
