//! Stores output that a cleaner wrote elsewhere as a run.

use std::collections::HashSet;
use std::path::Path;

use goldsieve_cleaners::without_boilerplate;
use goldsieve_formats::texts::{self, Texts};
use rayon::prelude::*;

use super::outputs::NewOutput;
use super::{Origin, RunReport, RunsError};
use crate::listing::PageSummary;
use crate::{Job, Project, Result, Selection};

/// Keeps each transaction short.
const OUTPUTS_PER_COMMIT: usize = 2000;

impl Project {
    /// Reads a folder, a file or an archive of texts as the next version of a run. Without a
    /// name, the run takes the folder's, or the file's stem.
    pub fn run_from(
        &self,
        name: Option<&str>,
        path: &Path,
        selection: &Selection,
        job: &Job,
    ) -> Result<RunReport> {
        job.begin(format!("Reading {}", path.display()), None);
        let texts = texts::read(path).map_err(RunsError::from)?;
        let outputs = self.pair(&texts, selection)?;
        self.store_run(name.unwrap_or(&texts.name), &texts, &outputs, job)
    }

    /// Stores a run that came with a dataset. It changes nothing, and gives `None`, if a version
    /// of that name holds the same already.
    pub fn import_run(&self, name: &str, texts: &Texts, job: &Job) -> Result<Option<RunReport>> {
        let outputs = self.pair(texts, &Selection::default())?;
        for run in self.run_versions()?.iter().filter(|run| run.name == name && run.finished) {
            let held = self.outputs(run.key)?;
            let digest = |new: &NewOutput| held.get(&new.page)?.digest.clone().ok();
            if outputs.iter().all(|new| digest(new) == new.digest) {
                return Ok(None);
            }
        }
        self.store_run(name, texts, &outputs, job).map(Some)
    }

    fn pair(&self, texts: &Texts, selection: &Selection) -> Result<Vec<NewOutput>> {
        let pages = self.pages(selection)?;
        let ours = pages.first().ok_or(RunsError::NoPages)?.id.clone();
        let output = |page: &PageSummary| {
            let entry = texts.entries.get(&page.id.0)?;
            let text = entry.text.as_ref()?;
            Some(match without_boilerplate(text) {
                Some(kept) => NewOutput::of_text(page.key, &kept, None),
                None => NewOutput::of_text(page.key, text, entry.undecoded.as_deref()),
            })
        };
        let outputs: Vec<_> = pages.par_iter().filter_map(output).collect();
        if outputs.is_empty() {
            let theirs = texts.entries.keys().next().cloned().unwrap_or_default();
            return Err(RunsError::NoSharedId { theirs, ours }.into());
        }
        Ok(outputs)
    }

    fn store_run(
        &self,
        name: &str,
        texts: &Texts,
        outputs: &[NewOutput],
        job: &Job,
    ) -> Result<RunReport> {
        job.begin(format!("Storing {name}"), Some(outputs.len()));
        let run = self.start_run(name, &Origin::Files { name: texts.name.clone() })?;
        let stored = outputs.chunks(OUTPUTS_PER_COMMIT).try_for_each(|chunk| {
            job.advance(chunk.len())?;
            self.add_outputs(run.key, chunk)
        });
        if let Err(error) = stored {
            // The files are still there, so a part of them is worth nothing.
            self.remove_run(&run.versioned_name())?;
            return Err(error);
        }
        let ids: HashSet<String> =
            HashSet::from_iter(self.rows("SELECT id FROM pages", [], |row| row.get(0))?);
        let strangers = texts.entries.keys().filter(|id| !ids.contains(*id)).cloned().collect();
        let report = self.run_report(self.finish_run(&run)?)?;
        Ok(RunReport { strangers, skipped: texts.skipped.clone(), ..report })
    }
}
