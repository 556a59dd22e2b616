//! What got better and what got worse from one run to another.

use goldsieve_metrics::Unit;
use goldsieve_metrics::leaderboard::Standing;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ScoreRequest, TextChange};
use crate::cache::Fresh;
use crate::{Job, PageId, Project, Result, Selection};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct RunDiff {
    pub metric: String,
    pub signature: String,
    pub unit: Unit,
    /// The heading of the score that is compared.
    pub label: String,
    pub old: DiffSide,
    pub new: DiffSide,
    /// How much better the new run is. It is negative if it is worse, under any metric.
    pub gain: f64,
    /// The 95% interval of `gain`.
    pub interval: Option<[f64; 2]>,
    pub p: f64,
    pub tie: bool,
    /// The largest changes first.
    pub worse: Vec<PageChange>,
    pub better: Vec<PageChange>,
    pub unchanged: usize,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct DiffSide {
    /// With its version.
    pub name: String,
    pub score: f64,
    pub failed: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct PageChange {
    pub page: PageId,
    pub url: Option<String>,
    pub old: f64,
    pub new: f64,
    pub gain: f64,
    /// Why the new run failed on this page.
    pub failure: Option<String>,
    /// Empty until [`Project::add_passages`] has been asked for it.
    #[serde(flatten, skip_deserializing)]
    #[ts(skip)]
    pub text: Option<TextChange>,
}

/// A diff as a list, in a third of the room.
#[derive(Serialize, Deserialize, TS)]
#[ts(export)]
pub struct ChangeList {
    /// Without its pages.
    pub diff: RunDiff,
    pub worse: usize,
    /// From the worst change to the best: the page, its old and new score, the gain and the failure.
    pub pages: Vec<(PageId, f32, f32, f32, Option<String>)>,
}

impl Project {
    /// Compares two runs, or two versions of one, page by page on the headline score.
    pub fn diff(
        &self,
        runs: [&str; 2],
        metric: Option<&str>,
        selection: &Selection,
        job: &Job,
    ) -> Result<RunDiff> {
        self.with_cache(|fresh| self.diff_of(runs, metric, selection, fresh, job))
    }

    pub fn change_list(
        &self,
        runs: [&str; 2],
        metric: Option<&str>,
        selection: &Selection,
        job: &Job,
    ) -> Result<ChangeList> {
        self.answer(("changes", runs, metric), selection, |fresh| {
            let mut diff = self.diff_of(runs, metric, selection, fresh, job)?;
            let worse = diff.worse.len();
            let pages = diff.worse.drain(..).chain(diff.better.drain(..).rev());
            let pages = Vec::from_iter(pages.map(
                |PageChange { page, old, new, gain, failure, .. }| {
                    (page, old as f32, new as f32, gain as f32, failure)
                },
            ));
            Ok(ChangeList { diff, worse, pages })
        })
    }

    fn diff_of(
        &self,
        [old, new]: [&str; 2],
        metric: Option<&str>,
        selection: &Selection,
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<RunDiff> {
        let runs = [self.contender(old)?.versioned(), self.contender(new)?.versioned()];
        let request = ScoreRequest {
            metric: metric.map(Into::into),
            selection: selection.clone(),
            ..Default::default()
        };
        let (board, pages) = self.leaderboard(&request, &runs, fresh, job)?;
        let (old, new) = (&board.runs[0], &board.runs[1]);
        let test = new.test(old);
        let changes = pages.into_iter().filter_map(|page| {
            let [old, new] = [old, new].map(|run| run.per_page.headline(&page.id.0));
            let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
            let (gain, failure) = (board.unit.gain(new, old), runs[1].failure(&page));
            Some(PageChange { page: page.id, url: page.url, old, new, gain, failure, text: None })
        });
        let (mut worse, mut better): (Vec<_>, Vec<_>) = changes.partition(|page| page.gain < 0.0);
        for pages in [&mut worse, &mut better] {
            pages.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
        }

        let side = |run: &Standing| DiffSide {
            name: run.name.clone(),
            score: board.headline(&run.scores),
            failed: run.failed,
        };
        let (old, new) = (side(old), side(new));
        Ok(RunDiff {
            metric: board.metric.into(),
            signature: board.signature.clone(),
            unit: board.unit,
            label: board.columns[0].label.into(),
            gain: board.unit.gain(new.score, old.score),
            interval: test
                .interval
                .map(|ends| ends.map(|difference| board.unit.gain(difference, 0.0)))
                .map(|[a, b]| [a.min(b), a.max(b)]),
            p: test.p,
            tie: test.is_tie(),
            unchanged: board.pages - worse.len() - better.len(),
            notes: super::table::notes(&board),
            old,
            new,
            worse,
            better,
        })
    }
}
