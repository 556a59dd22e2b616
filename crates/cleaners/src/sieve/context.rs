//! The columns that follow from the scores so far: how a block's surroundings are being judged.

use super::columns::{
    Columns, fading, fading_back, level, magnitude, odds, ratio, share, signed, small_share,
};
use super::forest::chance;
use super::outline::{Outline, Totals};

pub const COLUMNS: usize = 50;

/// A block with this much text expected to stay is surely content.
const ANCHOR_SIZE: f32 = 60.0;

pub fn push(page: &Outline, scores: &[f32], columns: &mut Columns) {
    let chances = Vec::from_iter(scores.iter().map(|score| chance(*score)));
    let masses = Vec::from_iter(page.lines.iter().zip(&chances).map(|(line, p)| line.size * p));
    let mass = Totals::new(masses.iter().copied());

    let own = columns.push(scores.iter().map(|score| odds(*score)));
    for offset in [-3, -2, -1, 1, 2, 3] {
        columns.push_shifted(own, offset);
    }
    for decay in [0.6, 0.92] {
        let sizes = || page.each(|line| line.size);
        let masses = || masses.iter().copied();
        let before = fading(masses(), decay).into_iter().zip(fading(sizes(), decay));
        let after = fading_back(masses(), decay).into_iter().zip(fading_back(sizes(), decay));
        columns.push(before.map(|(mass, size)| share(mass, size)));
        columns.push(after.map(|(mass, size)| share(mass, size)));
    }
    // The others' mean, which is one half where a block is alone.
    let others = |at: usize, mass: f32, size: f32| {
        share(mass - masses[at] + 0.5, size - page.lines[at].size + 1.0)
    };
    for around in &page.containers {
        columns.push_rows(around.iter().enumerate().map(|(at, node)| {
            let lines = &page.nodes[*node].lines;
            let inside = mass.over(lines);
            [others(at, inside, page.size.over(lines)), small_share(inside, mass.all())]
        }));
    }
    for groups in [&page.places, &page.looks, &page.sections, &page.copies] {
        let (inside, size) =
            (groups.sums(masses.iter().copied()), groups.sums(page.each(|line| line.size)));
        columns.push_rows(groups.of.iter().enumerate().map(|(at, group)| {
            [others(at, inside[*group], size[*group]), small_share(inside[*group], mass.all())]
        }));
    }
    columns.push(page.headings().map(|heading| odds(scores[heading])));
    extent(page, &masses, &chances, &mass, columns);
    for recall_weight in [1.0, 0.25] {
        best_container(page, &mass, recall_weight, columns);
    }
}

/// Where the block lies against the content as a whole.
fn extent(page: &Outline, masses: &[f32], chances: &[f32], mass: &Totals, columns: &mut Columns) {
    let (count, all) = (masses.len(), mass.all());
    columns.push_rows((0..count).map(|at| {
        [small_share(mass.over(&(0..at)), all), small_share(mass.over(&(at + 1..count)), all)]
    }));
    let sure: f32 = masses.iter().zip(chances).map(|(mass, chance)| mass * chance).sum();
    for level in [magnitude(all / 4.0), share(all, page.size.all()), share(sure, all)] {
        columns.push(std::iter::repeat(level));
    }
    let since_anchor = |gap: &mut f32, at: usize| {
        let level = magnitude(*gap);
        *gap = if masses[at] >= ANCHOR_SIZE && chances[at] > 0.6 { 0.0 } else { *gap + 1.0 };
        Some(level)
    };
    columns.push((0..count).scan(f32::MAX, since_anchor));
    let until_anchor = Vec::from_iter((0..count).rev().scan(f32::MAX, since_anchor));
    columns.push(until_anchor.into_iter().rev());
    columns.push(page.each(|line| {
        let lines = &page.nodes[line.joint].lines;
        share(mass.over(lines), page.size.over(lines))
    }));
}

/// The element that would score best if it alone were kept, and where the block lies against it.
fn best_container(page: &Outline, mass: &Totals, recall_weight: f32, columns: &mut Columns) {
    let wanted = recall_weight * mass.all();
    let mut best = (0.0, 0..0, 0);
    for node in page.nodes.iter().filter(|node| node.lines.len() > 1) {
        let fit = ratio(
            (1.0 + recall_weight) * mass.over(&node.lines),
            page.size.over(&node.lines) + wanted,
        );
        if fit >= best.0 {
            best = (fit, node.lines.clone(), node.depth);
        }
    }
    let (fit, lines, depth) = best;
    columns.push_rows(page.lines.iter().enumerate().map(|(at, line)| {
        let inside = lines.contains(&at);
        let below = page.nodes[line.node].depth.saturating_sub(depth) as f32;
        let outside = if at < lines.start {
            at as f32 - lines.start as f32
        } else {
            (at + 1).saturating_sub(lines.end) as f32
        };
        [
            level(0.5 + if inside { fit } else { -fit } / 2.0),
            signed(outside),
            if inside { magnitude(below) } else { level(1.0) },
        ]
    }));
}
