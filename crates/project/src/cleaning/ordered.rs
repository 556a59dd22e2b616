//! Works on a stream with every core, and keeps its order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};

use crate::Result;

/// How many tasks a thread may finish while an earlier one is still at work. It bounds memory.
const LEAD: usize = 32;

struct Outlet<R, F> {
    consume: F,
    /// The number of the result that is due.
    due: usize,
    early: BTreeMap<usize, R>,
    ended: Option<Result<()>>,
}

/// Gives `consume` what `work` makes of each task, in order, until it breaks or fails. Each thread
/// takes its turn at reading and at consuming, so one thread means one thread.
pub(super) fn map<T, R: Send>(
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    consume: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    const HELD: &str = "no thread panics";
    let threads = rayon::current_num_threads();
    let tasks = Mutex::new(tasks.fuse().enumerate());
    let outlet = Mutex::new(Outlet { consume, due: 0, early: BTreeMap::new(), ended: None });
    let moved = Condvar::new();
    let serve = || {
        loop {
            let Some((number, task)) = tasks.lock().expect(HELD).next() else { return };
            let result = work(task);
            let mut outlet = outlet.lock().expect(HELD);
            outlet.early.insert(number, result);
            outlet.drain();
            moved.notify_all();
            let is_far_ahead = |outlet: &mut Outlet<R, _>| {
                outlet.ended.is_none() && outlet.early.len() >= LEAD * threads
            };
            if moved.wait_while(outlet, is_far_ahead).expect(HELD).ended.is_some() {
                return;
            }
        }
    };
    // After a panic the due result never comes, and the other threads must not wait for it.
    let serve_or_end = || {
        if let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(serve)) {
            if let Ok(mut outlet) = outlet.lock() {
                outlet.ended = Some(Ok(()));
            }
            moved.notify_all();
            std::panic::resume_unwind(panic);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(serve_or_end);
        }
        serve_or_end();
    });
    outlet.into_inner().expect(HELD).ended.unwrap_or(Ok(()))
}

impl<R, F: FnMut(R) -> Result<ControlFlow<()>>> Outlet<R, F> {
    fn drain(&mut self) {
        while self.ended.is_none()
            && let Some(result) = self.early.remove(&self.due)
        {
            self.due += 1;
            self.ended = match (self.consume)(result) {
                Ok(ControlFlow::Continue(())) => None,
                outcome => Some(outcome.map(drop)),
            };
        }
    }
}
