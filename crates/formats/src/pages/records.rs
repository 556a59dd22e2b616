//! Pages that are records of a JSON or JSON Lines file.

use goldsieve_core::{Annotation, CleanText, SourceText};

use super::{Pages, RawPage, one};
use crate::file::File;
use crate::json::{self, Item};
use crate::jsonl::Line;
use crate::record::Record;
use crate::{Format, Skipped};

/// Whether the file's records hold pages, rather than only texts.
pub(super) fn holds_pages(file: &File) -> bool {
    json::items(file).take(20).flatten().any(|item| item.value.get("html").is_some())
}

pub(super) fn read(file: &File, format: Option<Format>) -> Pages {
    if !holds_pages(file) {
        return one(Err(match json::items(file).next() {
            Some(Err(skipped)) => skipped,
            _ => file.skipped(super::source::NO_PAGE),
        }));
    }
    Box::new(json::items(file).map(move |item| page(item?, format)))
}

pub(super) fn page(item: Item, format: Option<Format>) -> Result<RawPage, Skipped> {
    let origin = item.origin.clone();
    let skipped = |cause: String| Skipped::new(&origin, cause);
    let line = item.value.get("goldsieve").map(|_| Line::read(&item.value).map_err(skipped));
    let line = line.transpose()?.map(Box::new);
    let main_html = item.value.get("main_html").and_then(|html| html.as_str()).map(str::to_owned);
    let Record { id, html, mut entry } = Record::read(item, format)?;
    let html = html.ok_or_else(|| skipped("it has no html".to_owned()))?;
    if let Some(main_html) = main_html.filter(|_| entry.text.is_none()) {
        let source =
            SourceText::from_html(&main_html).map_err(|limit| skipped(limit.to_string()))?;
        let segments = Annotation::all(&source).segments(&source);
        let lines: Vec<String> = segments.into_iter().map(|segment| segment.text).collect();
        entry.text = Some(CleanText::literal(lines.join("\n")));
    }
    if let Some(line) = &line {
        // Gold that the page's annotations make comes back with them, not as imported gold.
        entry.text = line.imported_gold();
    }
    Ok(RawPage {
        id,
        origin,
        original: html.into_bytes(),
        entry,
        line,
        is_text: true,
        ..RawPage::default()
    })
}
