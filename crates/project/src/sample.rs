//! The sample project and the tutorial, made from the pages in `fixtures/sample`.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::runs::{KEEP_ALL, RunPlan};
use crate::transfer::ImportOptions;
use crate::{Error, Job, Project, Result, Selection, Settings};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../fixtures/sample");
const DESCRIPTION: &str =
    "Fictional pages. The gold that came with them is model-labelled: don't rank cleaners by it.";

/// The tutorial's lesson is on the first of these pages, and its practice on the second.
pub const TUTORIAL_PAGES: [&str; 2] = ["forum-clicking-crank", "essay-railway-time"];

impl Project {
    /// Opens the sample project at `path`, making it first if it isn't there.
    pub fn sample(path: &Path, job: &Job) -> Result<Project> {
        if !path.exists() {
            build(path, job, |project| {
                ["sieve", "justext", "readability", "trafilatura"].into_iter().try_for_each(
                    |cleaner| {
                        project
                            .run_cleaner(
                                &RunPlan { name: cleaner.into(), ..Default::default() },
                                job,
                            )
                            .map(drop)
                    },
                )
            })?;
        }
        Project::open(path)
    }

    /// Makes the tutorial's project afresh, in place of any at `path`.
    pub fn tutorial(path: &Path, job: &Job) -> Result<Project> {
        build(path, job, |project| {
            let pages = project.pages(&Selection::default())?.into_iter().map(|page| page.id);
            project.remove_pages(&Vec::from_iter(
                pages.filter(|id| !TUTORIAL_PAGES.contains(&&*id.0)),
            ))?;
            project.set_practice(&[TUTORIAL_PAGES[1].into()], true)?;
            project.set_settings(&Settings { draft: KEEP_ALL.into(), ..project.settings()? })
        })?;
        Project::open(path)
    }
}

/// The project appears at `path` once it is whole.
fn build(path: &Path, job: &Job, finish: impl FnOnce(&Project) -> Result<()>) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let scratch = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
    let scratch = scratch.map_err(Error::io(folder))?;
    let (files, draft) = (scratch.path().join("sample"), scratch.path().join("project"));
    std::fs::create_dir(&files).and_then(|()| FILES.extract(&files)).map_err(Error::io(&files))?;

    let project = Project::create(&draft)?;
    project.set_settings(&Settings { description: DESCRIPTION.into(), ..Settings::default() })?;
    project.import(&ImportOptions { sources: vec![files], ..Default::default() }, job)?;
    finish(&project)?;
    drop(project);
    // Opening the file that is there folds in the journal that a crash may have left beside it.
    drop(Project::open(path));
    std::fs::rename(draft, path).map_err(Error::io(path))
}
