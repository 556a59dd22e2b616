//! Finds what a path holds: datasets in known layouts, and loose pages.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::companion::{self, Companion};
use super::html::looks_like_html;
use super::{Pages, RawPage, mhtml, one, records};
use crate::file::{File, LARGEST_PAGE, not_text};
use crate::layout::{self, Layout};
use crate::manifest::Manifest;
use crate::texts::Texts;
use crate::tree::{Tree, is_html, is_json, is_paperwork};
use crate::{Error, Format, Skipped, Stop, archive, ids, json, warc};

pub(super) const NO_PAGE: &str =
    "it holds no page; if it is gold or a cleaner's output, give it as that";
/// Datasets are sought this many folders down.
const DEEPEST_DATASET: usize = 4;
const DANIEL_LANGUAGES: [(&str, &str); 5] =
    [("Chinese", "zh"), ("English", "en"), ("Greek", "el"), ("Polish", "pl"), ("Russian", "ru")];

#[derive(Clone, Default)]
pub struct Options {
    /// Whether pages should come with their style sheets, fonts and images.
    pub resources: bool,
    /// No more pages than this will be taken, so a WARC file needn't be searched to its end.
    pub limit: Option<usize>,
    pub stop: Stop,
}

pub struct Source {
    pub parts: Vec<Part>,
    pub skipped: Vec<Skipped>,
}

/// One dataset, or all the pages that belong to none.
pub struct Part {
    pub format: Format,
    wanted: Option<Format>,
    /// The dataset's whole folder.
    root: Arc<Tree>,
    pages: Arc<Tree>,
    gold: Option<Tree>,
}

impl Source {
    /// `format` settles a choice between layouts, and makes gold of texts that come without pages.
    pub fn open(path: &Path, format: Option<Format>, stop: &Stop) -> Result<Self, Error> {
        if let Some(format) = format.filter(|format| !format.info().imports) {
            let cause = format!("{format} is a format for export only");
            return Err(Error::unreadable(path.display(), cause));
        }
        let mut source = Self { parts: Vec::new(), skipped: Vec::new() };
        let mut tree = Tree::open(layout::dataset_of(path), &mut source.skipped, stop)?;
        source.find_datasets(&mut tree, format, 0)?;
        if !tree.files.is_empty() {
            source.parts.push(Part::loose(tree, format));
        }
        Ok(source)
    }

    /// Takes every dataset's files out of `tree`.
    fn find_datasets(
        &mut self,
        tree: &mut Tree,
        wanted: Option<Format>,
        depth: usize,
    ) -> Result<(), Error> {
        if tree.is_file || wanted == Some(Format::Html) {
            return Ok(());
        }
        if let Some(Layout { format, gold }) = Layout::of(tree, wanted)? {
            let root = std::mem::replace(tree, Tree::empty(tree.name.clone()));
            let pages = layout::child(&root, "html").unwrap_or_else(|| {
                let mut pages = root.clone();
                pages.files.retain(|path, _| is_html(path));
                pages
            });
            self.skipped.extend(strays(&root, &pages));
            self.parts.push(Part { format, wanted, root: root.into(), pages: pages.into(), gold });
        } else if depth < DEEPEST_DATASET {
            let folders = tree.children().into_iter().filter(|name| tree.has_folder(name));
            for name in folders.map(str::to_owned).collect::<Vec<_>>() {
                let mut child = tree.child(&name);
                let before: Vec<String> = child.files.keys().cloned().collect();
                self.find_datasets(&mut child, wanted, depth + 1)?;
                for taken in before.iter().filter(|path| !child.files.contains_key(*path)) {
                    tree.files.remove(&format!("{name}/{taken}"));
                }
            }
        }
        Ok(())
    }
}

/// Pages in a dataset's folder that are not among its pages. It may well ship examples or reports.
fn strays(root: &Tree, pages: &Tree) -> Option<Skipped> {
    let is_output =
        |path: &str| layout::RUNS.iter().any(|name| path.split('/').next() == Some(name));
    let is_page =
        |path: &str| is_html(path) || mhtml::is_named_mhtml(path) || ids::extension(path) == "warc";
    let taken: HashSet<&str> = pages.files.values().map(|file| file.name.as_str()).collect();
    let mut strays = (root.files.iter())
        .filter(|(path, file)| is_page(path) && !is_output(path) && !taken.contains(&*file.name));
    let (_, first) = strays.next()?;
    let others = match strays.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    let cause = "it lies beside a dataset, outside its pages' folder; import it by its own name";
    Some(Skipped::new(format!("{}{others}", first.name), cause))
}

