//! jusText, with the stop list of the page's language.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use goldsieve_core::clean_text::collapse;
use goldsieve_core::{CleanText, Marker, Segment, language};
use justext::{Config, Paragraph};

use super::{Builtin, Cleaned};
use crate::Request;

pub(super) const CLEANER: Builtin = Builtin {
    name: "justext",
    description: "jusText: keeps paragraphs of full sentences, as a text corpus needs",
    library: "justext",
    version: "0.3.0",
    clean,
};

fn clean(page: &Request) -> Cleaned {
    thread_local! {
        static STOP_LISTS: RefCell<HashMap<Option<String>, HashSet<String>>> = RefCell::default();
    }
    let paragraphs = STOP_LISTS.with_borrow_mut(|lists| {
        let list = lists
            .entry(page.language.clone())
            .or_insert_with_key(|code| code.as_deref().and_then(stop_list).unwrap_or_default());
        let config = match list.is_empty() {
            // jusText's language-independent mode.
            true => Config::default().with_stopwords_low(0.0).with_stopwords_high(0.0),
            false => Config::default(),
        };
        justext::justext(&page.html, list, &config)
    });
    let kept = paragraphs.iter().filter(|paragraph| !paragraph.is_boilerplate());
    Ok(CleanText::from_segments(None, &Vec::from_iter(kept.map(segment))))
}

/// The function words of the language with this ISO 639 code.
pub fn stop_list(code: &str) -> Option<HashSet<String>> {
    // These lists go by another name than ISO 639 gives their language.
    let name = match code {
        "bpy" => "Bishnupriya_Manipuri",
        "el" => "Greek",
        "fy" => "West_Frisian",
        "ky" => "Kyrgyz",
        "nb" | "no" => "Norwegian_Bokmal",
        "nds" => "Low_Saxon",
        "new" => "Newar",
        "nn" => "Norwegian_Nynorsk",
        "pms" => "Piedmontese",
        "pnb" => "Western_Panjabi",
        "rup" => "Aromanian",
        "sh" => "Serbo_Croatian",
        "vo" => "Volapuk",
        "war" => "Waray_Waray",
        _ => language::name(code)?.split(" (").next()?,
    };
    justext::get_stoplist(name).ok()
}

fn segment(paragraph: &Paragraph) -> Segment {
    let marker = if paragraph.is_heading() {
        Marker::H
    } else if paragraph.dom_path.rsplit('.').take(2).any(|tag| tag == "li") {
        Marker::L
    } else {
        Marker::P
    };
    Segment { marker: Some(marker), text: collapse(&paragraph.text) }
}
