//! `html/ID.html.gz` and `ground-truth.json`.

use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use serde_json::json;

use super::{Entry, Piece, Writer, text};
use crate::Error;
use crate::manifest::Counts;

const GOLD: &str = "ground-truth.json";

pub(super) struct Zyte;

impl Writer for Zyte {
    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let mut html = Vec::new();
        GzEncoder::new(page.line.html.as_bytes(), Compression::default())
            .read_to_end(&mut html)
            .expect("compressing in memory can't fail");
        let gold = json!({ "articleBody": text::plain(page.gold()), "url": page.line.url });
        let member =
            format!("{}\n  {}: {gold}", if page.is_first { "{" } else { "," }, json!(page.stem));
        Ok(vec![
            (format!("html/{}.html.gz", page.stem), html),
            (GOLD.to_owned(), member.into_bytes()),
        ])
    }

    fn end(&self, _: &Counts) -> Vec<Piece> {
        vec![(GOLD.to_owned(), b"\n}\n".to_vec())]
    }
}
