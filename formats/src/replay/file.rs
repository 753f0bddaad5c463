//! The `.chreplay` file: a zip archive, whose `replay.json` says what the rest is.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Heading, RecordedPose, Replay};
use crate::io::{self, FileError};
use crate::mistaken;
use crate::{Level, VersionError, limits};

/// The newest version of the replay format.
const REPLAY_VERSION: u32 = 2;
/// How the script of format version 2 begins, which holds every racer's inputs. A script of version 1 begins with a
/// variable-length number, and none is as long as this.
pub const SCRIPT_2_TAG: &[u8] = b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xffscript 2";
/// How a replay's name ends.
pub const REPLAY_ENDING: &str = ".chreplay";

const INDEX: &str = "replay.json";
const LEVEL: &str = "level.ron";
const SCRIPT: &str = "script.bin";
const CHECKSUMS: &str = "checksums.bin";
const POSES: &str = "poses.bin";

/// Why a replay's file can't be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayFileError {
    /// It is not a whole zip archive. The text says why.
    #[error("{0}")]
    Archive(String),
    /// An entry is missing, or can't be read.
    #[error("{entry} is damaged: {cause}")]
    Damaged {
        /// Its name in the archive.
        entry: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The entry with this name is past the limit for one file.
    #[error("{0} is past the limit of {limit} MiB", limit = limits::FILE_BYTES >> 20)]
    EntryTooLarge(String),
    /// Its entries together are past the limit.
    #[error("it unpacks to more than the limit of {} GiB", limits::PACK_BYTES >> 30)]
    TooLarge,
    /// It has this format version, which is older or newer than any that this release reads.
    #[error("it is {}", VersionError::new(*.0, 1..=REPLAY_VERSION))]
    Version(u32),
}

#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    /// The level's path for each of the entries `assets/0`, `assets/1` and so on.
    assets: Vec<String>,
    run: Heading,
}

impl Replay {
    /// Reads and validates a replay's file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = io::read_bytes(path, limits::PACK_BYTES)?;
        let read = Self::from_bytes(&bytes)
            .map_err(|error| FileError::new(path, format!("can't be opened as a replay: {error}")));
        read.map_err(|error| mistaken::explained(error, mistaken::REPLAY))
    }

    /// A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let bytes = self.to_bytes().map_err(|error| FileError::new(path, format!("can't be written: {error}")))?;
        io::write_atomically(path, &bytes)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayFileError> {
        let (mut writer, mut left_bytes) = (ZipWriter::new(Cursor::new(Vec::new())), limits::PACK_BYTES);
        let mut add = |name: &str, bytes: &[u8]| {
            spend(&mut left_bytes, name, bytes.len() as u64)?;
            writer.start_file(name, SimpleFileOptions::DEFAULT.system(zip::System::Unix)).map_err(in_archive)?;
            writer.write_all(bytes).map_err(in_archive)
        };
        // A replay that was read from version 1 still holds a script of that version.
        let version = if self.script.starts_with(SCRIPT_2_TAG) { REPLAY_VERSION } else { 1 };
        let index = Index { version, assets: self.assets.keys().cloned().collect(), run: self.heading.clone() };
        add(INDEX, &serde_json::to_vec_pretty(&index).expect("an index is plain data"))?;
        add(LEVEL, self.level.to_ron().as_bytes())?;
        add(SCRIPT, &self.script)?;
        add(CHECKSUMS, &self.checksums.iter().flat_map(|sum| sum.to_le_bytes()).collect::<Vec<u8>>())?;
        add(POSES, &postcard::to_stdvec(&self.poses).expect("poses are plain data of known length"))?;
        for (number, bytes) in self.assets.values().enumerate() {
            add(&asset_entry(number), bytes)?;
        }
        Ok(writer.finish().map_err(in_archive)?.into_inner())
    }

    /// Reads and validates the contents of a replay's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayFileError> {
        let (mut archive, mut left_bytes) =
            (ZipArchive::new(Cursor::new(bytes)).map_err(in_archive)?, limits::PACK_BYTES);
        let mut read = |name: &str| {
            let entry = archive.by_name(name).map_err(|error| damaged(name, error))?;
            let (size, mut bytes) = (entry.size(), Vec::new());
            spend(&mut left_bytes, name, size)?;
            // One byte more, to reach the end, which is where its CRC is checked.
            entry.take(size + 1).read_to_end(&mut bytes).map(|_| bytes).map_err(|error| damaged(name, error))
        };
        let index = read_index(&read(INDEX)?)?;
        let mut replay = Self {
            heading: index.run,
            level: read_level(&read(LEVEL)?)?,
            script: read(SCRIPT)?,
            checksums: read_checksums(&read(CHECKSUMS)?)?,
            poses: read_poses(&read(POSES)?)?,
            ..Self::default()
        };
        for (number, path) in index.assets.into_iter().enumerate() {
            replay.assets.insert(path, read(&asset_entry(number))?);
        }
        Ok(replay)
    }
}

