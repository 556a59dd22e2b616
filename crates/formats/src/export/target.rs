//! Where an export's bytes go, hashed on their way.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Piece;
use crate::manifest::{Hashed, Manifest};
use crate::output::{NewFile, NewFolder};
use crate::{Error, Format, MANIFEST};

pub(super) struct Target {
    path: PathBuf,
    place: Place,
    hashes: BTreeMap<String, (u64, Sha256)>,
}

enum Place {
    /// Its manifest lies beside it.
    File {
        data: NewFile,
        manifest: NewFile,
    },
    Folder(NewFolder),
}

impl Target {
    pub fn create(path: &Path, format: Format, force: bool) -> Result<Self, Error> {
        let place = match format.info().extension {
            Some(_) => Place::File {
                data: NewFile::create(path, force)?,
                manifest: NewFile::create(&path.with_added_extension(MANIFEST), force)?,
            },
            None => Place::Folder(NewFolder::create(path, force)?),
        };
        Ok(Self { path: path.to_owned(), place, hashes: BTreeMap::new() })
    }

    pub fn append(&mut self, (relative, bytes): Piece) -> Result<(), Error> {
        let name = match &mut self.place {
            Place::File { data, .. } => {
                data.write_all(&bytes).map_err(|error| Error::unwritable(&self.path, error))?;
                self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            Place::Folder(folder) => folder.write(&relative, &bytes).map(|()| relative)?,
        };
        let (length, hash) = self.hashes.entry(name).or_default();
        *length += bytes.len() as u64;
        hash.update(&bytes);
        Ok(())
    }

    /// What has been appended to a file of a folder.
    pub fn read(&self, relative: &str) -> io::Result<BufReader<File>> {
        match &self.place {
            Place::File { .. } => Err(io::ErrorKind::NotADirectory.into()),
            Place::Folder(folder) => folder.open(relative).map(BufReader::new),
        }
    }

    pub fn take_hashes(&mut self) -> BTreeMap<String, Hashed> {
        let hashed = |(bytes, hash): (u64, Sha256)| Hashed {
            bytes,
            sha256: format!("{:x}", hash.finalize()),
        };
        std::mem::take(&mut self.hashes)
            .into_iter()
            .map(|(name, file)| (name, hashed(file)))
            .collect()
    }

    pub fn finish(self, manifest: &Manifest) -> Result<PathBuf, Error> {
        let json = serde_json::to_string_pretty(manifest).expect("plain data is valid JSON") + "\n";
        match self.place {
            Place::File { data, mut manifest } => {
                let path = self.path.with_added_extension(MANIFEST);
                manifest
                    .write_all(json.as_bytes())
                    .map_err(|error| Error::unwritable(&path, error))?;
                data.finish()?;
                manifest.finish().map(|()| path)
            }
            Place::Folder(folder) => {
                folder.write(MANIFEST, json.as_bytes())?;
                let earlier = Manifest::in_folder(&self.path)
                    .into_iter()
                    .flat_map(|old| old.files.into_keys());
                let stale: Vec<String> =
                    earlier.filter(|name| !manifest.files.contains_key(name)).collect();
                folder.finish(&stale).map(|()| self.path.join(MANIFEST))
            }
        }
    }
}
