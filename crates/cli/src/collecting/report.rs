//! What `collect` prints.

use goldsieve_project::Project;
use goldsieve_project::collecting::{
    CollectSummary, LogLine, LogQuery, Outcome, Preview, Round, Suggestions,
};

use crate::terminal;
use crate::wording::counted;

/// How many addresses of each outcome are listed after a collection.
const MOST_LISTED: u32 = 10;

/// The addresses that gave no page, as far as a reader would care to see them.
pub fn note_losses(project: &Project, round: &Round, has_log: bool) -> anyhow::Result<()> {
    let has_none = !round.counts.contains_key(&Outcome::Kept);
    let outcomes =
        [Outcome::Failed, Outcome::Forbidden, Outcome::Filtered, Outcome::Skipped, Outcome::Listed];
    let shown = outcomes.into_iter().filter(|outcome| has_none || *outcome != Outcome::Listed);
    for (outcome, count) in
        shown.filter_map(|outcome| Some((outcome, *round.counts.get(&outcome)?)))
    {
        let query = LogQuery {
            round: Some(round.number),
            outcome: Some(outcome),
            most: Some(MOST_LISTED),
            search: String::new(),
        };
        project.collection_log(&query)?.lines.iter().for_each(|line| terminal::note(told(line)));
        if count > MOST_LISTED {
            let hint = if has_log {
                format!("; --log --outcome {outcome} lists all")
            } else {
                String::new()
            };
            terminal::note(format_args!("and {} more{hint}", count - MOST_LISTED));
        }
    }
    Ok(())
}

pub fn summary(CollectSummary { round, was_resumed, .. }: &CollectSummary) -> String {
    let kept = round.counts.get(&Outcome::Kept).copied().unwrap_or(0);
    let others = round
        .counts
        .iter()
        .filter(|(outcome, _)| !matches!(outcome, Outcome::Kept | Outcome::Listed));
    let others = Vec::from_iter(others.map(|(outcome, count)| format!("{count} {outcome}")));
    format!(
        "Collected {} in round {}{}.{}\n",
        counted(kept, "page"),
        round.number,
        if *was_resumed { ", which was resumed" } else { "" },
        if others.is_empty() {
            String::new()
        } else {
            format!(" Other addresses: {}.", others.join(", "))
        }
    )
}

/// A list that `--urls` reads: all but the addresses are comments.
pub fn preview(Preview { queries, log }: &Preview) -> String {
    let queries = queries.iter().map(|query| format!("# query: {query}\n"));
    let lines = log.lines.iter().map(|line| match line.outcome {
        Outcome::Queued => format!("{}\n", line.url),
        _ => format!("# {}\n", told(line)),
    });
    queries.chain(lines).collect()
}

pub fn log(lines: &[LogLine]) -> String {
    let row = |line: &LogLine| {
        let page = line.page.as_ref().map(|page| format!("page {page}"));
        let reasons = Vec::from_iter(
            page.into_iter().chain(Some(line.reason.clone()).filter(|reason| !reason.is_empty())),
        );
        format!(
            "{}\t{}\t{}\t{}\n",
            line.round.unwrap_or(0),
            line.outcome,
            one_line(&line.url),
            one_line(&reasons.join("; "))
        )
    };
    lines.iter().map(row).collect()
}

pub fn suggestions(Suggestions { keywords, ngrams }: &Suggestions) -> String {
    let kinds = [("keyword", keywords), ("n-gram", ngrams)];
    let rows = kinds.into_iter().flat_map(|(kind, list)| {
        list.iter().map(move |one| {
            format!(
                "{kind}\t{}\t{}\t{}\n",
                one.seed,
                one.count,
                if one.is_used { "used" } else { "new" }
            )
        })
    });
    rows.collect()
}

fn told(line: &LogLine) -> String {
    one_line(&format!("{} {}: {}", line.outcome, line.url, line.reason))
}

/// A server's text can't start a line or a column of its own.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
