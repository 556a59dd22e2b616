//! A model's decisions on a page.

use goldsieve_core::{Annotation, Mark, Marker, SourceText, Span};
use serde::{Deserialize, Serialize};

use super::columns::ratio;
use super::forest::chance;
use super::model::Scores;
use super::outline::Outline;

/// A block is doubtful if its fate is less sure than this.
const SURE: f32 = 0.6;
const MOST_DOUBTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Boilerplate,
    Starts(Marker),
    /// It is kept, and goes on with the segment before it.
    Continues,
}

/// A label for each block of a source text.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels(pub(super) Vec<Decision>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Decision {
    pub is_kept: bool,
    /// The chance that it should be kept.
    pub chance: f32,
    /// Its marker if it is kept.
    pub marker: Option<Marker>,
}

/// How scores become decisions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Decoding {
    /// A block is worth keeping above this chance, on a page where the model is sure of itself.
    pub threshold: f32,
    /// What a change between kept and deleted text costs, in letters labelled wrongly.
    pub switch: f32,
    /// What a wrong block costs beyond its letters.
    pub block: f32,
}

impl Decoding {
    pub(super) fn is_sound(self) -> bool {
        (0.0..=1.0).contains(&self.threshold)
            && [self.switch, self.block].iter().all(|cost| (0.0..=1e6).contains(cost))
    }

    pub(super) fn decide(self, page: &Outline, scores: &Scores) -> Labels {
        let chances = Vec::from_iter(scores.keep.iter().map(|score| chance(*score)));
        let kept = self.cheapest_path(page, &chances);
        let [starts, heading, item] = &scores.markers;
        let decisions = (0..chances.len()).map(|at| {
            let (heading, item) = (chance(heading[at]), chance(item[at]));
            let kinds = [
                (Marker::P, (1.0 - heading) * (1.0 - item)),
                (Marker::H, heading),
                (Marker::L, (1.0 - heading) * item),
            ];
            let (kind, share) = kinds
                .into_iter()
                .fold(kinds[0], |best, next| if next.1 > best.1 { next } else { best });
            let starts = chance(starts[at]);
            let marker = (starts * share > 1.0 - starts).then_some(kind);
            Decision { is_kept: kept[at], chance: chances[at], marker }
        });
        Labels(decisions.collect())
    }

    /// The labelling with the lowest expected cost, by Viterbi's algorithm.
    fn cheapest_path(self, page: &Outline, chances: &[f32]) -> Vec<bool> {
        // The threshold that gives the best F1 is proportional to that F1, so it falls with doubt.
        let masses =
            || page.lines.iter().zip(chances).map(|(line, chance)| (line.size * chance, chance));
        let expected = ratio(
            masses().map(|(mass, chance)| mass * chance).sum(),
            masses().map(|(mass, _)| mass).sum(),
        );
        let threshold = self.threshold * expected.sqrt().max(0.5);
        // How much better the best path is that keeps a block than the best that deletes it.
        let leads = page.lines.iter().zip(chances).scan(0.0f32, |lead, (line, chance)| {
            *lead = lead.clamp(-self.switch, self.switch)
                + (chance - threshold) * (line.size + self.block);
            Some(*lead)
        });
        let leads = Vec::from_iter(leads);
        let mut kept = vec![false; leads.len()];
        let mut pull = 0.0;
        for (kept, lead) in kept.iter_mut().zip(leads).rev() {
            *kept = lead + pull > 0.0;
            pull = if *kept { self.switch } else { -self.switch };
        }
        kept
    }
}

impl Decision {
    fn confidence(&self) -> f32 {
        if self.is_kept { self.chance } else { 1.0 - self.chance }
    }
}

impl Labels {
    /// Each block's label, and the chance that it is rightly kept or deleted.
    pub fn iter(&self) -> impl Iterator<Item = (Label, f32)> {
        self.0.iter().map(|block| {
            let kept = block.marker.map_or(Label::Continues, Label::Starts);
            (if block.is_kept { kept } else { Label::Boilerplate }, block.confidence())
        })
    }

    /// `source` is the text that was labelled.
    pub fn annotation(&self, source: &SourceText) -> Annotation {
        let (mut kept, mut marks) = (Vec::<Span>::new(), Vec::new());
        // Where a segment's start is deleted, the rest of it takes the marker.
        let mut owed = None;
        for (block, decision) in source.blocks().iter().zip(&self.0) {
            if !decision.is_kept {
                owed = block.marker.or(owed);
                continue;
            }
            marks.extend(
                decision.marker.or(owed.take()).map(|marker| Mark(block.span.start, marker)),
            );
            match kept.last_mut().filter(|last| last.end + 1 == block.span.start) {
                Some(last) => last.end = block.span.end,
                None => kept.push(block.span),
            }
        }
        Annotation::new(source, kept, marks)
    }

    /// The few stretches whose keeping or deleting most deserves a second look, in order.
    pub fn doubtful(&self, source: &SourceText) -> Vec<Span> {
        let fate = |decision: &Decision| (decision.confidence() < SURE).then_some(decision.is_kept);
        let blocks = Vec::from_iter(source.blocks().iter().map(|block| block.span).zip(&self.0));
        let kept: usize =
            blocks.iter().filter(|(_, it)| it.is_kept).map(|(span, _)| span.len()).sum();
        let stretches = blocks.chunk_by(|a, b| fate(a.1) == fate(b.1)).filter_map(|blocks| {
            let (is_kept, span) =
                (fate(blocks[0].1)?, Span::new(blocks[0].0.start, blocks.last()?.0.end));
            let stake = blocks
                .iter()
                .map(|(span, it)| (span.len() as f32).sqrt() * (1.0 - it.confidence()));
            // Nobody needs to be sent to the bulk of the draft.
            (!is_kept || span.len() * 3 < kept).then_some((stake.sum::<f32>(), span))
        });
        let mut stretches = Vec::from_iter(stretches);
        stretches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut spans =
            Vec::from_iter(stretches.into_iter().take(MOST_DOUBTS).map(|(_, span)| span));
        spans.sort();
        spans
    }

    /// The share of the page that is expected to be labelled wrongly, from 0 to 1.
    pub fn doubt(&self, source: &SourceText) -> f32 {
        let (mut wrong, mut content) = (0.0, 0.0);
        for (block, decision) in source.blocks().iter().zip(&self.0) {
            let (weight, doubt) = ((block.span.len() as f32).sqrt(), 1.0 - decision.confidence());
            wrong += weight * doubt;
            content += weight * if decision.is_kept { 1.0 } else { doubt };
        }
        // A page with next to no text has little to teach, however doubtful.
        wrong / (content + 50.0)
    }
}
