//! Finds the language of a page.

use crate::SourceText;

/// Enough for the detector to be sure, and little enough to be quick.
const SAMPLE_BYTES: usize = 900;

/// The language of the page's longest blocks, or the declared one where they leave doubt.
pub fn detect(source: &SourceText, declared: Option<&str>) -> Option<String> {
    let mut blocks: Vec<&str> = source.blocks().iter().map(|b| source.slice(b.span)).collect();
    blocks.sort_by_key(|block| std::cmp::Reverse(block.len()));
    let mut sample = String::new();
    for block in blocks {
        // Several blocks have a say, in case the longest is a notice in another language.
        sample.push_str(&block[..block.floor_char_boundary(SAMPLE_BYTES / 3)]);
        sample.push(' ');
        if sample.len() > SAMPLE_BYTES {
            break;
        }
    }
    let found = whatlang::detect(&sample);
    let declared = declared.and_then(|tag| code(tag.split(['-', '_']).next()?));
    match found {
        Some(found) if found.is_reliable() || declared.is_none() => code(found.lang().code()),
        _ => declared,
    }
}

/// The code that Goldsieve uses for a language given by any ISO 639-1 or 639-3 code.
pub fn code(given: &str) -> Option<String> {
    let given = given.trim().to_ascii_lowercase();
    let language = match given.as_str() {
        // The detector names the main variety of these macrolanguages.
        "cmn" => isolang::Language::Zho,
        "pes" => isolang::Language::Fas,
        other => isolang::Language::from_639_1(other).or(isolang::Language::from_639_3(other))?,
    };
    Some(language.to_639_1().unwrap_or(language.to_639_3()).to_owned())
}

/// The English name of the language with this code.
pub fn name(code: &str) -> Option<&'static str> {
    let language = isolang::Language::from_639_1(code).or(isolang::Language::from_639_3(code))?;
    Some(language.to_name())
}
