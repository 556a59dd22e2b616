//! Numbers for tokens, so that alignments compare integers.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

/// The most tokens that a scored text may have.
pub const MAX_TOKENS: usize = 1_000_000;

/// A token's number. Numbers are dense: they start at 0 and leave no gaps.
pub type Token = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Gold,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the {} has more than a million tokens, the limit for a scored text",
    match .0 { Side::Gold => "gold", Side::Output => "output" }
)]
pub struct TooLong(pub Side);

impl TooLong {
    pub(crate) fn check(gold: usize, output: usize) -> Result<(), TooLong> {
        match (gold > MAX_TOKENS, output > MAX_TOKENS) {
            (true, _) => Err(TooLong(Side::Gold)),
            (_, true) => Err(TooLong(Side::Output)),
            _ => Ok(()),
        }
    }
}

/// A short token's bytes and its length fill 16 bytes.
const SHORT: usize = 15;

/// For each length, the bits that hold a token's bytes.
const MASKS: [u128; SHORT + 1] = {
    let mut masks = [0; SHORT + 1];
    let mut length = 0;
    while length <= SHORT {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

pub struct Vocabulary {
    short: HashMap<(u64, u64), Token>,
    long: HashMap<Box<[u8]>, Token>,
}

impl Vocabulary {
    /// A vocabulary that seldom has to grow for prose of this many bytes.
    pub fn for_bytes(bytes: usize) -> Self {
        Self { short: HashMap::with_capacity(12 * bytes.isqrt()), long: HashMap::new() }
    }

    pub fn number(&mut self, token: impl AsRef<[u8]>) -> Token {
        let token = token.as_ref();
        self.number_at(token, 0..token.len())
    }

    /// The number of `text[token]`. Knowing the text lets it load a short token in one step.
    #[inline]
    pub fn number_at(&mut self, text: &[u8], token: Range<usize>) -> Token {
        let next = (self.short.len() + self.long.len()) as Token;
        let length = token.end - token.start;
        if length > SHORT {
            return *self.long.entry(text[token].into()).or_insert(next);
        }
        let bytes = match text[token.start..].first_chunk() {
            Some(bytes) => *bytes,
            None => {
                let mut padded = [0; 16];
                padded[..length].copy_from_slice(&text[token]);
                padded
            }
        };
        let key = u128::from_le_bytes(bytes) & MASKS[length] | (length as u128) << 120;
        *self.short.entry((key as u64, (key >> 64) as u64)).or_insert(next)
    }

    /// Numbers tokens, and stops at the first one past the limit.
    pub fn numbers<'a>(&mut self, tokens: impl Iterator<Item = &'a str>) -> Vec<Token> {
        tokens.take(MAX_TOKENS + 1).map(|token| self.number(token)).collect()
    }
}

/// The length of a table that every one of these tokens can index.
pub fn table_length(texts: &[&[Token]]) -> usize {
    texts.iter().filter_map(|text| text.iter().copied().max()).max().map_or(0, |t| t as usize + 1)
}
