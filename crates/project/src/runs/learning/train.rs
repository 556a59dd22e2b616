//! Writes a model file from the gold of one or more projects.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use goldsieve_cleaners::sieve::{Example, Model, SIEVE, SIEVE_MAIN};
use goldsieve_formats::output::NewFile;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::gold::{Examples, has_validation_split, mean_error};
use crate::gold::PageStatus;
use crate::runs::RunsError;
use crate::{Job, Project, Result, Selection};

/// About a gigabyte of memory, and some thousands of pages.
const MOST_BLOCKS: usize = 1_000_000;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct TrainingPlan {
    pub out: PathBuf,
    pub force: bool,
    /// The shipped model to start from. With none, it is the one that is nearer to the gold.
    pub base: Option<String>,
    pub selection: Selection,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Trained {
    pub base: String,
    /// How many pages it learned from.
    pub pages: usize,
    /// Pages with gold that were left out: for being in the test split, for gold that is mostly
    /// not on the page, and for want of memory.
    pub in_test_split: usize,
    pub ill_fitting: usize,
    pub over_budget: usize,
    /// There is none with too few pages.
    pub validation: Option<Validation>,
}

/// The mean error, in edits, on pages that were held out.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "TrainingValidation")]
pub struct Validation {
    pub pages: usize,
    pub before: f64,
    pub after: f64,
}

/// A validation split is never learned from. Without one, some pages are held out to measure the
/// gain, and the model is then learned again from all.
pub fn train(projects: &[Project], plan: &TrainingPlan, job: &Job) -> Result<Trained> {
    let bases = plan.base.as_deref().map_or(vec![SIEVE, SIEVE_MAIN], |base| vec![base]);
    let bases = bases.into_iter().map(|name| Some((name, Model::shipped(name)?)));
    let bases: Vec<_> = bases.collect::<Option<_>>().ok_or(RunsError::UnknownBase)?;
    let mut file = NewFile::create(&plan.out, plan.force).map_err(RunsError::from)?;

    let (mut examples, mut in_test_split, mut has_split) = (Examples::default(), 0, false);
    for (index, project) in projects.iter().enumerate() {
        let selected = project
            .pages(&plan.selection)?
            .into_iter()
            .filter(|page| page.status == PageStatus::Gold);
        let selected: HashSet<_> = selected.map(|page| page.key).collect();
        let mut teachers = project.teachers(None, None)?;
        teachers.retain(|page| selected.contains(&page.key));
        in_test_split += selected.len() - teachers.len();
        has_split |= has_validation_split(&teachers);
        project.add_examples(
            &teachers,
            MOST_BLOCKS * (index + 1) / projects.len(),
            &mut examples,
            job,
        )?;
    }
    let mut pages: Vec<&Example> = examples.training.iter().map(|(_, example)| example).collect();
    if pages.is_empty() && examples.validation.is_empty() {
        return Err(
            RunsError::NothingToLearn { in_test_split, ill_fitting: examples.ill_fitting }.into()
        );
    }

    let distance = |model: &Model| {
        pages
            .iter()
            .copied()
            .chain(&examples.validation)
            .take(200)
            .map(|it| model.error(it))
            .sum::<f32>()
    };
    let distances = bases.into_iter().map(|(name, model)| (distance(model), name, model));
    let (_, base, shipped) = distances.min_by(|a, b| a.0.total_cmp(&b.0)).expect("one base or two");
    let learn = |stage: &str, pages: &[&Example]| {
        job.begin(stage, Some(Model::adaptation_steps()));
        shipped.adapted(pages, |steps| job.advance(steps))
    };
    let held_out = &examples.validation;
    let mut model = learn("Learning", &pages)?;
    let validation = (!pages.is_empty() && !held_out.is_empty()).then(|| Validation {
        pages: held_out.len(),
        before: mean_error(shipped, held_out),
        after: mean_error(&model, held_out),
    });
    if !has_split && !held_out.is_empty() {
        pages.extend(held_out);
        model = learn("Learning from all pages", &pages)?;
    }
    file.write_all(&model.to_bytes()).map_err(crate::Error::io(&plan.out))?;
    file.finish().map_err(RunsError::from)?;
    let Examples { ill_fitting, over_budget, .. } = examples;
    Ok(Trained {
        base: base.into(),
        pages: pages.len(),
        in_test_split,
        ill_fitting,
        over_budget,
        validation,
    })
}
