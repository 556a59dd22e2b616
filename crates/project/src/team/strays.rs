//! What a plain editor let an annotator write that an annotation can't hold.

use std::sync::LazyLock;

use foldhash::HashSet;
use goldsieve_core::clean_text::plain_text;
use goldsieve_core::{CleanText, Projection, SourceText, Unplaced, project, tokens};
use goldsieve_metrics::overlay::{labels, source_tokens};
use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Stray {
    pub kind: StrayKind,
    pub text: String,
    /// The line of the file, from 1.
    pub line: usize,
    /// The offset in the source text that it would follow.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum StrayKind {
    Added,
    /// The page holds these words, but elsewhere.
    Reordered,
    UnknownTag,
}

impl std::fmt::Display for Stray {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let kind = match self.kind {
            StrayKind::Added => "added text",
            StrayKind::Reordered => "reordered text",
            StrayKind::UnknownTag => "unknown tag",
        };
        let text = crate::scoring::excerpts(std::slice::from_ref(&self.text), 1).concat();
        write!(formatter, "line {}: {kind} `{text}`", self.line)
    }
}

/// A token of the file, and its line.
type Word = (String, usize);

/// In the order of the file. `projection` is the file's.
pub(crate) fn strays(source: &SourceText, file: &CleanText, projection: &Projection) -> Vec<Stray> {
    let (words, tags, untagged) = read(source, file);
    if tags.is_empty() && projection.unplaced.is_empty() {
        return Vec::new();
    }
    // A tag's name would otherwise be listed again, as an added word.
    let again = (!tags.is_empty()).then(|| project(source, &untagged));
    let projection = again.as_ref().unwrap_or(projection);
    let all = source_tokens(source);
    let kept = all.iter().zip(labels(&all, &projection.annotation));
    let (kept, deleted): (Vec<_>, Vec<_>) = kept.partition(|(_, label)| label.kept);
    let kept = Vec::from_iter(kept.into_iter().map(|(span, _)| *span));
    let deleted = Vec::from_iter(deleted.into_iter().map(|(span, _)| source.slice(*span)));
    let runs = projection
        .unplaced
        .iter()
        .map(|Unplaced { text, .. }| Vec::from_iter(tokens::spans(text).map(|span| &text[span])));
    let runs = Vec::from_iter(runs);

    let (mut strays, mut skipped, mut is_stray) = (Vec::new(), 0, vec![false; words.len()]);
    for ((unplaced, run), is_moved) in
        projection.unplaced.iter().zip(&runs).zip(moved(&runs, &deleted))
    {
        // Partly placed words put the count out a little, so the nearest occurrence is the one.
        let expected = kept.partition_point(|span| span.end <= unplaced.at) + skipped;
        let near = (0..NEAR).flat_map(|step| [expected.saturating_sub(step), expected + step]);
        let starts_at = |index: &usize| words.get(*index).is_some_and(|word| word.0 == run[0]);
        let index = near.into_iter().find(starts_at).unwrap_or(expected);
        strays.push(Stray {
            kind: if is_moved { StrayKind::Reordered } else { StrayKind::Added },
            text: unplaced.text.replace('\n', " "),
            line: words.get(index).or(words.last()).map_or(1, |word| word.1),
            at: unplaced.at,
        });
        is_stray.iter_mut().skip(index).take(run.len()).for_each(|is| *is = true);
        skipped += run.len();
    }
    let stray_words = Vec::from_iter((0..words.len()).filter(|index| is_stray[*index]));
    for (text, line, index) in tags {
        let unplaced = stray_words.partition_point(|word| *word < index);
        let before = &kept[..index.saturating_sub(unplaced).min(kept.len())];
        let at = before.last().map_or(0, |span| span.end);
        strays.push(Stray { kind: StrayKind::UnknownTag, text, line, at });
    }
    strays.sort_by_key(|stray| (stray.line, stray.at));
    strays
}

/// How many words from its expected place a run is looked for.
const NEAR: usize = 50;

/// The file's words, its unknown tags with their lines and the words before them, and the file
/// without those tags. What the page itself displays is not a tag.
fn read(
    source: &SourceText,
    file: &CleanText,
) -> (Vec<Word>, Vec<(String, usize, usize)>, CleanText) {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"< ?/?(?:[A-Za-z][^<>]{0,80}|[0-9])>").expect("the pattern is valid")
    });
    let displayed = HashSet::from_iter(TAG.find_iter(source.text()).map(|tag| tag.as_str()));
    let (mut words, mut tags, mut untagged) = (Vec::new(), Vec::new(), String::new());
    for (line, number) in file.text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let mut add = |text: &str| {
            let plain = plain_text(text);
            words.extend(tokens::spans(&plain).map(|span| (plain[span].to_owned(), number)));
            untagged.extend([text, " "]);
            words.len()
        };
        let is_unknown = |tag: &str| plain_text(tag) != " " && !displayed.contains(tag);
        let mut done = 0;
        for tag in TAG.find_iter(line).filter(|tag| is_unknown(tag.as_str())) {
            tags.push((tag.as_str().to_owned(), number, add(&line[done..tag.start()])));
            done = tag.end();
        }
        add(&line[done..]);
        untagged.push('\n');
    }
    (words, tags, CleanText { text: untagged, form: file.form })
}

/// For each run of words, whether every phrase of it is among the deleted words. Looking for each
/// whole run in turn would be quadratic.
fn moved(runs: &[Vec<&str>], deleted: &[&str]) -> Vec<bool> {
    const PHRASE_WORDS: usize = 5;
    let phrases = Vec::from_iter(runs.iter().map(|run| run.windows(run.len().min(PHRASE_WORDS))));
    let mut missing = HashSet::from_iter(phrases.iter().cloned().flatten());
    for phrase in (1..=PHRASE_WORDS).flat_map(|length| deleted.windows(length)) {
        missing.remove(phrase);
    }
    phrases.into_iter().map(|mut run| run.all(|phrase| !missing.contains(phrase))).collect()
}