impl Part {
    pub(super) fn loose(tree: Tree, wanted: Option<Format>) -> Self {
        let root = Arc::new(tree);
        let mut pages = root.clone();
        let format = wanted.or(Manifest::read(&root).map(|manifest| manifest.format));
        let format = format.filter(|format| format.info().imports).unwrap_or(Format::Html);
        let mut gold = Tree { is_file: pages.is_file, ..Tree::empty(pages.name.clone()) };
        // Bare texts may as well be a cleaner's output, so they are gold only if something says so.
        if format != Format::Html {
            let is_text = |path: &String, file: &mut File| match &*ids::extension(path) {
                "txt" => !file.head().is_ok_and(|head| looks_like_html(&head)),
                _ => is_json(path) && !is_paperwork(path) && !records::holds_pages(file),
            };
            gold.files = Arc::make_mut(&mut pages).files.extract_if(.., is_text).collect();
        }
        let gold = Some(gold).filter(|gold| !gold.files.is_empty());
        Self { format, wanted, root, pages, gold }
    }

    pub fn gold(&self) -> Option<Texts> {
        let mut gold = Texts::of("gold".to_owned(), self.gold.as_ref()?, self.wanted);
        gold.restore_ids(&self.root);
        // DAnIEL lists its pages' languages by name.
        let languages = self.root.files.get("doc_lg.json").map(json::items);
        for item in languages.into_iter().flatten().flatten() {
            let entry = item.key.and_then(|id| gold.entries.get_mut(&id));
            let language = DANIEL_LANGUAGES.iter().find(|(name, _)| item.value == *name);
            if let Some((entry, (_, code))) = entry.zip(language) {
                entry.fields.insert("language".to_owned(), (*code).to_owned());
            }
        }
        Some(gold)
    }

    /// The annotators' files, by their stems.
    pub fn annotations(&self) -> Option<Texts> {
        let folder =
            layout::child(&self.root, "annotators").filter(|_| self.format != Format::Html)?;
        Some(Texts::of("annotators".to_owned(), &folder, None))
    }

    pub fn runs(&self) -> impl Iterator<Item = Texts> {
        let runs = (self.format != Format::Html).then(|| layout::runs(&self.root));
        runs.into_iter().flatten().map(|(name, tree)| Texts::of(name, &tree, None))
    }

    /// How many pages are likely to come, unless some files hold many.
    pub fn page_count(&self) -> Option<usize> {
        let holds_many = |path: &String| {
            is_json(path) || matches!(&*ids::extension(path), "warc" | "zip" | "tar" | "tgz")
        };
        let files = self.page_files();
        (!files.iter().any(|(path, _)| holds_many(path))).then_some(files.len())
    }

    pub fn pages(&self, options: Options) -> Pages {
        Box::new(self.files(options).flat_map(PageFile::pages))
    }

    /// The files that [`Self::pages`] reads in turn, for a caller that shares them among threads
    /// or passes over some.
    pub fn files(&self, options: Options) -> impl Iterator<Item = PageFile> + Send + use<> {
        self.stream(options, true)
    }

    fn page_files(&self) -> Vec<(&String, &File)> {
        let tree = &self.pages;
        let companions: HashSet<String> = (tree.files.keys().filter(|path| is_html(path)))
            .flat_map(|path| companion::names(path).filter(|name| tree.has_folder(name)))
            .collect();
        let is_resource =
            |path: &str| path.match_indices('/').any(|(at, _)| companions.contains(&path[..at]));
        let is_page = |path: &str| tree.is_file || !(is_paperwork(path) || is_resource(path));
        let mut files: Vec<_> = tree.files.iter().filter(|(path, _)| is_page(path)).collect();
        // People expect page 2 before page 10.
        files.sort_by_cached_key(|(path, _)| ids::natural_order(path));
        files
    }

