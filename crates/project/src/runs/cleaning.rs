//! Runs a cleaner over a project's pages.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use goldsieve_cleaners::sieve::Model;
use goldsieve_cleaners::{Cause, Cleaner, Failure, Outcome, Request, Work};
use serde::Deserialize;
use ts_rs::TS;

use super::builtin::{builtin, request};
use super::outputs::NewOutput;
use super::versions::check_name;
use super::{Origin, Run, RunReport, RunsError, explain};
use crate::listing::PageSummary;
use crate::{Error, Job, Project, Result, Selection};

/// Seconds that a cleaner gets for a page, unless told otherwise.
pub const DEFAULT_TIME_OUT: f64 = 30.0;
/// A cleaner that fails on this many pages before its first success is broken.
const HOPELESS: usize = 25;
/// Outputs are committed together, since each commit waits for the disk.
const COMMIT_EVERY: Duration = Duration::from_millis(250);
const QUEUED_OUTPUTS: usize = 256;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct RunPlan {
    /// The run's name. Without a command or a model, it is that of a built-in cleaner.
    pub name: String,
    /// A line for the shell. It must come from the user, never unseen from a project.
    pub command: Option<String>,
    pub batch: bool,
    /// A file that `train` wrote.
    #[serde(default)]
    #[ts(optional)]
    pub model: Option<PathBuf>,
    pub selection: Selection,
    /// Keeps the outputs of the newest version, and cleans only the pages that lack one.
    pub resume: bool,
    /// Seconds for each page, or none for the default.
    pub time_out: Option<f64>,
}

impl RunPlan {
    /// Fails if the plan could run on no project.
    pub fn check(&self) -> Result<(), RunsError> {
        self.limit()?;
        check_name(&self.name, &origin(self.cleaner()?, None))
    }

    pub(crate) fn cleaner(&self) -> Result<Cleaner<'_>, RunsError> {
        match self.command.as_deref() {
            None => match &self.model {
                Some(file) => Ok(Cleaner::Model(file)),
                None => builtin(&self.name).map(Cleaner::Builtin),
            },
            Some(_) if self.model.is_some() => Err(RunsError::ModelAndCommand),
            Some(line) if line.trim().is_empty() => Err(RunsError::EmptyCommand),
            Some(line) if self.batch => Ok(Cleaner::Batch(line)),
            Some(line) => Ok(Cleaner::Command(line)),
        }
    }

    pub(crate) fn limit(&self) -> Result<Duration, RunsError> {
        let limit = Duration::try_from_secs_f64(self.time_out.unwrap_or(DEFAULT_TIME_OUT));
        limit.ok().filter(|limit| !limit.is_zero()).ok_or(RunsError::BadTimeOut)
    }
}

pub(crate) fn model_of(cleaner: Cleaner) -> Result<Option<Cow<'static, Model>>, RunsError> {
    Ok(match cleaner {
        Cleaner::Builtin(builtin) => Model::shipped(builtin.name).map(Cow::Borrowed),
        Cleaner::Model(file) => Some(Cow::Owned(Model::read(file)?)),
        Cleaner::Command(_) | Cleaner::Batch(_) => None,
    })
}

pub(crate) fn origin(cleaner: Cleaner, model: Option<&Model>) -> Origin {
    let digest = model.map(Model::digest);
    match cleaner {
        Cleaner::Builtin(builtin) => Origin::Builtin {
            cleaner: builtin.name.into(),
            library: builtin.library.into(),
            version: digest
                .map_or(builtin.version.into(), |it| format!("{}+{it}", builtin.version)),
        },
        Cleaner::Model(file) => Origin::Model {
            file: file.file_name().unwrap_or_default().to_string_lossy().into(),
            digest: digest.unwrap_or_default(),
        },
        Cleaner::Command(line) => Origin::Command { command: line.into(), batch: false },
        Cleaner::Batch(line) => Origin::Command { command: line.into(), batch: true },
    }
}

