//! The columns that follow from a page alone.

use goldsieve_core::Marker;

use super::columns::{
    Columns, capped, fading, fading_back, magnitude, ratio, share, signed, small_share,
};
use super::markup::{ARTICLE, MAIN, TRAITS};
use super::outline::{Groups, Line, Outline, Totals};

pub const COLUMNS: usize = 184;

/// The measures that are summed over containers, groups and windows.
struct Sums {
    linked: Totals,
    prose: Totals,
    stops: Totals,
}

pub fn push(page: &Outline, columns: &mut Columns) {
    let sums = Sums {
        linked: Totals::new(page.each(|line| line.linked)),
        prose: Totals::new(page.each(|line| line.prose)),
        stops: Totals::new(page.each(|line| (line.letters.stops + line.letters.commas) as f32)),
    };
    block(page, columns);
    position(page, &sums, columns);
    containers(page, &sums, columns);
    for groups in [&page.places, &page.looks, &page.sections, &page.runs] {
        group(page, groups, &sums, columns);
    }
    series(page, columns);
    copies(page, columns);
    windows(page, columns);
}

/// The block's own text and markup, and the main ones of its neighbours.
fn block(page: &Outline, columns: &mut Columns) {
    let nodes = &page.nodes;
    let marker = |line: &Line| match line.marker {
        None => 1,
        Some(Marker::L) => 2,
        Some(Marker::P) => 3,
        Some(Marker::H) => 4,
    };
    let climb =
        |line: &Line| capped(nodes[line.node].depth.saturating_sub(nodes[line.joint].depth));
    let telling = [
        columns.push(page.each(|line| magnitude(line.size))),
        columns.push(page.each(|line| share(line.linked, line.size))),
        columns.push(page.each(|line| line.ending)),
        columns.push(page.each(marker)),
        columns.push(page.each(|line| nodes[line.node].family)),
        columns.push(page.each(|line| line.after)),
        columns.push(page.each(|line| share(line.bold, line.size))),
        columns.push(page.each(|line| line.opening)),
        columns.push(page.each(climb)),
        columns.push(page.each(|line| magnitude(nodes[line.joint].lines.len() as f32))),
    ];
    for column in telling {
        columns.push_shifted(column, -1);
        columns.push_shifted(column, 1);
    }
    for column in &telling[..2] {
        columns.push_shifted(*column, -2);
        columns.push_shifted(*column, 2);
    }
    columns.push_rows(page.each(|line| {
        let (letters, node) = (line.letters, &nodes[line.node]);
        let density = |count: u32| small_share(count as f32, line.size);
        [
            magnitude(line.size - line.linked),
            density(letters.spaces),
            density(letters.capitals),
            density(letters.digits),
            density(letters.stops),
            density(letters.symbols),
            capped(letters.stops),
            capped(letters.commas),
            capped(line.links),
            capped(line.pieces),
            share(line.italic, line.size),
            share(line.small, line.size),
            capped(node.depth),
            capped(nodes[line.inner].depth.saturating_sub(node.depth)),
            capped(node.words.len() as u32),
            magnitude(node.lines.len() as f32),
            nodes[node.parent].family,
        ]
    }));
    let traits = Vec::from_iter(page.each(|line| nodes[line.inner].traits));
    for bit in 0..TRAITS {
        columns.push(traits.iter().map(|traits| (traits >> bit & 1) as u8));
    }
}

/// Where the block lies on the page, and what the page is like.
fn position(page: &Outline, sums: &Sums, columns: &mut Columns) {
    let (count, size, prose) = (page.lines.len(), page.size.all(), sums.prose.all());
    let size_in = |has| {
        let size_if =
            |line: &Line| if page.nodes[line.node].traits & has == 0 { 0.0 } else { line.size };
        small_share(page.each(size_if).sum(), size)
    };
    let whole = [
        magnitude(size / 8.0),
        share(sums.linked.all(), size),
        share(prose, size),
        size_in(MAIN),
        size_in(ARTICLE),
    ];
    for level in whole {
        columns.push(std::iter::repeat(level));
    }
    columns.push_rows(page.headings().enumerate().map(|(at, heading)| {
        [
            share(at as f32, count as f32),
            magnitude(at as f32),
            magnitude((count - at) as f32),
            share(page.size.over(&(0..at)), size),
            small_share(sums.prose.over(&(0..at)), prose),
            small_share(sums.prose.over(&(at + 1..count)), prose),
            page.title.map_or(0, |title| signed(at as f32 - title as f32)),
            magnitude((at - heading) as f32),
            page.nodes[page.lines[heading].node].family,
        ]
    }));
}

