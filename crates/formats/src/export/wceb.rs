//! `html/DATASET/ID.html` and `ground-truth/DATASET.jsonl`.

use serde_json::json;

use super::{Entry, Piece, Writer, json_line, text};
use crate::Error;
use crate::ids::safe_stem;

pub(super) struct Wceb;

impl Writer for Wceb {
    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let Entry { line, stem, .. } = page;
        let source = line.fields.get("source").map_or("goldsieve", String::as_str);
        let dataset = safe_stem(source);
        let plaintext = text::plain(page.gold());
        let gold =
            json!({ "page_id": stem, "plaintext": plaintext, "url": line.url, "source": source });
        Ok(vec![
            (format!("html/{dataset}/{stem}.html"), line.html.clone().into_bytes()),
            (format!("ground-truth/{dataset}.jsonl"), json_line(&gold)),
        ])
    }
}
