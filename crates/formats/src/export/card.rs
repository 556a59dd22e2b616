//! The dataset card: YAML that the `datasets` library reads, then what a user needs to know.

use std::collections::{BTreeMap, BTreeSet};

use arrow_schema::{DataType, Field, Fields};
use goldsieve_core::clean_text::collapse;
use goldsieve_core::language;
use serde_json::{Value, json};

use super::huggingface::data_file;
use super::{Agreement, Publication};
use crate::jsonl::Line;
use crate::manifest::Counts;

const SPLITS: [&str; 3] = ["train", "validation", "test"];
const BASES: [(&str, &str); 4] = [
    ("adjudication", "An adjudication, or a correction of imported gold"),
    ("agreement", "Several annotations that are equal in text and markers"),
    ("annotation", "One annotation"),
    ("imported", "Imported from another dataset, as its authors wrote it"),
];

/// What the card counts.
#[derive(Default)]
pub(super) struct Tally {
    splits: BTreeMap<&'static str, usize>,
    languages: BTreeMap<Option<String>, usize>,
    /// Annotations by what they started from, and how many of them were finished unedited.
    drafts: BTreeMap<String, (usize, usize)>,
    annotators: BTreeSet<String>,
}

impl Tally {
    /// Those that have pages, with how many. The library fails on an empty one.
    pub fn splits(&self) -> impl Iterator<Item = (&'static str, usize)> {
        SPLITS.into_iter().filter_map(|split| Some((split, *self.splits.get(split)?)))
    }

    pub fn count(&mut self, split: &'static str, line: &Line) {
        *self.splits.entry(split).or_default() += 1;
        *self.languages.entry(line.language.clone()).or_default() += 1;
        for work in &line.annotations {
            self.annotators.extend((work.role == "annotation").then(|| work.annotator.clone()));
            let start = match work.draft.as_deref() {
                _ if work.imported => "Unknown: imported as a file".to_owned(),
                None | Some("keep-all") => "No draft: the full text".to_owned(),
                Some("majority") => "The annotators' majority, in an adjudication".to_owned(),
                Some(draft) => cell(draft),
            };
            let (all, unedited) = self.drafts.entry(start).or_default();
            *all += 1;
            *unedited += usize::from(work.edit_count == 0 && !work.imported);
        }
    }
}

pub(super) fn write(
    publication: &Publication,
    tally: &Tally,
    counts: &Counts,
    has_parquet: bool,
) -> String {
    let metadata = metadata(publication, tally, has_parquet);
    format!("---\n{metadata}---\n\n{}", body(publication, tally, counts, has_parquet))
}

/// Strings are written as JSON, which YAML reads too.
fn metadata(publication: &Publication, tally: &Tally, has_parquet: bool) -> String {
    let languages: Vec<&String> = tally.languages.keys().flatten().collect();
    let mut yaml = format!(
        "pretty_name: {}\nlicense: {}\nlanguage: {}\ntags: [boilerplate-removal, content-extraction]\n\
         configs:\n- config_name: default\n  data_files:\n",
        json!(publication.name),
        json!(publication.license.as_deref().unwrap_or("unknown")),
        json!(languages),
    );
    for (split, _) in tally.splits() {
        yaml += &format!("  - split: {split}\n    path: {}\n", data_file(split, has_parquet));
    }
    // Without declared types, a column that is null in the first split breaks the others.
    let features = features(&publication.columns());
    let features: String = features.iter().map(|feature| format!("  - {feature}\n")).collect();
    format!("{yaml}dataset_info:\n  features:\n{features}")
}

/// The library's way to declare columns. Ours are strings, structures and lists of structures.
fn features(columns: &Fields) -> Vec<Value> {
    fn feature(column: &Field) -> (&'static str, Value) {
        match column.data_type() {
            DataType::Struct(members) => ("struct", features(members).into()),
            DataType::List(item) => ("list", feature(item).1),
            _ => ("dtype", "string".into()),
        }
    }
    let named = |column: &Field| {
        let (kind, content) = feature(column);
        json!({ "name": column.name(), kind: content })
    };
    columns.iter().map(|column| named(column)).collect()
}

