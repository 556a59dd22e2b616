//! The style sheets, fonts and images that let a page render offline.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use goldsieve_formats::pages::{Resource, Saved, identify, resource_key};
use tokio::sync::OnceCell;
use url::Url;

use crate::web::{Purpose, Request};
use crate::{Collector, Failure, Finding, PageFilter, Via, address};

const MOST_FILES: usize = 100;
/// No file is asked for after this long, so one page can't hold up its host.
const MOST_TIME: Duration = Duration::from_secs(60);
const CACHE_BYTES: usize = 64 << 20;
/// What remembering a file is taken to cost beside its bytes.
const ENTRY_BYTES: usize = 512;

type Fetched = Result<Arc<Resource>, Failure>;

/// Pages of a site share most of their files, so each is fetched once while there is room.
#[derive(Default)]
pub(crate) struct Snapshots {
    files: RefCell<HashMap<String, Rc<OnceCell<Fetched>>>>,
    bytes: Cell<usize>,
}

impl<F: PageFilter> Collector<'_, F> {
    /// What fits in the budget, sheets first, and a remark on what is missing.
    pub(crate) async fn snapshot(
        &self,
        mut references: Vec<Url>,
        finding: &Finding,
    ) -> (Vec<Arc<Resource>>, Option<String>) {
        // Common Crawl holds pages only.
        references.retain(|_| finding.via != Via::CommonCrawl);
        references.sort_by_key(|url| !is_sheet(url));
        let mut wanted = VecDeque::from(references);
        let (mut seen, mut found, mut missing) = (HashSet::default(), Vec::new(), Vec::new());
        let (mut room, started) = (self.plan.caps.snapshot_bytes as usize, Instant::now());
        let mut is_spent = false;
        while let Some(url) = wanted.pop_front() {
            if !address::is_web(&url) || !seen.insert(url.clone()) {
                continue;
            }
            is_spent |= seen.len() > MOST_FILES || started.elapsed() > MOST_TIME;
            let over_budget = || Failure::failed("the snapshot's budget is spent");
            let file = if is_spent { Err(over_budget()) } else { self.file(&url, finding).await };
            match file {
                Ok(resource) if resource.bytes.len() <= room => {
                    room -= resource.bytes.len();
                    for inner in resource.references(&url).iter().flat_map(|one| Url::parse(one)) {
                        if is_sheet(&inner) {
                            wanted.push_front(inner)
                        } else {
                            wanted.push_back(inner)
                        }
                    }
                    found.push(resource);
                }
                Ok(_) => {
                    is_spent = true;
                    missing.push((url, over_budget()));
                }
                Err(failure) => missing.push((url, failure)),
            }
        }
        let remark = missing.first().map(|(url, failure)| match missing.len() - 1 {
            0 => format!("its snapshot lacks {url} ({})", failure.reason),
            more => format!("its snapshot lacks {url} ({}) and {more} more", failure.reason),
        });
        (found, remark)
    }

    async fn file(&self, url: &Url, finding: &Finding) -> Fetched {
        let Snapshots { files, bytes } = &self.snapshots;
        if bytes.get() > CACHE_BYTES {
            files.take();
            bytes.set(0);
        }
        // Archived pages of one year share their files, and pages of other years may not.
        let year = finding.capture.as_deref().and_then(|time| time.get(..4)).unwrap_or_default();
        let cell = files.borrow_mut().entry(format!("{year}{url}")).or_default().clone();
        let fetch = || async {
            let file = self.fetch_file(url, finding).await;
            let size = file.as_ref().map_or(0, |resource| resource.bytes.len());
            bytes.set(bytes.get() + size + ENTRY_BYTES);
            file
        };
        cell.get_or_init(fetch).await.clone()
    }

    async fn fetch_file(&self, url: &Url, finding: &Finding) -> Fetched {
        let limit = self.plan.caps.snapshot_bytes as usize;
        let response = match &finding.capture {
            Some(time) => self.wayback_file(url, time, limit).await?,
            None => {
                let request =
                    Request::new(Purpose::File, limit, self.plan.manners.resource_delay());
                self.web.get(url, &request).await?.successful()?
            }
        };
        let content_type = Some(response.content_type()).filter(|given| !given.is_empty());
        let saved = Saved { content_type, bytes: response.body(limit)? };
        let resource = identify(resource_key(url.as_str()), saved);
        let resource =
            resource.ok_or_else(|| Failure::failed("it is no style sheet, font or image"))?;
        Ok(Arc::new(resource))
    }
}

fn is_sheet(url: &Url) -> bool {
    url.path().ends_with("css") || url.path().ends_with("css2")
}
