//! Gold or a cleaner's output, without the pages.

use std::collections::{BTreeMap, btree_map};
use std::path::Path;
use std::sync::LazyLock;

use goldsieve_core::decode::decode;
use goldsieve_core::{CleanText, Snippets};
use rayon::prelude::*;
use regex::Regex;

use crate::file::{File, LARGEST_PAGE, not_text};
use crate::layout::Layout;
use crate::manifest::Manifest;
use crate::record::Record;
use crate::tree::{Tree, is_html, is_json, is_paperwork};
use crate::{Error, Format, Skipped, Stop, ids, json};

/// A set of texts by page id.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    /// The file's stem, or the folder's name.
    pub name: String,
    pub entries: BTreeMap<String, Entry>,
    pub skipped: Vec<Skipped>,
    /// The path was one text file, so its only id is merely that file's stem.
    pub is_one_text: bool,
}

/// What a set says about one page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// `None` where the gold is only snippets, or a `jsonl` page has none.
    pub text: Option<CleanText>,
    pub snippets: Option<Snippets>,
    pub url: Option<String>,
    pub fields: BTreeMap<String, String>,
    /// The file's bytes if they aren't UTF-8, for a metric that is defined on bytes.
    pub undecoded: Option<Vec<u8>>,
}

/// Reads a file, a folder or an archive of texts in any layout. Of a whole dataset it reads the
/// gold. It fails if not one text can be read.
pub fn read(path: &Path) -> Result<Texts, Error> {
    read_as(path, None)
}

/// Like [`read`], with `format` to settle a choice between two layouts.
pub fn read_as(path: &Path, format: Option<Format>) -> Result<Texts, Error> {
    let mut skipped = Vec::new();
    let mut tree = Tree::open(path, &mut skipped, &Stop::default())?;
    // An archive usually wraps everything in one folder.
    while let [only] = Vec::from_iter(tree.children())[..]
        && !tree.files.contains_key(only)
    {
        tree = tree.child(only);
    }
    let gold = Layout::of(&tree, format)?.and_then(|layout| layout.gold);
    let mut texts = Texts::of(name_of(path), gold.as_ref().unwrap_or(&tree), format);
    texts.restore_ids(&tree);
    texts.skipped.append(&mut skipped);
    if texts.entries.is_empty() {
        return Err(match texts.skipped.into_iter().next() {
            Some(first) => first.into(),
            None => Error::unreadable(path.display(), "it holds no texts"),
        });
    }
    Ok(texts)
}

/// The text of one file, in any encoding.
pub fn read_plain(path: &Path) -> Result<String, Error> {
    Ok(read_file(&File::on_disk(path))?.text.unwrap_or_default().text)
}

fn name_of(path: &Path) -> String {
    // `.` and `..` have a name only once resolved.
    let resolved = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    let name = resolved.as_deref().unwrap_or(path).file_name().unwrap_or_default();
    let name = name.to_string_lossy();
    if path.is_dir() { name.into_owned() } else { ids::stem(&name).to_owned() }
}

impl Texts {
    pub(crate) fn of(name: String, tree: &Tree, format: Option<Format>) -> Self {
        let mut files: Vec<(&str, &File)> = tree
            .files
            .iter()
            .map(|(path, file)| (path.as_str(), file))
            .filter(|(path, _)| tree.is_file || !is_paperwork(path))
            .collect();
        // Where pages lie among their texts, they are not texts themselves.
        if files.iter().any(|(path, _)| ids::extension(path) == "txt") {
            files.retain(|(path, _)| !is_html(path));
        }
        let holds_json = |path: &str, file: &File| {
            let is_unnamed = tree.is_file && ids::extension(path).is_empty();
            is_json(path) || (is_unnamed && file.head().is_ok_and(|head| head.starts_with(b"{")))
        };
        let read: Vec<Vec<_>> = files
            .par_iter()
            .zip(ids::of_paths(files.iter().map(|(path, _)| *path)))
            .map(|(&(path, file), id)| match holds_json(path, file) {
                true => json::items(file).map(|item| read_record(item?, format)).collect(),
                false => vec![read_file(file).map(|entry| (id.to_owned(), entry))],
            })
            .collect();

        let is_one_text = tree.is_file && files.iter().all(|(path, file)| !holds_json(path, file));
        let mut texts = Self { name, is_one_text, ..Self::default() };
        for ((_, file), entries) in files.iter().zip(read) {
            for entry in entries {
                match entry {
                    Ok((id, entry)) => texts.add(file, id, entry),
                    Err(skipped) => texts.skipped.push(skipped),
                }
            }
        }
        texts
    }

    /// Gives back the ids that an export had to change into file names.
    pub(crate) fn restore_ids(&mut self, root: &Tree) {
        let listed = Manifest::read(root).into_iter().flat_map(|manifest| manifest.pages);
        let moved = listed.filter_map(|page| Some((page.id, self.entries.remove(&page.file?)?)));
        let moved: Vec<_> = moved.collect();
        self.entries.extend(moved);
    }

    fn add(&mut self, file: &File, id: String, entry: Entry) {
        match self.entries.entry(id) {
            btree_map::Entry::Vacant(place) => drop(place.insert(entry)),
            btree_map::Entry::Occupied(first) if *first.get() == entry => {}
            btree_map::Entry::Occupied(first) => self.skipped.push(file.skipped(format!(
                "it has a second text for page {}; the first one counts",
                first.key()
            ))),
        }
    }
}

fn read_record(item: json::Item, format: Option<Format>) -> Result<(String, Entry), Skipped> {
    let origin = item.origin.clone();
    let record = Record::read(item, format)?;
    let id = record.id.ok_or_else(|| Skipped::new(origin, "it has no id or page_id"))?;
    Ok((id, record.entry))
}

fn read_file(file: &File) -> Result<Entry, Skipped> {
    static DRAGNET_COMMENTS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"!@#\$%\^&\*\(\)[ \t]*COMMENTS").expect("the pattern is valid")
    });
    let bytes = file.read(LARGEST_PAGE).map_err(|error| file.skipped(error))?;
    if let Some(cause) = not_text(&bytes) {
        return Err(file.skipped(format!("{cause}, not text")));
    }
    let (mut text, undecoded) = match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => (decode(error.as_bytes(), None).text, Some(error.into_bytes())),
    };
    if text.contains("!@#$%^&*()") {
        text = DRAGNET_COMMENTS.replace(&text, "").into_owned();
    }
    let text = CleanText::marked(text);
    let url = text.url().map(str::to_owned);
    Ok(Entry { text: Some(text), url, undecoded, ..Entry::default() })
}
