//! A dataset for the Hugging Face Hub: `README.md` and `data/SPLIT.jsonl`. Where the Hub's
//! library would misread those, the card points it at Parquet copies.
//!
//! It is for publishing, so annotators get pseudonyms, and their comments and reasons stay out.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use arrow_schema::{DataType, Field, Fields, Schema};
use goldsieve_core::Segment;
use regex::bytes::Regex;
use serde_json::{Value, json};

use super::card::{self, Tally};
use super::parquet::Table;
use super::{Entry, Piece, Writer, json_line, needs_gold};
use crate::Error;
use crate::jsonl::{Line, Work};
use crate::manifest::Counts;

/// What the dataset's card and rows need to know of the whole project.
#[derive(Clone, Debug, Default)]
pub struct Publication {
    pub name: String,
    pub description: String,
    /// An identifier such as `cc-by-4.0`.
    pub license: Option<String>,
    pub citation: Option<String>,
    pub with_html: bool,
    /// Every field that a page may have. With `split` among them, pages go by it.
    pub fields: Vec<String>,
    /// Empty if no page was finished by two annotators.
    pub agreement: Vec<Agreement>,
}

/// The annotators' agreement on some of the annotations.
#[derive(Clone, Debug)]
pub struct Agreement {
    pub name: &'static str,
    pub pages: u32,
    /// Krippendorff's α, Cohen's κ and the `words` F1.
    pub scores: [Option<f64>; 3],
    pub alpha_interval: Option<[f64; 2]>,
}

impl Publication {
    pub(super) fn is_split(&self) -> bool {
        self.fields.iter().any(|name| name == "split")
    }

    pub(super) fn columns(&self) -> Fields {
        let string = |name: &str| Field::new(name, DataType::Utf8, true);
        let list = |name, members: Vec<Field>| {
            Field::new_list(name, Field::new_struct("item", members, true), true)
        };
        let segments = list("segments", vec![string("marker"), string("text")]);
        let work = vec![string("annotator"), string("role"), string("draft"), segments.clone()];
        let mut columns = ["id", "url", "site", "title", "language", "text"].map(string).to_vec();
        columns.extend([segments, string("basis"), list("annotations", work)]);
        if !self.fields.is_empty() {
            let fields = Vec::from_iter(self.fields.iter().map(|name| string(name)));
            columns.push(Field::new_struct("fields", fields, true));
        }
        columns.extend(self.with_html.then(|| string("html")));
        columns.into()
    }
}

pub(super) struct HuggingFace {
    publication: Publication,
    pseudonyms: BTreeMap<String, String>,
    tally: Tally,
    has_misread_row: AtomicBool,
}

impl HuggingFace {
    pub fn new(publication: Publication) -> Self {
        let (pseudonyms, tally, has_misread_row) = Default::default();
        Self { publication, pseudonyms, tally, has_misread_row }
    }

    fn needs_parquet(&self) -> bool {
        self.has_misread_row.load(Ordering::Relaxed)
    }

    fn split(&self, line: &Line) -> Option<&'static str> {
        match line.fields.get("split").map(|split| split.to_lowercase()).as_deref() {
            None if !self.publication.is_split() => Some("train"),
            Some("train") => Some("train"),
            Some("validation" | "valid" | "val" | "dev") => Some("validation"),
            Some("test") => Some("test"),
            _ => None,
        }
    }

    /// Numbered as they appear, since the order of the alphabet would give names away.
    fn pseudonym(&mut self, name: &str) -> String {
        let next = format!("annotator{}", self.pseudonyms.len() + 1);
        self.pseudonyms.entry(name.to_owned()).or_insert(next).clone()
    }
}

impl Writer for HuggingFace {
    fn admit(&mut self, line: &mut Line) -> Result<(), String> {
        needs_gold(line)?;
        // In `train`, such a page could share its site with the test pages.
        let split = self.split(line).ok_or("in no split")?;
        let names: Vec<String> =
            line.annotations.iter().map(|work| work.annotator.clone()).collect();
        line.annotations.retain(Work::is_done);
        for work in &mut line.annotations {
            work.annotator = self.pseudonym(&work.annotator);
            if let Some(draft) = work.draft.as_mut().filter(|draft| names.contains(draft)) {
                *draft = self.pseudonym(draft);
            }
        }
        self.tally.count(split, line);
        Ok(())
    }

    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let line = &page.line;
        let segments = page.gold().segments();
        let lines: Vec<&str> = segments.iter().map(|segment| segment.text.as_str()).collect();
        let annotations = line.annotations.iter().map(|work| {
            let segments: Vec<Segment> = work.content.clean_text().segments();
            json!({ "annotator": work.annotator, "role": work.role, "draft": work.draft, "segments": segments })
        });
        let mut row = json!({
            "id": line.id,
            "url": line.url,
            "site": line.site,
            "title": line.title,
            "language": line.language,
            "text": lines.join("\n"),
            "segments": segments,
            "basis": line.gold.as_ref().map(|gold| &gold.basis),
            "annotations": annotations.collect::<Value>(),
        });
        // Every row has every key, since the library takes a table's columns to be fixed.
        if !self.publication.fields.is_empty() {
            let field = |name: &String| (name.clone(), json!(line.fields.get(name)));
            row["fields"] = Value::Object(self.publication.fields.iter().map(field).collect());
        }
        if self.publication.with_html {
            row["html"] = json!(line.html);
        }
        let row = json_line(&row);
        if !self.needs_parquet() && is_misread(&row) {
            self.has_misread_row.store(true, Ordering::Relaxed);
        }
        Ok(vec![(data_file(self.split(line).unwrap_or_default(), false), row)])
    }

    fn end(&self, counts: &Counts) -> Vec<Piece> {
        let card = card::write(&self.publication, &self.tally, counts, self.needs_parquet());
        vec![("README.md".to_owned(), card.into_bytes())]
    }

    fn tables(&self) -> Vec<Table> {
        let table = |(split, _)| Table {
            lines: data_file(split, false),
            copy: data_file(split, true),
            columns: Schema::new(self.publication.columns()).into(),
        };
        self.tally.splits().filter(|_| self.needs_parquet()).map(table).collect()
    }
}

/// The `datasets` library reads JSON with pyarrow, which rewrites a string that looks like a date
/// whatever the card declares, and from version 27 fails on a row of a megabyte.
fn is_misread(row: &[u8]) -> bool {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"":"[0-9]{4}-[0-9]{2}-[0-9]{2}[ TZ0-9:.+-]*""#).expect("a valid pattern")
    });
    row.len() > 900_000 || DATE.is_match(row)
}

pub(super) fn data_file(split: &str, is_parquet: bool) -> String {
    format!("data/{split}.{}", if is_parquet { "parquet" } else { "jsonl" })
}
