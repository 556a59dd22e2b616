//! Assigns pages with an overlap, and reassigns what wasn't finished.

use std::collections::{BTreeSet, HashMap};

use serde::Deserialize;
use ts_rs::TS;

use super::dealer::{Deal, Dealer, Hands, Member};
use super::{Start, TeamError, UNFINISHED};
use crate::gold::{Basis, PageStatus};
use crate::listing::PageSummary;
use crate::sql::Word;
use crate::{Annotator, Job, PageKey, Project, Result, Selection};

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct AssignRequest {
    pub annotators: Vec<Member>,
    pub selection: Selection,
    /// Each is for other pages. The pages that none is for go to one annotator.
    pub overlaps: Vec<Overlap>,
    /// Of the pages that go to several, the percentage that starts from the full text.
    pub full_text_percent: f64,
    /// Also assign pages that have imported or adjudicated gold.
    pub with_gold: bool,
    pub seed: u32,
}

/// This percentage of the pages goes to this many annotators.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[ts(export, rename = "TeamOverlap")]
pub struct Overlap {
    pub times: u32,
    pub percent: f64,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct ReassignRequest {
    /// All of this annotator's unfinished pages. Without one, the pages that were handed back.
    pub from: Option<Annotator>,
    /// Without any, the rest of the team.
    pub to: Vec<Member>,
    pub selection: Selection,
    /// Give the pages to nobody, so that they stop waiting.
    pub release: bool,
    pub seed: u32,
}

struct Planned {
    page: PageSummary,
    hands: Hands,
    times: Option<usize>,
}

impl Project {
    /// Whoever has a page already counts toward its overlap, so asking twice adds nothing.
    pub fn assign(&self, request: &AssignRequest, job: &Job) -> Result<Deal> {
        request.check()?;
        self.require_no_packet()?;
        self.write(|| {
            let mut dealer = Dealer::new(self, &request.annotators, request.seed)?;
            let practice = BTreeSet::from_iter(self.practice_pages()?);
            let mut plan = Vec::new();
            let selected = self.pages(&request.selection)?;
            let count = selected.len() as u32;
            for page in selected {
                if !practice.contains(&page.id) && (request.with_gold || !self.is_settled(&page)?) {
                    plan.push(Planned { hands: self.hands(&page)?, page, times: None });
                }
            }
            let had = plan.iter().map(|one| one.hands.counted.len()).max().unwrap_or(0);
            let annotators = dealer.deal.shares.len() + had;
            if let Some(&Overlap { times, .. }) =
                request.overlaps.iter().find(|overlap| overlap.times as usize > annotators)
            {
                return Err(TeamError::TooFewAnnotators { times, annotators }.into());
            }
            choose_overlaps(&mut plan, request, &dealer);
            plan.retain(|one| one.hands.counted.len() < one.times.unwrap_or(1));
            let starts = self.starts(&plan, request, &dealer)?;
            let mut plan = Vec::from_iter(plan.into_iter().zip(starts));
            plan.sort_by_cached_key(|(one, _)| dealer.order(&one.page, &one.hands));

            dealer.deal.passed_over = count - plan.len() as u32;
            job.begin("Assigning pages", Some(plan.len()));
            for (Planned { page, mut hands, times }, start) in plan {
                let (had, times) = (hands.counted.len(), times.unwrap_or(1));
                while hands.counted.len() < times && dealer.give(&page, &mut hands, start)? {}
                if hands.counted.len() > had {
                    let sql = "UPDATE assignments SET start = ? WHERE page = ?";
                    self.execute(sql, (Word(start), page.key))?;
                    self.apply_gold_rule(page.key)?;
                    dealer.deal.pages += 1;
                    dealer.deal.full_text += u32::from(start == Start::FullText);
                }
                dealer.deal.short.extend((hands.counted.len() < times).then_some(page.id));
                job.advance(1)?;
            }
            Ok(dealer.deal)
        })
    }

    /// A page that nobody can take stays where it is. If its first annotator finishes it after
    /// all, that work counts too.
    pub fn reassign(&self, request: &ReassignRequest, job: &Job) -> Result<Deal> {
        self.require_no_packet()?;
        self.write(|| {
            if let Some(from) = &request.from {
                self.require_member(from)?;
            }
            let mut to = if request.to.is_empty() { self.members()? } else { request.to.clone() };
            to.retain(|member| !request.release && Some(&member.name) != request.from.as_ref());
            let mut dealer = Dealer::new(self, &to, request.seed)?;
            let selected = self.pages(&request.selection)?.into_iter();
            let selected: HashMap<_, _> = selected.map(|page| (page.key, page)).collect();
            let sql = format!(
                "SELECT page, annotator, start FROM assignments
                 WHERE NOT released AND {UNFINISHED}
                     AND iif(?1 IS NULL, handed_back IS NOT NULL, annotator = ?1)
                 ORDER BY (SELECT length FROM pages WHERE key = page) DESC, page, annotator"
            );
            let waiting: Vec<(PageKey, Annotator, Word<Start>)> =
                self.rows(&sql, [&request.from], |row| row.try_into())?;
            job.begin("Reassigning pages", Some(waiting.len()));
            for (key, annotator, Word(start)) in waiting {
                job.advance(1)?;
                let Some(page) = selected.get(&key) else { continue };
                let mut hands = self.hands(page)?;
                hands.counted.remove(&annotator);
                if request.release || dealer.give(page, &mut hands, start)? {
                    let sql =
                        "UPDATE assignments SET released = TRUE WHERE page = ? AND annotator = ?";
                    self.execute(sql, (key, annotator))?;
                    self.apply_gold_rule(key)?;
                    dealer.deal.pages += 1;
                    dealer.deal.full_text += u32::from(start == Start::FullText);
                } else {
                    dealer.deal.short.push(page.id.clone());
                }
            }
            Ok(dealer.deal)
        })
    }

