use std::collections::BTreeMap;
use std::io::Cursor;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, PreparedZipFile, System, ZipWriter};

use super::manifest::{FORMAT_NAME, MANIFEST_ENTRY};
use super::{FileRecord, Manifest, PackError, PackedLevel};
use crate::{Level, limits};

/// Quick, and within a few percent of the smallest on tables of figures.
const DEFLATE_LEVEL: i64 = 3;

/// One file of a pack. It is compressed as it is made, so a pack's levels can be built side by side in little memory.
#[derive(Debug)]
pub struct PackEntry {
    name: String,
    record: FileRecord,
    compressed: PreparedZipFile,
    /// The oldest pack version that can hold it.
    pack_version: u32,
}

impl PackEntry {
    /// Hashes and compresses `bytes`. `name` is its path in the pack, with `/`.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, PackError> {
        // A fixed date and system, so that the bytes depend on neither the day nor the machine.
        let options = SimpleFileOptions::DEFAULT.system(System::Unix).unix_permissions(0o644);
        let options = if name.ends_with(".png") {
            options.compression_method(CompressionMethod::Stored)
        } else {
            options.compression_level(Some(DEFLATE_LEVEL))
        };
        let compressed = PreparedZipFile::from_data(name, options, bytes)?;
        Ok(Self { name: name.to_owned(), record: FileRecord::of(bytes), compressed, pack_version: 1 })
    }

    /// A level's own file. One that uses anything new makes the whole pack a newer version.
    pub fn of_level(name: &str, level: &Level) -> Result<Self, PackError> {
        Ok(Self { pack_version: level.format_version(), ..Self::new(name, level.to_ron().as_bytes())? })
    }

    /// Its path in the pack.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The bytes of a `.chpack`. The order of `entries` makes no difference, and those with one name are stored once.
pub fn write_pack(title: &str, levels: Vec<PackedLevel>, entries: Vec<PackEntry>) -> Result<Vec<u8>, PackError> {
    let entries: BTreeMap<String, PackEntry> = entries.into_iter().map(|entry| (entry.name.clone(), entry)).collect();
    let files = entries.iter().map(|(name, entry)| (name.clone(), entry.record.clone())).collect();
    let version = entries.values().map(|entry| entry.pack_version).max().unwrap_or(1);
    let manifest = Manifest { format: FORMAT_NAME.into(), version, title: title.into(), levels, files };
    let manifest = serde_json::to_vec_pretty(&manifest).expect("a manifest is plain data");
    let entries: Vec<_> =
        [PackEntry::new(MANIFEST_ENTRY, &manifest)?].into_iter().chain(entries.into_values()).collect();
    if entries.iter().map(|entry| entry.record.bytes).sum::<u64>() > limits::PACK_BYTES {
        return Err(PackError::TooLarge);
    }
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        writer.add_prepared_file(entry.compressed)?;
    }
    Ok(writer.finish()?.into_inner())
}
