//! Zip and tar files.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use crate::file::{File, LARGEST_PAGE, Spool, too_large};
use crate::tree::{Tree, is_clutter, is_html};
use crate::{Skipped, Stop};

/// Pages shrink about fivefold, and pages of one template up to a hundredfold; bombs far more.
const GREATEST_RATIO: u64 = 200;
/// What any archive may unpack to, however small it is.
const ALWAYS_ALLOWED: u64 = 128 << 20;
const MOST_ENTRIES: usize = 2_000_000;
/// What Linux allows.
const LONGEST_PATH: usize = 4096;

pub(crate) fn is_archive(head: &[u8]) -> bool {
    is_zip(head) || infer::archive::is_tar(head)
}

fn is_zip(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

/// The archive's files, and the entries that were refused.
pub(crate) fn unpack(archive: &File, skipped: &mut Vec<Skipped>, stop: &Stop) -> io::Result<Tree> {
    let size = archive.open_stored()?.seek(SeekFrom::End(0))?;
    let mut unpacker = Unpacker {
        tree: Tree::empty(archive.name.clone()),
        spool: Spool::new()?,
        allowance: size.saturating_mul(GREATEST_RATIO).max(ALWAYS_ALLOWED),
        skipped,
        stop,
    };
    let outcome =
        if is_zip(&archive.head()?) { unpacker.zip(archive) } else { unpacker.tar(archive) };
    match outcome {
        Err(error) if unpacker.tree.files.is_empty() || is_bomb(&error) => return Err(error),
        Err(error) => {
            unpacker.skipped.push(archive.skipped(format!("the rest of it is damaged: {error}")));
        }
        Ok(()) => {}
    }
    Ok(unpacker.tree)
}

struct Unpacker<'a> {
    tree: Tree,
    spool: Spool,
    /// How many more bytes may be unpacked.
    allowance: u64,
    skipped: &'a mut Vec<Skipped>,
    stop: &'a Stop,
}

impl Unpacker<'_> {
    fn zip(&mut self, archive: &File) -> io::Result<()> {
        let mut zip = zip::ZipArchive::new(BufReader::new(archive.open_stored()?))?;
        for index in 0..zip.len() {
            self.stop.check()?;
            let (path, size, is_file, is_folder) = {
                let entry = zip.by_index_raw(index)?;
                // Many zip tools write UTF-8 without saying so.
                let path = match str::from_utf8(entry.name_raw()) {
                    Ok(path) => path.to_owned(),
                    Err(_) => entry.name()?.into_owned(),
                };
                (path, entry.size(), entry.is_file(), entry.is_dir())
            };
            if is_folder {
                continue;
            }
            let Some(path) = self.admit(&path, is_file, size) else { continue };
            let entry = zip.by_index(index).map_err(io::Error::from);
            match entry.and_then(|entry| self.add(&path, size, entry)) {
                Err(error) if !is_bomb(&error) => self.refuse(&path, error),
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn tar(&mut self, archive: &File) -> io::Result<()> {
        // Long names and the entries that are passed over are unpacked too.
        let mut tar = tar::Archive::new(archive.open()?.take(self.allowance));
        let outcome = self.tar_entries(&mut tar);
        if tar.into_inner().limit() == 0 { Err(unpacks_too_far()) } else { outcome }
    }

    fn tar_entries(&mut self, tar: &mut tar::Archive<impl Read>) -> io::Result<()> {
        for entry in tar.entries()? {
            self.stop.check()?;
            let entry = entry?;
            let kind = entry.header().entry_type();
            if kind.is_dir() || kind.is_pax_global_extensions() {
                continue;
            }
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            match self.admit(&path, kind.is_file(), entry.size()) {
                Some(path) => self.add(&path, entry.size(), entry)?,
                None => self.spend(entry.size())?,
            }
        }
        Ok(())
    }

    /// The entry's relative path, if it is to be unpacked.
    fn admit(&mut self, path: &str, is_file: bool, size: u64) -> Option<String> {
        if path.len() > LONGEST_PATH {
            let start = format!("{}…", &path[..path.floor_char_boundary(100)]);
            self.refuse(
                &start,
                format!("its path is longer than the limit of {LONGEST_PATH} bytes"),
            );
            return None;
        }
        let parts: Vec<&str> =
            path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        if parts.contains(&"..") || path.starts_with(['/', '\\']) || path.get(1..3) == Some(":\\") {
            self.refuse(path, "its path leads out of the archive");
        } else if parts.is_empty() || parts.iter().any(|part| is_clutter(part)) {
            return None;
        } else if !is_file {
            self.refuse(path, "it is a link, not a file");
        } else if is_html(path) && size > LARGEST_PAGE as u64 {
            self.refuse(path, too_large(LARGEST_PAGE));
        } else {
            return Some(parts.join("/"));
        }
        None
    }

    fn add(&mut self, path: &str, size: u64, content: impl Read) -> io::Result<()> {
        self.spend(size)?;
        let (file, length) = self.spool.add(self.name_of(path), content.take(size + 1))?;
        if length != size {
            return Err(io::Error::other(format!("{path} isn't as long as the archive says")));
        }
        if self.tree.files.insert(path.to_owned(), file).is_some() {
            self.refuse(path, "a later entry of the same name replaces it");
        }
        Ok(())
    }

    fn spend(&mut self, size: u64) -> io::Result<()> {
        if self.tree.files.len() + self.skipped.len() > MOST_ENTRIES {
            return Err(bomb(format!("it has more than the limit of {MOST_ENTRIES} entries")));
        }
        self.allowance = self.allowance.checked_sub(size).ok_or_else(unpacks_too_far)?;
        Ok(())
    }

    fn refuse(&mut self, path: &str, cause: impl std::fmt::Display) {
        self.skipped.push(Skipped::new(self.name_of(path), cause));
    }

    fn name_of(&self, path: &str) -> String {
        format!("{}/{path}", self.tree.name)
    }
}

fn unpacks_too_far() -> io::Error {
    bomb(format!("it unpacks to more than the limit of {GREATEST_RATIO} times its size"))
}

fn bomb(cause: String) -> io::Error {
    let cause = format!("{cause}, like a zip bomb; if you trust it, unpack it first");
    io::Error::new(io::ErrorKind::QuotaExceeded, cause)
}

fn is_bomb(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::QuotaExceeded
}
