//! The `.chpack`. Its bytes depend on its sources alone.

use std::cell::RefCell;
use std::collections::BTreeMap;

use chicane_assets::{Catalog, PaletteImage};
use chicane_formats::Level;
use chicane_formats::io::FileError;
use chicane_formats::pack::{Pack, PackEntry, PackedLevel, write_pack};
use chicane_game::Venue;
use chicane_game::pack::track_bytes;

use super::json::LevelData;
use super::pack_art::{self, Art, shared_entry};
use super::{ExportError, Output, Watch, convert_levels, png, schema};
use crate::usage::as_shipped;
use crate::{LevelSource, Playlist, thumbnail};

const THUMBNAIL_PX: [u32; 2] = [480, 300];
const SCHEMA_ENTRY: &str = "level.schema.json";
/// The parts that a report lists, and how their entries' names start or end. The first that fits is taken.
const PARTS: [(&str, &str); 9] = [
    ("Levels", "/level.ron"),
    ("Levels as JSON", "/level.json"),
    ("Navmesh and routes", "/baked.bin"),
    ("Thumbnails", "/map.png"),
    ("Atlases", "atlases/"),
    ("Backdrops", "pictures/"),
    ("Palettes", "palettes/"),
    ("Own assets", "assets/"),
    ("Manifest and schema", ".json"),
];

pub(super) fn build(playlist: &Playlist, watch: Watch<'_>) -> Result<Output, ExportError> {
    let (art, mut entries) = pack_art::build(playlist, watch)?;
    let (levels, warnings) =
        convert_levels(playlist, watch, |index, venue| pack_level(index, &playlist.levels[index], venue, &art[index]))?;
    let (levels, level_entries): (Vec<PackedLevel>, Vec<Vec<PackEntry>>) = levels.into_iter().unzip();
    entries.extend(level_entries.into_iter().flatten());
    entries.push(PackEntry::new(SCHEMA_ENTRY, schema().as_bytes())?);

    let title = Some(&playlist.title).filter(|title| !title.is_empty()).or(levels.first().map(|level| &level.name));
    let bytes = write_pack(&title.cloned().unwrap_or_default(), levels, entries)?;
    // Reading it back proves that what is written also opens.
    let parts = sizes_by_part(&Pack::from_bytes(bytes.as_slice())?);
    Ok(Output { bytes, parts, warnings, ..Output::default() })
}

fn pack_level(
    index: usize,
    source: &LevelSource,
    venue: &Venue,
    art: &Art,
) -> Result<(PackedLevel, Vec<PackEntry>), ExportError> {
    let (world, level) = (&venue.world, as_shipped(&venue.world.level));
    let own_name = |name: &str| format!("levels/{:03}/{name}", index + 1);
    let own = |name: &str, bytes: &[u8]| PackEntry::new(&own_name(name), bytes);
    let mut entries = Vec::new();
    let mut add = |entry: PackEntry| {
        let name = entry.name().to_owned();
        entries.push(entry);
        name
    };
    let mut assets = BTreeMap::new();
    for (path, bytes) in asset_files(&level, source)? {
        let ending =
            path.rsplit('.').next().filter(|ending| ending.chars().all(|letter| letter.is_ascii_alphanumeric()));
        let entry = shared_entry("assets", &ending.unwrap_or("bin").to_ascii_lowercase(), &bytes)?;
        assets.insert(path, add(entry));
    }
    let baked = venue.track.as_ref().map(|track| own("baked.bin", &track_bytes(track))).transpose()?;
    let packed = PackedLevel {
        name: level.name.clone(),
        mode: level.mode.name().to_owned(),
        level: add(PackEntry::of_level(&own_name("level.ron"), &level)?),
        json: add(own("level.json", &LevelData::new(venue, Some(art)).to_json())?),
        baked: baked.map(&mut add),
        thumbnail: add(own("map.png", &png(&thumbnail(world, THUMBNAIL_PX[0], THUMBNAIL_PX[1])))?),
        palette: add(shared_entry("palettes", "png", &png(PaletteImage::new(world.palette()).image()))?),
        atlas: art.atlas.clone(),
        assets,
    };
    Ok((packed, entries))
}

/// Every file that the level's own assets are made of, found by loading them.
fn asset_files(level: &Level, source: &LevelSource) -> Result<BTreeMap<String, Vec<u8>>, FileError> {
    let files = RefCell::new(BTreeMap::new());
    let catalog = Catalog::with_custom(&level.assets, &|path| {
        source.asset_file(path).inspect(|bytes| _ = files.borrow_mut().insert(path.to_owned(), bytes.clone()))
    });
    match catalog.failures().first() {
        Some(failure) => {
            Err(FileError::new(&source.file(), format!("{} can't be loaded: {}", failure.path, failure.reason)))
        }
        None => Ok(files.into_inner()),
    }
}

fn sizes_by_part(pack: &Pack) -> Vec<(&'static str, u64)> {
    let mut sizes = PARTS.map(|(part, _)| (part, 0));
    for (name, bytes) in pack.packed_sizes() {
        if let Some(part) = PARTS.iter().position(|(_, mark)| name.starts_with(mark) || name.ends_with(mark)) {
            sizes[part].1 += bytes;
        }
    }
    sizes.into_iter().filter(|&(_, bytes)| bytes > 0).collect()
}
