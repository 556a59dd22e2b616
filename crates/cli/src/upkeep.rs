//! `check` and `backup`, and the shell's completions and manual.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;
use goldsieve_project::{Error, Project};

use crate::progress::with_job;
use crate::wording::counted;
use crate::{Arguments, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Verify a project's file, pages, annotations and logs
    #[command(after_help = "Example:\n  goldsieve check news.goldsieve")]
    Check {
        /// The project file
        project: PathBuf,
    },
    /// Add to a project's rotating backups, and list them, the newest first
    #[command(after_help = "Example:\n  goldsieve backup news.goldsieve")]
    Backup {
        /// The project file
        project: PathBuf,
        /// Only list them
        #[arg(long)]
        list: bool,
    },
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  goldsieve completions bash > ~/.local/share/bash-completion/completions/goldsieve"
    )]
    Completions { shell: clap_complete::Shell },
    /// Write a man page for each command into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Check { project } => {
                let project = Project::open(&project)?;
                let report = with_job(|job| project.check(job))?;
                if !report.faults.is_empty() {
                    terminal::print(&(report.faults.join("\n") + "\n"))?;
                    anyhow::bail!(
                        "the project is damaged; `goldsieve backup --list` shows its backups"
                    );
                }
                let (pages, annotations) =
                    (counted(report.pages, "page"), counted(report.annotations, "annotation"));
                terminal::print(&format!("Sound: {pages}, {annotations}.\n"))?;
            }
            Command::Backup { project, list } => {
                let project = Project::open(&project)?;
                if !list {
                    project.back_up()?;
                }
                let backups = project.backups()?;
                let lines = backups.iter().map(|path| format!("{}\n", path.display()));
                terminal::print(&String::from_iter(lines))?;
                if backups.is_empty() {
                    terminal::note("No backups yet.");
                }
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "goldsieve", &mut script);
                terminal::print(&String::from_utf8(script)?)?;
            }
            Command::Manual { folder } => {
                let write = |()| clap_mangen::generate_to(Arguments::command(), &folder);
                std::fs::create_dir_all(&folder).and_then(write).map_err(Error::io(&folder))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
