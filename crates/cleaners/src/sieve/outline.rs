//! What each block and element of a page holds, counted once for every kind of feature.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::HashMap;
use goldsieve_core::source::{Block, Break};
use goldsieve_core::{Marker, SourceText};

use super::markup::{self, Traits};
use super::words;

/// Text in a block shorter than this is no prose.
const PROSE_SIZE: u32 = 60;

/// A block.
#[derive(Clone, Default)]
pub struct Line {
    /// Its length in letters, of which a Chinese character counts for three.
    pub size: f32,
    pub linked: f32,
    /// The size of its unlinked text, if that is long enough to be a sentence.
    pub prose: f32,
    pub letters: Letters,
    pub bold: f32,
    pub italic: f32,
    pub small: f32,
    pub pieces: u32,
    pub links: u32,
    /// The kind of its first and its last character.
    pub opening: u8,
    pub ending: u8,
    pub after: u8,
    pub marker: Option<Marker>,
    /// The element that breaks lines around it, and the one that holds most of its text.
    pub node: usize,
    pub inner: usize,
    /// The smallest element that holds both it and the block before.
    pub joint: usize,
    pub words: Range<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Letters {
    pub spaces: u32,
    pub capitals: u32,
    pub digits: u32,
    pub stops: u32,
    pub commas: u32,
    pub symbols: u32,
}

/// An element.
#[derive(Clone, Default)]
pub struct Node {
    /// The root is its own parent.
    pub parent: usize,
    /// The nearest ancestor with more blocks.
    pub wider: usize,
    pub lines: Range<usize>,
    pub depth: u32,
    pub children: u32,
    /// If it holds several blocks: its place in a series of like siblings, and their number.
    pub place: u32,
    pub series: u32,
    pub traits: Traits,
    pub family: u8,
    /// A hash of its tag and first class, and one of those from the root down to it.
    pub kind: u32,
    pub path: u32,
    pub words: Range<usize>,
}

/// A partition of the blocks.
#[derive(Clone)]
pub struct Groups {
    /// Each block's group, numbered in order of appearance.
    pub of: Vec<usize>,
    pub count: usize,
}

#[derive(Clone)]
pub struct Outline {
    pub lines: Vec<Line>,
    pub nodes: Vec<Node>,
    pub words: Vec<u32>,
    pub size: Totals,
    /// Around each block: the four nearest elements that hold ever more blocks, then the smallest
    /// with a tenth of the page's text, with a third, with the title, and the nearest in a series.
    pub containers: [Vec<usize>; 8],
    /// The first block of the highest rank of heading, but not a link if there is another.
    pub title: Option<usize>,
    /// Blocks in the same place of the template, of the same look, under the same heading, with
    /// the same text, and in the same row or run of lines.
    pub places: Groups,
    pub looks: Groups,
    pub sections: Groups,
    pub copies: Groups,
    pub runs: Groups,
}

/// Sums of a value over any range of blocks.
#[derive(Clone)]
pub struct Totals(Vec<f64>);

impl Totals {
    pub fn new(values: impl Iterator<Item = f32>) -> Self {
        let mut sum = 0.0;
        Self(
            [0.0]
                .into_iter()
                .chain(values)
                .map(|value| {
                    sum += f64::from(value);
                    sum
                })
                .collect(),
        )
    }

    pub fn over(&self, lines: &Range<usize>) -> f32 {
        (self.0[lines.end] - self.0[lines.start]) as f32
    }

    pub fn all(&self) -> f32 {
        self.over(&(0..self.0.len() - 1))
    }
}

impl Groups {
    fn by<K: Hash + Eq>(keys: impl ExactSizeIterator<Item = K>) -> Self {
        let mut numbers = HashMap::with_capacity_and_hasher(keys.len(), Default::default());
        let of = Vec::from_iter(keys.map(|key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        }));
        Self { of, count: numbers.len() }
    }

    /// Consecutive blocks, with a new group at each `true`.
    fn starting(starts: impl Iterator<Item = bool>) -> Self {
        let mut last = 0;
        let of = Vec::from_iter(starts.map(|starts| {
            last += usize::from(starts);
            last
        }));
        Self { of, count: last + 1 }
    }

    pub fn sums(&self, values: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.count];
        self.of.iter().zip(values).for_each(|(group, value)| sums[*group] += value);
        sums
    }
}

impl Outline {
    pub fn new(source: &SourceText) -> Self {
        let mut words = Vec::with_capacity(source.elements().len() * 4 + source.blocks().len() * 6);
        let mut nodes = nodes(source, &mut words);
        let mut lines = lines(source, &mut nodes, &mut words);
        nest(&mut nodes, &mut lines);
        number_series(&mut nodes);
        let title = title(&nodes, &lines);
        let size = Totals::new(lines.iter().map(|line| line.size));

        let starts_run =
            |block: &Block| matches!(block.after, Break::DoubleBr | Break::Element | Break::Row);
        let look = |line: &Line| {
            let node = &nodes[line.node];
            (nodes[node.parent].kind, node.kind, nodes[line.inner].kind)
        };
        let hasher = foldhash::fast::RandomState::default();
        let texts = source.blocks().iter().map(|block| hasher.hash_one(source.slice(block.span)));
        Self {
            containers: containers(&nodes, &lines, &size, title),
            places: Groups::by(lines.iter().map(|line| nodes[line.node].path)),
            looks: Groups::by(lines.iter().map(look)),
            sections: Groups::starting(lines.iter().map(|line| line.marker == Some(Marker::H))),
            runs: Groups::starting(source.blocks().iter().map(starts_run)),
            title,
            copies: Groups::by(texts),
            lines,
            nodes,
            words,
            size,
        }
    }