    /// The stream owns what it needs, so that an archive inside a folder can be one too.
    fn stream(
        &self,
        options: Options,
        opens_archives: bool,
    ) -> impl Iterator<Item = PageFile> + Send + use<> {
        let files = self.page_files();
        let file_ids = ids::of_paths(files.iter().map(|(path, _)| path.as_str()));
        let files: Vec<(String, String)> = files
            .iter()
            .zip(file_ids)
            .map(|((path, _), id)| ((*path).clone(), id.to_owned()))
            .collect();
        let listed = Manifest::read(&self.root).into_iter().flat_map(Manifest::by_file);
        let reader = Arc::new(FileReader {
            tree: self.pages.clone(),
            listed: listed.collect(),
            is_dataset: self.gold.is_some() && self.pages.name != self.root.name,
            wanted: self.wanted,
            options,
            opens_archives,
        });
        files.into_iter().map(move |(path, id)| PageFile { reader: reader.clone(), path, id })
    }
}

/// A file of pages that hasn't been opened yet.
pub struct PageFile {
    reader: Arc<FileReader>,
    path: String,
    id: String,
}

impl PageFile {
    /// As messages name it. It is the file's path, unless the file comes out of an archive.
    pub fn name(&self) -> &str {
        &self.reader.tree.files[&self.path].name
    }

    pub fn pages(self) -> Pages {
        self.reader.read(&self.path, self.id)
    }
}

struct FileReader {
    tree: Arc<Tree>,
    /// What an export's manifest says of each file's page.
    listed: BTreeMap<String, crate::manifest::Listed>,
    /// Every file is meant to be a page.
    is_dataset: bool,
    wanted: Option<Format>,
    options: Options,
    opens_archives: bool,
}

impl FileReader {
    fn read(&self, path: &str, id: String) -> Pages {
        let file = &self.tree.files[path];
        let head = match file.head() {
            // A benchmark counts its empty pages too.
            Ok(head) if head.is_empty() && !self.is_dataset => {
                return one(Err(file.skipped("it is empty")));
            }
            Ok(head) => head,
            Err(error) => return one(Err(file.skipped(error))),
        };
        let page = if warc::is_warc(&head) {
            return warc::pages(file, &self.options);
        } else if mhtml::is_mhtml(&head) {
            mhtml::read(file)
        } else if archive::is_archive(&head) && !is_html(path) {
            return self.archive(file);
        } else if let Some(cause) = not_text(&head) {
            Err(file.skipped(format!("{cause}, not a page")))
        } else if is_json(path) || (head.starts_with(b"{\"") && !is_html(path)) {
            return records::read(file, self.wanted);
        } else if is_html(path) || self.is_dataset || looks_like_html(&head) {
            self.html(path, file)
        } else if mhtml::is_named_mhtml(path) {
            mhtml::read(file)
        } else {
            Err(file.skipped(NO_PAGE))
        };
        one(page.map(|mut page| {
            page.id = Some(id.clone());
            if let Some(listed) = self.listed.get(&id) {
                page.id = Some(listed.id.clone());
                page.entry.url.clone_from(&listed.url);
                page.entry.fields.clone_from(&listed.fields);
                page.entry
                    .fields
                    .extend(listed.language.clone().map(|code| ("language".into(), code)));
            }
            RawPage { file_id: Some(id), origin: file.name.clone(), ..page }
        }))
    }

    fn html(&self, path: &str, file: &File) -> Result<RawPage, Skipped> {
        let original = file.read(LARGEST_PAGE).map_err(|error| file.skipped(error))?;
        let mut page = RawPage { original, ..RawPage::default() };
        if let Some(folder) =
            self.options.resources.then(|| Companion::of(&self.tree, path, file)).flatten()
        {
            page.base = Some(companion::BASE.to_owned());
            page.store = Some(Arc::new(folder));
        }
        Ok(page)
    }

    /// An archive among other files is read for its pages. Archives inside that one are not, since
    /// an archive can hold itself.
    fn archive(&self, file: &File) -> Pages {
        if !self.opens_archives {
            return one(Err(
                file.skipped("it is an archive inside an archive; unpack the outer one")
            ));
        }
        let mut skipped = Vec::new();
        match archive::unpack(file, &mut skipped, &self.options.stop) {
            Ok(tree) => {
                let files =
                    Part::loose(tree, Some(Format::Html)).stream(self.options.clone(), false);
                Box::new(skipped.into_iter().map(Err).chain(files.flat_map(PageFile::pages)))
            }
            Err(error) => one(Err(file.skipped(error))),
        }
    }
}
