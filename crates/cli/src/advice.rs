//! The project's errors suit the window too, so they name no option. This adds it.

use goldsieve_project::Error;
use goldsieve_project::cleaning::CleaningError;
use goldsieve_project::runs::RunsError;
use goldsieve_project::scoring::ScoringError;

/// The option that does what an error advises.
pub fn option(error: &anyhow::Error) -> Option<&'static str> {
    Some(match error.downcast_ref()? {
        Error::Runs(
            RunsError::Unfinished(_) | RunsError::GaveUp { .. } | RunsError::OtherOrigin { .. },
        ) => "--resume",
        Error::Cleaning(CleaningError::OtherRun { .. }) => "--restart",
        Error::Cleaning(CleaningError::OverBudget { .. }) => "--dedupe-memory",
        Error::Scoring(ScoringError::OnlySnippets) => "--metric",
        _ => return None,
    })
}
