use super::{Check, Subject};
use crate::source::Element;
use crate::{Edit, Marker, Span};

pub const CHECK: Check = Check {
    name: "form",
    rule: 12,
    message: "Forms go, and so do their headings.",
    remedy: "Delete the form",
    fix: Edit::Delete,
    find,
};

/// Many sites wrap their content in a `form`. A real one has labels, and at most a line of prose.
const PROSE_BYTES: usize = 160;
const MOST_BLOCKS: usize = 25;

fn find(subject: &Subject) -> Vec<Vec<Span>> {
    let (source, marks) = (subject.source, subject.annotation.marks());
    let blocks = source.blocks();
    let form = |form: &Element| {
        let (first, last) = (source.block_at(form.span.start), source.block_at(form.span.end));
        let inside = blocks[first..=last].iter().take(MOST_BLOCKS + 1);
        let prose =
            inside.clone().map(|block| block.span.len()).filter(|bytes| *bytes > PROSE_BYTES);
        if inside.count() > MOST_BLOCKS
            || prose.sum::<usize>() * 3 > form.span.len()
            || form.span.len() * 2 > source.text().len()
        {
            return Vec::new();
        }
        // A heading that running text follows belongs to that text, whatever box lies between.
        let next = marks.get(marks.partition_point(|mark| mark.0 < form.span.end));
        let is_alone = next.is_none_or(|next| next.1 == Marker::H);
        let heading = blocks[..first].last().filter(|block| {
            block.marker == Some(Marker::H)
                && &*source.elements()[block.element].tag != "h1"
                && (is_alone || last > first + 1 && subject.keeps_any(form.span))
        });
        subject.kept(Span::new(
            heading.map_or(form.span.start, |block| block.span.start),
            form.span.end,
        ))
    };
    // Broken markup can nest forms, and the fix for the outer one deletes the inner ones too.
    let mut hinted = 0;
    let outermost = |element: &Element| {
        let spans = (element.span.start >= hinted).then(|| form(element))?;
        hinted = spans.last().map_or(hinted, |last| last.end);
        Some(spans)
    };
    source
        .elements()
        .iter()
        .filter(|element| &*element.tag == "form")
        .filter_map(outermost)
        .collect()
}