    pub fn each<T>(&self, value: impl Fn(&Line) -> T) -> impl DoubleEndedIterator<Item = T> {
        self.lines.iter().map(value)
    }

    /// For each block, the nearest heading that isn't after it, or else the first block.
    pub fn headings(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().enumerate().scan(0, |heading, (at, line)| {
            if line.marker == Some(Marker::H) {
                *heading = at;
            }
            Some(*heading)
        })
    }
}

fn nodes(source: &SourceText, words: &mut Vec<u32>) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::with_capacity(source.elements().len());
    let root = Node::default();
    for (index, element) in source.elements().iter().enumerate() {
        let outer = element.parent.map_or(&root, |parent| &nodes[parent]);
        let (traits, family) = markup::read(element);
        let start = words.len();
        let class = words::of_names(&element.names, words);
        // The classes of a whole page name the page, not a part of the template.
        let kind = words::mix(words::hash(&element.tag), if outer.depth < 2 { 0 } else { class });
        nodes.push(Node {
            parent: element.parent.unwrap_or(index),
            depth: outer.depth + 1,
            traits: traits | outer.traits,
            family,
            kind,
            path: words::mix(outer.path, kind),
            words: start..words.len(),
            ..Node::default()
        });
    }
    nodes
}

fn lines(source: &SourceText, nodes: &mut [Node], words: &mut Vec<u32>) -> Vec<Line> {
    let mut pieces = source.pieces().iter().peekable();
    let lines = source.blocks().iter().enumerate().map(|(index, block)| {
        let text = source.slice(block.span);
        let (size, letters) = count(text);
        let start = words.len();
        words::of_text(text, words);
        let mut line = Line {
            size: size as f32,
            letters,
            opening: text.chars().next().map_or(0, opening),
            ending: text.chars().next_back().map_or(0, ending),
            after: match block.after {
                Break::PreLine => 0,
                Break::Br => 1,
                Break::DoubleBr => 2,
                Break::Element => 3,
                Break::Cell => 4,
                Break::Row => 5,
            },
            marker: block.marker,
            node: block.element,
            inner: block.element,
            words: start..words.len(),
            ..Line::default()
        };
        let size_of_byte = line.size / text.len().max(1) as f32;
        let mut longest = 0;
        while let Some(piece) = pieces.next_if(|piece| piece.span.start < block.span.end) {
            let node = &mut nodes[piece.element];
            cover(&mut node.lines, index..index + 1);
            let size = piece.span.len() as f32 * size_of_byte;
            let size_if = |has: Traits| if node.traits & has == 0 { 0.0 } else { size };
            line.linked += size_if(markup::LINK);
            line.bold += size_if(markup::BOLD);
            line.italic += size_if(markup::ITALIC);
            line.small += size_if(markup::SMALL);
            line.links += node.traits & markup::LINK;
            line.pieces += 1;
            if piece.span.len() > longest {
                (longest, line.inner) = (piece.span.len(), piece.element);
            }
        }
        cover(&mut nodes[block.element].lines, index..index + 1);
        if line.size - line.linked >= PROSE_SIZE as f32 {
            line.prose = line.size - line.linked;
        }
        line
    });
    lines.collect()
}

fn cover(range: &mut Range<usize>, other: Range<usize>) {
    if range.end == 0 {
        *range = other;
    } else if other.end > 0 {
        *range = range.start.min(other.start)..range.end.max(other.end);
    }
}

/// Works out what follows from the elements' nesting.
fn nest(nodes: &mut [Node], lines: &mut [Line]) {
    for index in (0..nodes.len()).rev() {
        let (parent, inner) = (nodes[index].parent, nodes[index].lines.clone());
        cover(&mut nodes[parent].lines, inner);
        nodes[parent].children += u32::from(parent != index);
    }
    lines.iter_mut().for_each(|line| line.joint = line.node);
    for index in 0..nodes.len() {
        let parent = nodes[index].parent;
        let (own, outer) = (nodes[index].lines.clone(), &nodes[parent].lines);
        if own.start > outer.start {
            lines[own.start].joint = parent;
        }
        nodes[index].wider = if own == *outer { nodes[parent].wider } else { parent };
    }
}

