//! Runs and their scores.

use std::io::Write;
use std::path::PathBuf;

use goldsieve_formats::output::NewFile;
use goldsieve_project::runs::{DEFAULT_TIME_OUT, FailedPage, Run, RunPlan, RunReport};
use goldsieve_project::scoring::{
    self, ChangeList, DoubtfulGold, ErrorCause, MetricChoice, PageMistakes, Plots, ScoreRequest,
    SplitOutcome, SplitRequest, TableFormat, TextChange, excerpts,
};
use goldsieve_project::{Error, Job, PageId, Selection};
use serde_json::value::RawValue;

/// How many passages of each kind a changed page shows.
const PASSAGES: usize = 4;

super::forwarding! {
    fn metrics(_) -> Vec<MetricChoice> {
        Ok(scoring::metrics())
    }

    fn score(app, job: u32, request: ScoreRequest) -> (Box<RawValue>, Plots) {
        app.run(job, |job| Ok(app.project()?.score_sheet(&request, job)?))
    }

    /// Saves the tables, or without a format the report.
    fn save_scores(app, job: u32, request: ScoreRequest, format: Option<TableFormat>, path: PathBuf, force: bool) -> () {
        app.run(job, |job| {
            let mut file = NewFile::create(&path, force).map_err(Error::from)?;
            let project = app.project()?;
            let board = project.score(&request, job)?;
            let text = match format {
                Some(format) => format.write(&board),
                None => project.report(&request, &board, job)?,
            };
            file.write_all(text.as_bytes()).map_err(Error::io(&path))?;
            Ok(file.finish().map_err(Error::from)?)
        })
    }

    fn mistakes(app, page: PageId, run: String) -> PageMistakes {
        Ok(app.project()?.mistakes(&page, &run)?)
    }

    fn error_causes(app, job: u32, run: String, selection: Selection) -> Vec<ErrorCause> {
        app.run(job, |job| Ok(app.project()?.causes(&run, &selection, job)?))
    }

    fn doubtful_gold(app, job: u32, request: ScoreRequest) -> Vec<DoubtfulGold> {
        app.run(job, |job| Ok(app.project()?.doubtful_gold(&request, job)?))
    }

    fn diff_runs(app, job: u32, old: String, new: String, metric: Option<String>, selection: Selection) -> ChangeList {
        app.run(job, |job| Ok(app.project()?.change_list([&old, &new], metric.as_deref(), &selection, job)?))
    }

    /// Only the starts of the longest passages.
    fn text_change(app, old: String, new: String, metric: String, page: PageId) -> TextChange {
        let mut change = app.project()?.text_changes([&old, &new], &metric, &[page], &Job::default())?.remove(0);
        let TextChange { lost, leaked, recovered, removed } = &mut change;
        for passages in [lost, leaked, recovered, removed] {
            *passages = excerpts(passages, PASSAGES);
        }
        Ok(change)
    }

    fn split_pages(app, job: u32, request: SplitRequest) -> SplitOutcome {
        app.run(job, |job| Ok(app.project()?.split(&request, job)?))
    }

    fn default_time_out(_) -> f64 {
        Ok(DEFAULT_TIME_OUT)
    }

    fn run_cleaner(app, job: u32, plan: RunPlan) -> RunReport {
        app.run(job, |job| Ok(app.project()?.run_cleaner(&plan, job)?))
    }

    fn run_from(app, job: u32, name: Option<String>, path: PathBuf, selection: Selection) -> RunReport {
        app.run(job, |job| Ok(app.project()?.run_from(name.as_deref(), &path, &selection, job)?))
    }

    fn run_versions(app) -> Vec<Run> {
        Ok(app.project()?.run_versions()?)
    }

    fn failed_pages(app, run: String) -> Vec<FailedPage> {
        let project = app.project()?;
        Ok(project.failed_pages(project.run_version(&run)?.key)?)
    }

    fn remove_run(app, run: String) -> usize {
        Ok(app.project()?.remove_run(&run)?)
    }
}
