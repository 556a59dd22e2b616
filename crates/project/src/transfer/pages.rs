//! Imports pages: one thread reads, the pool parses and projects, and the caller's thread stores.

use std::sync::mpsc::sync_channel;

use goldsieve_core::language;
use goldsieve_formats::Skipped;
use goldsieve_formats::ids::{file_name, stem};
use goldsieve_formats::pages::{Part, RawPage, Resources};
use rayon::prelude::*;

use super::import::{Import, Renamed, Waiting};
use super::stream::{Choice, Read, batches, stop};
use super::texts::{Offer, Projected};
use crate::pages::NewPage;
use crate::{PageId, PageKey, Project, Result};

/// A page with all the work done on it that needs no connection.
struct Parsed {
    id: Option<String>,
    file_id: Option<String>,
    is_cut: bool,
    page: NewPage,
    /// Of the HTML, by which a page is known again in an export of it.
    html_digest: blake3::Hash,
    resources: Resources,
    texts: Projected,
}

impl Project {
    /// New pages are numbered from here on, as a number in a gap could pair a page with the gold of
    /// one that is missing.
    pub(crate) fn last_number(&self) -> Result<u64> {
        let sql = "SELECT coalesce(max(CAST(id AS INTEGER)), 0) FROM pages
                   WHERE id NOT GLOB '*[^0-9]*' AND length(id) < 10";
        Ok(self.row(sql, [], |row| row.get::<_, u32>(0))?.unwrap_or(0).into())
    }
}

impl Import<'_> {
    /// Each page takes its gold out of the first of `gold` that has any, unless it comes with gold.
    pub fn pages(
        &mut self,
        part: &Part,
        choice: &mut Choice,
        mut gold: [&mut Waiting; 2],
    ) -> Result<()> {
        self.job.begin("Importing pages", choice.expected(part));
        let pages = choice.pages(part, stop(self.job)).map(|mut read| {
            pair(&mut read, &mut gold);
            read
        });
        std::thread::scope(|scope| {
            let (to_parser, read) = sync_channel::<Vec<Read>>(0);
            let (to_store, parsed) = sync_channel::<Vec<_>>(1);
            scope.spawn(move || batches(pages).try_for_each(|batch| to_parser.send(batch)).is_ok());
            scope.spawn(move || {
                let parse_all = |batch: Vec<Read>| {
                    batch.into_par_iter().with_max_len(1).map(|read| parse(read?)).collect()
                };
                read.into_iter().try_for_each(|batch| to_store.send(parse_all(batch))).is_ok()
            });
            parsed.into_iter().try_for_each(|batch| self.store_batch(batch))
        })
    }

    fn store_batch(&mut self, batch: Vec<Result<Parsed, Skipped>>) -> Result<()> {
        let (count, project) = (batch.len(), self.project);
        let mut held = Vec::new();
        project.write(|| {
            for parsed in batch {
                match parsed {
                    Ok(parsed) => held.extend(self.store(parsed)?),
                    Err(skipped) => self.summary.skipped.push(skipped),
                }
            }
            Ok(())
        })?;
        self.offer(held)?;
        self.job.advance(count)
    }

    /// A page that the project holds already keeps its frozen source text, so its texts are handed
    /// back to be projected onto that.
    fn store(&mut self, parsed: Parsed) -> Result<Option<(PageKey, Offer)>> {
        let held = self.held(&parsed)?;
        let (key, id) = match held.clone() {
            Some(page) => page,
            None => self.add(&parsed)?,
        };
        for given in parsed.id.into_iter().chain(parsed.file_id) {
            self.own.entry(given).or_insert((key, id.clone()));
        }
        for resource in &parsed.resources.found {
            self.summary.resources += u32::from(self.project.add_resource(key, resource)?);
        }
        if let [(first, cause), others @ ..] = &parsed.resources.refused[..] {
            let others = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            self.skip(
                format!("{}, its reference to {first}{others}", parsed.texts.offer.origin),
                cause,
            );
        }
        if held.is_some() {
            self.summary.unchanged += 1;
            return Ok(Some((key, parsed.texts.offer)));
        }
        self.add_fields(key, &parsed.texts.offer.entry.fields)?;
        self.store_texts(key, parsed.texts).map(|()| None)
    }

    /// The same page in the project: under its id, under an id that it was given in place of that,
    /// or, if it has none, under the same address.
    fn held(&self, parsed: &Parsed) -> Result<Option<(PageKey, PageId)>> {
        let sql = "SELECT key, id, url FROM pages WHERE digest = ?1 AND iif(?2 IS NULL, url IS ?3, id >= ?2 AND id < ?2 || '.')";
        let values = (parsed.page.digest, &parsed.id, &parsed.page.url);
        let twins: Vec<(PageKey, PageId)> =
            self.project.rows(sql, values, |row| Ok((row.get(0)?, row.get(1)?)))?;
        let Some(wanted) = &parsed.id else { return Ok(twins.into_iter().next()) };
        if let Some((key, digest)) = self.project.find_page(&wanted.into())? {
            let is_same = digest == parsed.page.digest
                || blake3::hash(&self.project.html(key)?.bytes()?) == parsed.html_digest;
            let is_renamed = |id: &PageId| {
                let number = id.0.strip_prefix(wanted).and_then(|rest| rest.strip_prefix('-'));
                number.is_some_and(|number| number.parse::<u64>().is_ok())
            };
            return Ok(is_same
                .then(|| (key, wanted.into()))
                .or(twins.into_iter().find(|(_, id)| is_renamed(id))));
        }
        Ok(None)
    }

    fn add(&mut self, parsed: &Parsed) -> Result<(PageKey, PageId)> {
        let id = match &parsed.id {
            Some(id) if self.project.find_page(&id.into())?.is_none() => id.into(),
            Some(taken) => self.free_id(format!("{taken}-"))?,
            None => self.free_id(String::new())?,
        };
        let key = self.project.add_page(&id, &parsed.page)?;
        self.summary.pages += 1;
        // Files of one name in several folders have their folders in their ids.
        let natural = parsed.file_id.as_deref().filter(|id| id.contains('/')).map(file_name);
        if let Some(taken) = natural.or(parsed.id.as_deref()).filter(|taken| *taken != id.0) {
            let item = parsed.texts.offer.origin.clone();
            self.summary.renamed.push(Renamed { item, taken: taken.to_owned(), id: id.clone() });
        }
        if parsed.is_cut {
            self.project.set_page_field(key, "cut", "true")?;
            self.summary.cut.push(id.clone());
        }
        Ok((key, id))
    }

    /// `prefix` and the next number that makes it a free id.
    fn free_id(&mut self, prefix: String) -> Result<PageId> {
        let mut number = match self.numbers.get(&prefix) {
            Some(last) => *last,
            None if prefix.is_empty() => self.project.last_number()?,
            None => 1,
        };
        loop {
            number += 1;
            let id = PageId(format!("{prefix}{number}"));
            if self.project.find_page(&id)?.is_none() {
                self.numbers.insert(prefix, number);
                return Ok(id);
            }
        }
    }
}

