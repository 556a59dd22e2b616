//! Values as the project stores them, compressed. Packing and unpacking need no connection, so
//! they can run on any thread.

use std::cell::RefCell;
use std::marker::PhantomData;

use rusqlite::ToSql;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// More than the largest page's structure takes, and less than would exhaust the machine.
const MOST_BYTES: u64 = 1 << 30;

/// A zstd frame of `T`: of the bytes themselves for `Packed<[u8]>`, and of JSON otherwise.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Packed<T: ?Sized>(Vec<u8>, PhantomData<fn(&T)>);

impl Packed<[u8]> {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(compress(bytes), PhantomData)
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        decompress(&self.0)
    }

    pub fn text(&self) -> Result<String> {
        String::from_utf8(self.bytes()?).map_err(damaged)
    }
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn new(value: &T) -> Self {
        Self(compress(&serde_json::to_vec(value).expect("plain data is valid JSON")), PhantomData)
    }

    pub fn unpack(&self) -> Result<T> {
        serde_json::from_str(&String::from_utf8(decompress(&self.0)?).map_err(damaged)?)
            .map_err(damaged)
    }
}

impl<T: ?Sized> ToSql for Packed<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl<T: ?Sized> FromSql for Packed<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(Self(value.as_blob()?.to_vec(), PhantomData))
    }
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        static COMPRESSOR: RefCell<zstd::bulk::Compressor<'static>> = RefCell::new({
            let mut compressor = zstd::bulk::Compressor::new(1).expect("a valid level");
            compressor.include_checksum(true).expect("a valid parameter");
            compressor
        });
    }
    COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(bytes)).expect("room for the frame")
}

fn decompress(frame: &[u8]) -> Result<Vec<u8>> {
    thread_local! {
        static DECOMPRESSOR: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default();
    }
    let size = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten();
    let size = size.filter(|size| *size <= MOST_BYTES).ok_or_else(|| damaged("a bad size"))?;
    DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress(frame, size as usize)).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Damaged(format!("a stored value can't be read ({cause})"))
}
