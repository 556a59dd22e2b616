//! Writes what was fetched as WARC 1.1.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, SecondsFormat, Utc};
use flate2::Compression;
use flate2::write::GzEncoder;
use reqwest::header::HeaderMap;
use sha2::{Digest, Sha256};
use url::Position;

use crate::web::Response;
use crate::{Error, address};

/// Each record goes out in one write, so a killed collection leaves a file that can be read and
/// added to.
pub struct WarcFile {
    path: PathBuf,
    file: File,
    is_compressed: bool,
    trouble: RefCell<Option<io::Error>>,
}

impl WarcFile {
    /// A name that ends in `.gz` gets each record compressed.
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        Self::start(path, if force { File::create(path) } else { File::create_new(path) })
    }

    /// Adds to the file, unless it is something other than a WARC file.
    pub fn append(path: &Path) -> Result<Self, Error> {
        let open = || {
            let file = File::options().read(true).append(true).create(true).open(path)?;
            let reader: Box<dyn Read> = match is_compressed(path) {
                true => Box::new(flate2::read::GzDecoder::new(&file)),
                false => Box::new(&file),
            };
            let mut start = [0; 5];
            let is_warc = { reader }.read_exact(&mut start).is_ok() && start == *b"WARC/";
            match is_warc || file.metadata()?.len() == 0 {
                true => Ok(file),
                false => Err(io::Error::other("it is not a WARC file; choose another name")),
            }
        };
        Self::start(path, open())
    }

    fn start(path: &Path, file: io::Result<File>) -> Result<Self, Error> {
        let file = file.map_err(|source| Error::File { path: path.into(), source })?;
        let trouble = RefCell::default();
        let warc = Self { path: path.into(), file, is_compressed: is_compressed(path), trouble };
        let info = concat!(
            "software: Goldsieve/",
            env!("CARGO_PKG_VERSION"),
            "\r\nformat: WARC File Format 1.1\r\nrobots: obey\r\n"
        );
        warc.write(
            "warcinfo",
            Utc::now(),
            "Content-Type: application/warc-fields\r\n",
            info.as_bytes(),
        );
        warc.check().map(|()| warc)
    }

    /// `request` is missing for a response that comes out of an archive.
    pub(crate) fn record(&self, response: &Response, request: Option<&HeaderMap>) {
        let url = &response.url;
        let (host, target) = (address::host(url), &url[Position::BeforePath..Position::AfterQuery]);
        let about = |kind| {
            format!(
                "WARC-Target-URI: {}://{host}{target}\r\nContent-Type: application/http; msgtype={kind}\r\n",
                url.scheme()
            )
        };
        let cut = if response.is_cut { "WARC-Truncated: length\r\n" } else { "" };
        let fields = format!(
            "{}WARC-Payload-Digest: {}\r\n{cut}",
            about("response"),
            digest(&response.sent)
        );
        let block = [&response.head(true)[..], &response.sent].concat();
        let id = self.write("response", response.date, &fields, &block);
        if let Some(headers) = request {
            let lines = headers.iter().map(|(name, value)| {
                format!("{name}: {}\r\n", String::from_utf8_lossy(value.as_bytes()))
            });
            let block = format!(
                "GET {target} HTTP/1.1\r\nhost: {host}\r\n{}\r\n",
                String::from_iter(lines)
            );
            let fields = format!("{}WARC-Concurrent-To: {id}\r\n", about("request"));
            self.write("request", response.date, &fields, block.as_bytes());
        }
    }

    /// Returns the record's id.
    fn write(&self, kind: &str, date: DateTime<Utc>, fields: &str, block: &[u8]) -> String {
        let id = format!("<{}>", uuid::Uuid::new_v4().urn());
        let header = format!(
            "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Record-ID: {id}\r\nWARC-Date: {}\r\n{fields}\
             WARC-Block-Digest: {}\r\nContent-Length: {}\r\n\r\n",
            date.to_rfc3339_opts(SecondsFormat::Secs, true),
            digest(block),
            block.len()
        );
        let mut record = [header.as_bytes(), block, b"\r\n\r\n"].concat();
        let mut write = || {
            if self.is_compressed {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
                encoder.write_all(&record)?;
                record = encoder.finish()?;
            }
            (&self.file).write_all(&record)
        };
        if let Err(error) = write() {
            self.trouble.borrow_mut().get_or_insert(error);
        }
        id
    }

    /// Fails if a record could not be written.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.trouble
            .take()
            .map_or(Ok(()), |source| Err(Error::File { path: self.path.clone(), source }))
    }
}

fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn digest(bytes: &[u8]) -> String {
    format!("sha256:{:x}", Sha256::digest(bytes))
}
