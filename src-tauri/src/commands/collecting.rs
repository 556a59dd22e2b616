//! Collecting pages from the web.

use goldsieve_project::collecting::{
    Brave, CollectOptions, CollectRequest, CollectSummary, Log, LogQuery, Manners, Preview, Round,
    Suggestions,
};

super::forwarding! {
    fn collect_defaults(_) -> CollectOptions {
        Ok(CollectOptions::default())
    }

    fn collect(app, job: u32, request: CollectRequest) -> CollectSummary {
        app.run(job, |job| Ok(app.project()?.collect(&request, job)?))
    }

    fn collect_preview(app, job: u32, options: CollectOptions, brave: Brave, most: u32) -> Preview {
        app.run(job, |job| Ok(app.project()?.preview(&options, &brave, Some(most), job)?))
    }

    fn collect_rounds(app) -> Vec<Round> {
        Ok(app.project()?.rounds()?)
    }

    fn collect_log(app, query: LogQuery) -> Log {
        Ok(app.project()?.collection_log(&query)?)
    }

    fn suggest_seeds(app, job: u32, from: Vec<String>, manners: Manners) -> Suggestions {
        app.run(job, |job| Ok(app.project()?.suggest_seeds(&from, &manners, job)?))
    }
}
