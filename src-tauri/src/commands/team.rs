//! The Team screen.

use goldsieve_project::team::{
    AcceptRequest, AcceptSummary, Agreement, AgreementRow, AssignRequest, Conflict, Deal, Dispute,
    Member, MergeRequest, MergeSummary, PackRequest, Parcel, Progress, ReassignRequest,
};
use goldsieve_project::{PageId, Selection};

super::forwarding! {
    fn team_members(app) -> Vec<Member> {
        Ok(app.project()?.members()?)
    }

    fn team_progress(app, job: u32) -> Progress {
        app.run(job, |job| Ok(app.project()?.team_progress(job)?))
    }

    fn team_assign(app, job: u32, request: AssignRequest) -> Deal {
        app.run(job, |job| Ok(app.project()?.assign(&request, job)?))
    }

    fn team_reassign(app, job: u32, request: ReassignRequest) -> Deal {
        app.run(job, |job| Ok(app.project()?.reassign(&request, job)?))
    }

    fn team_pack(app, job: u32, request: PackRequest) -> Vec<Parcel> {
        app.run(job, |job| Ok(app.project()?.pack(&request, job)?))
    }

    fn team_merge(app, job: u32, request: MergeRequest) -> MergeSummary {
        app.run(job, |job| Ok(app.project()?.merge(&request, job)?))
    }

    fn team_conflicts(app) -> Vec<Conflict> {
        Ok(app.project()?.conflicts()?)
    }

    fn team_choose_versions(app, numbers: Vec<i64>) -> () {
        Ok(app.project()?.choose_versions(&numbers)?)
    }

    /// With its matrix, and without its pages.
    fn team_agreement(app, job: u32, selection: Selection) -> (Agreement, String) {
        let agreement = app.run(job, |job| Ok(app.project()?.pooled_agreement(&selection, job)?))?;
        let matrix = agreement.matrix();
        Ok((agreement, matrix))
    }

    fn team_worst_pages(app, job: u32, selection: Selection) -> Vec<AgreementRow> {
        app.run(job, |job| Ok(app.project()?.agreement_by_page(&selection, job)?))
    }

    fn team_disputes(app, job: u32) -> Vec<Dispute> {
        app.run(job, |job| Ok(app.project()?.disputes(&Selection::default(), job)?))
    }

    fn team_accept(app, job: u32, request: AcceptRequest) -> AcceptSummary {
        app.run(job, |job| Ok(app.project()?.accept_majority(&request, job)?))
    }

    fn team_practice_pages(app) -> Vec<PageId> {
        Ok(app.project()?.practice_pages()?)
    }

    fn team_set_practice(app, ids: Vec<PageId>, practice: bool) -> () {
        Ok(app.project()?.set_practice(&ids, practice)?)
    }

    fn team_set_guidelines(app, text: String) -> () {
        Ok(app.project()?.set_guidelines(&text)?)
    }
}
