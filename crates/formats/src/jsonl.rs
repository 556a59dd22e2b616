//! A page with all that is known of it: a line of the `jsonl` layout, and every writer's input.
//!
//! Later versions must read what this one writes. Add keys freely; raise the version only for a
//! change that an older reader would misread.

use std::collections::BTreeMap;

use goldsieve_core::{
    Annotation, CleanText, Form, Mark, Marker, Offsets, Snippets, SourceText, Span, project,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::record::{JSONL_VERSION, check_version};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub goldsieve: Version,
    #[serde(skip_deserializing)]
    pub id: String,
    pub url: Option<String>,
    pub site: Option<String>,
    pub title: String,
    pub language: Option<String>,
    /// The encoding that the page came in. `html` is text.
    pub encoding: String,
    #[serde(skip_deserializing)]
    pub fields: BTreeMap<String, String>,
    pub status: String,
    pub gold: Option<Gold>,
    /// Imported gold that an adjudication outranks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported_gold: Option<CleanText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snippets: Option<Snippets>,
    pub annotations: Vec<Work>,
    /// The source text, which every offset counts the code points of.
    pub source: String,
    #[serde(skip_deserializing)]
    pub html: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Version(u64);

impl Default for Version {
    fn default() -> Self {
        Self(JSONL_VERSION)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gold {
    /// `imported`, `adjudication`, `annotation` or `agreement`.
    pub basis: String,
    #[serde(flatten)]
    pub content: Content,
}

/// An annotation or an adjudication.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    pub annotator: String,
    /// `annotation` or `adjudication`.
    pub role: String,
    /// `in_progress`, `done` or `rejected`.
    pub status: String,
    pub reason: Option<String>,
    #[serde(default)]
    pub comment: String,
    pub draft: Option<String>,
    #[serde(default)]
    pub active_ms: u32,
    #[serde(default)]
    pub edit_count: u32,
    /// The text is the annotator's own file, and the offsets are its projection.
    #[serde(default)]
    pub imported: bool,
    #[serde(flatten)]
    pub content: Content,
}

/// A text, and its place in the source text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Content {
    pub text: Option<String>,
    pub form: Form,
    pub kept: Vec<Span>,
    pub markers: Vec<Placed>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placed {
    pub at: usize,
    pub marker: Marker,
}

impl Line {
    /// Reads all but the id, the fields and the HTML, which every JSON layout has.
    pub(crate) fn read(value: &Value) -> Result<Self, String> {
        check_version(value.get("goldsieve"))?;
        Self::deserialize(value).map_err(|error| format!("it isn't a line of Goldsieve's: {error}"))
    }

    pub(crate) fn imported_gold(&self) -> Option<CleanText> {
        let is_imported = |gold: &&Gold| gold.basis == "imported" || self.annotations.is_empty();
        let gold = self.gold.as_ref().filter(is_imported).map(|gold| gold.content.clean_text());
        gold.or_else(|| self.imported_gold.clone())
    }

    /// One of this line's annotations on `source`, the page's source text as it is read today.
    /// Where that differs from the line's, the offsets mean nothing, so the text is projected.
    pub fn annotation(&self, content: &Content, source: &SourceText) -> Annotation {
        if self.source != source.text() {
            return project(source, &content.clean_text()).annotation;
        }
        let (kept, marks) = content.in_bytes(&self.source);
        Annotation::new(source, kept, marks)
    }
}

impl Work {
    pub(crate) fn is_done(&self) -> bool {
        self.status == "done"
    }
}

impl Content {
    /// `offsets` counts the code points of the annotation's source text.
    pub fn new(text: CleanText, annotation: &Annotation, offsets: &Offsets) -> Self {
        let placed = |Mark(at, marker): &Mark| Placed { at: offsets.out(*at), marker: *marker };
        Self {
            text: Some(text.text),
            form: text.form,
            kept: annotation.kept().iter().map(|span| offsets.span_out(*span)).collect(),
            markers: annotation.marks().iter().map(placed).collect(),
        }
    }

    pub fn clean_text(&self) -> CleanText {
        CleanText { text: self.text.clone().unwrap_or_default(), form: self.form }
    }

    pub(crate) fn in_bytes(&self, source: &str) -> (Vec<Span>, Vec<Mark>) {
        let offsets = Offsets::code_points(source);
        let kept = self.kept.iter().map(|span| offsets.span_back(*span));
        let marks = self.markers.iter().map(|placed| Mark(offsets.back(placed.at), placed.marker));
        (kept.collect(), marks.collect())
    }
}
