//! The heart of Goldsieve, free of I/O.
//!
//! A [`Page`] has a frozen [`SourceText`]. An [`Annotation`] is a set of kept spans of that text
//! and a marker at the start of each segment; an [`Edit`] to it gives an invertible [`Change`].
//! Any other [`CleanText`] becomes an annotation through [`project`]. The [`view`] shows the page
//! with its text tied to the source text. Offsets are UTF-8, and [`Offsets`] converts them.

mod annotation;
pub mod clean_text;
pub mod decode;
mod dom;
pub mod hints;
pub mod language;
pub mod limits;
mod marker;
mod offsets;
pub mod page;
pub mod projection;
pub mod source;
mod span;
pub mod tokens;
pub mod view;

pub use annotation::{Annotation, Change, Edit, Mark, Splice};
pub use clean_text::{CleanText, Form, Segment, Snippets};
pub use limits::Limit;
pub use marker::Marker;
pub use offsets::Offsets;
pub use page::Page;
pub use projection::{Projection, Unplaced, project};
pub use source::{Region, SourceText};
pub use span::Span;
