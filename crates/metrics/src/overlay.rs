//! Gold and an output laid over the tokens of their page's source text.

use goldsieve_core::{Annotation, Marker, SourceText, Span, tokens};

/// What one annotation does with a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Even in part.
    pub kept: bool,
    /// The marker of the segment that this is the first token of.
    pub marker: Option<Marker>,
}

/// The tokens of a source text, cut as for `words`.
pub fn source_tokens(source: &SourceText) -> Vec<Span> {
    tokens::spans(source.text()).map(Span::from).collect()
}

/// What an annotation does with each of these tokens.
pub fn labels(tokens: &[Span], annotation: &Annotation) -> Vec<Label> {
    let mut labels = vec![Label::default(); tokens.len()];
    for (marker, extent) in annotation.extents() {
        let mut marker = Some(marker);
        for part in extent.parts_of(annotation.kept()) {
            let first = tokens.partition_point(|token| token.end <= part.start);
            let last = tokens.partition_point(|token| token.start < part.end);
            for label in &mut labels[first..last] {
                *label = Label { kept: true, marker: marker.take().or(label.marker) };
            }
        }
    }
    labels
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    RightlyKept,
    WronglyKept,
    WronglyDropped,
    RightlyDropped,
}

#[derive(Clone, Copy, Debug)]
pub struct Judged {
    pub span: Span,
    pub gold: Label,
    pub output: Label,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        match (self.gold.kept, self.output.kept) {
            (true, true) => Verdict::RightlyKept,
            (false, true) => Verdict::WronglyKept,
            (true, false) => Verdict::WronglyDropped,
            (false, false) => Verdict::RightlyDropped,
        }
    }
}

/// Every token of the source text, with what the gold and the output do with it.
pub fn overlay(source: &SourceText, gold: &Annotation, output: &Annotation) -> Vec<Judged> {
    let tokens = source_tokens(source);
    let labels = labels(&tokens, gold).into_iter().zip(labels(&tokens, output));
    tokens.iter().zip(labels).map(|(&span, (gold, output))| Judged { span, gold, output }).collect()
}

/// The maximal stretches of tokens with this verdict.
pub fn stretches(tokens: &[Judged], verdict: Verdict) -> impl Iterator<Item = &[Judged]> {
    let all = tokens.chunk_by(|a, b| a.verdict() == b.verdict());
    all.filter(move |stretch| stretch[0].verdict() == verdict)
}
