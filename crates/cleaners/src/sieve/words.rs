//! Hashes of a page's words. Model files hold them, so they are the same on every platform.

/// A block is known by its first words, which cost little and say the most.
const TEXT_WORDS: usize = 10;
const NAME_WORDS: usize = 14;
/// A word in a block longer than this is in a sentence, and means something else.
const LABEL_BYTES: usize = 80;

const NAME: u32 = 0x811c_9dc5;
const LABEL: u32 = 0x2545_f491;
const SENTENCE: u32 = 0x6c07_8965;

pub fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_mul(0x9e37_79b1)
}

pub fn hash(text: &str) -> u32 {
    text.bytes().fold(NAME, |hash, byte| mix(hash, byte.into()))
}

/// Adds the words of an element's classes and id: `postBody-2` has `post`, `body` and `postbody`.
/// Gives a hash of its first class, without the numbers that templates count their items with.
pub fn of_names(names: &str, words: &mut Vec<u32>) -> u32 {
    let limit = words.len() + NAME_WORDS;
    let mut first = None;
    for name in names.as_bytes().split(|byte| *byte == b' ') {
        let (mut whole, mut word, mut parts, mut was_lower) = (NAME, NAME, 0, false);
        for &byte in name.iter().chain(b" ") {
            let is_letter = byte.is_ascii_alphabetic();
            if word != NAME && (!is_letter || (was_lower && byte.is_ascii_uppercase())) {
                words.push(std::mem::replace(&mut word, NAME));
                parts += 1;
            }
            if is_letter {
                let letter = (byte | 0x20).into();
                (whole, word) = (mix(whole, letter), mix(word, letter));
            }
            was_lower = byte.is_ascii_lowercase();
        }
        if parts > 1 {
            words.push(whole);
        }
        first.get_or_insert(if name.starts_with(b"#") { NAME } else { whole });
        if words.len() >= limit {
            break;
        }
    }
    words.truncate(limit);
    first.unwrap_or(NAME)
}

/// Adds a hash of the block's opening as a whole, then its first words. All numbers are one word.
pub fn of_text(text: &str, words: &mut Vec<u32>) {
    let seed = if text.len() > LABEL_BYTES { SENTENCE } else { LABEL };
    let start = words.len();
    words.push(0);
    let mut word = seed;
    for c in text.chars().chain([' ']) {
        let stands_alone =
            c >= '\u{2000}' || matches!(c, '\u{a0}'..='\u{bf}' | '|' | ':' | '$' | '@');
        if word != seed && (stands_alone || (c.is_ascii() && !c.is_ascii_alphanumeric())) {
            words.push(std::mem::replace(&mut word, seed));
        }
        match c {
            _ if words.len() > start + TEXT_WORDS => break,
            _ if stands_alone => words.push(mix(seed, c.into())),
            '0'..='9' => word = mix(seed, 0),
            'a'..='z' | 'A'..='Z' => word = mix(word, u32::from(c) | 0x20),
            '\u{80}'.. => word = mix(word, c.into()),
            _ => {}
        }
    }
    words[start] = words[start + 1..].iter().take(3).fold(!seed, |hash, word| mix(hash, *word));
}
