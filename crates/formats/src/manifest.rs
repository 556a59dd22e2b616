//! What an export holds: its counts, each page's particulars and each file's hash.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::file::File;
use crate::tree::Tree;
use crate::{Format, MANIFEST};

const LARGEST: usize = 1 << 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub goldsieve: crate::jsonl::Version,
    pub format: Format,
    /// The conditions that the pages were selected by, as `FIELD=VALUE`.
    pub selection: Vec<String>,
    pub counts: Counts,
    pub pages: Vec<Listed>,
    /// By relative path.
    pub files: BTreeMap<String, Hashed>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ts_rs::TS)]
#[ts(export, rename = "ExportCounts")]
pub struct Counts {
    pub pages: usize,
    /// Pages with gold, by its basis.
    pub gold: BTreeMap<String, usize>,
    pub annotations: usize,
    /// Selected pages that the export doesn't hold, by their status or another cause.
    pub left_out: BTreeMap<String, usize>,
}

/// What most layouts have no place for. Import reads it back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    pub id: String,
    /// The stem of the page's files, where it isn't the id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub url: Option<String>,
    pub language: Option<String>,
    pub basis: Option<String>,
    pub fields: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hashed {
    pub bytes: u64,
    pub sha256: String,
}

impl Manifest {
    /// The manifest of the export that `tree` is, if it is one.
    pub(crate) fn read(tree: &Tree) -> Option<Self> {
        Self::of_file(tree.files.get(MANIFEST)?)
    }

    pub(crate) fn in_folder(folder: &Path) -> Option<Self> {
        Self::of_file(&File::on_disk(&folder.join(MANIFEST)))
    }

    fn of_file(file: &File) -> Option<Self> {
        serde_json::from_slice(&file.read(LARGEST).ok()?).ok()
    }

    /// The listed pages, by the stem of their files.
    pub(crate) fn by_file(self) -> impl Iterator<Item = (String, Listed)> {
        self.pages.into_iter().map(|page| (page.file.clone().unwrap_or(page.id.clone()), page))
    }
}
