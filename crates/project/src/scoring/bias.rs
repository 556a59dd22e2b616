//! What would flatter a run: gold that its model learned from, or that began as its output.

use std::collections::{HashMap, HashSet};

use goldsieve_metrics::leaderboard::{Leaderboard, Standing};

use super::board::pages_in_words;
use crate::runs::{KEEP_ALL, drafting_cleaner};
use crate::{PageKey, Project, Result};

impl Project {
    /// For each cleaner, the pages whose gold was made from its draft.
    pub(super) fn drafted_gold(&self) -> Result<HashMap<String, HashSet<PageKey>>> {
        let sql = "SELECT draft, page FROM annotations JOIN pages ON pages.key = page
                   WHERE annotations.status = 'done' AND role != 'withdrawn' AND basis != 'imported'
                       AND draft NOT IN ('gold', ?)";
        let drafts: Vec<(String, PageKey)> = self.rows(sql, [KEEP_ALL], |row| row.try_into())?;
        let mut pages: HashMap<String, HashSet<PageKey>> = HashMap::new();
        for (draft, page) in drafts {
            pages.entry(drafting_cleaner(&draft).into()).or_default().insert(page);
        }
        Ok(pages)
    }
}

/// A few words for a run's row.
pub(super) fn caution(run: &Standing) -> Option<String> {
    let causes = [("trained on", run.seen), ("drafted", run.drafted)];
    let causes = causes.iter().filter(|(_, pages)| *pages > 0);
    let causes =
        Vec::from_iter(causes.map(|(cause, pages)| format!("{cause} {pages} of {}", run.pages)));
    (!causes.is_empty()).then(|| causes.join("; "))
}

/// The same in whole sentences.
pub(super) fn notes(board: &Leaderboard, run: &Standing) -> Vec<String> {
    let mut notes = Vec::new();
    if run.seen > 0 {
        let unseen = match &run.unseen {
            None => "Score it on other pages.".into(),
            Some(unseen) => {
                let rival = unseen
                    .rival
                    .as_ref()
                    .map(|(name, score)| format!(", and {name} {}", board.unit.show(*score)));
                let (pages, score) = (
                    pages_in_words(run.pages - run.seen),
                    board.unit.show(board.headline(&unseen.scores)),
                );
                format!("On the {pages} unseen it scores {score}{}.", rival.unwrap_or_default())
            }
        };
        notes.push(format!(
            "Its model was trained on {} of these pages, so its score on all is no test of it, and it is ranked last. {unseen}",
            run.seen
        ));
    }
    if run.drafted > 0 {
        notes.push(format!(
            "It drafted the gold of {}. Annotators tend to accept a draft, so this score may be too good.",
            pages_in_words(run.drafted)
        ));
    }
    notes
}
