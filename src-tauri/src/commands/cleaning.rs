//! Cleaning a corpus, and a project's near-duplicates.

use goldsieve_project::cleaning::{CleanPlan, CleanReport, Dedupe, NearDuplicates, clean};

super::forwarding! {
    fn default_dedupe(_) -> Dedupe {
        Ok(Dedupe::DEFAULT)
    }

    fn clean_corpus(app, job: u32, plan: CleanPlan) -> CleanReport {
        app.run(job, |job| Ok(clean(&plan, &mut (), job)?))
    }

    fn flag_duplicates(app, job: u32) -> NearDuplicates {
        app.run(job, |job| Ok(app.project()?.flag_duplicates(job)?))
    }
}