fn containers(page: &Outline, sums: &Sums, columns: &mut Columns) {
    let all_prose = sums.prose.all();
    let described = Vec::from_iter(page.nodes.iter().map(|node| {
        if node.lines.len() < 2 {
            return [0; 6];
        }
        let (size, count) = (page.size.over(&node.lines), node.lines.len() as f32);
        [
            magnitude(count),
            magnitude(size / count),
            share(sums.linked.over(&node.lines), size),
            small_share(sums.prose.over(&node.lines), all_prose),
            small_share(8.0 * sums.stops.over(&node.lines), size),
            node.family,
        ]
    }));
    for around in &page.containers {
        columns.push_rows(around.iter().map(|node| described[*node]));
    }
    for around in [0, 1, 4].map(|which| &page.containers[which]) {
        columns.push_rows(around.iter().enumerate().map(|(at, node)| {
            let node = &page.nodes[*node];
            [
                magnitude(at.saturating_sub(node.lines.start) as f32),
                magnitude(node.lines.end.saturating_sub(at + 1) as f32),
                magnitude(node.children as f32),
            ]
        }));
    }
}

fn group(page: &Outline, groups: &Groups, sums: &Sums, columns: &mut Columns) {
    let count = groups.sums(page.each(|_| 1.0));
    let size = groups.sums(page.each(|line| line.size));
    let linked = groups.sums(page.each(|line| line.linked));
    let prose = groups.sums(page.each(|line| line.prose));
    let stopped = groups.sums(page.each(|line| f32::from(line.ending <= 3)));
    let described = Vec::from_iter((0..groups.count).map(|at| {
        [
            magnitude(count[at]),
            magnitude(ratio(size[at], count[at])),
            share(linked[at], size[at]),
            small_share(prose[at], sums.prose.all()),
            share(stopped[at], count[at]),
        ]
    }));
    columns.push_rows(groups.of.iter().map(|group| described[*group]));
}

/// The series that the block's nearest item lies in.
fn series(page: &Outline, columns: &mut Columns) {
    let digits = Totals::new(page.each(|line| line.letters.digits as f32));
    columns.push_rows(page.containers[7].iter().enumerate().map(|(at, item)| {
        let item = &page.nodes[*item];
        let opening = page.lines.get(item.lines.start).unwrap_or(&page.lines[at]);
        [
            capped(item.series),
            capped(item.place),
            magnitude(at.saturating_sub(item.lines.start) as f32),
            small_share(digits.over(&item.lines), page.size.over(&item.lines)),
            share(opening.linked, opening.size),
        ]
    }));
}

/// How often the block's text is on the page, and how often before it.
fn copies(page: &Outline, columns: &mut Columns) {
    let mut counts = vec![0; page.copies.count];
    columns.push(page.copies.of.iter().map(|text| {
        counts[*text] += 1;
        capped(counts[*text])
    }));
    columns.push(page.copies.of.iter().map(|text| capped(counts[*text])));
    // Many openings alike are a template's: "Posted by", "Read more about".
    columns.push(page.lines.iter().scan(0, |last, line| {
        let word = page.words[line.words.clone()].get(1).copied().unwrap_or(0);
        Some(u8::from(std::mem::replace(last, word) == word))
    }));
}

/// How much prose and link text lies just before the block, and just after.
fn windows(page: &Outline, columns: &mut Columns) {
    for decay in [0.6, 0.9] {
        let measures: [fn(&Line) -> f32; 2] = [|line| line.prose, |line| line.linked];
        for measure in measures {
            columns.push(fading(page.each(measure), decay).into_iter().map(magnitude));
            columns.push(fading_back(page.each(measure), decay).into_iter().map(magnitude));
        }
    }
}
