//! Where on a page a run went wrong.

use goldsieve_core::{Annotation, Marker, Offsets, SourceText, Span, Unplaced, tokens};
use goldsieve_metrics::overlay::{Verdict, overlay};
use serde::Serialize;
use ts_rs::TS;

use crate::{Error, PageId, Project, Result};

/// A run's output against the gold, on the page's source text. Offsets are in UTF-16.
///
/// The three lists of spans are sorted and don't overlap. Text in none of them was rightly dropped.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct PageMistakes {
    pub page: PageId,
    pub run: String,
    /// Why the run has no output for the page. All the gold is then wrongly dropped.
    pub failure: Option<String>,
    pub rightly_kept: Vec<Span>,
    pub wrongly_kept: Vec<Span>,
    pub wrongly_dropped: Vec<Span>,
    /// Only in rightly kept text, and only if both the gold and the output have markers.
    pub wrong_markers: Vec<WrongMarker>,
    /// Words of the output that the page doesn't hold there.
    pub invented: Vec<Unplaced>,
    /// Words of imported gold that the page doesn't hold there. They lower every run's recall.
    pub unplaced_gold: Vec<Unplaced>,
}

/// A word before which the gold and the output have different markers, or only one has a marker.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct WrongMarker {
    pub word: Span,
    pub gold: Option<Marker>,
    pub output: Option<Marker>,
}

impl Project {
    /// What to colour on a page with gold. `run` is a name on the leaderboard.
    pub fn mistakes(&self, page: &PageId, run: &str) -> Result<PageMistakes> {
        let (run, page, material) = self.read(|| {
            let page = self.page(page)?;
            let run = self.contender_on(run, page.key..=page.key)?;
            let material = self.material(&page, &[&run])?;
            Ok((run, page, material))
        })?;
        if page.gold_digest.is_none() {
            return Err(Error::NoGold(page.id));
        }
        let (source, gold, output) =
            (material.source()?, material.gold_annotation()?, material.placed(0)?);
        let offsets = Offsets::utf16(source.text());
        let spans = |spans: Vec<Span>| {
            let trimmed =
                spans.into_iter().map(|span| source.snap(span)).filter(|span| !span.is_empty());
            trimmed.map(|span| offsets.span_out(span)).collect()
        };
        let moved = |words: Vec<Unplaced>| {
            words.into_iter().map(|words| Unplaced { at: offsets.out(words.at), ..words }).collect()
        };
        let is_marked = output.has_markers && material.gold_text()?.has_markers();
        let wrong_markers = overlay(source, &gold, &output.annotation).into_iter().filter(|word| {
            is_marked
                && word.verdict() == Verdict::RightlyKept
                && word.gold.marker != word.output.marker
        });
        let wrong_markers = wrong_markers.map(|word| WrongMarker {
            word: offsets.span_out(word.span),
            gold: word.gold.marker,
            output: word.output.marker,
        });
        Ok(PageMistakes {
            failure: run.failure(&page),
            rightly_kept: spans(inside(gold.kept(), &output.annotation)),
            wrongly_kept: spans(outside(output.annotation.kept(), &gold)),
            wrongly_dropped: spans(outside(gold.kept(), &output.annotation)),
            wrong_markers: wrong_markers.collect(),
            invented: moved(output.invented),
            unplaced_gold: moved(material.unplaced_gold()?),
            page: page.id,
            run: run.name,
        })
    }
}

/// The parts of `spans` that an annotation keeps.
pub(super) fn inside(spans: &[Span], annotation: &Annotation) -> Vec<Span> {
    spans.iter().flat_map(|span| span.parts_of(annotation.kept())).collect()
}

/// The parts of `spans` that an annotation deletes.
pub(super) fn outside(spans: &[Span], annotation: &Annotation) -> Vec<Span> {
    spans.iter().flat_map(|span| span.without(annotation.kept())).collect()
}

/// The text of those spans that hold a word, each on one line.
pub(super) fn passages(source: &SourceText, spans: &[Span]) -> Vec<String> {
    let texts = spans.iter().map(|span| source.slice(*span).trim());
    texts.filter(|text| word_count(text) > 0).map(|text| text.replace('\n', " ")).collect()
}

pub(super) fn word_count(text: &str) -> usize {
    tokens::spans(text).count()
}

/// The `most` longest passages in their own order, each cut to about two lines.
pub fn excerpts(passages: &[String], most: usize) -> Vec<String> {
    let mut longest = Vec::from_iter(0..passages.len());
    longest.sort_by_key(|index| std::cmp::Reverse(passages[*index].len()));
    longest.truncate(most);
    longest.sort_unstable();
    longest.into_iter().map(|index| excerpt(&passages[index])).collect()
}

pub(super) fn excerpt(passage: &str) -> String {
    const CHARACTERS: usize = 160;
    match passage.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{}… ({} words)", &passage[..end], word_count(passage)),
        None => passage.to_owned(),
    }
}
