//! How far a campaign has come, and how each annotator is doing.

use std::collections::BTreeMap;

use goldsieve_metrics::agreement::words_f1;
use goldsieve_metrics::resample::quantile;
use serde::Serialize;
use ts_rs::TS;

use super::{HELD, UNFINISHED, too_long};
use crate::annotations::{AnnotationStatus, StoredAnnotation};
use crate::cache::{Fresh, Question};
use crate::gold::{Basis, Cleaned};
use crate::listing::PageSummary;
use crate::sql::{Json, Word};
use crate::{Annotator, Job, PageId, Project, Result, Selection};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "TeamProgress")]
pub struct Progress {
    pub annotators: Vec<AnnotatorProgress>,
    /// Pages that wait to be reassigned.
    pub handed_back: Vec<HandedBack>,
    pub conflicts: u32,
    /// Adjudicated pages under which an annotation has changed.
    pub flagged: u32,
    /// Everyone's time left, added up.
    pub left_ms: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct AnnotatorProgress {
    pub annotator: Annotator,
    #[serde(flatten)]
    pub work: Work,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Work {
    /// Empty for someone who reads all.
    pub languages: Vec<String>,
    pub done: u32,
    pub rejected: u32,
    /// Assigned or sent back, and not finished.
    pub left: u32,
    /// Of the pages done in Goldsieve, without idle time.
    pub median_ms: Option<f64>,
    /// At their median, or at the team's until they have one.
    pub left_ms: Option<f64>,
    /// Against gold that isn't merely their own annotation.
    pub gold: MeanF1,
    pub practice: MeanF1,
}

/// The mean of some pages' `words` F1.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct MeanF1 {
    pub pages: u32,
    pub f1: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct HandedBack {
    pub page: PageId,
    pub annotator: Annotator,
    pub reason: String,
}

type Team = BTreeMap<Annotator, Work>;

impl Project {
    pub fn team_progress(&self, job: &Job) -> Result<Progress> {
        self.with_cache(|fresh| {
            let mut team = Team::new();
            let sql = "SELECT name, languages FROM members";
            for (name, Json(languages)) in self.rows(sql, [], |row| row.try_into())? {
                team.insert(name, Work { languages, ..Work::default() });
            }
            self.count_work(&mut team)?;
            self.score_against_gold(&mut team, fresh, job)?;
            let sql = "SELECT id, annotator FROM annotations JOIN pages ON pages.key = page
                       WHERE role = 'practice'";
            for (id, name) in self.rows(sql, [], |row| row.try_into())? {
                let feedback = self.practice_feedback(&id, &name)?;
                let practice = &mut team.entry(name).or_default().practice;
                feedback.into_iter().for_each(|feedback| practice.add(feedback.score));
                job.advance(0)?;
            }
            let sql = format!(
                "SELECT id, annotator, handed_back FROM assignments JOIN pages ON key = page
                 WHERE handed_back IS NOT NULL AND NOT released AND {UNFINISHED} ORDER BY key"
            );
            Ok(Progress {
                handed_back: self.rows(&sql, [], |row| {
                    Ok(HandedBack {
                        page: row.get(0)?,
                        annotator: row.get(1)?,
                        reason: row.get(2)?,
                    })
                })?,
                conflicts: self.conflicted()?.len() as u32,
                flagged: self
                    .row(&format!("SELECT count(*) FROM ({})", Self::flagged_pages()), [], |row| {
                        row.get(0)
                    })?
                    .unwrap_or(0),
                left_ms: team.values().filter_map(|work| work.left_ms).reduce(|a, b| a + b),
                annotators: (team.into_iter())
                    .map(|(annotator, work)| AnnotatorProgress { annotator, work })
                    .collect(),
            })
        })
    }

    fn count_work(&self, team: &mut Team) -> Result<()> {
        let sql = format!(
            "SELECT annotator, count(*) FROM (
                 SELECT page, annotator FROM assignments WHERE {HELD} AND {UNFINISHED}
                 UNION SELECT page, annotator FROM annotations
                 WHERE role = 'annotation' AND sent_back IS NOT NULL
                     AND (page, annotator) NOT IN (SELECT page, annotator FROM assignments))
             GROUP BY annotator"
        );
        for (name, left) in self.rows(&sql, [], |row| row.try_into())? {
            team.entry(name).or_default().left = left;
        }
        let sql = "SELECT annotator, status, active_ms FROM annotations WHERE role = 'annotation'";
        let rows: Vec<(Annotator, Word<AnnotationStatus>, u32)> =
            self.rows(sql, [], |row| row.try_into())?;
        let mut times: BTreeMap<&Annotator, Vec<f64>> = BTreeMap::new();
        for (name, Word(status), active_ms) in &rows {
            let work = team.entry(name.clone()).or_default();
            work.done += u32::from(*status == AnnotationStatus::Done);
            work.rejected += u32::from(*status == AnnotationStatus::Rejected);
            if *status == AnnotationStatus::Done && *active_ms > 0 {
                times.entry(name).or_default().push(f64::from(*active_ms));
            }
        }
        let median = |mut times: Vec<f64>| {
            times.sort_unstable_by(f64::total_cmp);
            quantile(&times, 0.5)
        };
        let of_all = median(times.values().flatten().copied().collect());
        for (name, work) in team {
            work.median_ms = times.remove(name).and_then(median);
            work.left_ms = work.median_ms.or(of_all).map(|ms| ms * f64::from(work.left));
        }
        Ok(())
    }

    fn score_against_gold(&self, team: &mut Team, fresh: &mut Fresh, job: &Job) -> Result<()> {
        let compared = "basis != 'annotation'
            AND EXISTS (SELECT 1 FROM annotations WHERE page = pages.key AND role = 'annotation')";
        let pages = self.pages_where(&Selection::default(), compared)?;
        let scores: Vec<Vec<(Annotator, f64)>> = self.measure_each(
            Question::new("against gold", "Comparing with the gold"),
            &pages,
            fresh,
            job,
            |page| {
                let done = self.finished_as(page.key, AnnotationStatus::Done)?.into_iter();
                done.map(|own| Ok((self.texts_to_compare(page, &own)?, own.provenance.annotator)))
                    .collect::<Result<Vec<_>>>()
            },
            |page, pairs| {
                let scores = pairs.into_iter().map(|(texts, name)| {
                    let Some([gold, own]) = texts else { return Ok((name, 1.0)) };
                    Ok((name, words_f1(&gold.text()?, &own.text()?).map_err(too_long(&page.id))?))
                });
                scores.collect()
            },
        )?;
        for (name, f1) in scores.into_iter().flatten() {
            team.entry(name).or_default().gold.add(f1);
        }
        Ok(())
    }

    /// The gold and an annotation, unless the gold rule has found them equal.
    fn texts_to_compare(
        &self,
        page: &PageSummary,
        stored: &StoredAnnotation,
    ) -> Result<Option<[Cleaned; 2]>> {
        let gold = if page.basis == Some(Basis::Agreement) { None } else { self.gold(page)? };
        gold.map(|gold| Ok([gold, self.cleaned(page, stored)?])).transpose()
    }
}

impl MeanF1 {
    fn add(&mut self, f1: f64) {
        let sum = self.f1.unwrap_or(0.0) * f64::from(self.pages) + f1;
        self.pages += 1;
        self.f1 = Some(sum / f64::from(self.pages));
    }
}
