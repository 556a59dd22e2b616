//! The folder that a browser saves beside a "complete page": `x_files` beside `x.html`.

use std::path::Path;

use super::resources::{Saved, Store};
use crate::file::{File, LARGEST_PAGE};
use crate::ids;
use crate::tree::Tree;

/// A saved page has no address that its references are relative to, so it gets this one.
pub(super) const BASE: &str = "file:///saved/";

/// Browsers name the folder in the user's language.
const ENDINGS: &str = "_files .files -Dateien _fichiers _bestanden _file _archivos -filer _tiedostot \
    _pliki _soubory _elemei _ficheiros _arquivos _dosyalar _datoteke _fitxers _failid _fails _bylos";

pub(super) struct Companion {
    /// The start of the keys of the files inside.
    prefix: String,
    tree: Tree,
}

/// The relative paths that the folder of the page at `path` may have.
pub(super) fn names(path: &str) -> impl Iterator<Item = String> {
    ENDINGS.split_whitespace().map(move |ending| format!("{}{ending}", ids::stem(path)))
}

impl Companion {
    /// The folder of the page at `path` in `tree`, if it has one.
    pub fn of(tree: &Tree, path: &str, page: &File) -> Option<Self> {
        names(path).find_map(|name| {
            let tree = match page.path().filter(|_| tree.is_file) {
                Some(page) => Some(page.with_file_name(&name))
                    .filter(|folder| folder.is_dir())
                    .map(|folder| Tree::of_folder(&folder, &mut Vec::new()))?,
                None => tree.has_folder(&name).then(|| tree.child(&name))?,
            };
            Some(Self { prefix: format!("{BASE}{}/", ids::file_name(&name)), tree })
        })
    }
}

impl Store for Companion {
    fn get(&self, key: &str) -> Result<Option<Saved>, String> {
        const OUTSIDE: &str = "it leads out of the page's own folder";
        let Some(relative) = key.strip_prefix(&self.prefix) else {
            return if key.starts_with("file:") { Err(OUTSIDE.to_owned()) } else { Ok(None) };
        };
        let Some(file) = self.tree.files.get(relative) else { return Ok(None) };
        if file.path().is_some_and(|path| is_inside(path, relative) != Some(true)) {
            return Err(OUTSIDE.to_owned());
        }
        let bytes = file.read(LARGEST_PAGE).map_err(|error| error.to_string())?;
        Ok(Some(Saved { content_type: None, bytes }))
    }
}

/// Whether no link leads the file at `path`, which is `relative` inside its folder, out of that
/// folder. The folder itself may be such a link.
fn is_inside(path: &Path, relative: &str) -> Option<bool> {
    let folder = path.ancestors().nth(relative.split('/').count())?;
    let real = folder.canonicalize().ok()?;
    Some(!folder.is_symlink() && path.canonicalize().ok()?.starts_with(real))
}
