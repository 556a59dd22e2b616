//! A document as hashes, which are the same on every machine.

use goldsieve_core::{Segment, tokens};
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

/// Keeps a document's hash apart from the hash of a snippet with the same text.
const DOCUMENT_SEED: u64 = 1;

#[derive(Clone, Debug, Serialize)]
pub struct Hashes {
    /// Of the whole text, exactly as it is.
    pub document: i64,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Paragraph {
    /// Of each run of n `words` tokens.
    Ngrams(Vec<i64>),
    /// Of the site and the text, where that has fewer than n tokens. `None` without a site.
    Snippet(Option<i64>),
}

impl Hashes {
    /// `n` must not be 0.
    pub fn new(segments: &[Segment], site: Option<&str>, n: usize) -> Self {
        let site = site.map(|site| xxh3_64(site.as_bytes()));
        let mut document = Xxh3::with_seed(DOCUMENT_SEED);
        let mut words = Vec::new();
        let paragraph = |segment: &Segment| {
            document.update(segment.text.as_bytes());
            document.update(b"\n");
            let text = tokens::normalise(&segment.text);
            let hash = |span| xxh3_64(&text.as_bytes()[span]).to_le_bytes();
            words.clear();
            words.extend(tokens::spans(&text).map(hash));
            if words.len() < n {
                let whole = |site| xxh3_64_with_seed(text.as_bytes(), site).cast_signed();
                return Paragraph::Snippet(site.map(whole));
            }
            let ngrams = words.windows(n).map(|run| xxh3_64(run.as_flattened()).cast_signed());
            Paragraph::Ngrams(ngrams.collect())
        };
        let paragraphs = segments.iter().map(paragraph).collect();
        Self { document: document.digest().cast_signed(), paragraphs }
    }

    /// The n-grams of all its paragraphs.
    pub fn ngrams(&self) -> impl Iterator<Item = &i64> {
        self.paragraphs.iter().flat_map(|paragraph| match paragraph {
            Paragraph::Ngrams(ngrams) => &ngrams[..],
            Paragraph::Snippet(_) => &[],
        })
    }
}
