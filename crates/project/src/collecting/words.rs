//! Allow and deny words, as BootCaT has them.

use goldsieve_core::tokens;

use super::Filters;

/// How many of a list's words a reason quotes.
const MOST_QUOTED: usize = 5;

pub(super) struct WordLists {
    allowed: Vec<String>,
    denied: Vec<String>,
    allow_different: usize,
    deny_different: usize,
    deny_hits: usize,
}

impl WordLists {
    pub fn new(filters: &Filters) -> Self {
        let [allowed, denied] = [&filters.allow_words, &filters.deny_words].map(|list| {
            let terms = goldsieve_collect::terms(list).into_iter().map(|term| spaced(&term));
            Vec::from_iter(terms.filter(|term| !term.is_empty()))
        });
        Self {
            allow_different: allowed.len().min(filters.allow_different as usize),
            deny_different: denied.len().min(filters.deny_different as usize).max(1),
            deny_hits: filters.deny_hits.max(1) as usize,
            allowed,
            denied,
        }
    }

    pub fn check(&self, text: &str) -> Result<(), String> {
        if self.allowed.is_empty() && self.denied.is_empty() {
            return Ok(());
        }
        let text = spaced(text);
        let counted = self.denied.iter().map(|term| (term, text.matches(term.as_str()).count()));
        let found = Vec::from_iter(counted.filter(|(_, hits)| *hits > 0));
        if found.len() >= self.deny_different
            || found.iter().map(|(_, hits)| hits).sum::<usize>() >= self.deny_hits
        {
            let quote = |(term, hits): &(&String, usize)| {
                format!("{} ({hits})", term.trim().replace("  ", " "))
            };
            let quoted = Vec::from_iter(found.iter().take(MOST_QUOTED).map(quote));
            return Err(format!("it has deny words: {}", quoted.join(", ")));
        }
        match self.allowed.iter().filter(|term| text.contains(term.as_str())).count() {
            count if count < self.allow_different => Err(format!(
                "it has {count} of the allow words, and needs {}",
                self.allow_different
            )),
            _ => Ok(()),
        }
    }
}

/// Each token between spaces of its own, so that only whole words match, also side by side.
fn spaced(text: &str) -> String {
    let text = tokens::normalise(text);
    tokens::spans(&text).flat_map(|span| [" ", &text[span], " "]).collect()
}
