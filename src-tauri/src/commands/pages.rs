//! Listing and describing pages.

use goldsieve_project::editor::PageText;
use goldsieve_project::hints::ListedHint;
use goldsieve_project::listing::{PageQuery, PageSummary};
use goldsieve_project::runs::{Trained, TrainingPlan};
use goldsieve_project::{PageId, Selection};

use crate::app::Failure;

super::forwarding! {
    fn search(app, query: PageQuery) -> Vec<PageId> {
        Ok(app.project()?.search(&query)?)
    }

    /// Pages that have been removed meanwhile are left out.
    fn summaries(app, ids: Vec<PageId>) -> Vec<PageSummary> {
        Ok(app.project()?.summaries(&ids)?)
    }

    fn remove_pages(app, ids: Vec<PageId>) -> () {
        Ok(app.project()?.remove_pages(&ids)?)
    }

    fn set_field(app, ids: Vec<PageId>, name: String, value: String) -> () {
        Ok(app.project()?.set_field(&ids, &name, &value)?)
    }

    fn field_values(app, name: String) -> Vec<String> {
        Ok(app.project()?.field_values(&name)?)
    }

    fn set_encoding(app, id: PageId, label: String) -> () {
        Ok(app.project()?.set_encoding(&id, &label)?)
    }

    fn hints(app, job: u32, selection: Selection) -> Vec<ListedHint> {
        app.run(job, |job| Ok(app.project()?.hints(&selection, job)?))
    }

    fn train(app, job: u32, plan: TrainingPlan) -> Trained {
        app.run(job, |job| Ok(goldsieve_project::runs::train(&[app.project()?], &plan, job)?))
    }

    fn page_text(app, id: PageId) -> PageText {
        Ok(app.project()?.page_text(&id)?)
    }

    /// Opens the page's address in the user's browser.
    fn open_original(app, id: PageId) -> () {
        let address = app.project()?.page(&id)?.web_address();
        let address = address.ok_or_else(|| Failure::new("this page has no web address"))?;
        open::that_detached(address).map_err(Failure::new)
    }
}
