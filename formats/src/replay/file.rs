//! The `.chreplay` file: a zip archive, whose `replay.json` says what the rest is.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Heading, Replay};
use crate::io::{self, FileError};
use crate::{Level, limits};

/// The version of the replay format that this release writes, and the newest that it reads.
pub const REPLAY_VERSION: u32 = 1;
/// How a replay's name ends.
pub const REPLAY_ENDING: &str = ".chreplay";

const INDEX: &str = "replay.json";
const LEVEL: &str = "level.ron";
const SCRIPT: &str = "script.bin";
const CHECKSUMS: &str = "checksums.bin";
const POSES: &str = "poses.bin";

type Failure = Box<dyn std::error::Error>;

#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    /// The level's path for each of the entries `assets/0`, `assets/1` and so on.
    assets: Vec<String>,
    run: Heading,
}

impl Replay {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = io::read_bytes(path, limits::PACK_BYTES)?;
        Self::unpack(&bytes).map_err(|error| FileError::new(path, format!("can't be opened as a replay: {error}")))
    }

    /// A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let bytes = self.to_bytes().map_err(|error| FileError::new(path, format!("can't be written: {error}")))?;
        io::write_atomically(path, &bytes)
    }

    /// The contents of its file, or the limit that it is past.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        self.pack().map_err(|error| error.to_string())
    }

    fn pack(&self) -> Result<Vec<u8>, Failure> {
        let (mut writer, mut left_bytes) = (ZipWriter::new(Cursor::new(Vec::new())), limits::PACK_BYTES);
        let mut add = |name: &str, bytes: &[u8]| -> Result<(), Failure> {
            spend(&mut left_bytes, name, bytes.len() as u64)?;
            writer.start_file(name, SimpleFileOptions::DEFAULT.system(zip::System::Unix))?;
            Ok(writer.write_all(bytes)?)
        };
        let assets = self.assets.keys().cloned().collect();
        add(INDEX, &serde_json::to_vec_pretty(&Index { version: REPLAY_VERSION, assets, run: self.heading.clone() })?)?;
        add(LEVEL, self.level.to_ron().as_bytes())?;
        add(SCRIPT, &self.script)?;
        add(CHECKSUMS, &self.checksums.iter().flat_map(|sum| sum.to_le_bytes()).collect::<Vec<u8>>())?;
        add(POSES, &postcard::to_stdvec(&self.poses)?)?;
        for (number, bytes) in self.assets.values().enumerate() {
            add(&asset_entry(number), bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    }

    fn unpack(bytes: &[u8]) -> Result<Self, Failure> {
        let (mut archive, mut left_bytes) = (ZipArchive::new(Cursor::new(bytes))?, limits::PACK_BYTES);
        let mut read = |name: &str| -> Result<Vec<u8>, Failure> {
            let entry = archive.by_name(name).map_err(|error| format!("{name}: {error}"))?;
            let (size, mut bytes) = (entry.size(), Vec::new());
            spend(&mut left_bytes, name, size)?;
            // One byte more, to reach the end, which is where its CRC is checked.
            entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| format!("{name} is damaged: {error}"))?;
            Ok(bytes)
        };
        let index = read_index(&read(INDEX)?)?;
        let level =
            Level::from_ron(&String::from_utf8(read(LEVEL)?)?).map_err(|error| error.in_file(LEVEL.as_ref()))?;
        let mut replay = Self {
            heading: index.run,
            level,
            script: read(SCRIPT)?,
            checksums: read(CHECKSUMS)?.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect(),
            poses: postcard::from_bytes(&read(POSES)?)?,
            ..Self::default()
        };
        for (number, path) in index.assets.into_iter().enumerate() {
            replay.assets.insert(path, read(&asset_entry(number))?);
        }
        replay.validate()?;
        Ok(replay)
    }

    fn validate(&self) -> Result<(), &'static str> {
        let counts_fit = (1..=limits::RACERS as usize).contains(&self.poses.len())
            && self.poses.iter().all(|track| !track.is_empty())
            && !self.checksums.is_empty()
            && self.heading.first_tick <= u32::MAX.into();
        match counts_fit && self.poses.iter().flatten().all(|pose| pose.is_finite()) {
            true => Ok(()),
            false => Err("its poses or checksums are damaged"),
        }
    }
}

fn read_index(text: &[u8]) -> Result<Index, Failure> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    match serde_json::from_slice::<Versioned>(text)?.version {
        1..=REPLAY_VERSION => Ok(serde_json::from_slice(text)?),
        other => Err(format!("it is format version {other}, and this Chicane reads 1 to {REPLAY_VERSION}").into()),
    }
}

fn spend(left_bytes: &mut u64, name: &str, bytes: u64) -> Result<(), String> {
    if bytes > limits::FILE_BYTES {
        return Err(format!("{name} is past the limit of {} MiB", limits::FILE_BYTES >> 20));
    }
    let too_large = || format!("it unpacks to more than the limit of {} GiB", limits::PACK_BYTES >> 30);
    *left_bytes = left_bytes.checked_sub(bytes).ok_or_else(too_large)?;
    Ok(())
}

fn asset_entry(number: usize) -> String {
    format!("assets/{number}")
}