/// Comments, posts, teasers and products come in series.
fn number_series(nodes: &mut [Node]) {
    let (mut last_child, mut before) = (vec![None::<usize>; nodes.len()], vec![None; nodes.len()]);
    for index in 0..nodes.len() {
        let Node { parent, kind, .. } = nodes[index];
        if nodes[index].lines.len() > 1 && parent != index {
            before[index] = last_child[parent].replace(index).filter(|at| nodes[*at].kind == kind);
            let place = before[index].map_or(1, |at| nodes[at].place + 1);
            (nodes[index].place, nodes[index].series) = (place, place);
        }
    }
    for index in (0..nodes.len()).rev() {
        if let Some(before) = before[index] {
            nodes[before].series = nodes[index].series;
        }
    }
}

fn title(nodes: &[Node], lines: &[Line]) -> Option<usize> {
    let headings = (0..lines.len()).filter(|at| nodes[lines[*at].node].family >= markup::H1);
    headings.min_by_key(|at| {
        (
            nodes[lines[*at].node].family + 2 * u8::from(lines[*at].linked > 0.0),
            lines[*at].size < 12.0,
        )
    })
}

fn containers(
    nodes: &[Node],
    lines: &[Line],
    size: &Totals,
    title: Option<usize>,
) -> [Vec<usize>; 8] {
    let several = |node: usize| if nodes[node].lines.len() > 1 { node } else { nodes[node].wider };
    let widen = |inner: &[usize]| Vec::from_iter(inner.iter().map(|node| nodes[*node].wider));
    let first = Vec::from_iter(lines.iter().map(|line| several(line.node)));
    let nearest = |fits: &dyn Fn(&Node) -> bool| {
        let mut anchors: Vec<usize> = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            anchors.push(if fits(node) || node.parent == index {
                index
            } else {
                anchors[node.parent]
            });
        }
        Vec::from_iter(first.iter().map(|node| anchors[*node]))
    };
    let [tenth, third] =
        [0.1, 0.33].map(|part| nearest(&|node| size.over(&node.lines) >= part * size.all()));
    let titled = nearest(&|node| title.is_some_and(|title| node.lines.contains(&title)));
    let serial = nearest(&|node| node.series > 2);
    let second = widen(&first);
    let next = widen(&second);
    let fourth = widen(&next);
    [first, second, next, fourth, tenth, third, titled, serial]
}

/// A text's size, and its kinds of characters.
fn count(text: &str) -> (u32, Letters) {
    let mut letters = Letters::default();
    // In runs short enough for byte counters, which lets the compiler count many bytes at once.
    for run in text.as_bytes().chunks(u8::MAX.into()) {
        let mut counts = [0u8; 6];
        for &byte in run {
            counts[0] += u8::from(byte == b' ');
            counts[1] += u8::from(byte.is_ascii_uppercase());
            counts[2] += u8::from(byte.is_ascii_digit());
            counts[3] += u8::from((byte == b'.') | (byte == b'?') | (byte == b'!'));
            counts[4] += u8::from((byte == b',') | (byte == b';'));
            counts[5] += u8::from(
                (byte == b'|')
                    | (byte == b'/')
                    | (byte == b':')
                    | (byte.wrapping_sub(b'<') < 3)
                    | (byte == b'_'),
            );
        }
        let Letters { spaces, capitals, digits, stops, commas, symbols } = &mut letters;
        for (sum, count) in
            [spaces, capitals, digits, stops, commas, symbols].into_iter().zip(counts)
        {
            *sum += u32::from(count);
        }
    }
    let mut size = text.len() as u32;
    if !text.is_ascii() {
        for c in text.chars().filter(|c| !c.is_ascii()) {
            match c {
                '。' | '！' | '？' | '؟' | '।' => letters.stops += 1,
                '，' | '、' | '；' | '،' => letters.commas += 1,
                'Α'..='Ω' | 'Ѐ'..='Я' | 'À'..='Þ' => letters.capitals += 1,
                '·' | '•' | '›' | '©' | '：' => letters.symbols += 1,
                _ => {}
            }
            if c < '\u{2e80}' {
                size -= c.len_utf8() as u32 - 1;
            }
        }
    }
    (size, letters)
}

fn opening(c: char) -> u8 {
    match c {
        _ if c.is_lowercase() => 1,
        '"' | '“' | '«' | '„' | '\'' | '‘' | '「' => 2,
        _ if c.is_alphabetic() => 3,
        _ if c.is_numeric() => 4,
        '•' | '·' | '*' | '-' | '–' | '▪' | '●' => 5,
        '(' | '[' | '（' | '【' => 6,
        '>' => 7,
        _ => 8,
    }
}

fn ending(c: char) -> u8 {
    match c {
        '.' | '。' | '।' => 1,
        '"' | '”' | '\'' | '’' | '」' => 2,
        '!' | '！' => 3,
        '?' | '？' | '؟' => 4,
        ':' | '：' => 5,
        ',' | ';' | '，' | '；' | '،' => 6,
        _ if c.is_alphabetic() => 7,
        _ if c.is_numeric() => 8,
        ')' | '）' => 9,
        '…' | ']' => 10,
        _ => 11,
    }
}
