//! The commands of a campaign.

mod agreement;
mod assign;
mod packets;
mod progress;
mod review;
mod training;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Deal pages out to annotators, with an overlap
    Assign(assign::Assign),
    /// Give unfinished or handed-back pages to other annotators
    Reassign(assign::Reassign),
    /// Return assigned pages without rejecting them
    HandBack(assign::HandBack),
    /// Write a packet, or text files, with each annotator's pages
    Pack(packets::Pack),
    /// Take packets back, in any order and any number of times
    Merge(packets::Merge),
    /// List annotations that have two versions, or choose between them
    Conflicts(packets::Conflicts),
    /// Show what each annotator has done and has left
    Progress(progress::Progress),
    /// Measure how far the annotators agree
    Agreement(agreement::Agreement),
    /// List the pages to review, or one page's disagreements
    Review(review::Review),
    /// Make the majority the gold of disputed pages with high agreement and no tie
    Accept(review::Accept),
    /// Reopen an annotator's page, with a comment
    SendBack(review::SendBack),
    /// List, add or remove the gold pages that annotators train on
    Practice(training::Practice),
    /// Show or set the project's own guidelines
    Guidelines(training::Guidelines),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Merge(command) => return command.run(),
            Command::Assign(command) => command.run(),
            Command::Reassign(command) => command.run(),
            Command::HandBack(command) => command.run(),
            Command::Pack(command) => command.run(),
            Command::Conflicts(command) => command.run(),
            Command::Progress(command) => command.run(),
            Command::Agreement(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Accept(command) => command.run(),
            Command::SendBack(command) => command.run(),
            Command::Practice(command) => command.run(),
            Command::Guidelines(command) => command.run(),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}
