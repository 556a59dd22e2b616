//! The command line, file dialogs and running jobs.

use std::path::PathBuf;

use goldsieve_project::{Annotator, Progress};
use tauri::Manager;

use crate::Launch;
use crate::app::Failure;
use crate::chooser::Choice;

super::forwarding! {
    fn launch(_ + handle) -> Launch {
        Ok(handle.state::<Launch>().inner().clone())
    }

    /// Checks a name.
    fn annotator(_, name: String) -> Annotator {
        Ok(name.try_into()?)
    }

    fn choose(_, choice: Choice) -> Vec<PathBuf> {
        crate::chooser::choose(choice).map_err(|error| Failure::new(format!("the file dialog failed: {error}")))
    }

    fn job_progress(app, job: u32) -> Option<Progress> {
        Ok(app.job(job).map(|job| job.progress()))
    }

    fn cancel_job(app, job: u32) -> () {
        app.job(job).inspect(|job| job.cancel());
        Ok(())
    }
}
