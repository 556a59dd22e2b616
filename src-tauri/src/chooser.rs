//! The system's file dialogs.
//!
//! GTK's dialog looks into the files that it lists, and closing a file drops all the locks that the
//! process holds on it. A command would then take the open project for closed, and delete its log.
//! So on Linux the dialog runs in a process of its own.

use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use goldsieve_project::EXTENSION;
use serde::{Deserialize, Serialize};

const ARGUMENT: &str = "--choose-files";

/// What a file dialog asks for.
#[derive(Deserialize, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Choice {
    Project,
    NewProject,
    File,
    Files,
    Folder,
    /// A place to write to, with the name to suggest.
    Target(String),
}

/// Returns nothing if the dialog was cancelled.
pub fn choose(choice: Choice) -> io::Result<Vec<PathBuf>> {
    if !cfg!(target_os = "linux") {
        return Ok(show(choice));
    }
    let mut dialog = Command::new("/proc/self/exe");
    let output = dialog
        .args([ARGUMENT, &serde_json::to_string(&choice)?])
        .stderr(Stdio::inherit())
        .output()?;
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Shows a dialog and ends the process, if that is what it was started for.
pub fn serve_if_chooser() {
    if let [_, argument, choice] = &Vec::from_iter(std::env::args_os())[..]
        && argument == ARGUMENT
    {
        let chosen = serde_json::from_slice(choice.as_encoded_bytes()).map(show);
        let written =
            chosen.and_then(|chosen| serde_json::to_string(&chosen)).map(|json| println!("{json}"));
        std::process::exit(i32::from(written.is_err()));
    }
}

fn show(choice: Choice) -> Vec<PathBuf> {
    let dialog = rfd::FileDialog::new();
    let projects = dialog.clone().add_filter("Goldsieve projects", &[EXTENSION]);
    match choice {
        Choice::Project => Vec::from_iter(projects.pick_file()),
        Choice::NewProject => {
            Vec::from_iter(projects.set_file_name(format!("pages.{EXTENSION}")).save_file())
        }
        Choice::File => Vec::from_iter(dialog.pick_file()),
        Choice::Files => dialog.pick_files().unwrap_or_default(),
        Choice::Folder => Vec::from_iter(dialog.pick_folder()),
        Choice::Target(name) => Vec::from_iter(dialog.set_file_name(name).save_file()),
    }
}
