//! The addresses that the user typed, or gave in files.

use std::path::Path;

use super::Haul;
use crate::list::{in_file, in_line, read_text};
use crate::{Collector, Failure, Finding, PageFilter, Via, address};

impl<F: PageFilter> Collector<'_, F> {
    pub(super) fn read_typed(&self, lines: &[String]) {
        let mut offer = self.offerer("");
        lines.iter().for_each(|line| {
            in_line(line, &mut |link, stands_alone| _ = offer(link, stands_alone))
        });
    }

    pub(super) fn read_list(&self, path: &Path) -> Result<Haul, Failure> {
        let text = read_text(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (mut haul, mut offer) = (Haul::default(), self.offerer(&name));
        in_file(&text, &name.to_lowercase(), &mut |link, stands_alone| {
            haul.count(offer(link, stands_alone))
        });
        if haul.found == 0 { Err(Failure::failed("it holds no web address")) } else { Ok(haul) }
    }

    /// Only an address that stands alone counts as named by the user. A link in a post is a stranger's.
    fn offerer(&self, from: &str) -> impl FnMut(&str, bool) -> bool {
        let (listed, linked) = (Finding::new(Via::List, from), Finding::new(Via::Text, from));
        move |link, stands_alone| match address::typed(link) {
            Ok(url) if stands_alone => {
                self.web.name(&url);
                self.offer(address::normalise(url), &listed, 0, 1.0)
            }
            Ok(url) => self.offer(address::normalise(url), &linked, 0, 1.0),
            Err(_) => self.offer_text(link, &linked, 0),
        }
    }
}
