//! Web page cleaners: the built-in ones, and any command.
//!
//! A [`sieve::Model`], the learned cleaner, can be called directly. No other cleaner runs in its
//! caller's process. A [`Builtin`] runs in a worker, which speaks the same
//! protocol as a user's batch command, so a crash or a hang costs one page. [`Cleaner::clean_all`]
//! serves a whole run, and a [`Standby`] one page at a time. No process outlives its caller.

mod batch;
mod builtin;
mod command;
pub mod dedupe;
mod group;
mod outcome;
mod pool;
mod process;
mod protocol;
pub mod sieve;
mod worker;

pub use builtin::{BUILTINS, Builtin, KEEP_ALL, keep_all, stop_list};
pub use outcome::{Cause, Failure, Outcome, without_boilerplate};
pub use pool::{Cleaner, Work};
pub use protocol::Request;
pub use worker::{Standby, serve_if_worker};
