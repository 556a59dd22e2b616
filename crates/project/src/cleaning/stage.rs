//! Where a corpus lies until it is whole, with what a killed run needs in order to resume.
//!
//! The stage is a hidden folder. Its files only grow, and a checkpoint says how much of each
//! counts. The corpus takes its name in one step at the end.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use goldsieve_formats::ids::FileStems;
use goldsieve_formats::output::NewFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::compression::Compression;
use super::{CleanPlan, CleaningError};
use crate::transfer::TransferError;
use crate::{Error, Result};

/// The corpus, if it is one file. Otherwise the ids that have a file in [`TEXTS`], as JSON.
const DATA: &str = "data";
const TEXTS: &str = "texts";
const HASHES: &str = "hashes";
const CHECKPOINT: &str = "checkpoint.json";
const NEXT_CHECKPOINT: &str = "checkpoint.next";
/// A part ends by these counts and not by the clock, so that compressed bytes are always the same.
const PART_BYTES: usize = 1 << 20;
const PART_ITEMS: usize = 100;
/// A checkpoint waits for the disk.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Checkpoint<State> {
    options: String,
    /// Of [`DATA`] and [`HASHES`].
    lengths: [u64; 2],
    state: State,
}

pub(super) struct Stage {
    out: PathBuf,
    force: bool,
    folder: PathBuf,
    /// What decides the output. `None` if the input can't be read again.
    options: Option<String>,
    compression: Option<Compression>,
    /// The names taken in [`TEXTS`], if the corpus is a folder.
    stems: Option<FileStems>,
    data: Log,
    hashes: Log,
    part_items: usize,
    saved: Option<Instant>,
    /// It holds work that another run can go on with.
    is_worth_keeping: bool,
}

/// A file, and the part that is yet to be added to it.
struct Log {
    file: File,
    part: Vec<u8>,
}

impl Log {
    fn open(path: PathBuf) -> io::Result<Self> {
        let file =
            File::options().create(true).truncate(false).read(true).write(true).open(path)?;
        Ok(Self { file, part: Vec::new() })
    }

    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(io::SeekFrom::End(0)).map(drop)
    }

    fn end_part(&mut self, compression: Option<Compression>) -> io::Result<()> {
        let part = std::mem::take(&mut self.part);
        match compression {
            Some(compression) => compression.write(&part, &self.file),
            None => self.file.write_all(&part),
        }
    }

    fn synced_length(&mut self) -> io::Result<u64> {
        self.file.sync_data()?;
        self.file.stream_position()
    }
}

impl Stage {
    /// Also gives the state of an interrupted run with the same options, if there was one.
    pub fn open<State: DeserializeOwned>(
        out: &Path,
        plan: &CleanPlan,
        options: Option<String>,
    ) -> Result<(Self, Option<State>)> {
        let folder = place(out, plan)?;
        let unwritable = |cause| CleaningError::Unwritable { out: out.into(), cause };
        fs::create_dir_all(folder.join(TEXTS)).map_err(unwritable)?;
        let data = Log::open(folder.join(DATA)).map_err(unwritable)?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(fs::TryLockError::WouldBlock) = data.file.try_lock() {
            return Err(CleaningError::Busy(out.into()).into());
        }
        let hashes = Log::open(folder.join(HASHES)).map_err(unwritable)?;
        let holds = |log: &Log, length| log.file.metadata().is_ok_and(|it| it.len() >= length);
        let earlier = (fs::read(folder.join(CHECKPOINT)).ok())
            .and_then(|json| serde_json::from_slice::<Checkpoint<State>>(&json).ok())
            .filter(|it| holds(&data, it.lengths[0]) && holds(&hashes, it.lengths[1]))
            .filter(|_| plan.run.resume);
        if earlier.as_ref().is_some_and(|earlier| Some(&earlier.options) != options.as_ref()) {
            return Err(CleaningError::OtherRun { out: out.into(), what: "options" }.into());
        }
        let mut stage = Self {
            out: out.into(),
            force: plan.force,
            folder,
            options,
            compression: Compression::of(out),
            stems: plan.format.is_folder().then(FileStems::default),
            data,
            hashes,
            part_items: 0,
            saved: None,
            is_worth_keeping: earlier.is_some(),
        };
        let (lengths, state) = earlier.map(|earlier| (earlier.lengths, earlier.state)).unzip();
        stage.rewind(lengths).map_err(unwritable)?;
        Ok((stage, state))
    }

