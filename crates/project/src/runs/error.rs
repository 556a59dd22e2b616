//! What can go wrong with a run as a whole.

use crate::PageId;

#[derive(Debug, thiserror::Error)]
pub enum RunsError {
    #[error(
        "`{name}` is not a built-in cleaner; use {known}, or give it a --command, --from or --model"
    )]
    UnknownCleaner { name: String, known: String },
    #[error("`{name}` can't be a run's name: {why}")]
    BadName { name: String, why: &'static str },
    #[error("the project has no run `{name}`; it has {known}")]
    NoRun { name: String, known: String },
    #[error(
        "run `{0}` is unfinished, so it can't be scored; resume it, or name an earlier version"
    )]
    Unfinished(String),
    #[error("run `{run}` was made by {origin}, so this can't resume it; run it afresh")]
    OtherOrigin { run: String, origin: String },
    #[error("there is no page to clean; import some, or select others")]
    NoPages,
    #[error("the command is empty")]
    EmptyCommand,
    #[error("the time-out must be a number of seconds above 0")]
    BadTimeOut,
    #[error("could not run {origin}, so nothing was stored; check its name and path: {cause}")]
    MissingProgram { origin: String, cause: String },
    #[error(
        "run `{run}` was stopped, since its first {count} pages all failed; resuming it goes on \
         regardless. On page `{page}` {cause}"
    )]
    GaveUp { run: String, count: usize, page: PageId, cause: String },
    #[error(
        "the output shares no id with the project's pages, so nothing was stored: it has ids \
         such as `{theirs}`, and the project such as `{ours}`. Name each text after its page"
    )]
    NoSharedId { theirs: String, ours: PageId },
    #[error("run `{run}` has no output for page `{page}`")]
    NoOutput { run: String, page: PageId },
    #[error("`{cleaner}` failed on page `{page}`: {cause}")]
    Failed { cleaner: String, page: PageId, cause: String },
    #[error("a run is made by a model or by a command, not by both")]
    ModelAndCommand,
    #[error("a model starts from `sieve` or from `sieve-main`")]
    UnknownBase,
    #[error(
        "there is no gold to learn from (pages of the test split: {in_test_split}; pages whose \
         gold is largely not on them: {ill_fitting}); finish some pages, or import gold"
    )]
    NothingToLearn { in_test_split: usize, ill_fitting: usize },
    #[error(transparent)]
    Model(#[from] goldsieve_cleaners::sieve::ModelError),
    #[error(transparent)]
    Read(#[from] goldsieve_formats::Error),
}

/// A failure's cause, with the cleaner's error output under it.
pub fn explain(cause: impl std::fmt::Display, error_output: &str) -> String {
    error_output.lines().fold(cause.to_string(), |text, line| text + "\n    " + line)
}
