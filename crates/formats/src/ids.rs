//! Between pages' ids and files' names.

use std::collections::HashMap;

const EXTENSIONS: [&str; 18] = [
    "html", "htm", "xhtml", "shtml", "mhtml", "mht", "txt", "md", "json", "jsonl", "ndjson", "gz",
    "bz2", "xz", "zst", "zip", "tar", "tgz",
];
const COMPRESSED: [&str; 4] = ["gz", "bz2", "xz", "zst"];
/// Leaves room for an annotator's name and an extension within a file system's 255 bytes.
const LONGEST_STEM: usize = 180;

/// A name or a relative path without its known extensions.
pub fn stem(mut name: &str) -> &str {
    while let Some(shorter) = without(name, &EXTENSIONS) {
        name = shorter;
    }
    name.strip_suffix(".html.corrected").unwrap_or(name)
}

/// The extension in lower case, looking past that of a compressed file.
pub(crate) fn extension(name: &str) -> String {
    let name = file_name(without(name, &COMPRESSED).unwrap_or(name));
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn without<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (rest, last) = name.rsplit_once('.')?;
    let known = extensions.iter().any(|extension| extension.eq_ignore_ascii_case(last));
    (known && !file_name(rest).is_empty()).then_some(rest)
}

/// The id of each relative path: its file's stem, with the folders before it where files in
/// different folders share a stem. Pages and their texts thus get the same ids in any order.
pub(crate) fn of_paths<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let stems: Vec<&str> = paths.map(stem).collect();
    let mut shared: HashMap<&str, (&str, bool)> = HashMap::with_capacity(stems.len());
    for &stem in &stems {
        let (first, is_shared) = shared.entry(file_name(stem)).or_insert((stem, false));
        *is_shared |= *first != stem;
    }
    let id = |stem| if shared[file_name(stem)].1 { stem } else { file_name(stem) };
    stems.into_iter().map(id).collect()
}

/// A sort key under which numbers in names count by value.
pub(crate) fn natural_order(path: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(path.len() + 8);
    for run in path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run);
    }
    key
}

/// Gives ids file names that are safe and distinct on every common file system.
#[derive(Default)]
pub struct FileStems {
    /// Each name in lower case, with the number of its last copy.
    taken: HashMap<String, usize>,
}

impl FileStems {
    pub fn claim(&mut self, id: &str) -> String {
        let safe = safe_stem(id);
        let (mut name, key) = (safe.clone(), safe.to_lowercase());
        let mut copy = self.taken.get(&key).copied().unwrap_or(1);
        while self.taken.contains_key(&name.to_lowercase()) {
            copy += 1;
            name = format!("{safe}~{copy}");
        }
        self.taken.extend([(name.to_lowercase(), 1), (key, copy)]);
        name
    }
}

/// `name` as one path component that [`stem`] leaves whole and that no reader takes for clutter.
pub(crate) fn safe_stem(name: &str) -> String {
    let unsafe_char = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let mut safe = name[..name.floor_char_boundary(LONGEST_STEM)].replace(unsafe_char, "_");
    let device = safe.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_device = matches!(
        device.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    );
    if device.is_empty() || is_device {
        safe.insert(0, '_');
    }
    if stem(&safe) != safe {
        safe.push('_');
    }
    safe
}
