//! Runs and their versions: lists, finds, starts and removes them.

use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Params, Row, ToSql};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{KEEP_ALL, RunsError};
use crate::sql::Json;
use crate::{Project, Result};

const LONGEST_NAME: usize = 100;

/// A run's row in one project file. It is never used again, and a finished run never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RunKey(i64);

/// What made a run's outputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export, rename = "RunOrigin")]
pub enum Origin {
    Builtin { cleaner: String, library: String, version: String },
    Model { file: String, digest: String },
    Command { command: String, batch: bool },
    Files { name: String },
}

/// One version of a run.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Run {
    #[serde(skip)]
    pub key: RunKey,
    pub name: String,
    pub version: u32,
    /// The shortest way to name it: `mine` for the newest version, and `mine@7` for another.
    pub label: String,
    pub origin: Origin,
    /// In UTC, as RFC 3339 writes it.
    pub started: String,
    pub finished: bool,
    /// How many pages it has an output or a failure for.
    pub pages: u32,
    pub failed: u32,
    pub empty: u32,
    /// The mean over the pages that didn't fail. Output read from files has none.
    pub seconds_per_page: Option<f64>,
}

/// A version that can be scored. Unlike a [`Run`], it takes no pass over the outputs to find.
pub(crate) struct FinishedRun {
    pub key: RunKey,
    pub versioned_name: String,
    pub origin: Origin,
}

impl Run {
    /// The name that stays this version's, such as `mine@7`.
    pub fn versioned_name(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }
}

impl Project {
    /// Every version of every run, unfinished ones too, by name and then by version.
    pub fn run_versions(&self) -> Result<Vec<Run>> {
        self.runs_where("TRUE", [])
    }

    /// The newest finished version of a name.
    pub(crate) fn newest_run(&self, name: &str) -> Result<Option<FinishedRun>> {
        self.finished_run(&format!("{NEWEST} AND name = ?"), name)
    }

    /// The label of each run's newest finished version, for which no output has to be counted.
    pub(crate) fn run_labels(&self) -> Result<Vec<String>> {
        let sql = format!("SELECT {LABEL} FROM runs WHERE {NEWEST} ORDER BY name");
        self.rows(&sql, [], |row| row.get(0))
    }

    /// The run that `mine` or `mine@7` names, to be scored. It fails if that one is unfinished.
    pub(crate) fn run(&self, name: &str) -> Result<FinishedRun> {
        match self.finished_run(&last_named(), name)? {
            Some(run) => Ok(run),
            None => Err(RunsError::Unfinished(self.run_version(name)?.versioned_name()).into()),
        }
    }

    /// The run that `mine` or `mine@7` names, finished or not.
    pub fn run_version(&self, name: &str) -> Result<Run> {
        if let Some(run) = self.find_run(name)? {
            return Ok(run);
        }
        let sql = "SELECT name || iif(max(version) > 1, ' (up to @' || max(version) || ')', '')
                   FROM runs GROUP BY name";
        let known: Vec<String> = self.rows(sql, [], |row| row.get(0))?;
        let known = if known.is_empty() { "none yet".into() } else { known.join(", ") };
        Err(RunsError::NoRun { name: name.into(), known }.into())
    }

    /// Removes one version (`mine@7`) or all of them (`mine`), and says how many that was.
    pub fn remove_run(&self, name: &str) -> Result<usize> {
        self.run_version(name)?;
        self.execute(&format!("DELETE FROM runs WHERE {NAMED}"), [name])
    }

    pub(super) fn find_run(&self, name: &str) -> Result<Option<Run>> {
        Ok(self.runs_where(&last_named(), [name])?.pop())
    }

    /// Adds the next version of a name, unfinished and without outputs.
    pub(super) fn start_run(&self, name: &str, origin: &Origin) -> Result<Run> {
        check_name(name, origin)?;
        self.write(|| {
            let sql = "INSERT INTO runs (name, version, origin)
                       SELECT ?1, coalesce(max(version), 0) + 1, ?2 FROM runs WHERE name = ?1";
            self.execute(sql, (name, Json(origin)))?;
            self.run_version(name)
        })
    }

    pub(super) fn finish_run(&self, run: &Run) -> Result<Run> {
        self.execute("UPDATE runs SET finished = TRUE WHERE key = ?", [run.key])?;
        self.run_version(&run.versioned_name())
    }

    fn finished_run(&self, condition: &str, name: &str) -> Result<Option<FinishedRun>> {
        let sql = format!(
            "SELECT key, name || '@' || version, origin FROM runs WHERE finished AND {condition}"
        );
        self.row(&sql, [name], |row| {
            let (key, versioned_name, Json(origin)) = row.try_into()?;
            Ok(FinishedRun { key, versioned_name, origin })
        })
    }

    fn runs_where(&self, condition: &str, values: impl Params) -> Result<Vec<Run>> {
        let sql = format!(
            "SELECT key, name, version, {LABEL},
                 origin, started, finished, count(page), count(failure), coalesce(sum(is_empty), 0),
                 avg(seconds) FILTER (WHERE failure IS NULL)
             FROM runs LEFT JOIN outputs ON run = key
             WHERE {condition} GROUP BY key ORDER BY name, version"
        );
        self.rows(&sql, values, read_run)
    }
}

const LABEL: &str = "iif(version = (SELECT max(version) FROM runs AS other WHERE name = runs.name),
    name, name || '@' || version)";
const NEWEST: &str =
    "version = (SELECT max(version) FROM runs AS other WHERE name = runs.name AND finished)";
/// Holds for the versions that the first parameter names.
const NAMED: &str = "?1 IN (name, name || '@' || version)";

/// Holds for the last of those.
fn last_named() -> String {
    format!("key = (SELECT key FROM runs WHERE {NAMED} ORDER BY version DESC)")
}

fn read_run(row: &Row) -> rusqlite::Result<Run> {
    let (
        key,
        name,
        version,
        label,
        Json(origin),
        started,
        finished,
        pages,
        failed,
        empty,
        seconds_per_page,
    ) = row.try_into()?;
    Ok(Run {
        key,
        name,
        version,
        label,
        origin,
        started,
        finished,
        pages,
        failed,
        empty,
        seconds_per_page,
    })
}

pub(super) fn check_name(name: &str, origin: &Origin) -> Result<(), RunsError> {
    let why = if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
        "use 1 to 100 characters"
    } else if name.contains('@') {
        "`@` sets off a version, and Goldsieve numbers those"
    } else if name.contains(char::is_control) {
        "it holds a control character"
    } else if name == KEEP_ALL && !matches!(origin, Origin::Builtin { .. }) {
        "that is the baseline on every leaderboard"
    } else {
        return Ok(());
    };
    Err(RunsError::BadName { name: name.into(), why })
}

impl std::fmt::Display for Origin {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Origin::Builtin { library, version, .. } => write!(formatter, "{library} {version}"),
            Origin::Model { file, digest } => write!(formatter, "the model {file} ({digest})"),
            Origin::Command { command, batch: false } => write!(formatter, "`{command}`"),
            Origin::Command { command, batch: true } => write!(formatter, "`{command}` (batch)"),
            Origin::Files { name } => write!(formatter, "the files of {name}"),
        }
    }
}

impl ToSql for RunKey {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for RunKey {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        i64::column_result(value).map(Self)
    }
}
