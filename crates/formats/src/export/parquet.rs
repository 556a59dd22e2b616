//! Copies a table from JSON Lines to Parquet.

use std::io::{self, BufRead};
use std::mem::take;

use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::WriterProperties;

/// A reader holds a whole group in memory, and a row may hold a page of many megabytes.
const ROWS_PER_GROUP: usize = 16;

/// A file of an export, and the Parquet file to make of it.
pub(super) struct Table {
    pub lines: String,
    pub copy: String,
    pub columns: SchemaRef,
}

/// The Parquet file, a part at a time, each with the number of rows that it took.
pub(super) fn parts(
    lines: impl BufRead,
    columns: SchemaRef,
) -> io::Result<impl Iterator<Item = io::Result<(usize, Vec<u8>)>>> {
    let reader = arrow_json::ReaderBuilder::new(columns.clone()).with_strict_mode(true);
    let mut groups =
        reader.with_batch_size(ROWS_PER_GROUP).build(lines).map_err(io::Error::other)?;
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_dictionary_enabled(false);
    let mut writer = Some(ArrowWriter::try_new(Vec::new(), columns, Some(properties.build()))?);
    let mut next = move || -> parquet::errors::Result<_> {
        let Some(mut open) = writer.take() else { return Ok(None) };
        let Some(group) = groups.next().transpose()? else {
            return Ok(Some((0, open.into_inner()?)));
        };
        open.write(&group)?;
        open.flush()?;
        Ok(Some((group.num_rows(), take(writer.insert(open).inner_mut()))))
    };
    Ok(std::iter::from_fn(move || next().map_err(io::Error::from).transpose()))
}