fn pair(read: &mut Read, gold: &mut [&mut Waiting]) {
    match read {
        Ok(page) if page.entry.text.is_none() => {
            let found =
                page.id.as_ref().and_then(|id| gold.iter_mut().find_map(|gold| gold.remove(id)));
            if let Some(mut found) = found {
                found.url = page.entry.url.take().or(found.url);
                found.snippets = found.snippets.or(page.entry.snippets.take());
                found.fields.append(&mut page.entry.fields);
                page.entry = found;
            }
        }
        Ok(_) => {}
        // The gold of a file that is no page must not land on an earlier page of the same id.
        Err(skipped) if goldsieve_formats::is_html(&skipped.item) => {
            let id = stem(file_name(&skipped.item.replace('\\', "/"))).to_owned();
            if gold.iter_mut().any(|gold| gold.remove(&id).is_some()) {
                skipped.cause.push_str("; its gold is skipped with it");
            }
        }
        Err(_) => {}
    }
}

fn parse(raw: RawPage) -> Result<Parsed, Skipped> {
    let (mut page, body) = raw.parse()?;
    let resources = raw.resources(&page);
    let RawPage { id, file_id, origin, original, entry, is_cut, line, .. } = raw;
    if let Some(code) = entry.fields.get("language").and_then(|given| language::code(given)) {
        page.language = Some(code);
    }
    if let Some(line) = line.as_ref().filter(|line| !line.encoding.is_empty()) {
        page.encoding.clone_from(&line.encoding);
    }
    Ok(Parsed {
        id,
        file_id,
        is_cut,
        resources,
        html_digest: blake3::hash(page.html.as_bytes()),
        page: NewPage::new(&page, &original, body),
        texts: Offer { origin, entry, line, annotator: None }.project(page.source),
    })
}
