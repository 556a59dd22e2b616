//! What each JSON layout calls a page's id, HTML, text and fields.

use goldsieve_core::{CleanText, Form, Snippets};
use serde_json::{Map, Value};

use crate::json::Item;
use crate::texts::Entry;
use crate::{Format, Skipped, ids};

type Object = Map<String, Value>;
type Read = fn(&mut Object, &mut Record) -> Result<(), String>;

/// The version of Goldsieve's own JSON Lines, under the key `goldsieve` of every line.
pub(crate) const JSONL_VERSION: u64 = 1;

/// Each layout, the keys of which one gives it away, and its reader.
const LAYOUTS: [(Format, &[&str], Read); 6] = [
    (Format::Jsonl, &["goldsieve"], goldsieve),
    (Format::Zyte, &["articleBody"], zyte),
    (Format::Wceb, &["plaintext"], wceb),
    (Format::Wcxb, &["ground_truth"], wcxb),
    (Format::Webmainbench, &["groundtruth_content", "main_html", "track_id"], webmainbench),
    (Format::Trafilatura, &["with", "without"], trafilatura),
];

#[derive(Default)]
pub(crate) struct Record {
    pub id: Option<String>,
    pub html: Option<String>,
    pub entry: Entry,
}

/// Whether the object is about one page, rather than a map from ids to pages.
pub(crate) fn is_record(object: &Object) -> bool {
    let has = |key: &&str| object.contains_key(*key);
    LAYOUTS.iter().any(|(_, keys, _)| keys.iter().any(has))
        || (["id", "url"].iter().any(has) && ["text", "html"].iter().any(has))
}

impl Record {
    /// `wanted` settles a choice between two layouts.
    pub fn read(item: Item, wanted: Option<Format>) -> Result<Self, Skipped> {
        let mut record = Self { id: item.key, ..Self::default() };
        let outcome = match item.value {
            Value::Object(mut object) => record.fill(&mut object, wanted),
            text => literal(Some(text), "the text").map(|text| record.entry.text = Some(text)),
        };
        outcome.map(|()| record).map_err(|cause| Skipped::new(item.origin, cause))
    }

    fn fill(&mut self, object: &mut Object, wanted: Option<Format>) -> Result<(), String> {
        let mut fitting: Vec<_> = LAYOUTS
            .iter()
            .filter(|(_, keys, _)| keys.iter().any(|key| object.contains_key(*key)))
            .collect();
        if fitting.iter().any(|(format, ..)| Some(*format) == wanted) {
            fitting.retain(|(format, ..)| Some(*format) == wanted);
        }
        self.entry.url = scalar(object.remove("url"));
        if let Some(Value::String(html)) = object.remove("html") {
            self.html = Some(html);
        }
        self.name_by(object, "id");
        match fitting[..] {
            [] if object.contains_key("text") => {
                self.entry.text = Some(literal(object.remove("text"), "text")?);
                Ok(())
            }
            [] if self.html.is_some() => Ok(()),
            // Zyte's script reads a page without `articleBody` as empty.
            [] if object.is_empty() && self.id.is_some() => zyte(object, self),
            [] => Err("it has no text under a known key, such as text or articleBody".to_owned()),
            [(_, _, read)] => read(object, self),
            [(first, ..), (second, ..), ..] => {
                Err(format!("it can be read as {first} or as {second}; name the format"))
            }
        }
    }

    fn name_by(&mut self, object: &mut Object, key: &str) {
        self.id = scalar(object.remove(key)).or(self.id.take());
    }

    fn set_field(&mut self, name: &str, value: Option<&Value>) {
        if let Some(value) = scalar(value.cloned()) {
            self.entry.fields.insert(name.to_owned(), value);
        }
    }

    fn set_fields(&mut self, fields: Option<&Value>) {
        for (name, value) in fields.and_then(Value::as_object).into_iter().flatten() {
            self.set_field(name, Some(value));
        }
    }
}

pub(crate) fn check_version(version: Option<&Value>) -> Result<(), String> {
    match version.and_then(Value::as_u64) {
        Some(1..=JSONL_VERSION) => Ok(()),
        _ => Err("a newer version of Goldsieve wrote it; update Goldsieve to read it".to_owned()),
    }
}

