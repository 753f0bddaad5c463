//! Tells what a file on disk is, before it is written over.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chicane_formats::pack::{PACK_ENDING, PACK_SOURCE_ENDING, Pack};
use chicane_formats::replay::{REPLAY_ENDING, Replay};
use chicane_formats::{LEVEL_ENDING, Level, io, paths};

/// A kind of file that a subcommand writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A `.level.ron`.
    Level,
    /// A `.pack.ron`, which lists levels.
    PackSource,
    /// A `.chpack`.
    Pack,
    /// A `.chreplay`.
    Replay,
    /// A PNG.
    Picture,
    /// A binary glTF.
    Model,
    /// A level's gameplay data, or any other JSON.
    Json,
    /// Any CSV.
    Table,
    /// A report's HTML.
    Page,
    /// A playable build.
    Zip,
}

const ENDINGS: [(&str, FileKind); 10] = [
    (LEVEL_ENDING, FileKind::Level),
    (PACK_SOURCE_ENDING, FileKind::PackSource),
    (PACK_ENDING, FileKind::Pack),
    (REPLAY_ENDING, FileKind::Replay),
    (".png", FileKind::Picture),
    (".glb", FileKind::Model),
    (".json", FileKind::Json),
    (".csv", FileKind::Table),
    (".html", FileKind::Page),
    (".zip", FileKind::Zip),
];

/// How files begin. The tables are telemetry and results, which may be given any name.
const OPENINGS: [(&[u8], FileKind); 5] = [
    (b"\x89PNG", FileKind::Picture),
    (b"glTF", FileKind::Model),
    (b"<!DOCTYPE html>", FileKind::Page),
    (b"tick,car,", FileKind::Table),
    (b"level,level_id,", FileKind::Table),
];
const ZIP_OPENING: &[u8] = b"PK";
/// Enough for any of the openings.
const OPENING_BYTES: u64 = 64;

impl FileKind {
    /// What the file at `path` holds, or else what its name says. So a damaged level is still a level.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        // It is the file behind a link that would be replaced.
        let path = path.canonicalize().ok()?;
        Self::of_contents(&path).or_else(|| Self::of_name(&path))
    }

    pub(crate) fn of_name(path: &Path) -> Option<Self> {
        ENDINGS.into_iter().find(|(ending, _)| paths::has_ending(path, ending)).map(|(_, kind)| kind)
    }

    fn of_contents(path: &Path) -> Option<Self> {
        let mut opening = Vec::new();
        File::open(path).ok()?.take(OPENING_BYTES).read_to_end(&mut opening).ok()?;
        for (known, kind) in OPENINGS {
            if opening.starts_with(known) {
                return Some(kind);
            }
        }
        if opening.starts_with(ZIP_OPENING) {
            return Self::of_archive(path);
        }
        let text = io::read_text(path).ok()?;
        Level::from_ron(&text).is_ok().then_some(Self::Level)
    }

    fn of_archive(path: &Path) -> Option<Self> {
        if Pack::open(path).is_ok() {
            return Some(Self::Pack);
        }
        Replay::load(path).is_ok().then_some(Self::Replay)
    }

    /// As a sentence names it.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Level => "a level",
            Self::PackSource => "a pack's source",
            Self::Pack => "a pack",
            Self::Replay => "a replay",
            Self::Picture => "a PNG picture",
            Self::Model => "a glTF model",
            Self::Json => "a JSON file",
            Self::Table => "a CSV table",
            Self::Page => "a web page",
            Self::Zip => "a zip archive",
        }
    }
}
