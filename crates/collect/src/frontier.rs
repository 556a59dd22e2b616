//! The addresses that wait for a visit, best first, and never too many of one host at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use foldhash::HashMap;

use crate::address::{self, Identity};
use crate::shelf::Shelf;
use crate::{Caps, Finding, Order};

/// One to fetch while the one before is parsed.
const VISITS_PER_HOST: u8 = 2;
/// The place of an address that is known, and was never queued.
const NOWHERE: u32 = u32::MAX;

pub struct Lead {
    pub number: u32,
    /// Normalised.
    pub url: String,
    pub finding: Arc<Finding>,
    pub depth: u16,
    pub cash: f32,
}

/// A lead without its address, kept small since there may be millions.
pub struct Waiting {
    pub number: u32,
    pub depth: u16,
    pub cash: f32,
    finding: Arc<Finding>,
    /// Two hosts with one hash only wait for each other.
    host: u32,
}

/// A priority and a place in `leads`. A lead that has risen has several, and the first counts.
type Ticket = (u32, Reverse<u32>);

#[derive(Default)]
struct BusyHost {
    visits: u8,
    /// The tickets that came up while it had no room.
    parked: BinaryHeap<Ticket>,
}

pub struct Frontier {
    order: Order,
    /// The seed, if a sample is being drawn.
    sample: Option<u32>,
    places: HashMap<Identity, u32>,
    leads: Vec<Option<Waiting>>,
    /// Under the same places.
    addresses: Shelf,
    queue: BinaryHeap<Ticket>,
    /// A sample's leads wait here for their turn, or quick hosts would have more than their share.
    undrawn: BinaryHeap<Ticket>,
    hosts: HashMap<u32, BusyHost>,
    waiting: usize,
}

impl Lead {
    pub fn host(&self) -> &str {
        self.url.split('/').nth(2).unwrap_or_default()
    }

    fn host_hash(&self) -> u32 {
        address::hash(self.host().as_bytes()) as u32
    }
}

impl Frontier {
    pub fn new(caps: &Caps) -> Self {
        Self {
            order: caps.order,
            sample: caps.sample.map(|_| caps.seed),
            places: HashMap::default(),
            leads: Vec::new(),
            addresses: Shelf::default(),
            queue: BinaryHeap::new(),
            undrawn: BinaryHeap::new(),
            hosts: HashMap::default(),
            waiting: 0,
        }
    }

    pub fn knows(&self, identity: Identity) -> bool {
        self.places.contains_key(&identity)
    }

    /// Notes an address that needs no visit.
    pub fn pass_over(&mut self, identity: Identity) {
        self.places.entry(identity).or_insert(NOWHERE);
    }

    pub fn add(&mut self, identity: Identity, lead: Lead) {
        let (place, host) = (self.leads.len() as u32, lead.host_hash());
        let Lead { number, url, finding, depth, cash } = lead;
        let lead = Waiting { number, depth, cash, finding, host };
        self.addresses.push(url);
        match self.sample {
            Some(seed) => {
                let lot = address::hash(
                    &[identity.0.to_le_bytes(), u64::from(seed).to_le_bytes()].concat(),
                );
                self.undrawn.push((lot as u32, Reverse(place)));
            }
            None => self.queue.push((priority(self.order, &lead), Reverse(place))),
        }
        self.places.insert(identity, place);
        self.leads.push(Some(lead));
        self.waiting += 1;
    }

    /// Counts another link to a known address. Returns its lead if that has moved up.
    pub fn raise(&mut self, identity: Identity, cash: f32, depth: u16) -> Option<&Waiting> {
        let place = *self.places.get(&identity)?;
        let lead = self.leads.get_mut(place as usize)?.as_mut()?;
        let (before, is_nearer) = (priority(self.order, lead), depth < lead.depth);
        lead.cash += cash;
        lead.depth = lead.depth.min(depth);
        let after = priority(self.order, lead);
        if after > before && self.sample.is_none() {
            self.queue.push((after, Reverse(place)));
        }
        (after > before || is_nearer).then_some(lead)
    }

    /// The best lead whose host has room, of at most `wanted` that a sample may draw for now. Each
    /// must be followed by [`Self::finish`].
    pub fn take(&mut self, wanted: usize) -> Option<Lead> {
        while self.waiting - self.undrawn.len() < wanted
            && let Some(ticket) = self.undrawn.pop()
        {
            self.queue.push(ticket);
        }
        while let Some(ticket @ (_, Reverse(place))) = self.queue.pop() {
            let Some(lead) = &self.leads[place as usize] else { continue };
            let host = self.hosts.entry(lead.host).or_default();
            if host.visits == VISITS_PER_HOST {
                host.parked.push(ticket);
                continue;
            }
            host.visits += 1;
            self.waiting -= 1;
            let Waiting { number, depth, cash, finding, .. } = self.leads[place as usize].take()?;
            return Some(Lead {
                number,
                url: self.addresses.get(place as usize),
                finding,
                depth,
                cash,
            });
        }
        None
    }

    pub fn finish(&mut self, lead: &Lead) {
        let Some(host) = self.hosts.get_mut(&lead.host_hash()) else { return };
        host.visits -= 1;
        let mut parked = std::iter::from_fn(|| host.parked.pop());
        self.queue.extend(parked.find(|(_, Reverse(place))| self.leads[*place as usize].is_some()));
        if host.visits == 0 && host.parked.is_empty() {
            self.hosts.remove(&lead.host_hash());
        }
    }
}

fn priority(order: Order, lead: &Waiting) -> u32 {
    match order {
        // Four steps for each doubling, so that a much-linked lead holds few tickets.
        Order::Opic => lead.cash.to_bits() >> 21,
        Order::BreadthFirst => u32::from(u16::MAX - lead.depth),
    }
}
