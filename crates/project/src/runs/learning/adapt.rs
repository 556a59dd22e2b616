//! Adapts a project's drafts to its gold.

use std::collections::HashSet;

use goldsieve_cleaners::sieve::Model;
use serde::Serialize;
use ts_rs::TS;

use super::gold::{Examples, SPLIT, Teacher, mean_error};
use crate::sql::Json;
use crate::{Job, PageKey, Project, Result};

const FEWEST_PAGES: usize = 8;
const FEWEST_NEW_PAGES: usize = 3;
/// These keep it quick and small enough for the background. The newest gold comes first.
const MOST_PAGES: u32 = 500;
const MOST_BLOCKS: usize = 200_000;
/// A new model must leave no more than this share of the old one's error.
const MARGIN: f64 = 0.99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Adapted {
    /// There is too little new gold, or the cleaner doesn't learn.
    NotTried,
    /// The new model was no better on the pages held out, so drafts stay as they were.
    NoBetter,
    Improved,
}

impl Project {
    /// Learns from the project's gold for the drafts of `cleaner`. Call it whenever gold may have
    /// changed: it is quick unless there is enough new gold to try a new model.
    pub fn adapt(&self, cleaner: &str, job: &Job) -> Result<Adapted> {
        let Some(shipped) = Model::shipped(cleaner) else { return Ok(Adapted::NotTried) };
        let teachers = self.teachers(None, Some(MOST_PAGES))?;
        self.store_precedents(&teachers, job)?;
        self.execute(&format!("DELETE FROM adapted_models WHERE {}", is_tainted()), [])?;

        let sql = "SELECT tried FROM adapted_models WHERE cleaner = ?";
        let tried: Option<Json<HashSet<u32>>> = self.row(sql, [cleaner], |row| row.get(0))?;
        let tried = tried.map(|tried| tried.0).unwrap_or_default();
        let new = teachers.iter().filter(|page| !tried.contains(&stamp(page))).count();
        if teachers.len() < FEWEST_PAGES || new < FEWEST_NEW_PAGES.max(teachers.len() / 10) {
            return Ok(Adapted::NotTried);
        }

        let mut examples = Examples::default();
        self.add_examples(&teachers, MOST_BLOCKS, &mut examples, job)?;
        let Examples { training, validation, .. } = examples;
        if training.is_empty() || validation.is_empty() {
            return Ok(Adapted::NotTried);
        }
        let (learned, training): (Vec<PageKey>, Vec<_>) =
            training.iter().map(|(key, it)| (*key, it)).unzip();
        job.begin("Learning from the gold", Some(Model::adaptation_steps()));
        let model = shipped.adapted(&training, |steps| job.advance(steps))?;

        let current = self.adapted_model(cleaner)?;
        // A new split can hold out pages that the current model learned from, and flatter it.
        let is_fair = |current: &&Model| {
            validation
                .iter()
                .map(|it| it.fingerprint())
                .all(|page| !current.has_seen(page) || model.has_seen(page))
        };
        let rivals = current.iter().filter(is_fair).chain([shipped]);
        let to_beat = rivals.map(|rival| mean_error(rival, &validation)).fold(f64::MAX, f64::min);
        let is_better = mean_error(&model, &validation) < MARGIN * to_beat;
        job.advance(0)?;
        self.write(|| {
            let sql = "INSERT INTO adapted_models VALUES (?1, NULL, ?2, '[]') ON CONFLICT DO UPDATE SET tried = ?2";
            self.execute(sql, (cleaner, Json(Vec::from_iter(teachers.iter().map(stamp)))))?;
            if is_better {
                let sql = "UPDATE adapted_models SET model = ?, learned = (
                               SELECT json_group_array(key) FROM pages WHERE id IN (SELECT value FROM json_each(?)))
                           WHERE cleaner = ?";
                let ids = teachers.iter().filter(|page| learned.contains(&page.key)).map(|page| &page.id);
                self.execute(sql, (model.to_bytes(), Json(Vec::from_iter(ids)), cleaner))?;
            }
            Ok(if is_better { Adapted::Improved } else { Adapted::NoBetter })
        })
    }

    pub(super) fn adapted_model(&self, cleaner: &str) -> Result<Option<Model>> {
        let sql = format!(
            "SELECT model FROM adapted_models WHERE cleaner = ? AND model NOT NULL AND NOT {}",
            is_tainted()
        );
        let bytes: Option<Vec<u8>> = self.row(&sql, [cleaner], |row| row.get(0))?;
        Ok(bytes.and_then(|bytes| Model::from_bytes(&bytes).ok()))
    }
}

/// Holds in SQL for a model that learned from a page that has since joined the test split.
fn is_tainted() -> String {
    format!(
        "EXISTS (SELECT 1 FROM json_each(learned) AS it JOIN pages ON pages.key = it.value WHERE {SPLIT} = 'test')"
    )
}

/// Changes with the page and with its gold.
fn stamp(page: &Teacher) -> u32 {
    let hash = blake3::keyed_hash(&page.gold_digest, page.id.0.as_bytes());
    u32::from_le_bytes(hash.as_bytes().as_chunks().0[0])
}
