//! A stand-in for Evert's `cleaneval.py`, which writes the same bytes.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use goldsieve_metrics::Statistics;
pub use goldsieve_metrics::cleaneval_2008::Options;
use goldsieve_metrics::cleaneval_2008::{Alignment, METRIC, Verdict};
use rayon::prelude::*;

use super::ScoringError;
use crate::{Error, Job, Result};

/// Far more than a text within the limit on tokens needs.
const LARGEST_FILE: u64 = goldsieve_core::limits::PAGE_BYTES as u64;

pub const HEADER: &str = "file\tF\tP\tR\tF.tag\tP.tag\tR.tag\tTP\tFP\tFN\tTP.tag\tFP.tag\tFN.tag\n";

pub struct Evaluation {
    /// Sorted by name.
    files: Vec<(OsString, Statistics)>,
    /// How many files the gold lacks.
    skipped: usize,
    unlabelled: bool,
}

/// Scores each file in `texts` against the one of the same name in `gold`. An `align` folder gets
/// each alignment, over any from an earlier call.
pub fn evaluate(
    texts: &Path,
    gold: &Path,
    align: Option<&Path>,
    options: Options,
    job: &Job,
) -> Result<Evaluation> {
    let list = |folder: &Path| {
        let entries = fs::read_dir(folder).map_err(Error::io(folder))?;
        let names = entries.map(|entry| Ok(entry?.file_name()));
        names.collect::<std::io::Result<Vec<_>>>().map_err(Error::io(folder))
    };
    let mut names = list(texts)?;
    names.sort();
    let all = names.len();
    names.retain(|name| gold.join(name).is_file());
    if names.is_empty() {
        list(gold)?;
        return Err(ScoringError::NoSharedFile { texts: texts.into(), gold: gold.into() }.into());
    }

    job.begin("Scoring", Some(names.len()));
    let files = names.into_par_iter().map(|name| {
        let path = texts.join(&name);
        let alignment = Alignment::new(&read(&path)?, &read(&gold.join(&name))?, options)
            .map_err(|cause| ScoringError::TooLong { page: name.display().to_string(), cause })?;
        if let Some(folder) = align {
            let path = folder.join(&name).with_extension("align");
            fs::create_dir_all(folder)
                .and_then(|()| fs::write(&path, written(&alignment)))
                .map_err(Error::io(&path))?;
        }
        job.advance(1)?;
        Ok((name, alignment.statistics()))
    });
    let files: Vec<_> = files.collect::<Result<_>>()?;
    Ok(Evaluation { skipped: all - files.len(), files, unlabelled: options.unlabelled })
}

fn read(path: &Path) -> Result<Vec<u8>> {
    match fs::metadata(path).is_ok_and(|file| file.len() > LARGEST_FILE) {
        true => Err(ScoringError::TooLarge(path.into()).into()),
        false => fs::read(path).map_err(Error::io(path)),
    }
}

fn written(alignment: &Alignment) -> Vec<u8> {
    let stretches = alignment.stretches().into_iter().flat_map(|(verdict, text)| {
        let rule = match verdict {
            Verdict::Matched => "=".repeat(40),
            Verdict::FalsePositive => "<".repeat(40) + " (false positive)",
            Verdict::FalseNegative => ">".repeat(40) + " (false negative)",
        };
        [rule.as_bytes(), b"\n", &text, b"\n"].concat()
    });
    stretches.collect()
}

/// F, precision and recall, then the same for markers.
fn percentages(statistics: &Statistics) -> [f64; 6] {
    std::array::from_fn(|score| 100.0 * METRIC.scores[score].of_sum(statistics).unwrap_or_default())
}

fn row(name: &[u8], statistics: &Statistics) -> Vec<u8> {
    let scores = percentages(statistics).map(|score| format!("\t{score:.2}")).concat();
    let counts = String::from_iter((0..6).map(|count| format!("\t{}", statistics[count])));
    [name, scores.as_bytes(), counts.as_bytes(), b"\n"].concat()
}

impl Evaluation {
    fn total(&self) -> Statistics {
        self.files.iter().map(|(_, statistics)| statistics).sum()
    }

    pub fn rows(&self) -> Vec<u8> {
        self.files.iter().flat_map(|(name, file)| row(name.as_encoded_bytes(), file)).collect()
    }

    pub fn total_row(&self) -> Vec<u8> {
        row(b"total", &self.total())
    }

    pub fn warning(&self) -> Option<String> {
        let skipped = self.skipped;
        (skipped > 0)
            .then(|| format!("Warning: {skipped} files not found in gold standard (skipped)\n"))
    }

    /// As in the original, a skipped file counts as 0 in the means and the deviations.
    pub fn summary(&self) -> String {
        let (scored, all) = (self.files.len(), self.files.len() + self.skipped);
        let files: Vec<[f64; 6]> = self.files.iter().map(|(_, file)| percentages(file)).collect();
        let means: [String; 6] = std::array::from_fn(|score| {
            let count = all as f64;
            let mean = files.iter().map(|file| file[score]).sum::<f64>() / count;
            let squares: f64 = files.iter().map(|file| file[score].powi(2)).sum();
            let variance = (squares - count * mean.powi(2)).max(0.0) / (count - 1.0).max(1.0);
            format!("{mean:6.2}% +/- {:.2}%", variance.sqrt())
        });
        let pooled = percentages(&self.total()).map(|score| format!("{score:6.2}%"));
        let section = |title: &str, scores: &[String]| {
            let labels = ["F-score:", "Precision:", "Recall:"];
            let lines =
                labels.iter().zip(scores).map(|(label, score)| format!("  {label:11}{score}\n"));
            format!("{title}:\n{}", String::from_iter(lines))
        };
        let count = if scored < all { format!("{scored} out of {all}") } else { all.to_string() };
        let labels = if self.unlabelled { "unlabelled" } else { "labelled" };
        [
            format!("Evaluation report for on {count} files:\n"),
            section("Word-level accuracy (macro-averaged)", &means[..3]),
            section(&format!("Segmentation accuracy ({labels})"), &means[3..]),
            section("Word-level accuracy (micro-averaged)", &pooled[..3]),
            section(&format!("Segmentation accuracy ({labels}, micro-averaged)"), &pooled[3..]),
        ]
        .concat()
    }
}
