//! Runs a cleaner over many pages, in several processes at once.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::batch::Batch;
use crate::process::Patience;
use crate::{Builtin, Cause, Outcome, Request, command, worker};

#[derive(Clone, Copy, Debug)]
pub enum Cleaner<'a> {
    Builtin(&'static Builtin),
    /// The file of a learned cleaner.
    Model(&'a Path),
    /// A command line that is run for each page.
    Command(&'a str),
    /// A command line whose process serves many pages.
    Batch(&'a str),
}

/// Pages to clean, numbered from 0, and where their outcomes go. Several threads call it.
pub trait Work: Sync {
    fn count(&self) -> usize;
    /// `None` skips the page.
    fn page(&self, index: usize) -> Option<Request>;
    fn deliver(&self, index: usize, outcome: Outcome);
    /// Once this is true every process is ended, and its page fails with [`Cause::Stopped`].
    fn is_stopped(&self) -> bool;
}

impl Cleaner<'_> {
    /// Delivers one outcome for each page, unless it is stopped. No process outlives the call.
    pub fn clean_all(self, work: &impl Work, processes: usize, time_out: Duration) {
        let next = AtomicUsize::new(0);
        let serve = |slot: usize| {
            let patience = Patience { time_out, is_stopped: &|| work.is_stopped() };
            let goes_on = |index: &usize| *index < work.count() && !work.is_stopped();
            // A batch process reads ahead, so from a shared queue the first could take every page.
            let share = (slot..).step_by(processes).take_while(goes_on);
            match self {
                Cleaner::Builtin(builtin) => {
                    in_batches(|| worker::start(builtin), share, work, patience)
                }
                Cleaner::Model(file) => {
                    in_batches(|| worker::start_model(file), share, work, patience)
                }
                Cleaner::Batch(line) => {
                    in_batches(|| Batch::start(command::shell(line)), share, work, patience);
                }
                Cleaner::Command(line) => {
                    let queue = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    one_by_one(line, queue.take_while(goes_on), work, patience);
                }
            }
        };
        std::thread::scope(|scope| {
            for slot in 0..processes.min(work.count()) {
                scope.spawn(move || serve(slot));
            }
        });
    }
}

fn one_by_one(
    line: &str,
    pages: impl Iterator<Item = usize>,
    work: &impl Work,
    patience: Patience,
) {
    for index in pages {
        let Some(request) = work.page(index) else { continue };
        let started = Instant::now();
        let text = command::clean(line, request.html, patience);
        work.deliver(index, Outcome { text, seconds: started.elapsed().as_secs_f64() });
    }
}

fn in_batches(
    start: impl Fn() -> Result<Batch, Cause>,
    pages: impl Iterator<Item = usize>,
    work: &impl Work,
    patience: Patience,
) {
    let mut pages = pages.peekable();
    while pages.peek().is_some() {
        let suspects = match start() {
            Ok(batch) => batch.stream(&mut pages, work, patience),
            Err(_) => Vec::from_iter(pages.next()),
        };
        // Any of them may have broken the process. Trying each alone makes only that one fail.
        for index in suspects.into_iter().take_while(|_| !work.is_stopped()) {
            let Some(request) = work.page(index) else { continue };
            let outcome = match start() {
                Ok(mut batch) => batch.ask(&request, true, patience),
                Err(cause) => Outcome { text: Err(cause.into()), seconds: 0.0 },
            };
            work.deliver(index, outcome);
        }
    }
}
