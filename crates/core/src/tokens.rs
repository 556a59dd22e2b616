//! The tokens of the `words` metric, which projection and agreement use too.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};

/// A character's part in a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// In no token.
    Separator,
    /// A letter, mark or digit that joins its neighbours.
    Joining,
    /// A token by itself, in a script that is written without spaces.
    Alone,
}

/// What Unicode's tables say of a character.
#[derive(Clone, Copy)]
struct Facts {
    class: Class,
    /// What [`normalise`] makes of it, if that is one character whatever its neighbours are.
    normal: Option<char>,
}

impl Facts {
    /// The tables take several searches, so each row of 256 characters is worked out once.
    #[inline]
    fn of(c: char) -> Self {
        static ROWS: [OnceLock<[Facts; 256]>; 256] = [const { OnceLock::new() }; 256];
        let Some(row) = ROWS.get(c as usize >> 8) else { return Self::look_up(c) };
        let in_row = |low| char::from_u32(c as u32 & !0xff | low as u32).unwrap_or_default();
        row.get_or_init(|| std::array::from_fn(|low| Self::look_up(in_row(low))))[c as usize & 0xff]
    }

    fn look_up(c: char) -> Self {
        use GeneralCategoryGroup::{Letter, Mark, Number};
        use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
        let class = if !matches!(c.general_category_group(), Letter | Mark | Number) {
            Class::Separator
        } else if c >= '\u{e00}'
            && matches!(c.script(), Han | Hiragana | Katakana | Thai | Lao | Khmer | Myanmar)
        {
            Class::Alone
        } else {
            Class::Joining
        };
        // Capital sigma has another lower case at the end of a word.
        let is_simple = is_nfkc_quick([c].into_iter()) == IsNormalized::Yes
            && canonical_combining_class(c) == 0
            && c.to_lowercase().len() == 1
            && c != 'Σ';
        Self { class, normal: c.to_lowercase().next().filter(|_| is_simple) }
    }
}

#[inline]
pub fn class(c: char) -> Class {
    match c {
        _ if c.is_ascii_alphanumeric() => Class::Joining,
        _ if c.is_ascii() => Class::Separator,
        _ => Facts::of(c).class,
    }
}

/// Applies NFKC, then lower case.
pub fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        let is_lower = !text.bytes().any(|byte| byte.is_ascii_uppercase());
        return if is_lower { Cow::Borrowed(text) } else { Cow::Owned(text.to_ascii_lowercase()) };
    }
    // Neither step looks across a space, so only the words that aren't ASCII need the tables.
    let mut normal = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(wide) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let start = rest[..wide].rfind(' ').unwrap_or(0);
        let end = rest[wide..].find(' ').map_or(rest.len(), |length| wide + length);
        normal.push_str(&rest[..start]);
        let (word, before) = (&rest[start..end], normal.len());
        if !word.chars().all(|c| Facts::of(c).normal.inspect(|c| normal.push(*c)).is_some()) {
            normal.truncate(before);
            normal.push_str(&match is_nfkc_quick(word.chars()) {
                IsNormalized::Yes => word.to_lowercase(),
                _ => word.nfkc().collect::<String>().to_lowercase(),
            });
        }
        rest = &rest[end..];
    }
    normal.push_str(rest);
    normal.make_ascii_lowercase();
    Cow::Owned(normal)
}

/// Where the tokens of `text` lie.
pub fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut characters = text.char_indices().map(|(at, c)| (at, class(c))).peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.find(|(_, class)| *class != Class::Separator)?;
        if first == Class::Joining {
            while characters.next_if(|(_, class)| *class == Class::Joining).is_some() {}
        }
        Some(start..characters.peek().map_or(text.len(), |(at, _)| *at))
    })
}
