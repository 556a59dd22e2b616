//! What can go wrong in a campaign.

use goldsieve_metrics::TooLong;

use crate::{Annotator, Error, PageId};

#[derive(Debug, thiserror::Error)]
pub enum TeamError {
    #[error("page `{page}` is not an unfinished assignment of `{annotator}`")]
    NotWaiting { page: PageId, annotator: Annotator },
    #[error("page `{page}` can't be compared: {source}")]
    TooLong { page: PageId, source: TooLong },
    #[error("name at least one annotator")]
    Nobody,
    #[error("`{0}` and `{1}` would share file names; use one of them")]
    SameName(Annotator, Annotator),
    #[error("`{name}` is not in the team, which has {known}")]
    NoMember { name: Annotator, known: String },
    #[error("an overlap of {times} needs at least {times} annotators, not {annotators}")]
    TooFewAnnotators { times: u32, annotators: usize },
    #[error("{0}")]
    OutOfRange(&'static str),
    #[error("`{0}` has no pages; assign some, or mark some as practice")]
    NothingToPack(Annotator),
    #[error("this file is `{0}`'s packet; do that in the project that it came from")]
    InPacket(Annotator),
    #[error("nobody has any pages left; assign some first")]
    NothingAssigned,
    #[error("there is no such file")]
    NoPacket,
    #[error("it is a packet of another project")]
    OtherProject,
    #[error("it is a copy of the whole project, not a packet")]
    NotAPacket,
    #[error(
        "page `{page}` has another source text in it than in the project: {cause}. Put that right, \
         or merge again and skip changed pages"
    )]
    OtherText { page: PageId, cause: String },
    #[error("page `{0}` was changed during the merge, so nothing was merged; merge again")]
    ChangedMeanwhile(PageId),
    #[error("there is no open conflict with a version {0}; `goldsieve conflicts` lists them")]
    NoVersion(i64),
}

pub(super) fn too_long(page: &PageId) -> impl FnOnce(TooLong) -> Error {
    |source| TeamError::TooLong { page: page.clone(), source }.into()
}
