//! The model file, and the two models that ship.
//!
//! A file is [`MAGIC`], a version as four little-endian bytes, the BLAKE3 hash of the rest, and
//! then the model in the postcard format.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::forest::Tree;
use super::model::{ALL_COLUMNS, FIRST_COLUMNS, Model};

pub const SIEVE: &str = "sieve";
pub const SIEVE_MAIN: &str = "sieve-main";

const MAGIC: &[u8] = b"Goldsieve model\n";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 16 << 20;
/// These bound the time that a stranger's model can take on a page.
const MOST_LAYERS: usize = 8;
const MOST_PASSES: usize = 8;
const MOST_TREES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("it is not a Goldsieve model; training a cleaner makes one")]
    NotAModel,
    #[error("a newer version of Goldsieve wrote it (format {0}); update Goldsieve to use it")]
    Newer(u32),
    #[error("it is damaged or cut short; copy it again, or train it again")]
    Damaged,
    #[error("it is larger than a model can be ({} MB)", MOST_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("can't use the model {}: {cause}", path.display())]
    File { path: PathBuf, cause: Box<ModelError> },
}

impl Model {
    /// The model of the built-in cleaner with this name, if that is a learned one.
    pub fn shipped(name: &str) -> Option<&'static Model> {
        static MODELS: [OnceLock<Model>; 2] = [const { OnceLock::new() }; 2];
        let (model, bytes): (_, &[u8]) = match name {
            SIEVE => (&MODELS[0], include_bytes!("../../models/sieve.model")),
            SIEVE_MAIN => (&MODELS[1], include_bytes!("../../models/sieve-main.model")),
            _ => return None,
        };
        Some(model.get_or_init(|| Self::from_bytes(bytes).expect("a shipped model is sound")))
    }

    pub fn read(path: &Path) -> Result<Model, ModelError> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes)
        };
        read().map_err(|cause| ModelError::File { path: path.into(), cause: cause.into() })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?;
        let (version, rest) = rest.split_first_chunk().ok_or(ModelError::Damaged)?;
        match u32::from_le_bytes(*version) {
            VERSION if bytes.len() as u64 > MOST_BYTES => return Err(ModelError::TooLarge),
            VERSION => {}
            0 => return Err(ModelError::Damaged),
            newer => return Err(ModelError::Newer(newer)),
        }
        let (hash, body) = rest.split_first_chunk().ok_or(ModelError::Damaged)?;
        if blake3::hash(body) != *hash {
            return Err(ModelError::Damaged);
        }
        postcard::from_bytes(body).ok().filter(Self::is_sound).ok_or(ModelError::Damaged)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("plain data can be written");
        [MAGIC, &VERSION.to_le_bytes(), blake3::hash(&body).as_bytes(), &body].concat()
    }

    /// A few letters that tell this model from others.
    pub fn digest(&self) -> String {
        blake3::hash(&self.to_bytes()).to_hex()[..12].into()
    }

    /// Whether it can label any page without a fault, and soon.
    fn is_sound(&self) -> bool {
        let mut trees = 0;
        let mut fit = |forest: &[Tree], columns: usize| {
            trees += forest.len();
            forest.iter().flat_map(|tree| tree.questions).all(|it| usize::from(it.column) < columns)
        };
        let trees_fit = fit(&self.opening, FIRST_COLUMNS)
            && self.layers.iter().all(|layer| {
                (1..=MOST_PASSES).contains(&layer.passes.len())
                    && layer.lexicon.is_sound()
                    && layer
                        .passes
                        .iter()
                        .chain(&layer.markers)
                        .all(|trees| fit(trees, ALL_COLUMNS))
            });
        trees_fit
            && trees <= MOST_TREES
            && (1..=MOST_LAYERS).contains(&self.layers.len())
            && self.decoding.is_sound()
            && self.seen.is_sorted()
    }
}
