//! The limits that gate a cleaner's tests.

use goldsieve_metrics::Unit;
use goldsieve_metrics::leaderboard::Leaderboard;

use super::{RunDiff, ScoringError};
use crate::runs::KEEP_ALL;

/// A score or a drop as people write it. For a metric of shares, `0.9`, `90%` and `90` are the same.
#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    number: f64,
    has_percent_sign: bool,
}

impl std::str::FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.strip_suffix('%').unwrap_or(text).trim().parse::<f64>().ok();
        let number = number.filter(|number| number.is_finite() && *number >= 0.0);
        let number = number.ok_or("write a share such as 0.9, or a percentage such as 90%")?;
        Ok(Self { number, has_percent_sign: text.ends_with('%') })
    }
}

/// Rounding must not fail a score that is exactly at its threshold.
const TOLERANCE: f64 = 1e-12;

/// Whether a threshold was met, and a sentence that says so.
#[derive(Clone, Debug)]
pub struct Check {
    pub is_met: bool,
    pub sentence: String,
}

impl Threshold {
    fn value(self, unit: Unit) -> f64 {
        match self.has_percent_sign || self.number > 1.0 {
            true => self.number / unit.scale(),
            false => self.number,
        }
    }

    /// Checks the runs' headline scores. The baseline counts only if it is `asked` for, or alone.
    pub fn as_floor(
        self,
        board: &Leaderboard,
        asked: &[String],
    ) -> Result<Vec<Check>, ScoringError> {
        if board.unit == Unit::Count {
            return Err(ScoringError::LowerIsBetter(board.metric));
        }
        let floor = self.value(board.unit);
        let baseline_counts = board.runs.len() == 1 || asked.iter().any(|name| name == KEEP_ALL);
        let runs = board.runs.iter().filter(|run| baseline_counts || run.name != KEEP_ALL);
        let checks = runs.map(|run| {
            let (scores, pages) = match &run.unseen {
                Some(unseen) => (&unseen.scores, " on the pages that it wasn't trained on"),
                None if run.seen > 0 => (&run.scores, " on pages that it was trained on"),
                None => (&run.scores, ""),
            };
            let score = board.headline(scores);
            let is_met = score >= floor - TOLERANCE;
            let verdict = if is_met { "which meets" } else { "under" };
            let [score, floor] = [score, floor].map(|score| board.unit.show(score));
            Check {
                is_met,
                sentence: format!(
                    "{} scores {score}%{pages}, {verdict} the threshold of {floor}%.",
                    run.name
                ),
            }
        });
        Ok(checks.collect())
    }

    /// Checks how much worse the new run's headline score is.
    pub fn as_largest_drop(self, diff: &RunDiff) -> Check {
        self.check_drop("The score", -diff.gain, diff.unit)
    }

    /// Checks the page that got worse by the most.
    pub fn as_largest_page_drop(self, diff: &RunDiff) -> Check {
        match diff.worse.first() {
            Some(worst) => self.check_drop(&format!("Page {}", worst.page), -worst.gain, diff.unit),
            None => Check { is_met: true, sentence: "No page got worse.".into() },
        }
    }

    fn check_drop(self, subject: &str, drop: f64, unit: Unit) -> Check {
        let is_met = drop <= self.value(unit) + TOLERANCE;
        let verdict = if is_met { "within" } else { "more than" };
        let points = if unit == Unit::Share { " points" } else { "" };
        let [shown, allowed] = [drop, self.value(unit)].map(|score| unit.show(score));
        let sentence = match drop > 0.0 {
            true => {
                format!("{subject} got worse by {shown}{points}, {verdict} the {allowed} allowed.")
            }
            false => format!("{subject} didn't get worse."),
        };
        Check { is_met, sentence }
    }
}
