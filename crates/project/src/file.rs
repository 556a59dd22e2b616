//! Opens, creates and migrates the project file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::{Error, Result};

pub const EXTENSION: &str = "goldsieve";
/// "GSIV" in the file's header.
const APPLICATION_ID: i32 = 0x4753_4956;
/// A released migration never changes: a later format adds the next. Those after the first touch
/// only indexes and the cache, so an older file that must not change can be read as it is.
const MIGRATIONS: &[M] = &[
    M::up(concat!(
        include_str!("../migrations/1/pages.sql"),
        include_str!("../migrations/1/annotations.sql"),
        include_str!("../migrations/1/transfer.sql"),
        include_str!("../migrations/1/runs.sql"),
        include_str!("../migrations/1/scoring.sql"),
        include_str!("../migrations/1/team.sql"),
        include_str!("../migrations/1/collecting.sql"),
    )),
    M::up(include_str!("../migrations/2/speed.sql")),
];

/// An open project file.
pub struct Project {
    pub(crate) db: Connection,
    path: PathBuf,
}

impl Project {
    pub fn open(path: &Path) -> Result<Project> {
        let (mut project, version) = Project::open_as_it_is(path)?;
        if version < MIGRATIONS.len() && !project.db.is_readonly(rusqlite::MAIN_DB)? {
            project.copy_to(&path.with_extension(format!("format-{version}.{EXTENSION}")))?;
            Migrations::from_slice(MIGRATIONS).to_latest(&mut project.db)?;
        }
        Ok(project)
    }

    /// Opens someone else's file, which stays as it is.
    pub(crate) fn open_to_read(path: &Path) -> Result<Project> {
        let (project, _) = Project::open_as_it_is(path)?;
        project.db.pragma_update(None, "query_only", true)?;
        Ok(project)
    }

    /// With the number of its format.
    fn open_as_it_is(path: &Path) -> Result<(Project, usize)> {
        if !path.exists() {
            return Err(Error::NoProject(path.to_owned()));
        }
        let project = Project { db: connect(path)?, path: path.to_owned() };
        let number =
            |pragma| project.db.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
        if number("application_id").map_err(|source| open_error(path, source))? != APPLICATION_ID {
            return Err(Error::NotAProject(path.to_owned()));
        }
        let version = number("user_version")? as usize;
        if version > MIGRATIONS.len() {
            return Err(Error::NewerVersion(path.to_owned()));
        }
        // A project may come from a stranger, so its schema may call no function with side effects.
        let setup =
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF";
        project.db.execute_batch(setup).map_err(|source| open_error(path, source))?;
        project.db.set_prepared_statement_cache_capacity(64);
        // Otherwise a statement on a table with a partial index is parsed again for every value.
        project.db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        Ok((project, version))
    }

    /// The file appears whole or not at all, and never in place of another.
    pub fn create(path: &Path) -> Result<Project> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).map_err(Error::io(folder))?;
        let new_file = |path: &Path| std::fs::File::create_new(path);
        let draft = tempfile::Builder::new().make_in(folder, new_file).map_err(Error::io(path))?;
        let mut db = connect(draft.path())?;
        db.pragma_update(None, "synchronous", "OFF")?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
        let project = Project { db, path: path.to_owned() };
        project.set_setting("uuid", &uuid::Uuid::new_v4().to_string())?;
        project.db.pragma_update(None, "journal_mode", "WAL")?;
        drop(project);
        draft.as_file().sync_all().map_err(Error::io(path))?;
        if !path.exists() {
            // A deleted project's log would be replayed onto this one. Usually there is none.
            let _ = std::fs::remove_file(log_of(path));
        }
        // Closing any handle on a file drops all the locks that the process holds on it, so this
        // one goes before SQLite takes any.
        match draft.into_temp_path().persist_noclobber(path).map_err(|failure| failure.error) {
            Ok(()) => Project::open(path),
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                Err(Error::Exists(path.to_owned()))
            }
            Err(error) => Err(Error::io(path)(error)),
        }
    }

    pub fn open_or_create(path: &Path) -> Result<Project> {
        match (!path.exists()).then(|| Project::create(path)) {
            None | Some(Err(Error::Exists(_))) => Project::open(path),
            Some(created) => created,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Runs `work` in one transaction, or in the one that is open. Keep it short: it holds the
    /// lock that an annotator's next save waits for.
    pub(crate) fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// Runs `work` on one snapshot of the project, without keeping anyone from writing.
    pub(crate) fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    fn transaction<T>(
        &self,
        kind: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if !self.db.is_autocommit() {
            return work();
        }
        let transaction = Transaction::new_unchecked(&self.db, kind)?;
        let value = work()?;
        transaction.commit()?;
        Ok(value)
    }
}

fn connect(path: &Path) -> Result<Connection> {
    if path.is_dir() {
        return Err(Error::NotAProject(path.to_owned()));
    }
    // An absolute path can't be mistaken for a `file:` address.
    let absolute = std::path::absolute(path).map_err(Error::io(path))?;
    let open = |name: &Path, flags| {
        Connection::open_with_flags(name, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)
            .map_err(|source| open_error(path, source))
    };
    let mut db = open(&absolute, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    // Reading a closed project would make side files. A read-only one needs none, and may have no
    // room for them.
    if db.is_readonly(rusqlite::MAIN_DB)?
        && !log_of(path).exists()
        && let Ok(url) = url::Url::from_file_path(&absolute)
    {
        db = open(
            format!("{url}?immutable=1").as_ref(),
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
        )?;
    }
    db.busy_timeout(Duration::from_secs(20))?;
    Ok(db)
}

fn log_of(path: &Path) -> PathBuf {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    log.into()
}

fn open_error(path: &Path, source: rusqlite::Error) -> Error {
    match source.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => Error::NotAProject(path.to_owned()),
        _ => Error::Open { path: path.to_owned(), source },
    }
}
