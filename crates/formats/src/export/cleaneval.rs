//! `html/ID.html`, `gold/ID.txt` and `annotators/ID-NAME.txt`.

use goldsieve_core::clean_text::escape;
use goldsieve_core::{CleanText, Form};

use super::{Entry, Piece, Writer, needs_gold};
use crate::Error;
use crate::ids::FileStems;
use crate::jsonl::Line;

pub(super) struct Cleaneval;

impl Writer for Cleaneval {
    /// A disputed page has no gold, but its annotators' files are still of use.
    fn admit(&mut self, line: &mut Line) -> Result<(), String> {
        line.annotations.retain(|work| work.is_done() && work.role == "annotation");
        if line.annotations.is_empty() { needs_gold(line) } else { Ok(()) }
    }

    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let Entry { line, stem, .. } = page;
        let url = line.url.as_deref();
        let mut pieces = vec![(format!("html/{stem}.html"), line.html.clone().into_bytes())];
        if line.gold.is_some() {
            pieces.push((format!("gold/{stem}.txt"), file(page.gold(), url)));
        }
        let mut names = FileStems::default();
        for work in &line.annotations {
            let path = format!("annotators/{stem}-{}.txt", names.claim(&work.annotator));
            pieces.push((path, file(work.content.clean_text(), url)));
        }
        Ok(pieces)
    }
}

fn file(text: CleanText, url: Option<&str>) -> Vec<u8> {
    match text.form {
        Form::Marked => text.text,
        Form::Literal => {
            let url_line = CleanText::from_segments(Some(url.unwrap_or("")), &[]).text;
            url_line + &super::text::ended(escape(&text.text).into_owned())
        }
    }
    .into_bytes()
}
