//! Writes levels for games and engines. An output file appears whole or not at all.

mod chpack;
mod glb;
mod heightmap;
mod json;
mod lines;
mod pack_art;
mod playable;
mod report;
mod segment_table;
mod several;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::io::{self, FileError};
use chicane_formats::pack::{PACK_ENDING, PackError};
use chicane_formats::paths;
use chicane_game::Venue;
use chicane_world::{Cancel, Cancelled, World};

pub use self::json::schema;
pub use self::playable::{System, export_playable};
pub use self::report::Report;
pub use self::several::{export_each, export_lines};
use crate::checks::{Checked, Finding, Severity, check_source};
use crate::{LevelSource, Playlist, map_levels};

/// What an export is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A `.chpack`: all that a game needs to play the levels.
    Pack,
    /// Binary glTF: meshes, with the gameplay data as extras.
    Glb,
    /// Gameplay data for any engine, as [`schema`] describes it.
    Json,
    /// A CSV file with a row for each segment of one road.
    SegmentTable,
    /// The terrain of one level, as a 16-bit PNG.
    Heightmap,
}

impl Format {
    /// Those of the first release. [`Self::LISTED`] has the later ones too.
    pub const ALL: [Self; 4] = [Self::Pack, Self::Glb, Self::Json, Self::SegmentTable];
    /// In the order that menus list them.
    pub const LISTED: &[Self] = &[Self::Pack, Self::Glb, Self::Json, Self::SegmentTable, Self::Heightmap];

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::LISTED.iter().copied().find(|format| paths::has_ending(path, format.ending()))
    }

    /// How its files' names end, with the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Pack => PACK_ENDING,
            Self::Glb => ".glb",
            Self::Json => ".json",
            Self::SegmentTable => ".csv",
            Self::Heightmap => ".png",
        }
    }

    /// What designers call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Pack => "Level pack",
            Self::Glb => "glTF",
            Self::Json => "Gameplay data",
            Self::SegmentTable => "Segment table",
            Self::Heightmap => "Heightmap",
        }
    }
}

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The output's name asks for no known format.
    #[error("{} must end in one of {}", .0.display(), Format::LISTED.iter().map(|format| format.ending()).collect::<Vec<_>>().join(", "))]
    UnknownEnding(PathBuf),
    /// The errors that the checks found.
    #[error("nothing was written, because of these errors:{}", .0.iter().map(|error| format!("\n{error}")).collect::<String>())]
    Errors(Vec<Finding>),
    /// A table or a heightmap was asked of this many levels.
    #[error("a table or a heightmap holds one level, and this pack has {0} levels")]
    SeveralLevels(usize),
    /// A table or a heightmap was asked of a level without a road.
    #[error("the level has no road, so there is no segment table, line or heightmap")]
    NoRoad,
    /// The glTF would pass 4 GiB.
    #[error("the glTF would be larger than the 4 GiB that the format can hold")]
    GlbTooLarge,
    /// A source can't be read, or the output can't be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The pack can't be put together.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// The caller stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// How a caller watches an export, and stops it.
#[derive(Clone, Copy)]
pub struct Watch<'caller> {
    /// Stops the export, which then writes nothing.
    pub cancel: &'caller Cancel,
    /// Called as each level is finished, from any thread.
    pub level_done: &'caller (dyn Fn() + Sync),
}

/// Exports one level, in the format that `out`'s ending names. `source` is the level's file, if it has one.
pub fn export_level(world: &Arc<World>, source: Option<&Path>, out: &Path) -> Result<Report, ExportError> {
    export(&playlist_of(world, source), out, Watch { cancel: &Cancel::default(), level_done: &|| () })
}

/// What exporting one level as a pack would write. It writes nothing.
pub fn measure_pack(world: &Arc<World>, source: Option<&Path>, cancel: &Cancel) -> Result<Report, ExportError> {
    let output = chpack::build(&playlist_of(world, source), Watch { cancel, level_done: &|| () })?;
    Ok(output.into_report())
}

fn playlist_of(world: &Arc<World>, source: Option<&Path>) -> Playlist {
    let level = LevelSource::Open { world: world.clone(), file: source.map(Path::to_owned) };
    Playlist { title: world.level.name.clone(), levels: vec![level] }
}

/// Checks the levels, and exports them if none has an error. A segment table or a heightmap skips the checks.
pub fn export(playlist: &Playlist, out: &Path, watch: Watch<'_>) -> Result<Report, ExportError> {
    let output = build(playlist, out, watch)?;
    watch.cancel.check()?;
    io::write_atomically(out, &output.bytes)?;
    Ok(output.into_report())
}

fn build(playlist: &Playlist, out: &Path, watch: Watch<'_>) -> Result<Output, ExportError> {
    match Format::of(out).ok_or_else(|| ExportError::UnknownEnding(out.to_owned()))? {
        Format::Pack => chpack::build(playlist, watch),
        Format::Glb => glb::build(playlist, watch),
        Format::Json => json::build(playlist, watch),
        Format::SegmentTable => segment_table::build(playlist),
        Format::Heightmap => heightmap::build(playlist),
    }
}

fn only_world(playlist: &Playlist) -> Result<Arc<World>, ExportError> {
    let [source] = playlist.levels.as_slice() else { return Err(ExportError::SeveralLevels(playlist.levels.len())) };
    Ok(source.world()?)
}

/// A file that is ready to be written.
#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    parts: Vec<(&'static str, u64)>,
    warnings: Vec<Finding>,
    note: String,
}

impl Output {
    fn into_report(self) -> Report {
        Report { bytes: self.bytes.len() as u64, parts: self.parts, warnings: self.warnings, note: self.note }
    }
}

/// Checks and bakes the levels side by side, and passes each sound one to `convert` with its index.
fn convert_levels<T: Send>(
    playlist: &Playlist,
    watch: Watch<'_>,
    convert: impl Fn(usize, &Venue) -> Result<T, ExportError> + Sync,
) -> Result<(Vec<T>, Vec<Finding>), ExportError> {
    let (mut converted, mut findings) = (Vec::new(), Vec::new());
    let results = map_levels(&playlist.levels, |index, source| {
        watch.cancel.check()?;
        let Checked { findings, venue } = check_source(source, watch.cancel);
        let converted = venue.map(|venue| convert(index, &venue)).transpose()?;
        (watch.level_done)();
        Ok::<_, ExportError>((converted, findings))
    });
    for result in results {
        let (level, found) = result?;
        converted.extend(level);
        findings.extend(found.into_iter().filter(|finding| !finding.accepted));
    }
    watch.cancel.check()?;
    let (errors, warnings): (Vec<_>, _) = findings.into_iter().partition(|finding| finding.severity == Severity::Error);
    if errors.is_empty() { Ok((converted, warnings)) } else { Err(ExportError::Errors(errors)) }
}

fn png(image: &image::RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).expect("writing to memory can't fail");
    bytes.into_inner()
}
