//! One input file, on disk or out of an archive, compressed or not.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Skipped;

/// The most bytes of a page, a text or a resource, after decompression.
pub(crate) const LARGEST_PAGE: usize = goldsieve_core::limits::PAGE_BYTES;
/// Enough of a file's start to tell what it is.
pub(crate) const HEAD: usize = 4096;
/// No larger, since [`File::head`] decompresses this much. Longer reads pass the buffer by.
const PLAIN_BUFFER: usize = HEAD;
const BUFFER: usize = 32 << 10;

pub(crate) type Reader = Box<dyn BufRead + Send>;

#[derive(Clone)]
pub(crate) struct File {
    /// As messages name it.
    pub name: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    /// The path, where the name doesn't spell it. A folder may hold millions of files.
    Disk(Option<Box<Path>>),
    Spooled(Box<Stretch>),
}

impl File {
    pub fn on_disk(path: &Path) -> Self {
        let name = path.to_string_lossy().into_owned();
        Self { name, place: Place::Disk(path.to_str().is_none().then(|| path.into())) }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path.as_deref().unwrap_or(self.name.as_ref())),
            Place::Spooled(_) => None,
        }
    }

    pub fn skipped(&self, cause: impl std::fmt::Display) -> Skipped {
        Skipped::new(&self.name, cause)
    }

    /// The bytes as they are stored.
    pub fn open_stored(&self) -> io::Result<Box<dyn Stored>> {
        Ok(match &self.place {
            Place::Disk(Some(path)) => Box::new(fs::File::open(path)?),
            Place::Disk(None) => Box::new(fs::File::open(&self.name)?),
            Place::Spooled(stretch) => stretch.clone(),
        })
    }

    pub fn open(&self) -> io::Result<Reader> {
        decompressed(self.open_stored()?)
    }

    /// The start of the file. Damage is left for its reader to report.
    pub fn head(&self) -> io::Result<Vec<u8>> {
        let mut head = Vec::with_capacity(HEAD);
        match self.open()?.take(HEAD as u64).read_to_end(&mut head) {
            Err(error) if head.is_empty() => Err(error),
            _ => Ok(head),
        }
    }

    pub fn read(&self, limit: usize) -> io::Result<Vec<u8>> {
        let mut reader = self.open()?;
        let mut bytes = Vec::with_capacity(reader.fill_buf()?.len());
        read_within(reader, limit, &mut bytes).map(|()| bytes)
    }
}

/// The bytes, decompressed if they start like gzip, zstd, xz or bzip2.
pub(crate) fn decompressed(stored: impl Read + Send + 'static) -> io::Result<Reader> {
    let mut stored = BufReader::with_capacity(BUFFER, stored);
    let plain: Box<dyn Read + Send> = match stored.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(stored)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Box::new(zstd::Decoder::with_buffer(stored)?),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Box::new(lzma_rust2::XzReader::new(stored, true)),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => {
            Box::new(bzip2::bufread::MultiBzDecoder::new(stored))
        }
        _ => return Ok(Box::new(stored)),
    };
    Ok(Box::new(BufReader::with_capacity(PLAIN_BUFFER, plain)))
}

pub(crate) trait Stored: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stored for T {}

/// Reads to the end, but never much past `limit`. What came before an error stays in `bytes`.
pub(crate) fn read_within(reader: impl Read, limit: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    reader.take(limit as u64 + 1).read_to_end(bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(()) }
}

pub(crate) fn too_large(limit: usize) -> io::Error {
    let cause = format!("it is larger than the limit of {} MB", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Why these bytes aren't text, such as `it is a PDF file`.
pub fn not_text(bytes: &[u8]) -> Option<String> {
    let head = &bytes[..bytes.len().min(1024)];
    // Some signatures are ordinary letters, such as `BM`, so a signature alone proves nothing.
    let is_binary = head.iter().any(|byte| matches!(byte, 0..=8 | 14..=26));
    let is_utf16 = matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if is_utf16 || !(is_binary || head.starts_with(b"%PDF-")) {
        return None;
    }
    let kind = infer::get(bytes).filter(|kind| kind.matcher_type() != infer::MatcherType::Text);
    match kind {
        Some(kind) => {
            Some(format!("it is a {} file ({})", kind.extension().to_uppercase(), kind.mime_type()))
        }
        None => {
            let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26)).count();
            let pairs = head.as_chunks::<2>().0;
            let half_empty = pairs.iter().filter(|[a, b]| (*a == 0) != (*b == 0)).count();
            if half_empty > 4 && half_empty * 2 > pairs.len() {
                return Some("it looks like UTF-16 without a byte order mark".to_owned());
            }
            (controls > 8 && controls * 25 > head.len()).then(|| "it holds binary data".to_owned())
        }
    }
}

/// A nameless temporary file that holds many files' bytes end to end. An archive's entries go
/// here, so they cost no memory and their names never reach the file system.
#[derive(Clone)]
pub(crate) struct Spool(Arc<Mutex<fs::File>>);

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self(Arc::new(Mutex::new(tempfile::tempfile()?))))
    }

    /// Copies `content`, which must not come from this spool, and returns it with its length.
    pub fn add(&self, name: String, mut content: impl Read) -> io::Result<(File, u64)> {
        let mut file = self.lock();
        let start = file.seek(SeekFrom::End(0))?;
        let length = io::copy(&mut content, &mut *file)?;
        let stretch = Stretch { spool: self.clone(), start, length, position: 0 };
        Ok((File { name, place: Place::Spooled(stretch.into()) }, length))
    }

    fn lock(&self) -> MutexGuard<'_, fs::File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
struct Stretch {
    spool: Spool,
    start: u64,
    length: u64,
    position: u64,
}

impl Read for Stretch {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.spool.lock();
        file.seek(SeekFrom::Start(self.start + self.position))?;
        let count = (&*file).take(self.length - self.position).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Stretch {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?.min(self.length);
        Ok(self.position)
    }
}
