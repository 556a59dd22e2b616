//! The markers that a page's structure suggests.

use super::{Block, Break, SourceText};
use crate::Marker;

/// A cell longer than this holds prose, and its table is there for layout.
const CELL_BYTES: usize = 160;
/// A line this long that ends without punctuation was wrapped by hand.
const WRAPPED_LINE_BYTES: usize = 50;

pub fn suggest(source: &mut SourceText) {
    let roles = roles(source);
    let data_rows = data_rows(source, &roles);
    let mut previous: Option<&Block> = None;
    let markers = source.blocks.iter().map(|block| {
        let before = previous.replace(block).map(|before| source.slice(before.span));
        let role = roles[block.element];
        let opens = |element: usize| source.elements[element].span.start == block.span.start;
        let text = source.slice(block.span);
        if let Some(row) = role.row.filter(|row| data_rows[*row]) {
            return opens(row).then_some(Marker::L);
        }
        let continues = before.is_some_and(|before| match block.after {
            Break::Br => role.heading || (in_sentence(before, text) && !is_bulleted(text)),
            Break::PreLine => !is_bulleted(text),
            _ => false,
        });
        (!continues).then_some(if role.heading {
            Marker::H
        } else if role.item.is_some_and(opens) || is_bulleted(text) {
            Marker::L
        } else {
            Marker::P
        })
    });
    for (index, marker) in markers.collect::<Vec<_>>().into_iter().enumerate() {
        source.blocks[index].marker = marker;
    }
}

/// What an element lies in.
#[derive(Clone, Copy, Default)]
struct Role {
    heading: bool,
    item: Option<usize>,
    row: Option<usize>,
    table: Option<usize>,
}

fn roles(source: &SourceText) -> Vec<Role> {
    let mut roles: Vec<Role> = Vec::with_capacity(source.elements.len());
    for (index, element) in source.elements.iter().enumerate() {
        let mut role = element.parent.map(|parent| roles[parent]).unwrap_or_default();
        match &*element.tag {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" => role.heading = true,
            // An unclosed heading can hold the rest of the page.
            "p" | "ul" | "ol" if role.heading => {
                role.heading =
                    element.parent.is_some_and(|at| source.elements[at].span == element.span);
            }
            "li" | "dt" => role.item = Some(index),
            "tr" => role.row = Some(index),
            "table" => role = Role { table: Some(index), ..Role::default() },
            _ => {}
        }
        roles.push(role);
    }
    roles
}

/// Which elements are rows of a data table: one with several rows of several short cells.
fn data_rows(source: &SourceText, roles: &[Role]) -> Vec<bool> {
    let count = source.elements.len();
    let (mut cells, mut prose) = (vec![0; count], vec![false; count]);
    for element in &source.elements {
        if let ("td" | "th", Some(row)) = (&*element.tag, element.parent) {
            let inside =
                source.block_at(element.span.start) + 1..=source.block_at(element.span.end);
            cells[row] += 1;
            prose[row] |= element.span.len() > CELL_BYTES
                || source.blocks[inside].iter().any(|block| block.after > Break::Br);
        }
    }
    let is_tabular = |row: usize| cells[row] >= 2 && !prose[row];
    let mut rows = vec![0; count];
    for table in (0..count).filter(|row| is_tabular(*row)).filter_map(|row| roles[row].table) {
        rows[table] += 1;
    }
    (0..count)
        .map(|row| is_tabular(row) && roles[row].table.is_some_and(|at| rows[at] >= 2))
        .collect()
}

fn in_sentence(before: &str, next: &str) -> bool {
    let closers = ['"', '\'', ')', ']', '”', '’', '»', '」', '）'];
    let enders = ['.', '!', '?', ':', '…', '。', '！', '？', '：', '؟', '।'];
    !before.trim_end_matches(closers).ends_with(enders)
        && (next.starts_with(char::is_lowercase)
            || before.ends_with([',', '，', '،'])
            || (before.len() >= WRAPPED_LINE_BYTES && before.ends_with(char::is_lowercase)))
}

fn is_bulleted(text: &str) -> bool {
    let number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    text.starts_with(['•', '·', '▪', '●', '◦'])
        || text.starts_with("* ")
        || text.starts_with("- ")
        || (matches!(text.len() - number.len(), 1 | 2)
            && (number.starts_with(". ") || number.starts_with(") ")))
}
