//! Where each dataset's layout keeps its pages, gold, annotators' files and runs.

use std::collections::BTreeMap;
use std::path::Path;

use crate::tree::{Tree, is_paperwork};
use crate::{Error, Format, ids};

/// The file or folder that holds the gold is what tells layouts apart.
const GOLD: [(&str, Format); 6] = [
    ("gold", Format::Cleaneval),
    ("ground-truth.json", Format::Zyte),
    ("ground-truth", Format::Wcxb),
    ("evaldata.json", Format::Trafilatura),
    ("corrected", Format::Dragnet),
    ("reference", Format::Daniel),
];

pub(crate) const RUNS: [&str; 2] = ["runs", "output"];

/// A folder in a known layout.
pub(crate) struct Layout {
    pub format: Format,
    pub gold: Option<Tree>,
}

impl Layout {
    /// The layout of this very folder. `wanted` settles a choice between two.
    pub fn of(tree: &Tree, wanted: Option<Format>) -> Result<Option<Self>, Error> {
        let has_pages = child(tree, "html").is_some();
        let mut found = Vec::new();
        for (name, format) in GOLD {
            let Some(gold) = child(tree, name) else { continue };
            let paths = || gold.files.keys().map(|path| ids::extension(path));
            let format = match format {
                Format::Wcxb if paths().any(|extension| extension == "jsonl") => Format::Wceb,
                format => format,
            };
            // A mirror of a site can have folders of these names too, full of pages.
            let is_gold = match format {
                Format::Trafilatura => true,
                Format::Zyte | Format::Wcxb | Format::Wceb => !tree.is_file,
                _ => has_pages && !gold.is_file && !paths().all(|extension| extension == "html"),
            };
            if is_gold {
                found.push(Self { format, gold: Some(gold) });
            }
        }
        if let Some((wanted, first)) = wanted.zip(found.first().map(|first| first.format)) {
            // Gold without markers lies where marked gold does.
            let fits =
                |format| format == wanted || (wanted, format) == (Format::Text, Format::Cleaneval);
            found.retain(|layout| fits(layout.format));
            if found.is_empty() {
                let cause = format!("its layout is {first}, not {wanted}; name no format");
                return Err(Error::unreadable(&tree.name, cause));
            }
        }
        if let [first, second, ..] = &found[..] {
            let item = tree.name.clone();
            return Err(Error::Ambiguous { item, first: first.format, second: second.format });
        }
        let is_annotated = has_pages && child(tree, "annotators").is_some();
        let unadjudicated = (is_annotated
            && wanted.is_none_or(|wanted| wanted == Format::Cleaneval))
        .then_some(Self { format: Format::Cleaneval, gold: None });
        Ok(found.pop().or(unadjudicated))
    }
}

/// The folder of the dataset whose one gold file `path` is, or else `path`.
pub(crate) fn dataset_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let is_gold = path.ends_with("evaldata.json")
        || (path.ends_with("ground-truth.json") && parent.join("html").is_dir());
    if is_gold && path.is_file() { parent } else { path }
}

/// The child of this name in any letter case, if it is there.
pub(crate) fn child(tree: &Tree, name: &str) -> Option<Tree> {
    let is_match =
        |child: &&str| child.strip_suffix(".gz").unwrap_or(child).eq_ignore_ascii_case(name);
    let mut children = tree.files.keys().filter_map(|path| path.split('/').next());
    children.find(is_match).map(|child| tree.child(child))
}

/// The runs that a dataset comes with, by name.
pub(crate) fn runs(tree: &Tree) -> BTreeMap<String, Tree> {
    let mut runs = BTreeMap::new();
    for folder in RUNS.iter().filter_map(|name| child(tree, name)) {
        for name in folder.children() {
            if !folder.is_file && !is_paperwork(name) {
                runs.insert(ids::stem(name).to_owned(), folder.child(name));
            }
        }
    }
    // wceb has a file for each dataset and model: `model-outputs/DATASET/MODEL.jsonl`.
    for (path, file) in child(tree, "model-outputs").into_iter().flat_map(|folder| folder.files) {
        let name = ids::stem(ids::file_name(&path)).to_owned();
        runs.entry(name).or_insert_with(|| Tree::empty(file.name.clone())).files.insert(path, file);
    }
    runs
}
