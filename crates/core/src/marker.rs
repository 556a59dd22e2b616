//! The three CLEANEVAL markers.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What kind of segment starts here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Marker {
    /// A paragraph, a post or a comment.
    P,
    /// A header, or anything about the text.
    H,
    /// A list item.
    L,
}

impl Marker {
    pub const ALL: [Marker; 3] = [Marker::P, Marker::H, Marker::L];

    /// The marker as files write it, such as `<p>`.
    pub fn tag(self) -> &'static str {
        match self {
            Marker::P => "<p>",
            Marker::H => "<h>",
            Marker::L => "<l>",
        }
    }

    /// The marker with this letter, in either case.
    pub fn from_letter(letter: u8) -> Option<Marker> {
        match letter.to_ascii_lowercase() {
            b'p' => Some(Marker::P),
            b'h' => Some(Marker::H),
            b'l' => Some(Marker::L),
            _ => None,
        }
    }
}
