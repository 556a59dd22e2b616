//! Scores a project's runs against its gold.

use std::collections::{HashMap, HashSet};

use goldsieve_metrics::leaderboard::{Leaderboard, Page};
use goldsieve_metrics::{Gold, Metric, Needs, Text, words};
use serde::Deserialize;
use ts_rs::TS;

use super::ScoringError;
use super::board::{Entrant, Group, Outcome, Subject, assemble, choose_metric};
use super::cache::Measurements;
use super::contender::Contender;
use super::material::Material;
use crate::gold::{Basis, PageStatus};
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::pages::Digest;
use crate::selection::COLUMNS;
use crate::{Job, PageKey, Project, Result, Selection};

/// What to score. The default is every run on every page with gold, under `words`.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct ScoreRequest {
    /// Names such as `mine` or `mine@7`. With none, the latest version of every run.
    pub runs: Vec<String>,
    pub metric: Option<String>,
    /// `site`, `language`, `length` (of the gold) or any field, to break the score down by.
    pub by: Option<String>,
    pub selection: Selection,
}

/// Measurements that aren't in the cache yet.
#[derive(Default)]
pub(super) struct Fresh(Vec<(&'static Metric, Vec<(PageKey, Measurements)>)>);

impl Project {
    /// The leaderboard, always with `keep-all` on it, even if nobody ran that.
    ///
    /// Pages' statistics are cached under the hashes of their gold and output. Asking again is
    /// quick, and only measures what has changed, so call it afresh after any edit to the gold.
    pub fn score(&self, request: &ScoreRequest, job: &Job) -> Result<Leaderboard> {
        self.with_cache(|fresh| {
            self.leaderboard(request, &self.contenders(&request.runs)?, fresh, job)
        })
    }

    /// Runs `work` on one snapshot of the project, and caches what it measured afterwards.
    pub(super) fn with_cache<T>(&self, work: impl FnOnce(&mut Fresh) -> Result<T>) -> Result<T> {
        let mut fresh = Fresh::default();
        let outcome = self.read(|| work(&mut fresh));
        fresh.0.iter().for_each(|(metric, pages)| self.cache(metric, pages));
        outcome
    }

    pub(super) fn leaderboard(
        &self,
        request: &ScoreRequest,
        runs: &[Contender],
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Leaderboard> {
        let by = request.by.as_deref();
        if let Some(field) = by.filter(|by| *by != "length" && !COLUMNS.contains(by)) {
            self.require_field(field)?;
        }
        let mut pages = self.pages(&request.selection)?;
        if pages.is_empty() && !request.selection.0.is_empty() {
            return Err(ScoringError::NothingSelected.into());
        }
        let with_snippets = self.rows("SELECT page FROM snippets", [], |row| row.get(0))?;
        let with_snippets: HashSet<PageKey> = with_snippets.into_iter().collect();
        let has_text = |page: &PageSummary| page.gold_digest.is_some();
        let has_snippets = |page: &PageSummary| {
            with_snippets.contains(&page.key) && page.status != PageStatus::Rejected
        };
        let metric = choose_metric(
            request.metric.as_deref(),
            pages.iter().any(has_text),
            pages.iter().any(has_snippets),
        )?;
        let is_scored = |page: &PageSummary| match metric.needs {
            Needs::Snippets => has_snippets(page),
            Needs::Text | Needs::Page => has_text(page),
        };
        let left_out: Vec<PageSummary> = pages.extract_if(.., |page| !is_scored(page)).collect();

        let measured = self.measure(metric, &pages, runs, fresh, job)?;
        let subjects = Vec::from_iter(pages.iter().zip(&measured).map(|(page, known)| Subject {
            page: Page {
                id: page.id.0.clone(),
                site: page.site.clone(),
                gold_hash: known.gold_hash.into(),
            },
            group: by.map_or(Group::None, |by| group(page, known, by)),
            lacks_spaces: known.lacks_spaces,
            is_from_wcxb: has_text(page) && has_snippets(page),
        }));
        let drafted = self.drafted_gold()?;
        let entrants = runs.iter().map(|run| Entrant {
            name: run.name.clone(),
            cleaner: run.cleaner.clone(),
            outcomes: outcomes(metric, run, &pages, &measured),
            ignored: run.outputs_among(&left_out),
            seconds_per_page: run.seconds_per_page(&pages),
            seen: (0..pages.len()).filter(|at| run.seen.contains(&pages[*at].key)).collect(),
            drafted: drafted.get(&run.cleaner).map_or(0, |drafted| {
                pages.iter().filter(|page| drafted.contains(&page.key)).count()
            }),
        });
        assemble(metric, &subjects, entrants.collect(), by, left_out.len(), |metric| {
            let measured = self.measure(metric, &pages, runs, fresh, job)?;
            Ok(runs.iter().map(|run| outcomes(metric, run, &pages, &measured)).collect())
        })
    }

    /// Each page's measurements, with an outcome for every run's output.
    fn measure(
        &self,
        metric: &'static Metric,
        pages: &[PageSummary],
        runs: &[Contender],
        fresh: &mut Fresh,
        job: &Job,
    ) -> Result<Vec<Measurements>> {
        let mut known = HashMap::new();
        let mut pending = Vec::new();
        job.begin("Reading scores", Some(pages.len()));
        for page in pages {
            job.advance(1)?;
            let inputs = self.inputs(metric, page)?;
            let outputs = Vec::from_iter(runs.iter().map(|run| run.digest(page, metric)));
            let cached = self.cached(page.key, metric, inputs, &outputs)?;
            let is_new = |run: &&Contender| {
                cached.as_ref().is_none_or(|c| !c.outcomes.contains_key(&run.digest(page, metric)))
            };
            let new_runs = Vec::from_iter(runs.iter().filter(is_new));
            if !new_runs.is_empty() {
                pending.push((page, inputs, new_runs));
            }
            known.extend(cached.map(|cached| (page.key, cached)));
        }

        job.begin("Scoring", Some(pending.len()));
        let measured = super::material::in_batches(
            &pending,
            job,
            |(page, _, runs)| Ok((self.material(page, runs)?, self.gold_file(metric, page)?)),
            |(page, inputs, runs), (material, file)| {
                Ok((page.key, measure_page(metric, page, *inputs, runs, &material, file)?))
            },
        )?;
        for (page, new) in &measured {
            known
                .entry(*page)
                .and_modify(|old| old.outcomes.extend(new.outcomes.clone()))
                .or_insert_with(|| new.clone());
        }
        fresh.0.push((metric, measured));
        Ok(pages.iter().filter_map(|page| known.remove(&page.key)).collect())
    }

    /// A hash of all that a page's statistics depend on, apart from the output.
    fn inputs(&self, metric: &Metric, page: &PageSummary) -> Result<Digest> {
        let particular = match metric.needs {
            Needs::Text => None,
            Needs::Snippets => Some("SELECT snippets FROM snippets WHERE page = ?"),
            // The same text can be kept in another place.
            Needs::Page => {
                Some("SELECT group_concat(role || status || state) FROM annotations WHERE page = ?")
            }
        };
        let particular =
            particular.map(|sql| self.row(sql, [page.key], |row| row.get::<_, Option<String>>(0)));
        let inputs = (
            (metric.definition(), env!("CARGO_PKG_VERSION")),
            (page.gold_digest, page.basis, &page.url, &page.encoding),
            particular.transpose()?,
        );
        Ok(blake3::hash(&serde_json::to_vec(&inputs).expect("plain data is valid JSON")).into())
    }

    /// The file that imported gold was decoded from, if the metric reads bytes and they differ.
    fn gold_file(&self, metric: &Metric, page: &PageSummary) -> Result<Option<Packed<[u8]>>> {
        if !metric.reads_bytes() || page.basis != Some(Basis::Imported) {
            return Ok(None);
        }
        let sql = "SELECT original FROM imported_texts
                   WHERE key = (SELECT text FROM imported_gold WHERE page = ?)";
        Ok(self.row(sql, [page.key], |row| row.get(0))?.flatten())
    }
}

fn measure_page(
    metric: &Metric,
    page: &PageSummary,
    inputs: Digest,
    runs: &[&Contender],
    material: &Material,
    file: Option<Packed<[u8]>>,
) -> Result<Measurements> {
    let text = material.gold_text()?;
    let file = file.map(|file| file.bytes()).transpose()?;
    let annotation =
        (metric.needs == Needs::Page).then(|| material.gold_annotation()).transpose()?;
    let gold = Gold {
        text: Text::decoded(&text, file.as_deref()),
        snippets: material.snippets.as_ref(),
        page: annotation
            .as_ref()
            .map(|gold| material.source().map(|source| (source, gold)))
            .transpose()?,
    };
    let outcomes = runs.iter().enumerate().map(|(index, run)| {
        let (output, file) = (material.output(index)?, material.output_file(index)?);
        let output = output.as_ref().map(|text| Text::decoded(text, file.as_deref()));
        Ok((run.digest(page, metric), Outcome::measure(metric, &page.id.0, &gold, output)?))
    });
    Ok(Measurements {
        inputs,
        outcomes: outcomes.collect::<Result<_>>()?,
        gold_hash: metric.hash_gold(&gold).into(),
        gold_words: words::count(&text.text) as u32,
        lacks_spaces: words::lacks_spaces(&text.text),
    })
}

fn outcomes(
    metric: &Metric,
    run: &Contender,
    pages: &[PageSummary],
    measured: &[Measurements],
) -> Vec<Outcome> {
    let outcome = |(page, known): (&PageSummary, &Measurements)| {
        let outcome = known.outcomes[&run.digest(page, metric)].clone();
        Outcome { failure: run.failure(page).or(outcome.failure), ..outcome }
    };
    pages.iter().zip(measured).map(outcome).collect()
}

fn group(page: &PageSummary, known: &Measurements, by: &str) -> Group {
    Group::named(match by {
        field if page.fields.contains_key(field) => page.fields.get(field).cloned(),
        "length" => return Group::of_length(known.gold_words as usize),
        "site" => page.site.clone(),
        "language" => page.language.clone(),
        "encoding" => Some(page.encoding.clone()),
        "status" => Some(page.status.to_string()),
        "id" => Some(page.id.0.clone()),
        "url" => page.url.clone(),
        _ => None,
    })
}
