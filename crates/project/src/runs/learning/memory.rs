//! Keeps what each gold page says about its site's template, so that a draft needn't read the pages.

use goldsieve_cleaners::sieve::{Precedents, SiteMemory};

use super::gold::Teacher;
use crate::listing::PageSummary;
use crate::{Job, Project, Result};

/// How many of a site's gold pages a draft follows, the newest first.
const MOST_PAGES: u32 = 20;
/// How many of them it reads while an annotator waits, where their precedents aren't stored yet.
const MOST_READ: usize = 3;
const STORED_AT_ONCE: usize = 50;

impl Project {
    /// From the other gold pages of the page's site.
    pub(super) fn site_memory(&self, page: &PageSummary) -> Result<SiteMemory> {
        let (mut memory, mut read) = (SiteMemory::default(), 0);
        let Some(site) = &page.site else { return Ok(memory) };
        for teacher in
            self.teachers(Some(site), Some(MOST_PAGES))?.iter().filter(|it| it.key != page.key)
        {
            let sql = "SELECT precedents FROM precedents WHERE page = ? AND gold_digest = ?";
            let stored: Option<Vec<u8>> =
                self.row(sql, (teacher.key, teacher.gold_digest), |row| row.get(0))?;
            let mut precedents = stored.and_then(|bytes| Precedents::from_bytes(&bytes));
            if precedents.is_none() && read < MOST_READ {
                read += 1;
                precedents = self.precedents(teacher)?;
            }
            precedents.inspect(|precedents| memory.add(precedents));
        }
        Ok(memory)
    }

    pub(super) fn store_precedents(&self, teachers: &[Teacher], job: &Job) -> Result<()> {
        let sql = "SELECT 1 FROM pages WHERE key = ?1 AND site NOT NULL
                       AND NOT EXISTS (SELECT 1 FROM precedents WHERE page = ?1 AND precedents.gold_digest = ?2)";
        for teachers in teachers.chunks(STORED_AT_ONCE) {
            let mut new = Vec::new();
            for teacher in teachers {
                job.advance(0)?;
                if self.row(sql, (teacher.key, teacher.gold_digest), |_| Ok(()))?.is_some() {
                    new.extend(
                        self.precedents(teacher)?
                            .map(|it| (teacher.key, teacher.gold_digest, it.to_bytes())),
                    );
                }
            }
            if !new.is_empty() {
                let sql = "REPLACE INTO precedents SELECT key, ?2, ?3 FROM pages WHERE key = ?1";
                self.write(|| {
                    new.into_iter().try_for_each(|row| self.execute(sql, row).map(drop))
                })?;
            }
        }
        Ok(())
    }

    fn precedents(&self, teacher: &Teacher) -> Result<Option<Precedents>> {
        Ok(self.gold_on_page(teacher)?.map(|(source, gold)| Precedents::new(&source, &gold)))
    }
}
