//! Deals pages to annotators, so that each gets about as many words and meets every other.

use std::collections::{BTreeSet, HashMap};

use goldsieve_core::language;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{HELD, Start, TeamError, UNFINISHED};
use crate::listing::PageSummary;
use crate::sql::{Json, Word};
use crate::{Annotator, Error, PageId, Project, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export, rename = "TeamMember")]
pub struct Member {
    pub name: Annotator,
    /// Codes of the languages that they read; an empty list stands for all. Without a list, they
    /// keep the one they have.
    pub languages: Option<Vec<String>>,
}

/// What was dealt out.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, rename = "TeamDeal")]
pub struct Deal {
    pub shares: Vec<Share>,
    /// Pages that went to someone.
    pub pages: u32,
    /// Those of them that start from the full text.
    pub full_text: u32,
    /// Pages that needed nobody: they have their annotators, are settled, or are for practice.
    pub passed_over: u32,
    /// Pages that lack an annotator, since nobody else reads their language.
    pub short: Vec<PageId>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "TeamShare")]
pub struct Share {
    pub annotator: Annotator,
    pub pages: u32,
    pub words: u32,
}

/// Who has had to do with a page.
pub(super) struct Hands {
    /// Those who have finished it, or whom it waits for.
    pub counted: BTreeSet<Annotator>,
    /// They, and whoever has handed it back or worked with its gold.
    barred: BTreeSet<Annotator>,
}

pub(super) struct Dealer<'a> {
    project: &'a Project,
    members: Vec<Member>,
    /// Each member's unfinished words.
    load: Vec<u64>,
    /// The words that a member has been dealt together with someone else.
    shared: HashMap<(Annotator, Annotator), u64>,
    random: fastrand::Rng,
    pub deal: Deal,
}

impl Member {
    /// Anyone can take a page of no known language.
    fn reads(&self, page: &PageSummary) -> bool {
        let languages = self.languages.as_deref().unwrap_or_default();
        languages.is_empty() || page.language.as_ref().is_none_or(|code| languages.contains(code))
    }
}

impl Project {
    /// Everyone who was ever named for an assignment.
    pub fn members(&self) -> Result<Vec<Member>> {
        self.rows("SELECT name, languages FROM members ORDER BY name", [], |row| {
            Ok(Member { name: row.get(0)?, languages: Some(row.get::<_, Json<_>>(1)?.0) })
        })
    }

    /// Adds a member or changes their languages, and returns them as they now are.
    pub(super) fn enrol(&self, Member { name, languages }: &Member) -> Result<Member> {
        let lower = name.as_str().to_lowercase();
        let known = self.members()?.into_iter().find(|m| m.name.as_str().to_lowercase() == lower);
        if let Some(other) = known.as_ref().filter(|known| known.name != *name) {
            return Err(TeamError::SameName(other.name.clone(), name.clone()).into());
        }
        let code =
            |given: &String| language::code(given).ok_or(Error::UnknownLanguage(given.clone()));
        let languages = languages.clone().or(known.and_then(|known| known.languages));
        let codes: Vec<String> = languages.iter().flatten().map(code).collect::<Result<_>>()?;
        let sql = "INSERT INTO members VALUES (?1, ?2) ON CONFLICT DO UPDATE SET languages = ?2";
        self.execute(sql, (name, Json(&codes)))?;
        Ok(Member { name: name.clone(), languages: Some(codes) })
    }

    pub(super) fn hands(&self, page: &PageSummary) -> Result<Hands> {
        let sql = "SELECT annotator, NOT released FROM assignments
                   WHERE page = ?1 AND (NOT released OR handed_back IS NOT NULL)
                   UNION ALL SELECT annotator, role = 'annotation' FROM annotations
                   WHERE page = ?1 AND (role != 'annotation' OR status != 'in_progress')";
        let hands: Vec<(Annotator, bool)> = self.rows(sql, [page.key], |row| row.try_into())?;
        Ok(Hands {
            counted: hands.iter().filter(|hand| hand.1).map(|hand| hand.0.clone()).collect(),
            barred: hands.into_iter().map(|hand| hand.0).collect(),
        })
    }
}

impl<'a> Dealer<'a> {
    pub fn new(project: &'a Project, members: &[Member], seed: u32) -> Result<Self> {
        let enrolled = members.iter().map(|member| project.enrol(member));
        let mut members: Vec<Member> = enrolled.collect::<Result<_>>()?;
        members.reverse();
        members.sort_by(|a, b| a.name.cmp(&b.name));
        members.dedup_by(|a, b| a.name == b.name);
        let sql = format!(
            "SELECT total(length) FROM assignments JOIN pages ON key = page
             WHERE annotator = ? AND {HELD} AND {UNFINISHED}"
        );
        let load = |member: &Member| {
            let words = project.row(&sql, [&member.name], |row| row.get::<_, f64>(0))?;
            Ok(words.unwrap_or_default() as u64)
        };
        let share = |member: &Member| Share { annotator: member.name.clone(), pages: 0, words: 0 };
        Ok(Self {
            project,
            load: members.iter().map(load).collect::<Result<_>>()?,
            shared: HashMap::new(),
            random: fastrand::Rng::with_seed(seed.into()),
            deal: Deal { shares: members.iter().map(share).collect(), ..Deal::default() },
            members,
        })
    }

    /// The members who could take a page.
    pub fn readers(&self, page: &PageSummary, hands: &Hands) -> Vec<usize> {
        let can = |member: &Member| member.reads(page) && !hands.barred.contains(&member.name);
        (0..self.members.len()).filter(|index| can(&self.members[*index])).collect()
    }

    /// Pages that few can take go first, and long ones before short ones, which even the loads out.
    pub fn order(&self, page: &PageSummary, hands: &Hands) -> impl Ord + use<> {
        (self.readers(page, hands).len(), std::cmp::Reverse(page.length))
    }

    /// Assigns a page to one more member, if one can take it.
    pub fn give(&mut self, page: &PageSummary, hands: &mut Hands, start: Start) -> Result<bool> {
        let pair = |a: &Annotator, b: &Annotator| (a.min(b).clone(), a.max(b).clone());
        let mut readers = self.readers(page, hands);
        self.random.shuffle(&mut readers);
        let burden = |index: &usize| {
            let name = &self.members[*index].name;
            let shared =
                hands.counted.iter().filter_map(|other| self.shared.get(&pair(name, other)));
            self.load[*index] + shared.sum::<u64>()
        };
        let Some(index) = readers.into_iter().min_by_key(burden) else { return Ok(false) };
        // A page without words is still work.
        let (name, words) = (&self.members[index].name, u64::from(page.length) + 1);
        self.project.execute(
            "REPLACE INTO assignments VALUES (?, ?, ?, NULL, FALSE)",
            (page.key, name, Word(start)),
        )?;
        for other in &hands.counted {
            *self.shared.entry(pair(name, other)).or_default() += words;
        }
        self.load[index] += words;
        let share = &mut self.deal.shares[index];
        (share.pages, share.words) = (share.pages + 1, share.words.saturating_add(page.length));
        hands.counted.insert(name.clone());
        hands.barred.insert(name.clone());
        Ok(true)
    }
}
