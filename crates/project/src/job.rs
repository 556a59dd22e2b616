//! Progress and cancellation of long work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use ts_rs::TS;

use crate::{Error, Result};

/// Shared between the work, which advances it from any thread, and whoever watches.
#[derive(Clone, Debug, Default)]
pub struct Job(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    stage: Mutex<(String, Option<u64>)>,
    done: AtomicU64,
    cancelled: AtomicBool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Progress {
    /// What is going on, such as "Importing pages".
    pub stage: String,
    pub done: u64,
    pub total: Option<u64>,
}

impl Job {
    /// Starts a stage of `total` steps, if that is known.
    pub fn begin(&self, stage: impl Into<String>, total: Option<usize>) {
        let total = total.map(|total| total as u64);
        *self.0.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage.into(), total);
        self.0.done.store(0, Relaxed);
    }

    /// Counts finished steps. Fails once the job has been cancelled.
    pub fn advance(&self, steps: usize) -> Result<()> {
        self.0.done.fetch_add(steps as u64, Relaxed);
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    pub fn progress(&self) -> Progress {
        let (stage, total) = self.0.stage.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Progress { stage, total, done: self.0.done.load(Relaxed) }
    }
}
