//! The command line, file dialogs and running jobs.

use std::path::PathBuf;

use goldsieve_project::{Annotator, EXTENSION, Progress};
use serde::Deserialize;
use tauri::Manager;
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

use crate::Launch;
use crate::app::Failure;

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

super::forwarding! {
    fn launch(_ + handle) -> Launch {
        Ok(handle.state::<Launch>().inner().clone())
    }

    /// Checks a name.
    fn annotator(_, name: String) -> Annotator {
        Ok(name.try_into()?)
    }

    /// Returns nothing if the dialog was cancelled.
    fn choose(_ + handle, choice: Choice) -> Vec<PathBuf> {
        let window = handle.get_webview_window("main").ok_or_else(Failure::nothing_open)?;
        let dialog = window.dialog().file().set_parent(&window);
        let projects = |dialog: FileDialogBuilder<_>| dialog.add_filter("Goldsieve projects", &[EXTENSION]);
        let chosen = match choice {
            Choice::Project => Vec::from_iter(projects(dialog).blocking_pick_file()),
            Choice::NewProject => {
                Vec::from_iter(projects(dialog).set_file_name(format!("pages.{EXTENSION}")).blocking_save_file())
            }
            Choice::File => Vec::from_iter(dialog.blocking_pick_file()),
            Choice::Files => dialog.blocking_pick_files().unwrap_or_default(),
            Choice::Folder => Vec::from_iter(dialog.blocking_pick_folder()),
            Choice::Target(name) => Vec::from_iter(dialog.set_file_name(name).blocking_save_file()),
        };
        chosen.into_iter().map(|path| path.into_path().map_err(Failure::new)).collect()
    }

    fn job_progress(app, job: u32) -> Option<Progress> {
        Ok(app.job(job).map(|job| job.progress()))
    }

    fn cancel_job(app, job: u32) -> () {
        app.job(job).inspect(|job| job.cancel());
        Ok(())
    }
}
