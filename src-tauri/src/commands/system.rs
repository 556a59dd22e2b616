//! The command line, file dialogs and running jobs.

use std::path::PathBuf;

use goldsieve_project::{Annotator, EXTENSION, Progress};
use serde::Deserialize;
use tauri::{State, WebviewWindow};
use tauri_plugin_dialog::DialogExt;

use crate::Launch;
use crate::app::{App, Failure, Reply};

/// What a file dialog asks for.
#[derive(Deserialize, ts_rs::TS)]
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

#[tauri::command]
pub fn launch(launch: State<Launch>) -> Launch {
    launch.inner().clone()
}

/// Checks a name.
#[tauri::command]
pub fn annotator(name: String) -> Reply<Annotator> {
    Ok(name.try_into()?)
}

/// Returns nothing if the dialog was cancelled.
#[tauri::command]
pub async fn choose(window: WebviewWindow, choice: Choice) -> Reply<Vec<PathBuf>> {
    let dialog = window.dialog().file().set_parent(&window);
    let projects =
        window.dialog().file().set_parent(&window).add_filter("Goldsieve projects", &[EXTENSION]);
    let chosen = tauri::async_runtime::spawn_blocking(move || match choice {
        Choice::Project => Vec::from_iter(projects.blocking_pick_file()),
        Choice::NewProject => Vec::from_iter(
            projects.set_file_name(format!("pages.{EXTENSION}")).blocking_save_file(),
        ),
        Choice::File => Vec::from_iter(dialog.blocking_pick_file()),
        Choice::Files => dialog.blocking_pick_files().unwrap_or_default(),
        Choice::Folder => Vec::from_iter(dialog.blocking_pick_folder()),
        Choice::Target(name) => Vec::from_iter(dialog.set_file_name(name).blocking_save_file()),
    });
    let chosen = chosen.await.map_err(Failure::new)?;
    chosen.into_iter().map(|path| path.into_path().map_err(Failure::new)).collect()
}

#[tauri::command]
pub fn job_progress(app: State<App>, job: u32) -> Option<Progress> {
    app.job(job).map(|job| job.progress())
}

#[tauri::command]
pub fn cancel_job(app: State<App>, job: u32) {
    app.job(job).inspect(|job| job.cancel());
}
