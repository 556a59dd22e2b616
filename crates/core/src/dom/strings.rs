//! Makes the tree's strings and names out of the parts that the tokenizer emits.

use std::ops::Range;

use html5ever::tendril::StrTendril;
use html5ever::{LocalName, local_name};

/// The tokenizer cuts only at ASCII characters, so nothing is lost.
pub fn string<T: for<'a> From<&'a str>>(bytes: &[u8]) -> T {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => (*String::from_utf8_lossy(bytes)).into(),
    }
}

/// A string under way. While its parts follow each other in the page, it shares the page's memory.
pub struct Gathering {
    page: StrTendril,
    /// The address of what the tokenizer reads.
    start: usize,
    stretch: Range<usize>,
    /// All of the string, once it is no longer one stretch.
    copy: Vec<u8>,
}

impl Gathering {
    /// `page` is what the tokenizer reads.
    pub fn within(page: &StrTendril) -> Self {
        Self { page: page.clone(), start: page.as_ptr().addr(), stretch: 0..0, copy: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, part: &[u8]) {
        let at = part.as_ptr().addr().wrapping_sub(self.start);
        let is_inside = at < self.page.len32() as usize;
        if is_inside && self.is_empty() {
            self.stretch = at..at + part.len();
        } else if is_inside && !self.stretch.is_empty() && at == self.stretch.end {
            self.stretch.end += part.len();
        } else {
            if !self.stretch.is_empty() {
                self.copy
                    .extend_from_slice(&self.page.as_bytes()[std::mem::take(&mut self.stretch)]);
            }
            self.copy.extend_from_slice(part);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.stretch.is_empty() && self.copy.is_empty()
    }

    #[inline]
    pub fn take(&mut self) -> StrTendril {
        let stretch = std::mem::take(&mut self.stretch);
        if stretch.is_empty() {
            let copy = string(&self.copy);
            self.copy.clear();
            return copy;
        }
        let shared = self.page.try_subtendril(stretch.start as u32, stretch.len() as u32);
        shared.unwrap_or_else(|_| string(&self.page.as_bytes()[stretch]))
    }
}

/// The short names that were seen last. A page uses few, and looking one up is slow.
pub struct Names([(u64, LocalName); 64]);

impl Names {
    pub fn new() -> Self {
        Self([const { (0, local_name!("")) }; 64])
    }

    /// A name holds no NUL, so its bytes make a number that no other name does.
    #[inline]
    pub fn get(&mut self, name: &[u8]) -> LocalName {
        if name.len() > size_of::<u64>() {
            return string(name);
        }
        let key = name.iter().fold(0, |key, byte| key << 8 | u64::from(*byte));
        let slot = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as usize];
        if slot.0 != key {
            *slot = (key, string(name));
        }
        slot.1.clone()
    }
}
