//! Takes packets back. Any order, and any number of times, gives the same project.

use std::path::{Path, PathBuf};

use goldsieve_formats::Skipped;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TeamError;
use super::packet::Packet;
use super::versions::Taken;
use crate::{Annotator, EXTENSION, Error, Job, Project, Result};

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct MergeRequest {
    /// Packets, or folders of them.
    pub packets: Vec<PathBuf>,
    /// Leave out pages whose source text differs, instead of refusing their packet.
    pub skip_changed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct MergeSummary {
    pub merged: Vec<MergedPacket>,
    /// Nothing was taken from these.
    pub refused: Vec<Skipped>,
    /// How many conflicts the project has now.
    pub conflicts: u32,
}

/// Counts of a packet's annotations.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct MergedPacket {
    pub path: PathBuf,
    pub annotator: Annotator,
    pub added: u32,
    pub updated: u32,
    pub unchanged: u32,
    /// The project holds later work that grew out of them.
    pub stale: u32,
    /// They and the project's have each been edited since they parted.
    pub diverged: u32,
    pub handed_back: u32,
    pub skipped: Vec<Skipped>,
}

impl Project {
    /// One transaction takes all the packets that are sound, so a merge that is stopped changes
    /// nothing.
    pub fn merge(&self, request: &MergeRequest, job: &Job) -> Result<MergeSummary> {
        self.require_no_packet()?;
        let (mut packets, mut refused) = (Vec::new(), Vec::new());
        for given in &request.packets {
            let paths = if given.is_dir() { self.packets_in(given)? } else { vec![given.clone()] };
            if paths.is_empty() {
                refused.push(Skipped::new(given.display(), "the folder holds no packet"));
            }
            for path in paths {
                match self.read_packet(&path, request.skip_changed, job) {
                    Ok(packet) => packets.push(packet),
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    Err(error) => refused.push(Skipped::new(path.display(), cause(error))),
                }
            }
        }
        job.begin("Merging", Some(packets.iter().map(|packet| packet.work.len()).sum()));
        self.write(|| {
            let merged = packets.into_iter().map(|packet| self.take_packet(packet, job));
            let merged = merged.collect::<Result<_>>()?;
            Ok(MergeSummary { merged, refused, conflicts: self.conflicted()?.len() as u32 })
        })
    }

    fn packets_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let entries = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        let mut paths =
            Vec::from_iter(entries.map_err(Error::io(folder))?.iter().map(|e| e.path()));
        let own = self.path().canonicalize().ok();
        paths.retain(|path| {
            let is_hidden =
                path.file_name().is_some_and(|n| n.as_encoded_bytes().starts_with(b"."));
            let is_named = path.extension().is_some_and(|e| e.eq_ignore_ascii_case(EXTENSION));
            is_named && !is_hidden && path.canonicalize().ok() != own
        });
        paths.sort();
        Ok(paths)
    }

    fn take_packet(&self, packet: Packet, job: &Job) -> Result<MergedPacket> {
        let Packet { path, owner, work, handed_back, skipped } = packet;
        let mut taken = Vec::new();
        for (page, work) in work {
            let sql = "SELECT 1 FROM pages WHERE key = ? AND encoding = ?";
            if self.row(sql, (page.key, &page.encoding), |_| Ok(()))?.is_none() {
                return Err(TeamError::ChangedMeanwhile(page.id).into());
            }
            for work in work {
                taken.push(self.take_work(page.key, &work)?);
            }
            self.apply_gold_rule(page.key)?;
            job.advance(1)?;
        }
        let mut newly_back = 0;
        for (id, reason) in handed_back {
            // Of two reasons the greater stays, whichever came first.
            let sql = "UPDATE assignments SET handed_back = ?1
                       WHERE page = (SELECT key FROM pages WHERE id = ?2) AND annotator = ?3
                           AND coalesce(handed_back < ?1, TRUE)";
            newly_back += self.execute(sql, (reason, id, &owner))? as u32;
        }
        let count = |kind| taken.iter().filter(|taken| **taken == kind).count() as u32;
        Ok(MergedPacket {
            path,
            annotator: owner,
            added: count(Taken::Added),
            updated: count(Taken::Updated),
            unchanged: count(Taken::Unchanged),
            stale: count(Taken::Stale),
            diverged: count(Taken::Diverged),
            handed_back: newly_back,
            skipped,
        })
    }
}

/// The general errors speak of the project, and name the file again.
fn cause(error: Error) -> String {
    let damaged = |cause: &dyn std::fmt::Display| {
        format!("the packet is damaged ({cause}); ask for it to be sent again")
    };
    match error {
        Error::NotAProject(_) => {
            "it is not a packet; annotators' text files are imported, not merged".into()
        }
        Error::Damaged(cause) => damaged(&cause),
        Error::Database(cause) | Error::Open { source: cause, .. } => damaged(&cause),
        other => other.to_string(),
    }
}
