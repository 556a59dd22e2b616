//! Opening projects, and their settings.

use std::path::PathBuf;

use goldsieve_project::overview::Overview;
use goldsieve_project::{EXTENSION, Project, Settings};
use tauri::{AppHandle, Manager};

use crate::app::{App, Failure, Reply};

fn adopt(app: &App, project: Project) -> Reply<Overview> {
    let overview = project.overview()?;
    app.open(project);
    Ok(overview)
}

/// The sample lives in the user's data folder, so that work on it is kept.
#[tauri::command]
pub async fn open_sample(handle: AppHandle, job: u32) -> Reply<Overview> {
    let folder = handle.path().app_data_dir().map_err(Failure::new)?;
    let path = folder.join("Sample").with_extension(EXTENSION);
    super::forward(handle, move |app| {
        adopt(app, app.run(job, |job| Ok(Project::sample(&path, job)?))?)
    })
    .await
}

super::forwarding! {
    fn open_project(app, path: PathBuf) -> Overview {
        adopt(app, Project::open(&std::path::absolute(&path).unwrap_or(path))?)
    }

    fn create_project(app, path: PathBuf) -> Overview {
        let named = path.extension().is_some_and(|extension| extension == EXTENSION);
        adopt(app, Project::create(&if named { path } else { path.with_added_extension(EXTENSION) })?)
    }

    fn close_project(app) -> () {
        app.close();
        Ok(())
    }

    fn overview(app) -> Overview {
        Ok(app.project()?.overview()?)
    }

    fn set_settings(app, settings: Settings) -> () {
        Ok(app.project()?.set_settings(&settings)?)
    }
}