    /// Forgets what came after the checkpoint, or everything without one.
    fn rewind(&mut self, lengths: Option<[u64; 2]>) -> io::Result<()> {
        if lengths.is_none() {
            fs::write(self.folder.join(CHECKPOINT), "")?;
        }
        let [data, hashes] = lengths.unwrap_or_default();
        self.data.cut(data)?;
        self.hashes.cut(hashes)?;
        let Some(stems) = &mut self.stems else { return Ok(()) };
        let mut counted = foldhash::HashSet::default();
        let ids = BufReader::new(File::open(self.folder.join(DATA))?);
        for id in serde_json::Deserializer::from_reader(ids).into_iter::<String>() {
            counted.insert(text_name(stems, &id?));
        }
        for entry in fs::read_dir(self.folder.join(TEXTS))? {
            let entry = entry?;
            if !counted.contains(&*entry.file_name().to_string_lossy()) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    /// The hashes that were added before the checkpoint.
    pub fn hashes(&self) -> Result<impl Iterator<Item = Result<i64>> + use<>> {
        let path = self.folder.join(HASHES);
        let file = File::open(&path).map_err(Error::io(&path))?;
        let count = file.metadata().map_err(Error::io(&path))?.len() / size_of::<i64>() as u64;
        let mut file = BufReader::new(file);
        Ok((0..count).map(move |_| {
            let mut hash = [0; size_of::<i64>()];
            file.read_exact(&mut hash).map_err(|error| Error::io(&path)(error))?;
            Ok(i64::from_le_bytes(hash))
        }))
    }

    pub fn add_hashes(&mut self, hashes: impl Iterator<Item = i64>) {
        if self.options.is_some() {
            self.hashes.part.extend(hashes.flat_map(i64::to_le_bytes));
        }
    }

    pub fn write(&mut self, id: &str, text: &str) -> Result<()> {
        let Some(stems) = &mut self.stems else {
            self.data.part.extend(text.as_bytes());
            return Ok(());
        };
        self.data.part.extend(serde_json::Value::from(id).to_string().as_bytes());
        let path = self.folder.join(TEXTS).join(text_name(stems, id));
        fs::write(path, text).map_err(|cause| self.unwritable(cause))
    }

    /// Ends an item. `state` must cover all that has been written.
    pub fn settle(&mut self, state: &impl Serialize) -> Result<()> {
        self.part_items += 1;
        if self.part_items < PART_ITEMS && self.data.part.len() < PART_BYTES {
            return Ok(());
        }
        self.end_part().and_then(|()| self.save(state)).map_err(|cause| self.unwritable(cause))
    }

    pub fn finish(mut self) -> Result<()> {
        self.end_part().and_then(|()| self.publish()).map_err(|cause| self.unwritable(cause))?;
        self.abandon();
        Ok(())
    }

    /// Removes the stage.
    pub fn abandon(mut self) {
        self.is_worth_keeping = false;
    }

    fn end_part(&mut self) -> io::Result<()> {
        self.part_items = 0;
        self.data.end_part(self.compression)?;
        self.hashes.end_part(None)
    }

    fn save(&mut self, state: &impl Serialize) -> io::Result<()> {
        let is_due = self.saved.is_none_or(|saved| saved.elapsed() >= CHECKPOINT_EVERY);
        let Some(options) = self.options.clone().filter(|_| is_due) else { return Ok(()) };
        let lengths = [self.data.synced_length()?, self.hashes.synced_length()?];
        let mut next = File::create(self.folder.join(NEXT_CHECKPOINT))?;
        next.write_all(&serde_json::to_vec(&Checkpoint { options, lengths, state })?)?;
        next.sync_data()?;
        fs::rename(self.folder.join(NEXT_CHECKPOINT), self.folder.join(CHECKPOINT))?;
        (self.saved, self.is_worth_keeping) = (Some(Instant::now()), true);
        Ok(())
    }

    fn publish(&mut self) -> io::Result<()> {
        self.data.file.sync_all()?;
        let is_inside = self.folder.parent() == Some(&self.out);
        if !is_inside && !self.force && self.out.exists() {
            return Err(io::Error::other("something else has taken its name meanwhile"));
        }
        // A run that is killed from here on must not trust the stage again.
        fs::remove_file(self.folder.join(CHECKPOINT))?;
        let staged = self.folder.join(if self.stems.is_some() { TEXTS } else { DATA });
        if !is_inside {
            return fs::rename(staged, &self.out);
        }
        fs::read_dir(staged)?.try_for_each(|entry| {
            let entry = entry?;
            fs::rename(entry.path(), self.out.join(entry.file_name()))
        })
    }

    fn unwritable(&self, cause: io::Error) -> Error {
        CleaningError::Unwritable { out: self.out.clone(), cause }.into()
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        if !self.is_worth_keeping {
            // What can't be removed is hidden, and the next run reuses it.
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

fn text_name(stems: &mut FileStems, id: &str) -> String {
    stems.claim(id) + ".txt"
}

/// The stage's folder, which is on the same file system as `out`. Fails if `out` is taken.
fn place(out: &Path, plan: &CleanPlan) -> Result<PathBuf> {
    const INSIDE: &str = ".goldsieve-unfinished";
    let mut inputs = plan.inputs.iter().filter_map(|input| input.canonicalize().ok());
    if out.canonicalize().is_ok_and(|out| out.is_file() && inputs.any(|input| input == out)) {
        return Err(CleaningError::BadPlan("the corpus would replace one of its inputs").into());
    }
    if plan.format.is_folder() && out.exists() {
        let mut entries = fs::read_dir(out).map_err(Error::io(out))?.flatten();
        if !plan.force && entries.any(|entry| entry.file_name() != INSIDE) {
            let path = out.display().to_string();
            return Err(TransferError::Files(goldsieve_formats::Error::Exists { path }).into());
        }
        return Ok(out.join(INSIDE));
    }
    NewFile::create(out, plan.force).map_err(TransferError::Files)?;
    let name = out.file_name().unwrap_or_default().to_string_lossy();
    Ok(out.with_file_name(format!(".{name}.unfinished")))
}
