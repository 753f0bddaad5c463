//! Says what a file is, where it was taken for another kind and couldn't be read.

use std::path::Path;

use crate::io::{self, FileError};
use crate::pack::{Pack, PackSource};
use crate::replay::Replay;
use crate::{Level, limits, paths};

/// A kind of file, as a sentence names it.
pub(crate) type Kind = &'static str;

pub(crate) const LEVEL: Kind = "a level";
pub(crate) const PACK_SOURCE: Kind = "a pack's source (.pack.ron)";
pub(crate) const PACK: Kind = "a built pack (.chpack)";
pub(crate) const REPLAY: Kind = "a replay (.chreplay)";

const OPENINGS: [(&[u8], Kind); 4] = [
    (b"\x89PNG", "a PNG picture"),
    (b"glTF", "a glTF model"),
    (b"SQLite format 3", "a database, such as the play-test results"),
    (b"// Play-test notes", "a level's notes"),
];
const ENDINGS: [(&str, Kind); 4] = [
    (".palette.ron", "a shared palette"),
    (".asset.ron", "an asset's shared settings"),
    (".prefab.ron", "a shared prefab"),
    (".json", "JSON, such as an export"),
];

/// `error`, unless its file is plainly something other than `wanted`.
pub(crate) fn explained(error: FileError, wanted: Kind) -> FileError {
    match kind_of(&error.path, wanted) {
        Some(found) => FileError::new(&error.path, format!("is {found}, not {wanted}")),
        None => error,
    }
}

fn kind_of(path: &Path, wanted: Kind) -> Option<Kind> {
    // A pipe can't be read twice.
    let bytes = path.is_file().then(|| io::read_bytes(path, limits::FILE_BYTES).ok())??;
    let text = io::decode_text(&bytes).unwrap_or_default();
    let readers: [(Kind, &dyn Fn() -> bool); 4] = [
        (LEVEL, &|| Level::from_ron(&text).is_ok()),
        (PACK_SOURCE, &|| PackSource::from_ron(&text).is_ok()),
        (PACK, &|| Pack::from_bytes(bytes.as_slice()).is_ok()),
        (REPLAY, &|| Replay::from_bytes(&bytes).is_ok()),
    ];
    let by_reader = readers.into_iter().find(|(kind, reads)| *kind != wanted && reads()).map(|(kind, _)| kind);
    let by_opening = OPENINGS.into_iter().find(|(opening, _)| bytes.starts_with(opening)).map(|(_, kind)| kind);
    by_reader
        .or(by_opening)
        .or(ENDINGS.into_iter().find(|(ending, _)| paths::has_ending(path, ending)).map(|(_, kind)| kind))
}
