pub mod clean_text;
mod marker;
pub mod tokens;

pub use clean_text::{CleanText, Form, Segment, Snippets};
pub use marker::Marker;
