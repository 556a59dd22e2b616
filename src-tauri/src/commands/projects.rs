//! Opening projects, and their settings.

use std::path::PathBuf;

use goldsieve_project::check::CheckReport;
use goldsieve_project::overview::Overview;
use goldsieve_project::{EXTENSION, Project, Settings};
use tauri::Manager;

use crate::app::{App, Failure, Reply};
use crate::background::in_background;

fn adopt(app: &App, project: Project) -> Reply<Overview> {
    let overview = project.overview()?;
    app.open(project);
    Ok(overview)
}

super::forwarding! {
    /// The sample lives in the user's data folder, so that work on it is kept.
    fn open_sample(app + handle, job: u32) -> Overview {
        let path = handle.path().app_data_dir().map_err(Failure::new)?.join("Sample");
        adopt(app, app.run(job, |job| Ok(Project::sample(&path.with_extension(EXTENSION), job)?))?)
    }

    /// Returns the project, and its pages in the tutorial's order.
    fn open_tutorial(app + handle, job: u32) -> (Overview, [&'static str; 2]) {
        app.close();
        let path = handle.path().app_cache_dir().map_err(Failure::new)?.join("Tutorial");
        let project = app.run(job, |job| Ok(Project::tutorial(&path.with_extension(EXTENSION), job)?))?;
        Ok((adopt(app, project)?, goldsieve_project::sample::TUTORIAL_PAGES))
    }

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

    fn check(app, job: u32) -> CheckReport {
        app.run(job, |job| Ok(app.project()?.check(job)?))
    }

    fn backups(app, add: bool) -> Vec<PathBuf> {
        let project = app.project()?;
        add.then(|| project.back_up()).transpose()?;
        Ok(project.backups()?)
    }

    fn back_up_if_due(app) -> Option<PathBuf> {
        in_background(|| Ok(app.project()?.back_up_if_due()?))
    }

    fn set_settings(app, settings: Settings) -> () {
        Ok(app.project()?.set_settings(&settings)?)
    }
}
