//! The tokens of the `words` metric, which projection and agreement use too.

use std::borrow::Cow;
use std::ops::Range;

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

#[inline]
pub fn class(c: char) -> Class {
    if c.is_ascii() {
        return if c.is_ascii_alphanumeric() { Class::Joining } else { Class::Separator };
    }
    use GeneralCategoryGroup::{Letter, Mark, Number};
    use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
    if !matches!(c.general_category_group(), Letter | Mark | Number) {
        Class::Separator
    } else if c >= '\u{e00}'
        && matches!(c.script(), Han | Hiragana | Katakana | Thai | Lao | Khmer | Myanmar)
    {
        Class::Alone
    } else {
        Class::Joining
    }
}

/// Applies NFKC, then lower case.
pub fn normalise(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        Cow::Borrowed(text)
    } else if text.is_ascii() || is_nfkc_quick(text.chars()) == IsNormalized::Yes {
        Cow::Owned(text.to_lowercase())
    } else {
        Cow::Owned(text.nfkc().collect::<String>().to_lowercase())
    }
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
