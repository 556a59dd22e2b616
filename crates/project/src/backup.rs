//! Rotating backups, kept in the user's data folder so that a project stays one file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{EXTENSION, Error, Project, Result};

const MOST_BACKUPS: usize = 5;
/// Older backups of a large project go sooner. The newest always stays.
const MOST_BYTES: u64 = 4 << 30;
/// What the name of a copy that is being written starts with.
const UNFINISHED: &str = ".unfinished-copy-";
const INTERVAL: Duration = Duration::from_secs(60 * 60);

impl Project {
    /// Makes a backup now, and returns where it is.
    pub fn back_up(&self) -> Result<PathBuf> {
        let folder = self.backup_folder()?;
        std::fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        remove_abandoned(&folder);
        let sql = "SELECT strftime('%Y-%m-%d %H.%M.%f', 'now')";
        let now: String = self.db.query_row(sql, [], |row| row.get(0))?;
        let path = folder.join(format!("{now} at edit {}.{EXTENSION}", self.last_edit()?));
        self.copy_to(&path)?;
        let mut bytes = 0;
        for (index, backup) in self.backups()?.iter().enumerate() {
            bytes += backup.metadata().map_or(0, |about| about.len());
            if index >= MOST_BACKUPS || (index > 0 && bytes > MOST_BYTES) {
                std::fs::remove_file(backup).map_err(Error::io(backup))?;
            }
        }
        Ok(path)
    }

    /// Makes a backup if anyone's work is in none, and the last one is an hour old.
    pub fn back_up_if_due(&self) -> Result<Option<PathBuf>> {
        let edit = self.last_edit()?;
        let is_enough = |newest: &PathBuf| {
            newest.to_string_lossy().ends_with(&format!(" at edit {edit}.{EXTENSION}"))
                || is_newer_than(newest, INTERVAL)
        };
        (edit > 0 && !self.backups()?.first().is_some_and(is_enough))
            .then(|| self.back_up())
            .transpose()
    }

    /// The newest first. Each is a project that opens like any other.
    pub fn backups(&self) -> Result<Vec<PathBuf>> {
        let entries = std::fs::read_dir(self.backup_folder()?).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        paths.sort_by(|a, b| b.cmp(a));
        Ok(paths)
    }

    /// Writes one snapshot of the project, whole or not at all, without holding up anyone's saves.
    pub(crate) fn copy_to(&self, path: &Path) -> Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        let copy = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)
            .map_err(Error::io(folder))?;
        self.db.execute("VACUUM INTO ?", [copy.path().to_string_lossy()])?;
        copy.as_file().sync_all().map_err(Error::io(path))?;
        copy.persist(path).map(drop).map_err(|failure| Error::io(path)(failure.error))
    }

    /// Packets share their project's UUID, so the file's name is part of the folder's.
    fn backup_folder(&self) -> Result<PathBuf> {
        let uuid: String = self.setting("uuid")?.unwrap_or_default();
        let name = format!("{}-{}", self.name(), &blake3::hash(uuid.as_bytes()).to_hex()[..8]);
        Ok(dirs::data_dir()
            .ok_or(Error::NoDataFolder)?
            .join("goldsieve")
            .join("backups")
            .join(name))
    }

    fn last_edit(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT coalesce(max(key), 0) FROM edits", [], |row| row.get(0))?)
    }
}

/// Closing the window during a backup leaves its start behind, which may be gigabytes.
fn remove_abandoned(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_unfinished = entry.file_name().to_string_lossy().starts_with(UNFINISHED);
        if is_unfinished && !is_newer_than(&entry.path(), Duration::from_secs(300)) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

fn is_newer_than(file: &Path, age: Duration) -> bool {
    let modified = file.metadata().and_then(|about| about.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed < age))
}
