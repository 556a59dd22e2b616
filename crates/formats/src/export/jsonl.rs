//! Every page, with or without gold, as a line.

use super::{Entry, Piece, Writer, json_line};
use crate::Error;
use crate::jsonl::Line;

pub(super) struct Jsonl;

impl Writer for Jsonl {
    fn admit(&mut self, _: &mut Line) -> Result<(), String> {
        Ok(())
    }

    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        Ok(vec![(String::new(), json_line(&page.line))])
    }
}
