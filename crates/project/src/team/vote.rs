//! Several annotations of one source text: their majority, and where they part.

use std::collections::BTreeSet;

use goldsieve_core::{Annotation, Mark, Marker, SourceText, Span, tokens};
use serde::Serialize;
use ts_rs::TS;

/// How far past a marker its word is looked for. A page can be one word with many markers.
const SHOWN_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Disagreement {
    /// The text that only some keep. Empty where they differ only on the marker at that place.
    pub span: Span,
    /// What to point at: the same, or the word after the marker.
    pub shown: Span,
    /// No side has more votes than every other.
    pub is_tie: bool,
    /// One for each annotation, in their order.
    pub sides: Vec<Side>,
}

/// What one annotation does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "DisagreementSide")]
pub struct Side {
    pub kept: bool,
    /// The marker at the start, if a segment starts there.
    pub marker: Option<Marker>,
}

pub struct Vote {
    /// On a tie, text is kept, and the marker is the one that the page's structure suggests if
    /// that is among the tied, and otherwise the first of `p`, `h`, `l` and none.
    pub majority: Annotation,
    /// In the order of the text.
    pub disagreements: Vec<Disagreement>,
}

pub fn vote(source: &SourceText, annotations: &[&Annotation]) -> Vote {
    let (mut kept, mut disagreements) = (Vec::new(), Vec::new());
    for (span, keeps) in stretches(source, annotations) {
        let votes = keeps.iter().filter(|kept| **kept).count();
        if 2 * votes >= annotations.len() {
            kept.push(span);
        }
        if (1..annotations.len()).contains(&votes) {
            let sides = annotations.iter().map(|annotation| side(annotation, span.start)).collect();
            let is_tie = 2 * votes == annotations.len();
            disagreements.push(Disagreement { span, shown: span, is_tie, sides });
        }
    }
    let marks = vote_on_markers(source, annotations, &kept, &mut disagreements);
    disagreements.sort_by_key(|disagreement| disagreement.span.start);
    Vote { majority: Annotation::new(source, kept, marks), disagreements }
}

/// `current`, with `version`'s text and markers in a span. An empty span stands for the marker at
/// that place.
pub fn take_version(
    source: &SourceText,
    current: &Annotation,
    version: &Annotation,
    span: Span,
) -> Annotation {
    let outside = current.kept().iter().flat_map(|kept| kept.without(&[span]).collect::<Vec<_>>());
    let kept = outside.chain(span.parts_of(version.kept())).collect();
    let text = Annotation::new(source, kept, current.marks().to_vec());
    let version = within(source, version, text.kept());
    // The marker of the text that follows depends on whether the span opens its segment.
    let rest = Span::new(span.end, source.text().len()).parts_of(text.kept());
    let next = rest.map(|part| source.snap(part)).find(|part| !part.is_empty());
    let next = next.map(|part| part.start).filter(|at| side(&version, *at).kept);
    let is_taken = |mark: &&Mark| span.range().contains(&mark.0) || Some(mark.0) == next;
    let stays = |mark: &&Mark| !is_taken(mark) && side(&text, mark.0).kept;
    let keeps_none = span.parts_of(text.kept()).next().is_none();
    let own = if keeps_none { text.marks() } else { current.marks() };
    let marks = own.iter().filter(stays).chain(version.marks().iter().filter(is_taken));
    Annotation::new(source, text.kept().to_vec(), marks.copied().collect())
}

/// The maximal stretches of text that the same annotations keep, and which those are.
fn stretches(source: &SourceText, annotations: &[&Annotation]) -> Vec<(Span, Vec<bool>)> {
    let spans = annotations.iter().flat_map(|annotation| annotation.kept());
    let edges = Vec::from_iter(BTreeSet::from_iter(spans.flat_map(|span| [span.start, span.end])));
    let pieces = edges.windows(2).map(|edges| source.snap(Span::new(edges[0], edges[1])));
    let keeps = |span: Span| annotations.iter().map(|a| side(a, span.start).kept).collect();
    let mut stretches: Vec<(Span, Vec<bool>)> =
        pieces.filter(|span| !span.is_empty()).map(|span| (span, keeps(span))).collect();
    stretches.dedup_by(|next, last| {
        let joins = next.1 == last.1;
        if joins {
            last.0.end = next.0.end;
        }
        joins
    });
    stretches
}

fn vote_on_markers(
    source: &SourceText,
    annotations: &[&Annotation],
    kept: &[Span],
    disagreements: &mut Vec<Disagreement>,
) -> Vec<Mark> {
    let suggested = Annotation::from_structure(source, kept.to_vec());
    let versions = Vec::from_iter(annotations.iter().map(|a| within(source, a, suggested.kept())));
    let places = BTreeSet::from_iter(versions.iter().flat_map(Annotation::marks).map(|m| m.0));
    let mut marks: Vec<Mark> = Vec::new();
    for at in places {
        let keepers = Vec::from_iter(versions.iter().filter(|version| side(version, at).kept));
        // Whoever deleted the start of this segment had to put its marker here: that is no vote.
        let is_free = |version: &&Annotation| {
            let opening = marks.last().map(|last| Span::new(last.0, at));
            opening.is_none_or(|opening| opening.parts_of(version.kept()).next().is_some())
        };
        let free = Vec::from_iter(keepers.iter().copied().filter(is_free));
        let is_split = free.iter().all(|version| side(version, at).marker.is_some());
        let voters = if is_split { keepers } else { free };
        let votes = Vec::from_iter(voters.iter().map(|version| side(version, at).marker));
        let count = |choice| votes.iter().filter(|vote| **vote == choice).count();
        let choices = [Some(Marker::P), Some(Marker::H), Some(Marker::L), None];
        let most = choices.into_iter().map(count).max().unwrap_or(0);
        let leading = Vec::from_iter(choices.into_iter().filter(|choice| count(*choice) == most));
        let natural = side(&suggested, at).marker;
        let chosen = if leading.contains(&natural) { natural } else { leading[0] };
        marks.extend(chosen.map(|marker| Mark(at, marker)));
        if most < votes.len() {
            let end = source.blocks()[source.block_at(at)].span.end.min(at + SHOWN_BYTES);
            let line = Span::new(at, source.text().floor_char_boundary(end));
            let word = tokens::spans(source.slice(line)).next();
            disagreements.push(Disagreement {
                span: Span::new(at, at),
                shown: source.snap(word.map_or(line, |word| Span::new(at, at + word.end))),
                is_tie: leading.len() > 1,
                sides: versions.iter().map(|version| side(version, at)).collect(),
            });
        }
    }
    marks
}

/// What is left of an annotation inside these spans.
fn within(source: &SourceText, annotation: &Annotation, spans: &[Span]) -> Annotation {
    let kept = annotation.kept().iter().flat_map(|span| span.parts_of(spans));
    Annotation::new(source, kept.collect(), annotation.marks().to_vec())
}

fn side(annotation: &Annotation, at: usize) -> Side {
    let mark = annotation.marks().binary_search_by_key(&at, |mark| mark.0).ok();
    Side {
        kept: Span::new(at, at + 1).parts_of(annotation.kept()).next().is_some(),
        marker: mark.map(|index| annotation.marks()[index].1),
    }
}
