use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use zip::ZipArchive;

use super::manifest::{FORMAT_NAME, MANIFEST_ENTRY};
use super::{FileRecord, Manifest, PACK_VERSION, PackedLevel};
use crate::io::{self, FileError};
use crate::mistaken;
use crate::{Level, VersionError, check_version, limits};

type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

/// Why a pack can't be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// It is cut short, fails a hash or can't be parsed. The text says which.
    #[error("the pack is damaged: {0}")]
    Damaged(String),
    /// Unpacking the entry with this name would write outside the target folder.
    #[error("the pack is refused, because its entry {0:?} points outside it")]
    PointsOutside(String),
    /// It unpacks to more than the limit.
    #[error("the pack unpacks to more than the limit of {} GiB", limits::PACK_BYTES >> 30)]
    TooLarge,
    /// It has this format version, which is older or newer than any that this release reads.
    #[error("the pack is {}", VersionError::new(*.0, 1..=PACK_VERSION))]
    Version(u32),
}

impl From<zip::result::ZipError> for PackError {
    fn from(error: zip::result::ZipError) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// A `.chpack` whose every entry has been checked against its manifest. Entries stay compressed until they are read.
#[derive(Clone, Debug)]
pub struct Pack {
    manifest: Manifest,
    archive: Archive,
}

impl Pack {
    /// Reads and checks the pack at `path`.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(io::read_bytes(path, limits::PACK_BYTES)?)
            .map_err(|error| mistaken::explained(FileError::new(path, error), mistaken::PACK))
    }

    /// Checks the names, sizes and hashes of a pack that is in memory.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self, PackError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes.into()))?;
        let names = check_directory(&archive)?;
        let manifest = read_manifest(&mut archive)?;
        check_listing(&manifest, &names)?;
        let fault_in = |(name, record): (&String, _)| check_contents(&mut archive.clone(), name, record).err();
        match manifest.files.par_iter().find_map_first(fault_in) {
            Some(fault) => Err(fault),
            None => Ok(Self { manifest, archive }),
        }
    }

    /// Its title, levels and files.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The contents of an entry.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, PackError> {
        let mut bytes = Vec::new();
        unpack(&mut self.archive.clone(), name, |part| bytes.extend_from_slice(part))?;
        Ok(bytes)
    }

    /// A file of a level's own art, by the path that the level knows it by, or why there is none.
    pub fn asset_file(&self, packed: &PackedLevel, path: &str) -> Result<Vec<u8>, String> {
        let entry = packed.assets.get(path).ok_or("it is not in the pack")?;
        self.read(entry).map_err(|error| error.to_string())
    }

    /// Each entry's name, and the room that it takes in the pack.
    pub fn packed_sizes(&self) -> impl Iterator<Item = (String, u64)> {
        (0..self.archive.len()).filter_map(|index| {
            let entry = self.archive.by_index_data(index).ok()?;
            Some((entry.name().ok()?.into_owned(), entry.compressed_size()))
        })
    }

    /// Reads and validates one of the manifest's levels.
    pub fn level(&self, packed: &PackedLevel) -> Result<Level, PackError> {
        if self.manifest.files.get(&packed.level).is_some_and(|record| record.bytes > limits::FILE_BYTES) {
            return Err(damaged(&packed.level, format!("is past the limit of {} MiB", limits::FILE_BYTES >> 20)));
        }
        let text = String::from_utf8(self.read(&packed.level)?).map_err(|_| damaged(&packed.level, "is not text"))?;
        Level::from_ron(&text).map_err(|error| PackError::Damaged(error.in_file(Path::new(&packed.level)).to_string()))
    }
}

fn damaged(name: &str, fault: impl std::fmt::Display) -> PackError {
    PackError::Damaged(format!("{name} {fault}"))
}

/// Whether unpacking an entry of this name would stay inside the target folder, on any platform.
fn stays_inside(name: &str) -> bool {
    !name.contains(['\\', ':', '\0']) && name.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// Checks names and sizes before anything is unpacked, and returns the names of the files.
fn check_directory(archive: &Archive) -> Result<Vec<String>, PackError> {
    if archive.has_duplicate_names() {
        return Err(PackError::Damaged("two of its entries have one name".into()));
    }
    let (mut names, mut total_bytes) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let name = entry.name()?.into_owned();
        if entry.is_symlink() || !stays_inside(name.strip_suffix('/').unwrap_or(&name)) {
            return Err(PackError::PointsOutside(name));
        }
        total_bytes = total_bytes.saturating_add(entry.size());
        names.extend(Some(name).filter(|_| !entry.is_dir()));
    }
    if total_bytes > limits::PACK_BYTES { Err(PackError::TooLarge) } else { Ok(names) }
}

fn read_manifest(archive: &mut Archive) -> Result<Manifest, PackError> {
    #[derive(Deserialize)]
    struct Heading {
        format: String,
        version: u32,
    }
    let mut text = Vec::new();
    unpack(archive, MANIFEST_ENTRY, |part| text.extend_from_slice(part))?;
    let unreadable = |error| damaged(MANIFEST_ENTRY, format!("can't be read: {error}"));
    match serde_json::from_slice(&text).map_err(unreadable)? {
        Heading { format, .. } if format != FORMAT_NAME => Err(damaged(MANIFEST_ENTRY, "is not a Chicane pack's")),
        Heading { version, .. } if check_version(version, 1..=PACK_VERSION).is_err() => {
            Err(PackError::Version(version))
        }
        Heading { .. } => serde_json::from_slice(&text).map_err(unreadable),
    }
}

/// Checks that the manifest lists every file of the archive, and that its levels name only those.
fn check_listing(manifest: &Manifest, names: &[String]) -> Result<(), PackError> {
    if manifest.levels.is_empty() {
        return Err(damaged(MANIFEST_ENTRY, "lists no levels"));
    }
    let named = manifest.levels.iter().flat_map(PackedLevel::entries).chain(manifest.files.keys());
    for name in named.chain(names.iter().filter(|name| *name != MANIFEST_ENTRY)) {
        if !stays_inside(name) {
            return Err(PackError::PointsOutside(name.clone()));
        }
        if !manifest.files.contains_key(name) {
            return Err(damaged(name, "has no hash in the manifest"));
        }
    }
    Ok(())
}

fn check_contents(archive: &mut Archive, name: &str, record: &FileRecord) -> Result<(), PackError> {
    let mut hasher = Sha256::new();
    let bytes = unpack(archive, name, |part| hasher.update(part))?;
    if FileRecord::from_hasher(bytes, hasher) == *record {
        Ok(())
    } else {
        Err(damaged(name, "doesn't match its hash"))
    }
}

/// Hands an entry's contents to `take` in parts, and stops if there is more than the directory promised.
fn unpack(archive: &mut Archive, name: &str, mut take: impl FnMut(&[u8])) -> Result<u64, PackError> {
    let index = archive.index_for_name(name).ok_or_else(|| damaged(name, "is missing"))?;
    let mut entry = archive.by_index(index)?;
    let (mut buffer, mut bytes) = (vec![0; 1 << 16], 0);
    loop {
        let count = entry.read(&mut buffer).map_err(|error| damaged(name, format!("can't be unpacked: {error}")))?;
        bytes += count as u64;
        match count {
            0 => return Ok(bytes),
            _ if bytes > entry.size() => return Err(damaged(name, "is longer than it claims")),
            _ => take(&buffer[..count]),
        }
    }
}
