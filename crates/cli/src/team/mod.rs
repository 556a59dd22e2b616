//! The commands of a campaign.

mod agreement;
mod assign;
mod packets;
mod progress;
mod review;
mod training;

use std::process::ExitCode;

use crate::terminal;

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

/// Prints a result as JSON, or as `describe` puts it.
fn print<T: serde::Serialize>(
    value: &T,
    json: bool,
    describe: impl FnOnce(&T) -> String,
) -> anyhow::Result<()> {
    Ok(if json { terminal::print_json(value) } else { terminal::print(&describe(value)) }?)
}

fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = [head.map(String::from)].into_iter().chain(rows);
    terminal::table(&Vec::from_iter(rows.map(Vec::from)))
}

fn percent(share: Option<f64>) -> String {
    share.map_or("–".into(), |share| format!("{:.2}", 100.0 * share))
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
