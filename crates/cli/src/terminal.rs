//! Writes to standard output and standard error. Text from pages stays text on a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use goldsieve_formats::Skipped;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Writes data to standard output: as it is into a file or a pipe, and inert on a terminal.
pub fn print(data: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let data = if out.is_terminal() { inert(data) } else { Cow::Borrowed(data) };
    out.write_all(data.as_bytes())?;
    out.flush()
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Prints a result as JSON, or as `describe` puts it.
pub fn report<T: Serialize>(
    value: &T,
    json: bool,
    describe: impl FnOnce(&T) -> String,
) -> anyhow::Result<()> {
    Ok(if json { print_json(value) } else { print(&describe(value)) }?)
}

/// Writes a line for the person to standard error.
pub fn note(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", inert(&line.to_string()));
}

pub fn note_skipped(Skipped { item, cause }: &Skipped) {
    note(format_args!("skipped {item}: {cause}"));
}

pub fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = [head.map(String::from)].into_iter().chain(rows);
    columns(&Vec::from_iter(rows.map(Vec::from)))
}

/// Lays out rows in columns. A column is flush right if its cells under the first are numbers.
pub fn columns(rows: &[Vec<String>]) -> String {
    let cell = |text: &String| inert(text).replace(['\n', '\t', '\r'], " ");
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let is_number =
        |text: &String| text.chars().all(|c| c.is_ascii_digit() || ".,%+-–".contains(c));
    let layout: Vec<(usize, bool)> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(|at| {
            (
                column(at).map(|text| text.width()).max().unwrap_or(0),
                at > 0 && column(at).skip(1).all(is_number),
            )
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&layout).map(|(text, &(width, right))| {
            let padding = " ".repeat(width - text.width());
            if right { padding + text } else { text.clone() + &padding }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Replaces the control characters that a terminal would act on.
pub fn inert(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() && c != '\n' && c != '\t';
    match text.contains(acts) {
        true => Cow::Owned(text.replace("\r\n", "\n").replace(acts, "\u{fffd}")),
        false => Cow::Borrowed(text),
    }
}

/// Whether whoever read standard output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
