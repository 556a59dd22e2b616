//! The sample project, made from the pages in `fixtures/sample`.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::runs::RunPlan;
use crate::transfer::ImportOptions;
use crate::{Error, Job, Project, Result, Settings};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../fixtures/sample");
const DESCRIPTION: &str =
    "Fictional pages. The gold that came with them is model-labelled: don't rank cleaners by it.";

impl Project {
    /// Opens the sample project at `path`, making it first if it isn't there.
    pub fn sample(path: &Path, job: &Job) -> Result<Project> {
        if !path.exists() {
            let folder = path.parent().unwrap_or(Path::new("."));
            let scratch =
                std::fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
            let scratch = scratch.map_err(Error::io(folder))?;
            let (files, draft) = (scratch.path().join("sample"), scratch.path().join("project"));
            std::fs::create_dir(&files)
                .and_then(|()| FILES.extract(&files))
                .map_err(Error::io(&files))?;

            let project = Project::create(&draft)?;
            project.set_settings(&Settings {
                description: DESCRIPTION.into(),
                ..Settings::default()
            })?;
            project.import(&ImportOptions { sources: vec![files], ..Default::default() }, job)?;
            for cleaner in ["justext", "readability", "trafilatura"] {
                let plan = RunPlan {
                    name: cleaner.into(),
                    command: None,
                    batch: false,
                    selection: Default::default(),
                    resume: false,
                    time_out: None,
                };
                project.run_cleaner(&plan, job)?;
            }
            drop(project);
            std::fs::rename(draft, path).map_err(Error::io(path))?;
        }
        Project::open(path)
    }
}
