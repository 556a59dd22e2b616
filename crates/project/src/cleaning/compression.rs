//! Compresses a corpus by its name's extension.

use std::io::{self, Write};
use std::path::Path;

/// Each of these formats reads streams that were joined end to end as one.
#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Zstd,
    Bzip2,
    Xz,
}

impl Compression {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "gz" => Self::Gzip,
            "zst" | "zstd" => Self::Zstd,
            "bz2" => Self::Bzip2,
            "xz" => Self::Xz,
            _ => return None,
        })
    }

    /// Writes `bytes` as one whole stream. The levels are low, since one thread compresses for all.
    pub fn write(self, bytes: &[u8], out: impl Write) -> io::Result<()> {
        macro_rules! through {
            ($encoder:expr) => {{
                let mut encoder = $encoder;
                encoder.write_all(bytes)?;
                encoder.finish().map(drop)
            }};
        }
        match self {
            Self::Gzip => through!(flate2::write::GzEncoder::new(out, flate2::Compression::new(3))),
            Self::Zstd => through!(zstd::Encoder::new(out, zstd::DEFAULT_COMPRESSION_LEVEL)?),
            Self::Bzip2 => through!(bzip2::write::BzEncoder::new(out, bzip2::Compression::best())),
            Self::Xz => {
                through!(lzma_rust2::XzWriter::new(out, lzma_rust2::XzOptions::with_preset(1))?)
            }
        }
    }
}
