//! Queries: as they were given, or drawn from seed words as BootCaT draws them.

use std::collections::HashSet;
use std::sync::LazyLock;

use goldsieve_core::clean_text::collapse;
use regex::Regex;

use crate::{Error, Search};

/// Draws that may fail for each tuple that is wanted, before the seeds count as used up.
const DRAWS_PER_TUPLE: usize = 100;

/// The words and quoted phrases of a list, each once. Spaces, commas and lines separate them.
pub fn terms(list: &str) -> Vec<String> {
    static TERM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"["“„«]([^"“”„«»\r\n]*)["”“»]|([^\s,;，、"“”„«»]+)"#).expect("a valid pattern")
    });
    let mut seen = HashSet::new();
    let terms = TERM.captures_iter(list).map(|found| collapse(found.extract::<1>().1[0]));
    terms.filter(|term| !term.is_empty() && seen.insert(term.to_lowercase())).collect()
}

pub(crate) fn lines(list: &str) -> impl Iterator<Item = &str> {
    list.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

impl Search {
    /// The given queries, and then tuples that aren't among those `asked` in earlier rounds.
    pub fn draw(&self, seed: u32, asked: &HashSet<String>) -> Result<Vec<String>, Error> {
        let mut seen = HashSet::new();
        let mut queries = Vec::from_iter(
            lines(&self.queries).map(collapse).filter(|one| seen.insert(one.clone())),
        );
        let mut seeds = Vec::from_iter(terms(&self.seeds).into_iter().map(quoted));
        if seeds.is_empty() {
            return Ok(queries);
        }
        seeds.sort();
        let (given, wanted) = (queries.len(), self.tuples as usize);
        let mut random = fastrand::Rng::with_seed(seed.into());
        let mut misses = 0;
        while queries.len() < given + wanted && misses < DRAWS_PER_TUPLE + asked.len() * 2 {
            let mut tuple = random.choose_multiple(
                seeds.iter().map(String::as_str),
                seeds.len().min(self.tuple_size as usize),
            );
            tuple.sort();
            let query = tuple.join(" ");
            if !asked.contains(&query) && seen.insert(query.clone()) {
                queries.push(query);
                misses = 0;
            } else {
                misses += 1;
            }
        }
        match queries.is_empty() {
            true => Err(Error::Plan(
                "earlier rounds asked every tuple of these seeds; add some seeds".into(),
            )),
            false => Ok(queries),
        }
    }
}

/// Quotes keep a phrase together, and keep a sign such as `-` or `!` from acting as an operator.
fn quoted(seed: String) -> String {
    let is_word = seed.starts_with(char::is_alphanumeric) && !seed.contains([' ', ':']);
    if is_word { seed } else { format!("\"{seed}\"") }
}