fn goldsieve(object: &mut Object, record: &mut Record) -> Result<(), String> {
    check_version(object.get("goldsieve"))?;
    record.set_fields(object.get("fields"));
    record.set_field("language", object.get("language"));
    if let Some(Value::Object(gold)) = object.get_mut("gold") {
        let is_literal = gold.get("form").is_some_and(|form| form == "literal");
        let form = if is_literal { Form::Literal } else { Form::Marked };
        record.entry.text = Some(CleanText { form, ..literal(gold.remove("text"), "gold.text")? });
    }
    if let Some(Value::Object(lists)) = object.get_mut("snippets") {
        record.entry.snippets = snippets(lists)?;
    }
    Ok(())
}

fn zyte(object: &mut Object, record: &mut Record) -> Result<(), String> {
    record.entry.text = Some(literal(object.remove("articleBody"), "articleBody")?);
    Ok(())
}

fn wceb(object: &mut Object, record: &mut Record) -> Result<(), String> {
    record.name_by(object, "page_id");
    // Either the dataset's name, or a list that starts with it.
    record.set_field("source", object.get("source").map(|source| source.get(0).unwrap_or(source)));
    record.entry.text = Some(literal(object.remove("plaintext"), "plaintext")?);
    Ok(())
}

fn wcxb(object: &mut Object, record: &mut Record) -> Result<(), String> {
    record.id = record.id.take().or(scalar(object.remove("file_id")));
    let kind = object.get("_internal").and_then(|internal| internal.get("page_type"));
    record.set_field("type", kind.map(|kind| kind.get("primary").unwrap_or(kind)));
    let mut truth = match object.remove("ground_truth") {
        Some(Value::Object(truth)) => truth,
        None | Some(Value::Null) => Object::new(),
        Some(_) => return Err("its ground_truth isn't an object".to_owned()),
    };
    record.entry.text = Some(literal(truth.remove("main_content"), "main_content")?);
    record.entry.snippets = Some(snippets(&mut truth)?.unwrap_or_default());
    Ok(())
}

fn webmainbench(object: &mut Object, record: &mut Record) -> Result<(), String> {
    record.name_by(object, "track_id");
    record.set_fields(object.get("meta"));
    let keys = ["groundtruth_content", "convert_main_content"];
    if let Some(key) = keys.into_iter().find(|key| object.contains_key(*key)) {
        record.entry.text = Some(literal(object.remove(key), key)?);
    }
    Ok(())
}

fn trafilatura(object: &mut Object, record: &mut Record) -> Result<(), String> {
    if let Some(file) = scalar(object.remove("file")) {
        let address = record.id.replace(ids::stem(ids::file_name(&file)).to_owned());
        record.entry.url = record.entry.url.take().or(address);
    }
    record.entry.snippets = snippets(object)?;
    Ok(())
}

fn snippets(object: &mut Object) -> Result<Option<Snippets>, String> {
    let mut list = |key: &str| {
        serde_json::from_value::<Option<Vec<String>>>(object.remove(key).unwrap_or_default())
            .map_err(|_| format!("its {key} isn't a list of strings"))
    };
    Ok(match (list("with")?, list("without")?) {
        (None, None) => None,
        (with, without) => {
            Some(Snippets { with: with.unwrap_or_default(), without: without.unwrap_or_default() })
        }
    })
}

/// A missing or `null` text is an empty one.
fn literal(value: Option<Value>, key: &str) -> Result<CleanText, String> {
    match value {
        Some(Value::String(text)) => Ok(CleanText::literal(text)),
        None | Some(Value::Null) => Ok(CleanText::literal("")),
        Some(_) => Err(format!("{key} isn't a string")),
    }
}

fn scalar(value: Option<Value>) -> Option<String> {
    match value? {
        Value::String(text) if !text.is_empty() => Some(text),
        value @ (Value::Number(_) | Value::Bool(_)) => Some(value.to_string()),
        _ => None,
    }
}
