//! `split`.

use std::path::PathBuf;
use std::process::ExitCode;

use goldsieve_project::Project;
use goldsieve_project::scoring::SplitRequest;

use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Split {
    /// The project file
    project: PathBuf,
    #[command(flatten)]
    pages: Where,
    /// The relative sizes of train, validation and test
    #[arg(long, value_name = "A,B,C", default_value = "80,10,10", value_parser = shares)]
    shares: [u32; 3],
    /// The same seed splits the same pages in the same way
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// Split afresh. Without it, pages that are in a part stay there, and new pages join them
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn shares(text: &str) -> Result<[u32; 3], &'static str> {
    let numbers: Option<Vec<u32>> = text.split([',', '/']).map(|n| n.trim().parse().ok()).collect();
    let shares = numbers.and_then(|numbers| numbers.try_into().ok());
    shares.filter(|shares| *shares != [0; 3]).ok_or("write three whole numbers, such as 80,10,10")
}

impl Split {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.project)?;
        let Self { shares, seed, force: replace, .. } = self;
        let request = SplitRequest { selection: self.pages.selection(), shares, seed, replace };
        let split = with_job(|job| project.split(&request, job))?;
        terminal::report(&split, self.json, |split| {
            let rows = split
                .parts
                .iter()
                .map(|part| [part.name.into(), part.pages.to_string(), part.sites.to_string()]);
            terminal::table(["Part", "Pages", "Sites"], rows)
        })?;
        if split.kept > 0 {
            terminal::note(format_args!(
                "{} stayed in the same part as before; --force splits afresh.",
                counted(split.kept, "page")
            ));
        }
        for part in split.parts.iter().filter(|part| part.starved) {
            terminal::note(format_args!("There are too few sites to give `{}` any.", part.name));
        }
        Ok(ExitCode::SUCCESS)
    }
}
