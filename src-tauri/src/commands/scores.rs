//! Runs and their scores.

use goldsieve_project::runs::Run;

super::forwarding! {
    fn run_versions(app) -> Vec<Run> {
        Ok(app.project()?.run_versions()?)
    }
}
