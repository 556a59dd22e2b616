//! `cleaneval`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::scoring::cleaneval::{HEADER, Options, evaluate};

use crate::progress::with_job;
use crate::terminal;

#[derive(clap::Args)]
pub struct Cleaneval {
    /// Print only the total, pooled over all files
    #[arg(short)]
    total: bool,
    /// Leave out the header
    #[arg(short)]
    no_header: bool,
    /// Print means and standard deviations on standard error
    #[arg(short)]
    summary: bool,
    /// Delete bytes that aren't ASCII before comparing
    #[arg(short)]
    ascii: bool,
    #[arg(short, help = "Read every marker as <p>")]
    unlabelled: bool,
    /// A folder of cleaned texts
    texts: PathBuf,
    /// A folder of gold texts with the same names
    gold: PathBuf,
    /// A folder to write each file's alignment to
    align: Option<PathBuf>,
}

impl Cleaneval {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = Options { ascii: self.ascii, unlabelled: self.unlabelled };
        let scores =
            with_job(|job| evaluate(&self.texts, &self.gold, self.align.as_deref(), options, job))?;
        let header = if self.no_header { "" } else { HEADER };
        let table =
            [header.into(), if self.total { scores.total_row() } else { scores.rows() }].concat();
        // A file's name needn't be UTF-8, and the original prints its bytes.
        match io::stdout().is_terminal() {
            true => terminal::print(&String::from_utf8_lossy(&table))?,
            false => io::stdout().write_all(&table)?,
        }
        let notes = scores.warning().into_iter().chain(self.summary.then(|| scores.summary()));
        notes.for_each(|note| terminal::note(note.trim_end()));
        Ok(ExitCode::SUCCESS)
    }
}
