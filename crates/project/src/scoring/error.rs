//! Why there can be no score.

use std::path::PathBuf;

use goldsieve_metrics::{METRICS, TooLong};

#[derive(Debug, thiserror::Error)]
pub enum ScoringError {
    #[error(
        "`{0}` is not a metric; use one of {names}",
        names = Vec::from_iter(METRICS.iter().map(|metric| metric.name)).join(", ")
    )]
    UnknownMetric(String),
    #[error("`{0}` needs the pages; import them with their gold and use `goldsieve score`")]
    NeedsPages(&'static str),
    #[error("no page has gold to score against; import gold, or finish annotating a page")]
    NoGold,
    #[error("no page matches the selection")]
    NothingSelected,
    #[error("the gold has only phrases to keep and to drop; use the metric `snippets`")]
    OnlySnippets,
    #[error(
        "the gold lists no phrases to keep and to drop, which `snippets` needs; use another metric"
    )]
    NoSnippets,
    #[error(
        "`{run}` and the gold share no page id: it has ids such as `{ours}`, and the gold such as \
         `{theirs}`; name each output after its page"
    )]
    NoSharedId { run: String, ours: String, theirs: String },
    #[error(
        "no file in {texts} has a file of the same name in {gold}; give each text its gold's name"
    )]
    NoSharedFile { texts: PathBuf, gold: PathBuf },
    #[error("nothing in `{run}` can be scored; on page `{page}`, {cause}")]
    NothingScored { run: String, page: String, cause: String },
    #[error("can't score page `{page}`: {cause}; leave that page out")]
    TooLong { page: String, cause: TooLong },
    #[error("{0} is larger than 32 MB, the limit for a text; leave that file out")]
    TooLarge(PathBuf),
    #[error("the gold has no field `{name}`; use one of {known}")]
    UnknownField { name: String, known: String },
    #[error("the shares of a split must not all be 0")]
    NoShares,
    #[error("under `{0}` lower is better, so no score is too low; use `diff --max-drop` instead")]
    LowerIsBetter(&'static str),
    #[error(transparent)]
    File(#[from] goldsieve_formats::Error),
}
