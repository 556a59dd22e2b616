//! Pages' fields from a CSV file: a column that names the page, and a column for each field.

use std::path::Path;

use goldsieve_core::clean_text::collapse;

use crate::file::{File, not_text};
use crate::{Error, Skipped, decode_text};

const LARGEST_FILE: usize = 256 << 20;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// Spreadsheets put titles and notes above the header.
const MOST_LINES_ABOVE: usize = 30;
const ID_COLUMNS: [&str; 4] = ["id", "page", "page_id", "page id"];

pub struct Sheet {
    /// Rows name their pages by address, not by id.
    pub is_by_url: bool,
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
}

pub struct Row {
    /// The file and the line, as messages name it.
    pub origin: String,
    pub page: String,
    /// Each field's name and value, for the cells that aren't empty.
    pub values: Vec<(String, String)>,
}

pub fn read(path: &Path) -> Result<Sheet, Error> {
    let file = File::on_disk(path);
    let bytes = file.read(LARGEST_FILE).map_err(|error| file.skipped(error))?;
    if let Some(cause) = not_text(&bytes) {
        return Err(file.skipped(format!("{cause}; save it as CSV")).into());
    }
    let text = decode_text(bytes);
    let rows = |delimiter| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
    };
    let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut top = rows(delimiter).take(MOST_LINES_ABOVE).enumerate();
        top.find_map(|(at, row)| Some((at, delimiter, Header::of(&row)?)))
    });
    let (at, delimiter, header) = headers.min_by_key(|(at, ..)| *at).ok_or_else(|| {
        file.skipped(
            "it needs a header row with a column `id` or `url`, and a column for each field",
        )
    })?;
    if let Some(name) = header.repeated() {
        return Err(file
            .skipped(format!("two of its columns are named `{name}`; rename one"))
            .into());
    }

    let mut sheet = Sheet { is_by_url: header.is_by_url, rows: Vec::new(), skipped: Vec::new() };
    let mut rows = rows(delimiter).skip(at + 1).peekable();
    while let Some(row) = rows.next() {
        let start = row.position().expect("a reader gives positions");
        let origin = format!("{}, line {}", file.name, start.line());
        if rows.peek().is_none()
            && leaves_quote_open(&row, &text.as_bytes()[start.byte() as usize..])
        {
            let cause = "a quotation mark is never closed, so all later rows would be one value";
            return Err(Error::unreadable(origin, format!("{cause}; close it or remove it")));
        }
        match header.read(&row) {
            Ok(Some((page, values))) => sheet.rows.push(Row { origin, page, values }),
            Ok(None) => {}
            Err(cause) => sheet.skipped.push(Skipped::new(origin, cause)),
        }
    }
    Ok(sheet)
}

/// The reader lets an open quote run to the end of the file, and says nothing.
fn leaves_quote_open(last: &csv::StringRecord, written: &[u8]) -> bool {
    last.iter().next_back().is_some_and(|cell| cell.trim().contains(['\n', '\r']))
        && memchr::memchr_iter(b'"', written).count() % 2 == 1
}

struct Header {
    /// In lower case, as `--where` is typed.
    names: Vec<String>,
    page_column: usize,
    is_by_url: bool,
}

type Values = Vec<(String, String)>;

impl Header {
    fn of(row: &csv::StringRecord) -> Option<Self> {
        let names: Vec<String> = row.iter().map(|name| cell(name).to_lowercase()).collect();
        let column = |wanted: &&str| names.iter().position(|name| name == wanted);
        let by_id = ID_COLUMNS.iter().find_map(column);
        let page_column = by_id.or(column(&"url"))?;
        let has_fields = names.iter().filter(|name| !name.is_empty()).count() > 1;
        has_fields.then_some(Self { names, page_column, is_by_url: by_id.is_none() })
    }

    fn repeated(&self) -> Option<&String> {
        let mut seen = std::collections::HashSet::new();
        self.names.iter().find(|name| !name.is_empty() && !seen.insert(*name))
    }

    /// `None` for an empty row, or the header again.
    fn read(&self, row: &csv::StringRecord) -> Result<Option<(String, Values)>, &'static str> {
        let cells: Vec<String> = row.iter().map(cell).collect();
        let is_header = cells.iter().map(|cell| cell.to_lowercase()).eq(self.names.iter().cloned());
        if is_header || cells.iter().all(String::is_empty) {
            return Ok(None);
        }
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "it has more cells than the header; put quotes around a value that holds the separator",
            );
        }
        let page = row.get(self.page_column).map(str::trim).filter(|page| !page.is_empty());
        let columns = self.names.iter().cloned().zip(cells).enumerate();
        let values = columns
            .filter(|(at, (name, value))| {
                *at != self.page_column && !name.is_empty() && !value.is_empty()
            })
            .map(|(_, field)| field);
        Ok(Some((page.ok_or("it names no page")?.to_owned(), values.collect())))
    }
}

fn cell(text: &str) -> String {
    collapse(&text.replace(['\u{feff}', '\u{200b}'], ""))
}
