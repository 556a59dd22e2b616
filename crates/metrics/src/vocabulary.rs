//! Numbers for tokens, so that alignments compare integers.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::RandomState;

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

const FREE: Token = Token::MAX;

/// A hash table of its own, because a general one branches on whether a token is new. In prose
/// that can't be predicted, and it doubles the time.
pub struct Vocabulary {
    /// The numbers of short tokens by hash, with linear probing.
    slots: Vec<Token>,
    /// By number: a short token's key, or [`NOT_SHORT`]. There is always room for one more.
    keys: Vec<u128>,
    count: Token,
    hasher: RandomState,
    long: HashMap<Box<[u8]>, Token>,
}

const NOT_SHORT: u128 = u128::MAX;
const SLOTS_PER_KEY: usize = 8;

impl Vocabulary {
    /// A vocabulary that seldom has to grow for prose of this many bytes.
    pub fn for_bytes(bytes: usize) -> Self {
        let keys = (8 * bytes.isqrt()).max(16).next_power_of_two();
        Self {
            slots: vec![FREE; SLOTS_PER_KEY * keys],
            keys: vec![NOT_SHORT; keys],
            count: 0,
            hasher: RandomState::default(),
            long: HashMap::default(),
        }
    }

    pub fn number(&mut self, token: impl AsRef<[u8]>) -> Token {
        let token = token.as_ref();
        self.number_at(token, 0..token.len())
    }

    /// The number of `text[token]`. Knowing the text lets it load a short token in one step.
    #[inline]
    pub fn number_at(&mut self, text: &[u8], token: Range<usize>) -> Token {
        if self.count as usize == self.keys.len() {
            self.grow();
        }
        let length = token.end - token.start;
        if length > SHORT {
            return self.number_long(&text[token]);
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
        self.keys[self.count as usize] = key;
        let number = self.place(key, self.count);
        self.count += Token::from(number == self.count);
        number
    }

    /// The number that `key` has, or else `new`, under which it must be in `keys` already.
    #[inline]
    fn place(&mut self, key: u128, new: Token) -> Token {
        let mut slot = self.hasher.hash_one(key) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let number = self.slots[slot].min(new);
            if self.keys[number as usize] == key {
                self.slots[slot] = number;
                return number;
            }
            slot += 1;
        }
    }

    #[cold]
    fn number_long(&mut self, token: &[u8]) -> Token {
        self.keys[self.count as usize] = NOT_SHORT;
        let number = *self.long.entry(token.into()).or_insert(self.count);
        self.count += Token::from(number == self.count);
        number
    }

    #[cold]
    fn grow(&mut self) {
        self.keys.resize(2 * self.keys.len(), NOT_SHORT);
        self.slots = vec![FREE; SLOTS_PER_KEY * self.keys.len()];
        for number in 0..self.count {
            let key = self.keys[number as usize];
            if key != NOT_SHORT {
                self.place(key, number);
            }
        }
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
