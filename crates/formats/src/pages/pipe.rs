//! Pages from a pipe, which can be read only once.

use std::io::{self, BufRead, Cursor, Read};

use super::{Options, Pages, Part, records};
use crate::file::{HEAD, Reader, Spool, decompressed, without_bom};
use crate::json::{LONGEST_LINE, Lines};
use crate::tree::Tree;
use crate::warc;

/// WARC and JSON Lines give their pages as they come. Anything else is first copied to its end.
pub fn piped(name: &str, pipe: impl Read + Send + 'static, options: Options) -> io::Result<Pages> {
    let mut reader = decompressed(pipe)?;
    let mut head = Vec::new();
    (&mut reader).take(HEAD as u64).read_to_end(&mut head)?;
    let first = without_bom(&head).trim_ascii_start().first().copied();
    if first == Some(b'{') {
        (&mut reader).take(LONGEST_LINE as u64).read_until(b'\n', &mut head)?;
    }
    let is_warc = warc::is_warc(&head);
    let mut lines = Lines::of(String::new(), Box::new(Cursor::new(head.clone())));
    let is_lines =
        lines.next().is_some_and(|line| line.is_ok_and(|it| it.value.get("html").is_some()));
    let whole: Reader = Box::new(Cursor::new(head).chain(reader));
    if is_warc {
        return Ok(warc::stream(name.into(), whole, None));
    } else if is_lines {
        return Ok(Box::new(Lines::of(name.into(), whole).map(|item| records::page(item?, None))));
    }
    // A pipe has no extension to say that a mere fragment is HTML.
    let path = match first {
        Some(b'<') => format!("{name}.html"),
        Some(b'[') => format!("{name}.json"),
        _ => name.to_owned(),
    };
    let (file, _) = Spool::new()?.add(name.into(), whole)?;
    let tree = Tree { name: name.into(), files: [(path, file)].into(), is_file: true };
    Ok(Part::loose(tree, None).pages(options))
}