impl Project {
    /// Cleans the selected pages as the next version of a run, in as many processes as rayon has
    /// threads. If it is cancelled or killed, the version stays unfinished and can be resumed.
    pub fn run_cleaner(&self, plan: &RunPlan, job: &Job) -> Result<RunReport> {
        let (cleaner, time_out) = (plan.cleaner()?, plan.limit()?);
        let model = model_of(cleaner)?;
        let mut pages = self.pages(&plan.selection)?;
        let selected = pages.len();
        if selected == 0 {
            return Err(RunsError::NoPages.into());
        }
        let run = self.write(|| self.version_for(plan, &origin(cleaner, model.as_deref())))?;
        let held = self.outputs(run.key)?;
        pages.retain(|page| held.get(&page.key).is_none_or(|output| output.digest.is_err()));

        job.begin(format!("Running {}", plan.name), Some(pages.len()));
        let (store, outputs) = mpsc::sync_channel(QUEUED_OUTPUTS);
        let cleaning = Cleaning {
            run: &run,
            pages: &pages,
            job,
            reader: Mutex::new(Project::open(self.path())?),
            store,
            may_give_up: !plan.resume && pages.len() > HOPELESS,
            has_succeeded: AtomicBool::new(pages.len() < selected),
            failures: AtomicUsize::new(0),
            fatal: OnceLock::new(),
        };
        let processes = rayon::current_num_threads();
        let (stored, fatal) = std::thread::scope(|scope| {
            let cleaned = scope.spawn(move || {
                cleaner.clean_all(&cleaning, processes, time_out);
                cleaning.fatal.into_inner()
            });
            (self.store_outputs(&run, outputs), cleaned.join().expect("cleaning doesn't panic"))
        });
        stored?;
        if let Some(error) = fatal {
            let is_missing = matches!(error, Error::Runs(RunsError::MissingProgram { .. }));
            if is_missing && !(plan.resume && run.pages > 0) {
                self.remove_run(&run.versioned_name())?;
            }
            return Err(error);
        }
        job.advance(0)?;
        if let Some(model) = &model {
            self.record_seen(run.key, model, job)?;
        }
        let reused = (selected - pages.len()) as u32;
        Ok(RunReport { reused, ..self.run_report(self.finish_run(&run)?)? })
    }

    /// The unfinished version that a plan's outputs go into.
    fn version_for(&self, plan: &RunPlan, origin: &Origin) -> Result<Run> {
        check_name(&plan.name, origin)?;
        match self.find_run(&plan.name)?.filter(|_| plan.resume) {
            None => self.start_run(&plan.name, origin),
            Some(last) if last.origin != *origin => {
                let (run, origin) = (last.versioned_name(), last.origin.to_string());
                Err(RunsError::OtherOrigin { run, origin }.into())
            }
            Some(last) if last.finished => {
                let next = self.start_run(&plan.name, origin)?;
                self.copy_outputs(last.key, next.key)?;
                Ok(next)
            }
            Some(last) => Ok(last),
        }
    }

    fn store_outputs(&self, run: &Run, outputs: Receiver<NewOutput>) -> Result<()> {
        while let Ok(first) = outputs.recv() {
            let due = Instant::now() + COMMIT_EVERY;
            let more = || outputs.recv_timeout(due.checked_duration_since(Instant::now())?).ok();
            let together = Vec::from_iter([first].into_iter().chain(std::iter::from_fn(more)));
            self.add_outputs(run.key, &together)?;
        }
        Ok(())
    }
}

/// A run under way, as the threads that tend its processes share it.
struct Cleaning<'a> {
    run: &'a Run,
    pages: &'a [PageSummary],
    job: &'a Job,
    reader: Mutex<Project>,
    store: SyncSender<NewOutput>,
    may_give_up: bool,
    has_succeeded: AtomicBool,
    failures: AtomicUsize,
    /// The first error that ends the whole run.
    fatal: OnceLock<Error>,
}

impl Cleaning<'_> {
    fn stop(&self, error: impl Into<Error>) {
        self.fatal.get_or_init(|| error.into());
    }

    /// Ends the run if a failure shows that the cleaner can't work at all.
    fn weigh(&self, page: &PageSummary, failure: &Failure) {
        if self.has_succeeded.load(Relaxed) {
            return;
        }
        let cause = explain(failure, &failure.error_output);
        let count = self.failures.fetch_add(1, Relaxed) + 1;
        if failure.cause.is_missing_program() {
            self.stop(RunsError::MissingProgram { origin: self.run.origin.to_string(), cause });
        } else if self.may_give_up && count == HOPELESS {
            let (run, page) = (self.run.versioned_name(), page.id.clone());
            self.stop(RunsError::GaveUp { run, count, page, cause });
        }
    }
}

impl Work for Cleaning<'_> {
    fn count(&self) -> usize {
        self.pages.len()
    }

    fn page(&self, index: usize) -> Option<Request> {
        let page = &self.pages[index];
        let html = self.reader.lock().unwrap_or_else(PoisonError::into_inner).html(page.key);
        html.and_then(|html| request(page, &html)).map_err(|error| self.stop(error)).ok()
    }

    fn deliver(&self, index: usize, outcome: Outcome) {
        let page = &self.pages[index];
        match &outcome.text {
            Ok(_) => self.has_succeeded.store(true, Relaxed),
            Err(Failure { cause: Cause::Stopped, .. }) => return,
            Err(failure) => self.weigh(page, failure),
        }
        // The store only hangs up on an error of its own, which is the one reported.
        let sent = self.store.send(NewOutput::of_outcome(page.key, &outcome));
        if let Err(error) = sent.map_err(|_| Error::Cancelled).and_then(|()| self.job.advance(1)) {
            self.stop(error);
        }
    }

    fn is_stopped(&self) -> bool {
        self.job.is_cancelled() || self.fatal.get().is_some()
    }
}
