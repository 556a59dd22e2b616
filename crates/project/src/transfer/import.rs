//! The import use case: pages first, then the gold, annotators' files and runs that belong to them.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use goldsieve_formats::pages::{Part, Source};
use goldsieve_formats::texts::{self, Entry, Texts};
use goldsieve_formats::{Format, Skipped};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TransferError;
use super::stream::{Choice, stop};
use crate::{Annotator, Error, Job, PageId, PageKey, Project, Result};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct ImportOptions {
    /// Files, folders and archives.
    pub sources: Vec<PathBuf>,
    /// Gold for the pages of this import, or else for those that the project has.
    pub gold: Option<PathBuf>,
    /// Annotators' files, named `ID-NAME.txt`, or `ID.txt` with `annotator`.
    pub annotations: Option<PathBuf>,
    pub annotator: Option<Annotator>,
    /// Needed only where two layouts fit.
    pub format: Option<Format>,
    /// Take only the first pages.
    pub limit: Option<u32>,
    /// Take only this many pages, drawn by `seed`.
    pub sample: Option<u32>,
    pub seed: u32,
}

/// What an import added. What the project held already counts only under `unchanged`.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct ImportSummary {
    /// The layouts that were recognised.
    pub formats: Vec<Format>,
    pub pages: u32,
    pub gold: u32,
    /// The share of the added gold's tokens that were found on the pages.
    pub coverage: Option<f64>,
    pub snippets: u32,
    pub annotations: u32,
    pub runs: Vec<String>,
    pub resources: u32,
    /// Pages and texts that the project held already.
    pub unchanged: u32,
    pub renamed: Vec<Renamed>,
    /// Pages whose source ends before they do. They have the field `cut`.
    pub cut: Vec<PageId>,
    pub skipped: Vec<Skipped>,
    /// Added or reordered text and unknown tags in annotators' files, which are kept as they are.
    pub strays: Vec<Skipped>,
}

/// A page whose id another page had.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Renamed {
    pub item: String,
    pub taken: String,
    pub id: PageId,
}

/// Gold that waits for its page, by id.
pub(super) type Waiting = BTreeMap<String, Entry>;

/// An import under way.
pub(super) struct Import<'a> {
    pub project: &'a Project,
    pub job: &'a Job,
    pub summary: ImportSummary,
    /// This import's pages, by the id that their source gave them.
    pub own: HashMap<String, (PageKey, PageId)>,
    /// For each taken id, the last number that was tried after it.
    pub numbers: HashMap<String, u64>,
    /// The added gold's tokens, and how many were placed.
    pub tokens: (usize, usize),
    /// Some pages were passed over on purpose, so their texts are too.
    pub is_partial: bool,
    /// A file was kept as a conflict. It is listed as skipped, but it was read.
    pub has_conflicts: bool,
}

impl Project {
    /// One bad item never stops an import, but it fails if nothing at all can be read. Pages are
    /// committed in batches, so after a cancelled import the same call adds the rest.
    pub fn import(&self, options: &ImportOptions, job: &Job) -> Result<ImportSummary> {
        job.begin("Looking at the files", None);
        let mut import = Import {
            project: self,
            job,
            summary: ImportSummary::default(),
            own: HashMap::new(),
            numbers: HashMap::new(),
            tokens: (0, 0),
            is_partial: options.limit.or(options.sample).is_some(),
            has_conflicts: false,
        };
        // Every path is opened before anything is stored, so that a misspelt one changes nothing.
        let mut parts = Vec::new();
        for path in &options.sources {
            let source = Source::open(path, options.format, &stop(job));
            job.advance(0)?;
            let mut source = source?;
            import.summary.skipped.append(&mut source.skipped);
            parts.append(&mut source.parts);
        }
        let given_gold = options.gold.as_deref().map(|path| texts::read_as(path, options.format));
        let mut given_gold = import.entries(given_gold.transpose()?);
        let given_annotations = options.annotations.as_deref().map(texts::read).transpose()?;

        let mut choice = Choice::new(&parts, options, job)?;
        let mut all_own = HashMap::new();
        for part in &parts {
            import.part(part, &mut choice, &mut given_gold)?;
            for (id, page) in std::mem::take(&mut import.own) {
                all_own.entry(id).or_insert(page);
            }
        }
        import.own = all_own;
        import.gold_by_id(given_gold, true)?;
        import.annotators_files(given_annotations, options.annotator.as_ref())?;
        import.finish()
    }
}

impl Import<'_> {
    fn part(&mut self, part: &Part, choice: &mut Choice, given_gold: &mut Waiting) -> Result<()> {
        if !self.summary.formats.contains(&part.format) {
            self.summary.formats.push(part.format);
        }
        let mut gold = self.entries(part.gold());
        self.pages(part, choice, [&mut gold, given_gold])?;
        // A dataset's ids are its own: its gold must not land on another dataset's page.
        self.gold_by_id(gold, part.page_count() == Some(0))?;
        self.annotators_files(part.annotations(), None)?;
        part.runs().try_for_each(|run| self.run(run))
    }

    pub fn entries(&mut self, texts: Option<Texts>) -> Waiting {
        let mut texts = texts.unwrap_or_default();
        self.summary.skipped.append(&mut texts.skipped);
        texts.entries
    }

    pub fn skip(&mut self, item: impl std::fmt::Display, cause: impl std::fmt::Display) {
        self.summary.skipped.push(Skipped::new(item, cause));
    }

    fn run(&mut self, mut run: Texts) -> Result<()> {
        let entries = std::mem::take(&mut run.entries);
        let own_id = |(id, entry)| Some((self.own.get(&id)?.1.0.clone(), entry));
        run.entries = entries.into_iter().filter_map(own_id).collect();
        self.summary.skipped.append(&mut run.skipped);
        if run.entries.is_empty() {
            self.skip(format!("the run {}", run.name), "it has no output for these pages");
            return Ok(());
        }
        match self.project.import_run(&run.name, &run, self.job) {
            Ok(Some(_)) => self.summary.runs.push(run.name),
            Ok(None) => self.summary.unchanged += 1,
            Err(error @ Error::Runs(_)) => self.skip(format!("the run {}", run.name), error),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn finish(self) -> Result<ImportSummary> {
        let mut summary = self.summary;
        let (tokens, placed) = self.tokens;
        summary.coverage = (tokens > 0).then(|| placed as f64 / tokens as f64);
        let ImportSummary { pages, gold, snippets, annotations, unchanged, .. } = summary;
        if pages + gold + snippets + annotations + unchanged == 0 && !self.has_conflicts {
            return Err(TransferError::NothingRead(summary.skipped).into());
        }
        Ok(summary)
    }
}
