//! The table of layouts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum Format {
    Cleaneval,
    Text,
    Jsonl,
    Huggingface,
    Zyte,
    Wceb,
    LabelledHtml,
    Prevertical,
    Wcxb,
    Webmainbench,
    Trafilatura,
    Dragnet,
    Daniel,
    Html,
}

/// A layout as a menu or `--help` shows it.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(export)]
pub struct FormatInfo {
    pub format: Format,
    pub name: &'static str,
    pub description: &'static str,
    pub imports: bool,
    pub exports: bool,
    /// The extension of an export that is one file; `None` for a folder.
    pub extension: Option<&'static str>,
}

const fn both(format: Format, name: &'static str, description: &'static str) -> FormatInfo {
    FormatInfo { format, name, description, imports: true, exports: true, extension: None }
}

const fn in_only(format: Format, name: &'static str, description: &'static str) -> FormatInfo {
    FormatInfo { exports: false, ..both(format, name, description) }
}

const fn out_only(format: Format, name: &'static str, description: &'static str) -> FormatInfo {
    FormatInfo { imports: false, ..both(format, name, description) }
}

/// Every layout, in the order of [`Format`].
pub const FORMATS: [FormatInfo; 14] = [
    both(Format::Cleaneval, "cleaneval", "Pages, marked gold and each annotator's files"),
    both(Format::Text, "text", "A plain text file of gold for each page"),
    FormatInfo {
        extension: Some("jsonl"),
        ..both(Format::Jsonl, "jsonl", "A line for each page, with its gold and every annotation")
    },
    out_only(Format::Huggingface, "huggingface", "A dataset to publish, with its card and splits"),
    both(Format::Zyte, "zyte", "Zyte's article extraction benchmark"),
    both(Format::Wceb, "wceb", "The web content extraction benchmark of Bevendorff et al."),
    out_only(Format::LabelledHtml, "labelled-html", "Pages with their text labelled, for training"),
    FormatInfo {
        extension: Some("prevert"),
        ..out_only(Format::Prevertical, "prevertical", "A corpus for Sketch Engine")
    },
    in_only(Format::Wcxb, "wcxb", "The WCXB benchmark, with page types and snippets"),
    in_only(Format::Webmainbench, "webmainbench", "WebMainBench's JSON Lines"),
    in_only(Format::Trafilatura, "trafilatura", "trafilatura's evaluation set, with snippets"),
    in_only(Format::Dragnet, "dragnet", "Dragnet's pages and corrected texts"),
    in_only(Format::Daniel, "daniel", "The DAnIEL corpus, with its languages"),
    in_only(Format::Html, "html", "Pages only: HTML, MHTML and WARC files"),
];

impl Format {
    pub fn info(self) -> &'static FormatInfo {
        &FORMATS[self as usize]
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.info().name)
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let info = FORMATS.iter().find(|info| info.name == name);
        info.map(|info| info.format).ok_or_else(|| format!("there is no format named {name}"))
    }
}
