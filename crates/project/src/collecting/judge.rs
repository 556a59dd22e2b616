//! The page filter of a round: what the project holds already, and what the user wants.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use goldsieve_cleaners::{Builtin, Request, Standby};
use goldsieve_collect::address::{self, Identity};
use goldsieve_collect::{Failure, Outcome, PageFilter};
use goldsieve_core::{Page, tokens};

use super::filter::{Taken, within};
use super::words::WordLists;
use super::{CollectingError, Filters};
use crate::pages::{Digest, NewPage};
use crate::{PageId, PageKey, Project, Result};

const CLEANER_TIME_OUT: std::time::Duration = std::time::Duration::from_secs(30);

pub(super) struct Candidate {
    pub page: NewPage,
    pub text_digest: Digest,
    language: Option<String>,
}

pub(super) struct Judge {
    filters: Filters,
    words: WordLists,
    cleaner: &'static Builtin,
    idle_workers: Mutex<Vec<Standby>>,
    /// `None` for a page that was removed, and so isn't wanted again.
    held: HashMap<Identity, Option<(PageKey, PageId)>>,
    project: Mutex<Project>,
    admitted: Mutex<Admitted>,
}

struct Admitted {
    /// What to call the page with these bytes or this text.
    contents: HashMap<Digest, String>,
    languages: Taken,
}

impl Judge {
    /// `round` is the one that is being resumed.
    pub fn new(project: &Project, filters: &Filters, round: Option<u32>) -> Result<Self> {
        let cleaner = Builtin::named(&filters.cleaner).ok_or_else(|| {
            let name = &filters.cleaner;
            CollectingError::Options(format!("`{name}` is not a built-in cleaner"))
        })?;
        let sql = "SELECT final_url, key, id FROM addresses LEFT JOIN pages ON key = page WHERE outcome = 'kept' AND final_url NOT NULL
                   UNION ALL SELECT addresses.url, key, id FROM addresses LEFT JOIN pages ON key = page WHERE outcome = 'kept'
                   UNION ALL SELECT url, key, id FROM pages WHERE url NOT NULL";
        let held = project.rows(sql, [], |row| {
            let (url, key, id): (String, Option<PageKey>, Option<PageId>) = row.try_into()?;
            let identity =
                address::parse(&url).map(|url| address::identity(&address::normalise(url)));
            Ok(identity.ok().map(|identity| (identity, key.zip(id))))
        })?;
        let sql = "SELECT digest, 'page ' || id FROM pages
                   UNION ALL SELECT text_digest, 'page ' || id FROM responses JOIN pages ON key = page";
        let contents = project.rows(sql, [], |row| row.try_into())?;
        let sql = "SELECT language, count(*) FROM addresses JOIN pages ON key = page
                   WHERE round = ? AND language NOT NULL GROUP BY language";
        let languages = project.rows(sql, [round], |row| row.try_into())?;
        let admitted = Admitted {
            contents: contents.into_iter().collect(),
            languages: languages.into_iter().collect(),
        };
        Ok(Self {
            filters: filters.clone(),
            words: WordLists::new(filters),
            cleaner,
            idle_workers: Mutex::default(),
            held: held.into_iter().flatten().collect(),
            project: Mutex::new(Project::open(project.path())?),
            admitted: Mutex::new(admitted),
        })
    }

    fn check(&self, page: &Page, original: &[u8]) -> Result<(), String> {
        let words = tokens::spans(page.source.text()).count();
        if words == 0 {
            return Err("it has no text; a script may be what writes it".into());
        }
        within(original.len(), "bytes", self.filters.min_bytes, None)?;
        self.filters.text.check(page.language.as_deref(), words)?;
        self.words.check(page.source.text())?;
        match (self.filters.min_clean_words, self.filters.max_clean_words) {
            (None, None) => Ok(()),
            (least, most) => within(
                self.clean_words(page)?,
                &format!("words after {}", self.cleaner.name),
                least,
                most,
            ),
        }
    }

    fn clean_words(&self, page: &Page) -> Result<usize, String> {
        let (url, language, html) = (page.url.clone(), page.language.clone(), page.html.clone());
        let request = Request { id: String::new(), url, language, html };
        let mut worker = lock(&self.idle_workers).pop().unwrap_or_default();
        let text = worker.clean(self.cleaner, &request, CLEANER_TIME_OUT);
        lock(&self.idle_workers).push(worker);
        let text =
            text.map_err(|failure| format!("{} failed on it: {failure}", self.cleaner.name))?;
        Ok(text.segments().iter().map(|segment| tokens::spans(&segment.text).count()).sum())
    }
}

impl PageFilter for Judge {
    type Kept = Candidate;

    fn held(&self, address: Identity) -> Option<String> {
        Some(match self.held.get(&address)? {
            Some((_, id)) => format!("the project has it as page {id}"),
            None => "an earlier round collected it, and its page was removed".into(),
        })
    }

    fn held_page(&self, address: Identity) -> Option<(String, String)> {
        let (key, id) = self.held.get(&address)?.as_ref()?;
        let project = lock(&self.project);
        Some((project.page(id).ok()?.url?, project.html(*key).ok()?.text().ok()?))
    }

    fn examine(&self, page: &Page, original: &[u8]) -> Result<Candidate, Failure> {
        self.check(page, original).map_err(|reason| Failure::new(Outcome::Filtered, reason))?;
        Ok(Candidate {
            page: NewPage::new(page, original, Some(0..original.len())),
            text_digest: blake3::hash(page.source.text().as_bytes()).into(),
            language: page.language.clone(),
        })
    }

    fn admit(&self, candidate: &Candidate) -> Result<(), Failure> {
        let Admitted { contents, languages } = &mut *lock(&self.admitted);
        let digests = [candidate.page.digest, candidate.text_digest];
        if let Some(twin) = digests.iter().find_map(|digest| contents.get(digest)) {
            return Err(Failure::new(
                Outcome::Duplicate,
                format!("it has the same text as {twin}"),
            ));
        }
        let taken = self.filters.text.take(candidate.language.as_deref(), languages);
        taken.map_err(|reason| Failure::new(Outcome::Filtered, reason))?;
        contents.insert(candidate.text_digest, candidate.page.url.clone().unwrap_or_default());
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.filters.text.is_full(&lock(&self.admitted).languages)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
