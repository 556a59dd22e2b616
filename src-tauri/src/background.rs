//! Work that nobody waits for, such as learning and backups.

use thread_priority::ThreadPriority;

use crate::app::{Failure, Reply};

/// Runs `work` on threads that leave a core to the window, and give way to it on the others.
pub fn in_background<T: Send>(work: impl FnOnce() -> Reply<T> + Send) -> Reply<T> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads((rayon::current_num_threads() - 1).max(1))
        // A system that refuses only makes the window a little slower.
        .start_handler(|_| drop(ThreadPriority::Min.set_for_current()));
    pool.build().map_err(Failure::new)?.install(work)
}
