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
        let word = &rest[start..end];
        normal.push_str(&rest[..start]);
        normal.push_str(&match is_nfkc_quick(word.chars()) {
            IsNormalized::Yes => word.to_lowercase(),
            _ => word.nfkc().collect::<String>().to_lowercase(),
        });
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
