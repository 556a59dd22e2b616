//! A leaderboard's plots as SVG, the same in the report and in the window.

use goldsieve_metrics::Unit;
use goldsieve_metrics::leaderboard::{Leaderboard, Standing};
use goldsieve_metrics::resample::quantile;
use minijinja::{Value, context};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::template::render;

/// Each is an `<svg>` element with its text escaped, ready to be put inline, where it scales to
/// its container's width.
///
/// Text, axes and grid lines are in `currentColor`, and data in the CSS variable `--plot-accent`.
/// Runs are told apart by their labels, never by colour. Each run's marks are in a
/// `<g class="plot-run" data-run="NAME">`.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ScorePlots")]
pub struct Plots {
    /// Each run's precision against its recall, if the metric has them.
    pub precision_recall: Option<String>,
    /// A histogram of each run's pages by their headline score.
    pub distribution: String,
}

impl Plots {
    pub fn of(board: &Leaderboard) -> Self {
        Layouts::of(board).draw()
    }
}

/// What the plots' templates are filled with.
#[derive(Serialize, Deserialize)]
pub(super) struct Layouts {
    precision_recall: Option<Value>,
    distribution: Value,
}

impl Layouts {
    pub fn of(board: &Leaderboard) -> Self {
        Self { precision_recall: precision_recall(board), distribution: distribution(board) }
    }

    pub fn draw(self) -> Plots {
        Plots {
            precision_recall: (self.precision_recall)
                .map(|plot| render(include_str!("templates/precision_recall.svg"), plot)),
            distribution: render(include_str!("templates/distribution.svg"), self.distribution),
        }
    }
}

/// Maps values to positions along one side of a plot.
struct Axis {
    values: [f64; 2],
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// From the round value at or below `low` to the one at or above `high`.
    fn new(low: f64, high: f64, pixels: [f64; 2]) -> Self {
        let least = ((high - low) / 5.0).max(1.0);
        let power = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
        let step = steps.into_iter().find(|step| *step >= least).unwrap_or(10.0 * power);
        let end = (high / step).ceil().max(1.0) * step;
        Self { values: [((low / step).floor() * step).min(end - step), end], step, pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let ([low, high], [first, last]) = (self.values, self.pixels);
        tenths(first + (value - low) / (high - low) * (last - first))
    }

    fn ticks(&self) -> Vec<Value> {
        let values = (0..).map(|count| self.values[0] + f64::from(count) * self.step);
        let values = values.take_while(|value| *value <= self.values[1]);
        values.map(|value| context! { at => self.at(value), label => value as u64 }).collect()
    }
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn label(run: &Standing) -> String {
    const LONGEST: usize = 20;
    let (mark, room) = if run.seen > 0 { (" (seen)", LONGEST - 7) } else { ("", LONGEST) };
    match run.name.chars().count() > room {
        true => run.name.chars().take(room - 1).chain(['…']).chain(mark.chars()).collect(),
        false => run.name.clone() + mark,
    }
}

fn precision_recall(board: &Leaderboard) -> Option<Value> {
    const LINE: f64 = 18.0;
    // The low end of the interval, the score and the high end, as percentages.
    let spread = |run: &Standing, key: &str| {
        let score = (*run.scores.get(key)?)?;
        let [low, high] = run.intervals.get(key).copied().unwrap_or([score; 2]);
        Some([low.min(score), score, high.max(score)].map(|share| 100.0 * share))
    };
    let points =
        board.runs.iter().map(|run| Some((run, spread(run, "recall")?, spread(run, "precision")?)));
    let mut points: Vec<_> = points.collect::<Option<_>>()?;
    points.sort_by(|a, b| b.2[1].total_cmp(&a.2[1]));
    let x = Axis::new(points.iter().map(|p| p.1[0]).fold(100.0, f64::min), 100.0, [52.0, 392.0]);
    let y = Axis::new(points.iter().map(|p| p.2[0]).fold(100.0, f64::min), 100.0, [276.0, 16.0]);

    // Labels stand in a column beside the plot, each as near its point's height as there is room.
    let bottom = y.pixels[0].max(y.pixels[1] + LINE * (points.len() as f64 - 1.0));
    let mut free = 0.0;
    let runs =
        Vec::from_iter(points.iter().enumerate().map(|(index, (run, recall, precision))| {
            let lowest = bottom - LINE * (points.len() - 1 - index) as f64;
            let label_y = y.at(precision[1]).max(free).min(lowest);
            free = label_y + LINE;
            context! {
                name => run.name,
                label => label(run),
                label_y => tenths(label_y),
                x => recall.map(|value| x.at(value)),
                y => precision.map(|value| y.at(value)),
                summary => format!("precision {:.2}, recall {:.2}", precision[1], recall[1]),
            }
        }));
    Some(context! { runs, x_ticks => x.ticks(), y_ticks => y.ticks(), height => bottom + 44.0 })
}

fn distribution(board: &Leaderboard) -> Value {
    const BINS: usize = 20;
    const ROW: f64 = 44.0;
    const TALLEST: f64 = 34.0;
    let runs = Vec::from_iter(board.ranked().into_iter().map(|run| {
        let scores = run.per_page.headlines();
        let mut scores = Vec::from_iter(scores.map(|score| score * board.unit.scale()));
        scores.sort_unstable_by(f64::total_cmp);
        (run, scores)
    }));
    // A few pages with very high counts would squeeze the others into one bar.
    let high = match board.unit {
        Unit::Share => 100.0,
        Unit::Count => runs.iter().filter_map(|run| quantile(&run.1, 0.95)).fold(1.0, f64::max),
    };
    let x = Axis::new(0.0, high, [152.0, 542.0]);
    let width = x.values[1] / BINS as f64;
    let histograms = Vec::from_iter(runs.iter().map(|(_, scores)| {
        let mut counts = [0_u32; BINS];
        scores.iter().for_each(|score| counts[((score / width) as usize).min(BINS - 1)] += 1);
        counts
    }));
    let most = f64::from(histograms.iter().flatten().copied().fold(1, u32::max));

    let rows = runs.iter().zip(&histograms).zip(1_u32..).map(|(((run, scores), counts), row)| {
        let bars = (0..BINS).filter(|bin| counts[*bin] > 0).map(|bin| {
            let from = bin as f64 * width;
            let range = match bin + 1 == BINS {
                true => format!("{from:.1} or more"),
                false => format!("{from:.1} to {:.1}", from + width),
            };
            let height = tenths(TALLEST * f64::from(counts[bin]) / most).max(1.5);
            context! { x => x.at(from), height, range, pages => counts[bin] }
        });
        let median = quantile(scores, 0.5).unwrap_or_default();
        context! {
            name => run.name,
            label => label(run),
            y => ROW * f64::from(row),
            bars => Vec::from_iter(bars),
            median => format!("{median:.2}"),
            median_x => x.at(median),
        }
    });
    let score = if board.unit == Unit::Share { board.columns[0].label } else { "Count" };
    context! {
        runs => Vec::from_iter(rows),
        ticks => x.ticks(),
        bar_width => x.at(width) - x.at(0.0) - 1.0,
        bottom => ROW * runs.len() as f64 + 10.0,
        score,
    }
}