    fn require_member(&self, name: &Annotator) -> Result<()> {
        let names = Vec::from_iter(self.members()?.into_iter().map(|m| m.name.to_string()));
        if names.contains(&name.to_string()) {
            return Ok(());
        }
        let known = if names.is_empty() { "nobody yet".into() } else { names.join(", ") };
        Err(TeamError::NoMember { name: name.clone(), known }.into())
    }

    fn is_settled(&self, page: &PageSummary) -> Result<bool> {
        let sql = "SELECT 1 FROM annotations
                   WHERE page = ? AND role = 'adjudication' AND status = 'rejected'";
        Ok(matches!(page.basis, Some(Basis::Imported | Basis::Adjudication))
            || (page.status == PageStatus::Rejected
                && self.row(sql, [page.key], |_| Ok(()))?.is_some()))
    }

    /// All of a page's annotators start alike, so a page that someone has keeps its kind of start.
    fn starts(
        &self,
        plan: &[Planned],
        request: &AssignRequest,
        dealer: &Dealer,
    ) -> Result<Vec<Start>> {
        let (mut starts, mut fresh) = (Vec::new(), Vec::new());
        for (index, Planned { page, hands, times }) in plan.iter().enumerate() {
            let sql = "SELECT 1 FROM assignments WHERE page = ? AND start = 'full_text'";
            let is_shared = times.unwrap_or(1).min(capacity(dealer, page, hands)) > 1;
            starts.push(match self.row(sql, [page.key], |_| Ok(()))? {
                Some(()) => Start::FullText,
                None if is_shared => Start::ShippedModel,
                None => Start::UsualDraft,
            });
            if is_shared && hands.counted.is_empty() && page.annotators.is_empty() {
                fresh.push(index);
            }
        }
        fresh.sort_by_cached_key(|index| lot(&plan[*index].page, request.seed, "full text"));
        for index in fresh.iter().take(part(fresh.len(), request.full_text_percent)) {
            starts[*index] = Start::FullText;
        }
        Ok(starts)
    }
}

impl AssignRequest {
    fn check(&self) -> Result<(), TeamError> {
        let percentages = self.overlaps.iter().map(|overlap| overlap.percent);
        if self.annotators.is_empty() {
            Err(TeamError::Nobody)
        } else if percentages.chain([self.full_text_percent]).any(|p| !(0.0..=100.0).contains(&p)) {
            Err(TeamError::OutOfRange("a percentage must be from 0 to 100"))
        } else if self.overlaps.iter().any(|overlap| overlap.times == 0) {
            Err(TeamError::OutOfRange("a page needs at least one annotator"))
        } else {
            Ok(())
        }
    }
}

/// The largest overlap chooses first: pages that have it already, then by lot among those that
/// enough annotators can read.
fn choose_overlaps(plan: &mut [Planned], request: &AssignRequest, dealer: &Dealer) {
    let mut overlaps = request.overlaps.clone();
    overlaps.sort_by_key(|overlap| std::cmp::Reverse(overlap.times));
    for Overlap { times, percent } in overlaps {
        let (times, count) = (times as usize, part(plan.len(), percent));
        plan.sort_by_cached_key(|Planned { page, hands, times: taken }| {
            let (lacks, cannot) =
                (hands.counted.len() < times, capacity(dealer, page, hands) < times);
            (taken.is_some(), lacks, cannot, lot(page, request.seed, "overlap"))
        });
        for one in plan.iter_mut().take(count) {
            one.times.get_or_insert(times);
        }
    }
}

/// How many annotators a page could have.
fn capacity(dealer: &Dealer, page: &PageSummary, hands: &Hands) -> usize {
    hands.counted.len() + dealer.readers(page, hands).len()
}

/// Any percentage above 0 gets a page.
fn part(whole: usize, percent: f64) -> usize {
    ((whole as f64 * percent / 100.0).round() as usize).max(usize::from(percent > 0.0))
}

fn lot(page: &PageSummary, seed: u32, purpose: &str) -> [u8; 32] {
    blake3::hash(format!("{seed} {purpose} {}", page.id).as_bytes()).into()
}
