//! What the window has open, and the jobs that run for it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use goldsieve_project::editor::Editor;
use goldsieve_project::runs::Drafter;
use goldsieve_project::{Job, Project};
use serde::Serialize;

/// An error as the window gets it.
#[derive(Debug, Serialize, ts_rs::TS)]
#[ts(export, rename = "CommandFailure")]
pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

pub type Reply<T> = Result<T, Failure>;

/// The connection that pages are opened and saved through.
pub struct Session {
    pub project: Project,
    pub drafter: Drafter,
}

#[derive(Default)]
pub struct App {
    session: Mutex<Option<Session>>,
    /// These two are apart from the session, so that neither editing nor reading waits for a save.
    /// The editor is replaced only under the session's lock, which is taken first.
    editor: Mutex<Option<Editor>>,
    path: Mutex<Option<PathBuf>>,
    jobs: Mutex<HashMap<u32, Job>>,
    job_ended: Condvar,
}

impl App {
    pub fn open(&self, project: Project) {
        self.close();
        *lock(&self.path) = Some(project.path().to_owned());
        *lock(&self.session) = Some(Session { project, drafter: Drafter::default() });
    }

    /// Stops all work on the project, and closes it.
    pub fn close(&self) {
        let jobs = lock(&self.jobs);
        jobs.values().for_each(Job::cancel);
        drop(
            self.job_ended
                .wait_timeout_while(jobs, Duration::from_secs(5), |jobs| !jobs.is_empty()),
        );
        *lock(&self.path) = None;
        let mut session = lock(&self.session);
        if let (Some(Session { project, .. }), Some(mut editor)) =
            (session.take(), self.editor().take())
            && let Err(error) = project.save(&mut editor)
        {
            eprintln!("error: the last edits were not saved: {error}");
        }
    }

    pub fn with_session<T>(&self, work: impl FnOnce(&mut Session) -> Reply<T>) -> Reply<T> {
        work(lock(&self.session).as_mut().ok_or_else(Failure::nothing_open)?)
    }

    /// The page that is being edited.
    pub fn editor(&self) -> MutexGuard<'_, Option<Editor>> {
        lock(&self.editor)
    }

    /// A connection of the caller's own to the open project.
    pub fn project(&self) -> Reply<Project> {
        let path = lock(&self.path).clone().ok_or_else(Failure::nothing_open)?;
        Ok(Project::open(&path)?)
    }

    /// Runs long work under the number that the window watches and cancels it by.
    pub fn run<T>(&self, number: u32, work: impl FnOnce(&Job) -> Reply<T>) -> Reply<T> {
        let job = Job::default();
        lock(&self.jobs).insert(number, job.clone());
        let result = work(&job);
        lock(&self.jobs).remove(&number);
        self.job_ended.notify_all();
        result
    }

    pub fn job(&self, number: u32) -> Option<Job> {
        lock(&self.jobs).get(&number).cloned()
    }
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self { code: "failed", message: message.to_string() }
    }

    pub fn nothing_open() -> Self {
        Self::new("nothing is open")
    }
}

impl From<goldsieve_project::Error> for Failure {
    fn from(error: goldsieve_project::Error) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}

/// A panic in one command must not lock the annotator out of saving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
