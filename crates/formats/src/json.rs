//! JSON and JSON Lines files as a stream of values, one for each page.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::{Map, Value};

use crate::file::{File, Reader, read_within, too_large};
use crate::record::is_record;
use crate::{Skipped, decode_text, ids};

/// A line holds a page several times over, escaped.
pub(crate) const LONGEST_LINE: usize = 256 << 20;
const LARGEST_DOCUMENT: usize = 1 << 30;

/// What a file says about one page.
pub(crate) struct Item {
    /// The file, with the line or the key, as messages name it.
    pub origin: String,
    /// The key that it stands under, or the file's stem if it is the whole file.
    pub key: Option<String>,
    pub value: Value,
}

pub(crate) type Items = Box<dyn Iterator<Item = Result<Item, Skipped>> + Send>;

pub(crate) fn items(file: &File) -> Items {
    open(file).unwrap_or_else(|error| Box::new([Err(file.skipped(error))].into_iter()))
}

fn open(file: &File) -> io::Result<Items> {
    let name = file.name.clone();
    let mut lines = Lines::new(file)?;
    let is_list = lines.reader.fill_buf()?.trim_ascii_start().starts_with(b"[");
    if is_list || !matches!(&*ids::extension(&name), "jsonl" | "ndjson") {
        // JSON Lines go by the name `.json` too. They have a whole value on the first line.
        let first = lines.next().and_then(Result::ok);
        let value = match first {
            Some(first) if lines.next().is_none() => first.value,
            Some(_) => return Ok(Box::new(Lines::new(file)?)),
            None => {
                let mut bytes = Vec::new();
                read_within(Lines::new(file)?.reader, LARGEST_DOCUMENT, &mut bytes)?;
                parse(bytes).map_err(|error| io::Error::other(format!("it isn't JSON: {error}")))?
            }
        };
        return split(name, value);
    }
    Ok(Box::new(lines))
}

fn parse(bytes: Vec<u8>) -> serde_json::Result<Value> {
    serde_json::from_str(&decode_text(bytes))
}

fn split(name: String, document: Value) -> io::Result<Items> {
    match document {
        Value::Array(values) => {
            Ok(Box::new(values.into_iter().zip(1..).map(move |(value, at)| {
                Ok(Item { origin: format!("{name}, item {at}"), key: None, value })
            })))
        }
        Value::Object(object) if is_record(&object) => {
            let key = Some(ids::stem(ids::file_name(&name.replace('\\', "/"))).to_owned());
            Ok(Box::new([Ok(Item { origin: name, key, value: object.into() })].into_iter()))
        }
        Value::Object(object) => {
            Ok(Box::new(unversioned(object).into_iter().map(move |(key, value)| {
                Ok(Item { origin: format!("{name}, {key}"), key: Some(key), value })
            })))
        }
        _ => Err(io::Error::other("it holds neither an object nor a list")),
    }
}

/// Zyte's later runs are `{version, output: {…}}`.
fn unversioned(mut object: Map<String, Value>) -> Map<String, Value> {
    match object.get_mut("output") {
        Some(Value::Object(output)) if !is_record(output) => std::mem::take(output),
        _ => object,
    }
}

pub(crate) struct Lines {
    name: String,
    reader: Reader,
    number: usize,
}

impl Lines {
    fn new(file: &File) -> io::Result<Self> {
        Ok(Self::of(file.name.clone(), file.open()?))
    }

    pub fn of(name: String, reader: Reader) -> Self {
        // Lines can be found only once UTF-16 has become UTF-8.
        let utf8 =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self { name, reader: Box::new(BufReader::new(utf8)), number: 0 }
    }

    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        (&mut self.reader).take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        if line.len() > LONGEST_LINE { Err(too_large(LONGEST_LINE)) } else { Ok(line) }
    }
}

impl Iterator for Lines {
    type Item = Result<Item, Skipped>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            let origin = format!("{}, line {}", self.name, self.number);
            return Some(match self.read_line() {
                Ok(line) if line.is_empty() => return None,
                Ok(line) if line.trim_ascii().is_empty() => continue,
                Ok(line) => match parse(line) {
                    Ok(value) => Ok(Item { origin, key: None, value }),
                    Err(error) => {
                        let error = error.to_string().replace("line 1 ", "");
                        Err(Skipped::new(origin, format!("it isn't JSON: {error}")))
                    }
                },
                Err(error) => {
                    self.reader = Box::new(io::empty());
                    Err(Skipped::new(origin, format!("reading stopped here: {error}")))
                }
            });
        }
    }
}
