//! Decides what is a duplicate.

use serde::{Deserialize, Serialize};

use super::{Hashes, Paragraph};

/// Text is a near-duplicate when more than this share of its n-grams has been seen.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub paragraph_threshold: f64,
    pub document_threshold: f64,
}

/// The hashes of the text that has been kept.
pub trait Memory {
    fn holds(&self, hash: i64) -> bool;
    fn add(&mut self, hash: i64);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Identical,
    Near,
    Snippet,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Reason::Identical => "identical",
            Reason::Near => "near",
            Reason::Snippet => "snippet",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The whole document goes.
    Duplicate(Reason),
    /// For each paragraph, why it goes, if it does.
    Paragraphs(Vec<Option<Reason>>),
}

impl Rule {
    /// Judges the next document, and remembers what stays of it.
    pub fn judge(self, hashes: &Hashes, memory: &mut impl Memory) -> Verdict {
        if hashes.paragraphs.is_empty() {
            return Verdict::Paragraphs(Vec::new());
        } else if memory.holds(hashes.document) {
            return Verdict::Duplicate(Reason::Identical);
        }
        memory.add(hashes.document);
        if is_seen(hashes.ngrams(), self.document_threshold, memory) {
            return Verdict::Duplicate(Reason::Near);
        }
        let judge = |paragraph: &Paragraph| {
            let (own, threshold, reason) = match paragraph {
                Paragraph::Ngrams(ngrams) => (&ngrams[..], self.paragraph_threshold, Reason::Near),
                Paragraph::Snippet(whole) => (whole.as_slice(), 0.0, Reason::Snippet),
            };
            if is_seen(own.iter(), threshold, memory) {
                return Some(reason);
            }
            own.iter().for_each(|hash| memory.add(*hash));
            None
        };
        let reasons = Vec::from_iter(hashes.paragraphs.iter().map(judge));
        match reasons.contains(&None) {
            true => Verdict::Paragraphs(reasons),
            false => Verdict::Duplicate(Reason::Near),
        }
    }
}

fn is_seen<'a>(
    hashes: impl Iterator<Item = &'a i64>,
    threshold: f64,
    memory: &impl Memory,
) -> bool {
    let (seen, all) = hashes
        .fold((0u32, 0u32), |(seen, all), hash| (seen + u32::from(memory.holds(*hash)), all + 1));
    seen > 0 && f64::from(seen) / f64::from(all) > threshold
}
