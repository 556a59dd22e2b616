//! The files under a path, the same whether it is a folder, an archive or one file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::file::{File, Spool};
use crate::{Error, Skipped, Stop, archive, ids};

#[derive(Clone)]
pub(crate) struct Tree {
    /// As messages name it.
    pub name: String,
    /// By relative path, with `/` between its parts.
    pub files: BTreeMap<String, File>,
    /// It stands for one file, not for a folder that holds one.
    pub is_file: bool,
}

impl Tree {
    pub fn empty(name: String) -> Self {
        Self { name, files: BTreeMap::new(), is_file: false }
    }

    pub fn open(path: &Path, skipped: &mut Vec<Skipped>, stop: &Stop) -> Result<Self, Error> {
        let unreadable = |error| Error::unreadable(path.display(), error);
        let metadata = fs::metadata(path).map_err(unreadable)?;
        if metadata.is_dir() {
            return Ok(Self::of_folder(path, skipped));
        }
        if is_open_database(path) {
            return Err(Error::unreadable(
                path.display(),
                "it is a project that is open, not a source of pages",
            ));
        }
        let file = if metadata.is_file() {
            File::on_disk(path)
        } else {
            // A pipe can be read only once.
            let pipe = fs::File::open(path).map_err(unreadable)?;
            let name = path.display().to_string();
            Spool::new().and_then(|spool| spool.add(name, pipe)).map_err(unreadable)?.0
        };
        if archive::is_archive(&file.head().map_err(unreadable)?) {
            return archive::unpack(&file, skipped, stop).map_err(unreadable);
        }
        Ok(Self::of_file(&path.file_name().unwrap_or_default().to_string_lossy(), file))
    }

    pub fn of_folder(folder: &Path, skipped: &mut Vec<Skipped>) -> Self {
        let mut tree = Self::empty(folder.display().to_string());
        let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
        });
        for entry in entries {
            match entry {
                Ok(entry) if entry.file_type().is_file() && !is_open_database(entry.path()) => {
                    let relative = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                    let relative =
                        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                    let file = File::on_disk(entry.path());
                    if let Some(other) = tree.files.insert(relative, file) {
                        skipped.push(other.skipped("its name isn't UTF-8; rename it"));
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    let item = error.path().unwrap_or(folder).display();
                    skipped.push(match error.io_error() {
                        Some(cause) => Skipped::new(item, cause),
                        None => Skipped::new(item, "it is a link to a folder above it"),
                    });
                }
            }
        }
        tree
    }

    fn of_file(name: &str, file: File) -> Self {
        Self { name: file.name.clone(), files: [(name.to_owned(), file)].into(), is_file: true }
    }

    /// The names of the files and folders directly inside.
    pub fn children(&self) -> BTreeSet<&str> {
        self.files.keys().filter_map(|path| path.split('/').next()).collect()
    }

    pub fn has_folder(&self, path: &str) -> bool {
        let prefix = format!("{path}/");
        self.files
            .range(prefix.clone()..)
            .next()
            .is_some_and(|(first, _)| first.starts_with(&prefix))
    }

    /// The file or the folder at this relative path.
    pub fn child(&self, name: &str) -> Self {
        if let Some(file) = self.files.get(name) {
            return Self::of_file(name, file.clone());
        }
        let prefix = format!("{name}/");
        let inside = self
            .files
            .range(prefix.clone()..)
            .map_while(|(path, file)| Some((path.strip_prefix(&prefix)?.to_owned(), file.clone())));
        let name = format!("{}/{name}", self.name.trim_end_matches('/'));
        Self { name, files: inside.collect(), is_file: false }
    }
}

/// An SQLite file in use, or one of its side files. It must not even be looked into: closing a file
/// drops all the locks that the process holds on it.
fn is_open_database(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let database = name.strip_suffix("-wal").or(name.strip_suffix("-shm")).unwrap_or(&name);
    Path::new(&format!("{database}-shm")).exists()
}

/// What systems and tools leave in folders.
pub(crate) fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with("._") || (name.starts_with('.') && ids::stem(name) == name);
    is_hidden || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini" | "__pycache__")
}

/// A file that describes the data beside it.
pub(crate) fn is_paperwork(path: &str) -> bool {
    let name = ids::file_name(path);
    matches!(name.strip_suffix(".md").unwrap_or(name), "README" | "LICENSE" | "LICENCE" | "COPYING")
        || name.ends_with(crate::MANIFEST)
}

/// Whether a file is named like a page.
pub fn is_html(path: &str) -> bool {
    matches!(&*ids::extension(path), "html" | "htm" | "xhtml" | "shtml")
}

pub(crate) fn is_json(path: &str) -> bool {
    matches!(&*ids::extension(path), "json" | "jsonl" | "ndjson")
}
