//! Damages files at random.

use std::path::Path;

use fastrand::Rng;
use rusqlite::types::Value;

/// What the readers treat specially, between bars.
const PIECES: &str = "\r\n|\r\n\r\n|\n|\0| |\"|'|\\|<|>|&|;|:|=|--|../|/|%00|=\r\n|{|}|[|]|null|[]|\
    \\ud800|<p>|</p>|<h>|<l>|<br>|<td>|<table>|<pre>|<form>|<math>|<svg>|<b hidden>|<!--|</text>|\
    <template>|<select>|<script>|</script>|<style>|<title>|<frameset>|<![CDATA[|]]>|-->|<?x |</b>|</a>|\
    <body hidden>|<line>|<object>|<button>|<option>|<mi>|\
    </table>|<tr>|<!doctype |&amp|&#x|\r|\t|,|(|)|/*|\\3c |http://|?|#|@|%|</loc>|\
    <a href=#n>|<sup>|<blockquote class=quote>|&#0;|&nbsp;|URL: |WARC/1.0\r\n|@import |url(|é|İ|ﬁ|天|\
    ั|\u{301}|\u{200d}|\u{600}|\u{feff}|\u{2028}|\u{85}|🇩|🇪🇸|👩|ᄀ|ᅡ|क्";
const NUMBERS: [&str; 8] =
    ["0", "1", "-1", "99", "4294967296", "9223372036854775807", "18446744073709551615", "1e999"];

pub fn mutated(seed: &[u8], rng: &mut Rng) -> Vec<u8> {
    let pieces = Vec::from_iter(PIECES.split('|'));
    let mut bytes = seed.to_vec();
    for _ in 0..1 << rng.u32(..5) {
        let at = rng.usize(..=bytes.len());
        let most = rng.choice([1, 8, 200]).unwrap();
        let end = bytes.len().min(at + rng.usize(..=most));
        let is_digit = |at: &usize| bytes[*at].is_ascii_digit();
        let (range, new): (_, Vec<u8>) = match rng.u8(..20) {
            0 => (at..bytes.len(), Vec::new()),
            1 | 2 => (at..bytes.len().min(at + 1), vec![rng.u8(..)]),
            3..6 => (at..end, Vec::new()),
            6 | 7 => (at..end, bytes[at..end].repeat(rng.usize(2..6))),
            8 | 9 => {
                (at..at, seed[rng.usize(..=seed.len())..].iter().take(most).copied().collect())
            }
            10..13 => {
                let start = (at..bytes.len()).find(is_digit).unwrap_or(at);
                let digits = (start..bytes.len()).take_while(is_digit).count();
                (start..start + digits, rng.choice(NUMBERS).unwrap().into())
            }
            _ => {
                let count = rng.usize(1..4);
                (
                    at..at,
                    (0..count).flat_map(|_| pieces[rng.usize(..pieces.len())].bytes()).collect(),
                )
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Changes a column's values, so that the damage gets past SQLite's own checks, or else a byte.
pub fn mutate_database(path: &Path, rng: &mut Rng) {
    if rng.u8(..5) == 0 {
        let mut bytes = std::fs::read(path).unwrap();
        (0..20).for_each(|_| *rng.choice(&mut bytes).unwrap() = rng.u8(..));
        return std::fs::write(path, bytes).unwrap();
    }
    let db = rusqlite::Connection::open(path).unwrap();
    db.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF").unwrap();
    let sql = "SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
               WHERE t.type = 'table' ORDER BY 1, 2";
    let mut columns = db.prepare(sql).unwrap();
    let columns = columns.query_map([], |row| row.try_into()).unwrap();
    let columns: Vec<(String, String)> = columns.map(Result::unwrap).collect();
    // An empty table or a constraint refuses the change, and then another is tried.
    let mut change = || -> rusqlite::Result<usize> {
        let (table, column) = rng.choice(&columns).unwrap();
        let old = db.query_row(&format!("SELECT `{column}` FROM {table}"), [], |row| row.get(0))?;
        let new = match (old, rng.u8(..4)) {
            (Value::Blob(bytes), 1..) => Value::Blob(mutated(&bytes, rng)),
            (Value::Text(text), 1..) => {
                Value::Text(String::from_utf8_lossy(&mutated(text.as_bytes(), rng)).into())
            }
            _ if rng.u8(..4) == 0 => Value::Null,
            _ => Value::Text(rng.choice(NUMBERS).unwrap().into()),
        };
        db.execute(&format!("UPDATE {table} SET `{column}` = ?"), [new])
    };
    while change().is_err() {}
}
