//! The core's laws and examples.

mod edits;
mod hints;
mod laws;
mod projection;
mod source;
mod view;

use goldsieve_core::{Annotation, SourceText, Span};

fn source(html: &str) -> SourceText {
    SourceText::from_html(html).unwrap()
}

/// An annotation's segments on one line, such as `<h>Title <p>Text`.
fn shown(source: &SourceText, annotation: &Annotation) -> String {
    let segments = annotation.segments(source).into_iter();
    segments.map(|s| s.marker.unwrap().tag().to_owned() + &s.text).collect::<Vec<_>>().join(" ")
}

/// Where `part` first is. A `|` in it stands for a caret.
fn find(source: &SourceText, part: &str) -> Span {
    let start = source.text().find(&part.replace('|', "")).unwrap();
    match part.find('|') {
        Some(caret) => Span::new(start + caret, start + caret),
        None => Span::new(start, start + part.len()),
    }
}
