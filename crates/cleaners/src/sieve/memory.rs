//! Site memory: what annotators did with a site's template, applied to its other pages.

use foldhash::HashMap;
use goldsieve_core::{Annotation, Marker, SourceText};
use serde::{Deserialize, Serialize};

use super::example::by_block;
use super::model::{Scores, answers};
use super::outline::Outline;
use super::words::{hash, mix};

/// How many ways a block is recognised in, from the most exact to the loosest.
const WAYS: usize = 6;
/// A score beyond which nothing that the model sees can matter.
const CERTAIN: f32 = 12.0;
/// The share of a vote that each side has before any page has voted.
const SLACK: f32 = 0.03;

/// What one page's gold did with each kind of block on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Precedents(Vec<(u32, Record)>);

/// Counts of blocks, or sums of pages' shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    deleted: u32,
    /// Kept: as a continuation, and with each marker.
    kept: [u32; 4],
}

/// The precedents of some of a site's pages.
#[derive(Default)]
pub struct SiteMemory(HashMap<u32, Votes>);

/// Each page that has such blocks casts one vote, split as its blocks are.
#[derive(Clone, Copy, Default)]
struct Votes {
    deleted: f32,
    kept: [f32; 4],
}

const MARKERS: [Option<Marker>; 4] = [None, Some(Marker::P), Some(Marker::H), Some(Marker::L)];

/// What a block and the elements around it are known by.
struct Keys {
    blocks: Vec<[u32; WAYS]>,
    /// Of the named elements.
    elements: Vec<Option<u32>>,
}

impl Keys {
    fn new(source: &SourceText, page: &Outline) -> Self {
        // Unlike a node's own path, this one has every class and the id.
        let mut paths: Vec<u32> = Vec::with_capacity(page.nodes.len());
        for node in &page.nodes {
            let names = if node.depth > 2 { &page.words[node.words.clone()] } else { &[] };
            let outer = mix(paths.get(node.parent).copied().unwrap_or(0), node.kind);
            paths.push(names.iter().fold(outer, |path, word| mix(path, *word)));
        }
        let blocks = page.lines.iter().zip(source.blocks()).map(|(line, block)| {
            let (node, inner) = (&page.nodes[line.node], &page.nodes[line.inner]);
            let role = mix(
                line.marker.map_or(0, |marker| marker as u32 + 1),
                u32::from(line.linked * 2.0 > line.size),
            );
            let look = mix(mix(page.nodes[node.parent].kind, node.kind), inner.kind);
            let ways = [
                mix(look, hash(source.slice(block.span))),
                mix(node.path, page.words[line.words.start]),
                mix(paths[line.inner], role),
                mix(inner.path, role),
                mix(look, role),
                node.path,
            ];
            std::array::from_fn(|way| mix(ways[way], way as u32))
        });
        let elements = page
            .nodes
            .iter()
            .zip(&paths)
            .map(|(node, path)| (!node.words.is_empty()).then(|| mix(*path, WAYS as u32)));
        Self { blocks: blocks.collect(), elements: elements.collect() }
    }
}

impl Precedents {
    pub fn new(source: &SourceText, gold: &Annotation) -> Self {
        let page = Outline::new(source);
        let keys = Keys::new(source, &page);
        let mut records: HashMap<u32, Record> = HashMap::default();
        let mut kept_before = vec![0];
        for (ways, (kept, marker)) in keys.blocks.iter().zip(by_block(source, gold)) {
            let is_kept = kept >= 0.5;
            kept_before.push(kept_before[kept_before.len() - 1] + u32::from(is_kept));
            for key in ways {
                let record = records.entry(*key).or_default();
                match is_kept {
                    true => record.kept[marker.map_or(0, |marker| marker as usize + 1)] += 1,
                    false => record.deleted += 1,
                }
            }
        }
        for (node, key) in page.nodes.iter().zip(keys.elements) {
            let Some(key) = key else { continue };
            let (record, kept) = (
                records.entry(key).or_default(),
                kept_before[node.lines.end] - kept_before[node.lines.start],
            );
            record.kept[0] = record.kept[0].saturating_add(kept);
            record.deleted = record.deleted.saturating_add(node.lines.len() as u32 - kept);
        }
        let mut records = Vec::from_iter(records);
        records.sort_unstable_by_key(|(key, _)| *key);
        Self(records)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data can be written")
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

impl Votes {
    fn kept(&self) -> f32 {
        self.kept.iter().sum()
    }
}

impl SiteMemory {
    pub fn add(&mut self, page: &Precedents) {
        self.0.reserve(page.0.len());
        for (key, record) in &page.0 {
            let (deleted, kept) = (record.deleted as f32, record.kept.map(|count| count as f32));
            let blocks = (deleted + kept.iter().sum::<f32>()).max(1.0);
            let votes = self.0.entry(*key).or_default();
            votes.deleted += deleted / blocks;
            votes.kept.iter_mut().zip(kept).for_each(|(sum, kept)| *sum += kept / blocks);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn mend(&self, source: &SourceText, page: &Outline, scores: &mut Scores) {
        let keys = Keys::new(source, page);
        // For each element, the votes on the nearest named one around it that has any.
        let mut regions: Vec<Option<&Votes>> = Vec::with_capacity(page.nodes.len());
        for (node, key) in page.nodes.iter().zip(&keys.elements) {
            let own = key.and_then(|key| self.0.get(&key));
            regions.push(own.or(regions.get(node.parent).copied().flatten()));
        }
        for (at, ways) in keys.blocks.iter().enumerate() {
            let [text, opening, places @ .., element] = ways.map(|key| self.0.get(&key));
            let alike = places.into_iter().flatten().next();
            let place = alike.or(element);
            let score = &mut scores.keep[at];
            match (place, regions[page.lines[at].inner]) {
                (Some(place), _) => *score += evidence(place.kept(), place.deleted),
                (None, Some(region)) if region.kept() == 0.0 => {
                    *score += 0.5 * evidence(0.0, region.deleted)
                }
                (None, _) => {}
            }
            if let Some(opening) = opening {
                *score += 0.5 * evidence(opening.kept(), opening.deleted);
            }
            match text {
                Some(text) if text.kept() == 0.0 => *score = -CERTAIN,
                Some(text) => *score += evidence(text.kept(), text.deleted),
                None => {}
            }
            // The loosest way pools blocks that are set differently, so it says nothing on markers.
            for votes in [alike, opening].into_iter().flatten() {
                for (question, scores) in scores.markers.iter_mut().enumerate() {
                    let saying = |answer: bool| {
                        let agreeing = MARKERS
                            .iter()
                            .zip(votes.kept)
                            .filter(|(marker, _)| answers(**marker)[question] == Some(answer));
                        agreeing.map(|(_, votes)| votes).sum()
                    };
                    scores[at] += evidence(saying(true), saying(false));
                }
            }
        }
    }
}

/// The log odds that votes add. A template is all but regular, so one unopposed vote says much.
fn evidence(yes: f32, no: f32) -> f32 {
    ((yes + SLACK) / (no + SLACK)).ln()
}
