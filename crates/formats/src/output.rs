//! Files and folders that appear whole or not at all, and replace nothing unless forced.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use crate::Error;

const STAGING_PREFIX: &str = ".goldsieve-";

/// Writes a whole file at once.
pub fn write(path: &Path, force: bool, content: &[u8]) -> Result<(), Error> {
    let mut file = NewFile::create(path, force)?;
    file.write_all(content).map_err(|error| Error::unwritable(path, error))?;
    file.finish()
}

/// A file that takes its name in [`Self::finish`]. Dropping it leaves nothing behind.
pub struct NewFile {
    path: PathBuf,
    force: bool,
    staged: BufWriter<NamedTempFile>,
}

impl NewFile {
    /// Fails at once if the name is taken, so that no work is wasted.
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        let unwritable = |error| Error::unwritable(path, error);
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => {
                return Err(unwritable(io::Error::other(
                    "it is a folder or a device; name a file",
                )));
            }
            Ok(_) if !force => return Err(exists(path)),
            _ => {}
        }
        // Created as any other file is, because a temporary file would be private to its owner.
        let staged = tempfile::Builder::new()
            .prefix(STAGING_PREFIX)
            .make_in(made_parent(path).map_err(unwritable)?, |path| fs::File::create_new(path))
            .map_err(unwritable)?;
        Ok(Self { path: path.to_owned(), force, staged: BufWriter::new(staged) })
    }

    pub fn finish(self) -> Result<(), Error> {
        let Self { path, force, staged } = self;
        let unwritable = |error| Error::unwritable(&path, error);
        let staged = staged.into_inner().map_err(|error| unwritable(error.into_error()))?;
        staged.as_file().sync_all().map_err(unwritable)?;
        match if force { staged.persist(&path) } else { staged.persist_noclobber(&path) } {
            Ok(_) => Ok(()),
            Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => {
                Err(exists(&path))
            }
            Err(failed) => Err(unwritable(failed.error)),
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.staged.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.flush()
    }
}

/// A folder whose files appear in [`Self::finish`]. Dropping it leaves nothing behind.
///
/// Even when forced, it never removes a file that it isn't told about.
pub struct NewFolder {
    path: PathBuf,
    staged: TempDir,
    /// The folder was there before, so the files must move in one by one.
    existed: bool,
}

impl NewFolder {
    /// Fails at once if the folder holds anything and `force` isn't set.
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        let unwritable = |error| Error::unwritable(path, error);
        let existed = match fs::read_dir(path).map(|mut entries| entries.next()) {
            Ok(Some(_)) if !force => return Err(exists(path)),
            Ok(_) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(unwritable(error)),
        };
        let place = if existed { path } else { made_parent(path).map_err(unwritable)? };
        let staged = tempfile::Builder::new()
            .prefix(STAGING_PREFIX)
            .tempdir_in(place)
            .map_err(unwritable)?;
        Ok(Self { path: path.to_owned(), staged, existed })
    }

    /// Opens the file at this relative path for appending.
    pub fn append(&self, relative: &str) -> Result<fs::File, Error> {
        let open = || {
            let path = inside(self.staged.path(), relative)?;
            made_parent(&path)?;
            fs::File::options().create(true).append(true).open(path)
        };
        open().map_err(|error| Error::unwritable(&self.path.join(relative), error))
    }

    pub fn write(&self, relative: &str, content: &[u8]) -> Result<(), Error> {
        let written = self.append(relative)?.write_all(content);
        written.map_err(|error| Error::unwritable(&self.path.join(relative), error))
    }

    pub(crate) fn open(&self, relative: &str) -> io::Result<fs::File> {
        fs::File::open(inside(self.staged.path(), relative)?)
    }

    /// Puts the files in place. `stale` names files of an earlier export to this folder, which
    /// would otherwise pass for part of this one.
    pub fn finish(self, stale: &[String]) -> Result<(), Error> {
        let outcome = match self.existed {
            true => self.move_in(stale),
            false => fs::rename(self.staged.path(), &self.path),
        };
        outcome.map_err(|error| Error::unwritable(&self.path, error))
    }

    fn move_in(&self, stale: &[String]) -> io::Result<()> {
        let mut moves = Vec::new();
        for entry in walkdir::WalkDir::new(self.staged.path()) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let relative =
                    entry.path().strip_prefix(self.staged.path()).map_err(io::Error::other)?;
                let target = self.path.join(relative);
                if target.is_dir() {
                    return Err(io::Error::other(format!("{} is a folder", target.display())));
                }
                made_parent(&target)?;
                moves.push((entry.into_path(), target));
            }
        }
        // Only now is it certain that every file has a place.
        let root = self.path.canonicalize()?;
        for relative in stale {
            let old = inside(&root, relative).ok();
            if let Some(old) = old.filter(|old| old.canonicalize().is_ok_and(|real| real == *old)) {
                fs::remove_file(old)?;
            }
        }
        moves.into_iter().try_for_each(|(staged, target)| fs::rename(staged, target))
    }
}

fn exists(path: &Path) -> Error {
    Error::Exists { path: path.display().to_string() }
}

fn inside(folder: &Path, relative: &str) -> io::Result<PathBuf> {
    match Path::new(relative).components().all(|part| matches!(part, Component::Normal(_))) {
        true => Ok(folder.join(relative)),
        false => Err(io::Error::other("the name leads out of the folder")),
    }
}

fn made_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map(|()| parent)
}
