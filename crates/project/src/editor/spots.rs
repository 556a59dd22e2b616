//! The places that deserve an annotator's attention: hints, a draft's doubts, and disagreements.

use goldsieve_core::hints::{Hint, Template, hints};
use goldsieve_core::{Change, Edit, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Editor;
use crate::team::{Ballot, take_version};
use crate::{Project, Result};

const DOUBT: &str = "doubt";
const DISAGREEMENT: &str = "disagreement";

/// A spot is known by its kind and by where it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct SpotId {
    /// A hint's name, `doubt` or `disagreement`.
    pub kind: String,
    pub start: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Spot {
    pub id: SpotId,
    pub spans: Vec<Span>,
    /// The number of the guideline concerned.
    pub rule: Option<u8>,
    pub message: &'static str,
    /// The edit that mends it, to be made on its spans, and what that does.
    pub fix: Option<(Edit, &'static str)>,
}

/// What an editor needs to find spots, in UTF-8 offsets.
#[derive(Default)]
pub(super) struct Attention {
    /// Found when it is first needed, since it takes the site's other pages.
    pub template: Option<Template>,
    /// The draft's doubts, each with whether the draft kept it.
    pub doubts: Vec<(Span, bool)>,
    /// In a review.
    pub ballot: Option<Ballot>,
    pub dismissed: Vec<SpotId>,
    /// How many of `dismissed` are in the project.
    pub saved: usize,
}

impl Project {
    /// The open spots in the order of the text. Disagreements come alone while there are any.
    pub fn spots(&self, editor: &mut Editor) -> Result<Vec<Spot>> {
        let Editor { source, annotation, attention, offsets, .. } = editor;
        let is_open = |spot: &Spot| !attention.dismissed.contains(&spot.id);
        let spot = |kind: &str, spans: Vec<Span>, rule, message, fix| Spot {
            id: SpotId { kind: kind.into(), start: spans[0].start },
            spans,
            rule,
            message,
            fix,
        };
        let disagreements = attention.ballot.iter().flat_map(|ballot| &ballot.vote.disagreements);
        let disagreements = disagreements.map(|one| {
            let message = if one.is_tie {
                "The annotators are tied here."
            } else {
                "The annotators disagree here."
            };
            spot(DISAGREEMENT, vec![one.shown], None, message, None)
        });
        let mut spots: Vec<Spot> = disagreements.filter(is_open).collect();
        if spots.is_empty() {
            let template = match &mut attention.template {
                Some(template) => template,
                unknown => unknown.insert(self.template(&self.page(&editor.id)?, source)?),
            };
            let hinted = |Hint { name, rule, message, remedy, fix, spans }| {
                spot(name, spans, Some(rule), message, Some((fix, remedy)))
            };
            spots.extend(hints(source, annotation, template).into_iter().map(hinted));
            for &(span, was_kept) in &attention.doubts {
                let kept: Vec<Span> = span.parts_of(annotation.kept()).collect();
                let (message, fix) = match (was_kept, &kept[..]) {
                    (true, [all]) if *all == span => {
                        ("The draft kept this, but isn't sure.", (Edit::Delete, "Delete it"))
                    }
                    (false, []) => {
                        ("The draft deleted this, but isn't sure.", (Edit::Restore, "Restore it"))
                    }
                    // The annotator has decided.
                    _ => continue,
                };
                spots.push(spot(DOUBT, vec![span], None, message, Some(fix)));
            }
            spots.retain(is_open);
            spots.sort_by_key(|spot| spot.id.start);
        }
        for spot in &mut spots {
            spot.id.start = offsets.out(spot.id.start);
            spot.spans.iter_mut().for_each(|span| *span = offsets.span_out(*span));
        }
        Ok(spots)
    }
}

impl Editor {
    pub(super) fn dismiss(&mut self, spot: SpotId) {
        self.attention.dismissed.push(SpotId { start: self.offsets.back(spot.start), ..spot });
    }

    /// Settles the disagreement shown at `start` as one of the versions has it.
    pub(super) fn take(&mut self, version: usize, start: usize) -> Option<Change> {
        let Ballot { done, vote } = self.attention.ballot.as_ref()?;
        let here =
            vote.disagreements.iter().filter(|one| one.shown.start == self.offsets.back(start));
        let version = &done.get(version)?.annotation;
        let taken = here.fold(self.annotation.clone(), |own, one| {
            take_version(&self.source, &own, version, one.span)
        });
        self.dismiss(SpotId { kind: DISAGREEMENT.into(), start });
        Some(Change::between(&self.annotation, &taken))
    }
}