fn body(publication: &Publication, tally: &Tally, counts: &Counts, has_parquet: bool) -> String {
    let name = cell(&publication.name);
    let mut sections = vec![format!(
        "# {name}\n\n{} web pages with their cleaned text: a gold standard for boilerplate removal, \
         exported from Goldsieve.",
        counts.pages
    )];
    sections
        .extend(Some(publication.description.trim().to_owned()).filter(|text| !text.is_empty()));

    let splits = tally.splits().map(|(split, pages)| format!("{split} | {pages}"));
    sections.push(table("## Pages\n\n| Split | Pages |\n|---|--:|", splits));
    if !publication.is_split() {
        sections.push("The pages have not been split, so all are under `train`.".to_owned());
    }
    let languages = tally.languages.iter().map(|(code, pages)| match code {
        Some(code) => {
            format!("{} ({}) | {pages}", language::name(code).unwrap_or("Other"), cell(code))
        }
        None => format!("Unknown | {pages}"),
    });
    sections.push(table("| Language | Pages |\n|---|--:|", languages));
    if !counts.left_out.is_empty() {
        let causes = counts.left_out.iter().map(|(cause, pages)| format!("{cause} | {pages}"));
        sections.push(table("| Left out | Pages |\n|---|--:|", causes));
    }

    let bases = BASES.iter().filter_map(|(basis, meaning)| {
        Some(format!("`{basis}` | {meaning} | {}", counts.gold.get(*basis)?))
    });
    sections.push(table(
        "## How the gold was made\n\n| Basis | Meaning | Pages |\n|---|---|--:|",
        bases,
    ));
    if tally.drafts.is_empty() {
        sections
            .push("No page was annotated in Goldsieve, so no drafts were used there.".to_owned());
    } else {
        sections.push(format!(
            "Annotators: {}. They and the adjudicators have pseudonyms. An annotation may start from a draft, a cleaner's \
             output, and the gold can then favour that cleaner.",
            tally.annotators.len()
        ));
        let drafts = tally
            .drafts
            .iter()
            .map(|(draft, (all, unedited))| format!("{draft} | {all} | {unedited}"));
        sections.push(table("| Draft | Annotations | Finished unedited |\n|---|--:|--:|", drafts));
    }

    sections.extend(agreement(&publication.agreement));

    sections.push(format!(
        "## Columns\n\n`text` is the gold, a segment a line. `segments` gives each segment's marker: `p` for \
         a paragraph, `h` for a header, `l` for a list item, or null where the gold has none. \
         `annotations` holds each finished annotation. {}",
        match publication.with_html {
            true => "`html` is the page.",
            false => "The pages' HTML is not included.",
        }
    ));
    if has_parquet {
        let copies = "Each split is in `data` twice, with the same rows. The `datasets` library \
                      loads the Parquet files, since its JSON reader changes dates and fails on long rows.";
        sections.push(copies.to_owned());
    }
    let licence = match &publication.license {
        Some(license) => format!("The annotations are published under {}.", cell(license)),
        None => "No licence has been stated for the annotations.".to_owned(),
    };
    sections.push(format!("## Licence\n\n{licence} The pages' content belongs to its authors."));
    let citation = publication.citation.clone().unwrap_or_else(|| {
        format!(
            "{}: a gold standard for web page cleaning. {} pages.",
            publication.name, counts.pages
        )
    });
    let indented: Vec<String> = citation.lines().map(|line| format!("    {line}")).collect();
    sections.push(format!("## Citation\n\n{}\n", indented.join("\n")));
    sections.join("\n\n")
}

fn agreement(rows: &[Agreement]) -> Vec<String> {
    if rows.is_empty() {
        return vec![
            "No page was finished by two annotators, so their agreement is unknown.".into(),
        ];
    }
    let row = |row: &Agreement| {
        let [alpha, kappa, f1] =
            row.scores.map(|score| score.map_or("–".into(), |score| format!("{score:.3}")));
        let interval =
            row.alpha_interval.map_or("–".into(), |[low, high]| format!("{low:.3} to {high:.3}"));
        format!("{} | {} | {alpha} | {interval} | {kappa} | {f1}", row.name, row.pages)
    };
    let head = "| Annotations | Pages | Krippendorff's α | 95% interval | Cohen's κ | Words F1 |";
    vec![
        "## Agreement\n\nOn keeping or deleting each word, before adjudication, over all pages that \
         several annotators finished, also those left out here. The interval resamples sites. \
         Annotators who accept the same draft agree perfectly, so the second row counts only \
         annotations that started from the full text."
            .into(),
        table(&format!("{head}\n|---|--:|--:|--:|--:|--:|"), rows.iter().map(row)),
    ]
}

fn table(head: &str, rows: impl Iterator<Item = String>) -> String {
    rows.fold(head.to_owned(), |table, row| format!("{table}\n| {row} |"))
}

/// A user's words as inert Markdown on one line.
fn cell(text: &str) -> String {
    let escaped = |c: char| [r"\`*[]<>|&".contains(c).then_some('\\'), Some(c)];
    collapse(text).chars().flat_map(escaped).flatten().collect()
}
