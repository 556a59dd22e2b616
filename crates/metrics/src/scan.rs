//! Cuts text into tokens. This is where scoring spends most of its time.

use std::ops::Range;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// Calls `each` for every maximal run of bytes that are `inside`.
///
/// It works on a bit mask of 64 bytes at a time, since a loop over bytes mispredicts a branch at
/// both ends of every word. `inside` must be free of branches and tables to be vectorised.
#[inline]
pub fn runs(bytes: &[u8], inside: impl Fn(u8) -> bool, mut each: impl FnMut(Range<usize>)) {
    let mut open = None;
    for (index, chunk) in bytes.chunks(64).enumerate() {
        let mask = match chunk.first_chunk() {
            Some(whole) => mask(whole, &inside),
            None => {
                let mut padded = [0; 64];
                padded[..chunk.len()].copy_from_slice(chunk);
                mask(&padded, &inside) & ((1 << chunk.len()) - 1)
            }
        };
        let after_inside = mask << 1 | u64::from(open.is_some());
        let (mut starts, mut ends) = (mask & !after_inside, !mask & after_inside);
        let pop = |bits: &mut u64| {
            let at = index * 64 + bits.trailing_zeros() as usize;
            *bits &= bits.wrapping_sub(1);
            at
        };
        while ends != 0 {
            let start = open.take().unwrap_or_else(|| pop(&mut starts));
            each(start..pop(&mut ends));
        }
        if starts != 0 {
            open = Some(pop(&mut starts));
        }
    }
    if let Some(start) = open {
        each(start..bytes.len());
    }
}

#[inline]
fn mask(bytes: &[u8; 64], inside: impl Fn(u8) -> bool) -> u64 {
    // The product gathers the lowest bit of each of eight bytes in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    for (flag, byte) in flags.iter_mut().zip(bytes) {
        *flag = u8::from(inside(*byte));
    }
    let eights = flags.as_chunks().0.iter().rev();
    eights.fold(0, |mask, eight| mask << 8 | u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56)
}

/// The tokens of Python's `str.split()`, which also cuts at the four information separators.
pub fn between_spaces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ('\x1c'..='\x1f').contains(&c))
        .filter(|token| !token.is_empty())
}

/// The matches of Python's `\w+`.
pub fn word_characters(text: &str) -> impl Iterator<Item = &str> {
    use GeneralCategoryGroup::{Letter, Number};
    let inside = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric() || c == '_',
        false => matches!(c.general_category_group(), Letter | Number),
    };
    text.split(move |c| !inside(c)).filter(|token| !token.is_empty())
}