fn read_index(text: &[u8]) -> Result<Index, ReplayFileError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let unreadable = |error| damaged(INDEX, error);
    let index: Index = match serde_json::from_slice::<Versioned>(text).map_err(unreadable)?.version {
        1..=REPLAY_VERSION => serde_json::from_slice(text).map_err(unreadable)?,
        other => return Err(ReplayFileError::Version(other)),
    };
    if index.run.first_tick > u32::MAX.into() {
        return Err(damaged(INDEX, "no run lasts until its first tick"));
    }
    Ok(index)
}

fn read_level(text: &[u8]) -> Result<Level, ReplayFileError> {
    let text = std::str::from_utf8(text).map_err(|error| damaged(LEVEL, error))?;
    Level::from_ron(text).map_err(|error| damaged(LEVEL, error))
}

fn read_checksums(bytes: &[u8]) -> Result<Vec<u64>, ReplayFileError> {
    match bytes.as_chunks() {
        (sums @ [_, ..], []) => Ok(sums.iter().copied().map(u64::from_le_bytes).collect()),
        _ => Err(damaged(CHECKSUMS, "it is cut short")),
    }
}

fn read_poses(bytes: &[u8]) -> Result<Vec<Vec<RecordedPose>>, ReplayFileError> {
    let unreadable = |error| damaged(POSES, error);
    // The count comes first, because a racer with no poses takes far more memory than file.
    let (racers, _) = postcard::take_from_bytes::<u32>(bytes).map_err(unreadable)?;
    if !(1..=limits::RACERS).contains(&racers) {
        return Err(damaged(POSES, format!("it has {racers} racers, and the limits are 1 and {}", limits::RACERS)));
    }
    let poses: Vec<Vec<RecordedPose>> = postcard::from_bytes(bytes).map_err(unreadable)?;
    let is_sound = poses.iter().all(|track| !track.is_empty() && track.iter().all(RecordedPose::is_finite));
    if is_sound { Ok(poses) } else { Err(damaged(POSES, "a pose is missing, or is not a finite number")) }
}

fn spend(left_bytes: &mut u64, name: &str, bytes: u64) -> Result<(), ReplayFileError> {
    if bytes > limits::FILE_BYTES {
        return Err(ReplayFileError::EntryTooLarge(name.to_owned()));
    }
    *left_bytes = left_bytes.checked_sub(bytes).ok_or(ReplayFileError::TooLarge)?;
    Ok(())
}

fn in_archive(error: impl ToString) -> ReplayFileError {
    ReplayFileError::Archive(error.to_string())
}

fn damaged(entry: &str, cause: impl ToString) -> ReplayFileError {
    ReplayFileError::Damaged { entry: entry.to_owned(), cause: cause.to_string() }
}

fn asset_entry(number: usize) -> String {
    format!("assets/{number}")
}
