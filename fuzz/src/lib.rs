//! What the fuzz targets share.
//!
//! An input's first line is a name, and the rest is that file's contents. Where the name is of an entry in a pack or
//! a replay, the target puts the contents into a sound archive, so that hashes and CRCs don't turn the fuzzer away.

#[path = "../../tests/mutation/damage.rs"]
pub mod damage;

use std::io::{Cursor, Write};
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::{Level, Mode};
use chicane_game::{Game, Setup, Venue};
use chicane_world::World;
use chicane_world::terrain::Detail;
use libfuzzer_sys::fuzzer_mutate;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// How long each game is played for.
const TICKS: usize = 30;

/// An input's name and contents.
pub fn named(input: &[u8]) -> Option<(&str, &[u8])> {
    let end = input.iter().position(|&byte| byte == b'\n')?;
    Some((std::str::from_utf8(&input[..end]).ok()?, &input[end + 1..]))
}

/// Changes an input's contents and keeps its name. Every other change to a text puts extreme figures into it.
pub fn mutate(buffer: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let start = named(&buffer[..size]).map_or(0, |(name, _)| name.len() + 1);
    let (random, contents) = (&mut fastrand::Rng::with_seed(seed.into()), &mut buffer[start..]);
    let (size, most) = (size - start, most.saturating_sub(start));
    if most == 0 {
        return 0;
    }
    if random.bool() || std::str::from_utf8(&contents[..size]).is_err() {
        return start + fuzzer_mutate(contents, size, most);
    }
    let damaged = damage::damage_text(random, &contents[..size]);
    let size = damaged.len().min(most);
    contents[..size].copy_from_slice(&damaged[..size]);
    start + size
}

/// A zip archive with one entry's contents replaced.
pub fn with_entry(archive: &[u8], name: &str, contents: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(archive)).unwrap();
    let (replaced, mut writer) = (archive.index_for_name(name)?, ZipWriter::new(Cursor::new(Vec::new())));
    for index in (0..archive.len()).filter(|&index| index != replaced) {
        writer.raw_copy_file(archive.by_index_raw(index).unwrap()).unwrap();
    }
    writer.start_file(name, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored)).unwrap();
    writer.write_all(contents).unwrap();
    Some(writer.finish().unwrap().into_inner())
}

/// Whatever level the program holds must save, open again as it was, and build.
pub fn save_and_build(level: Level) -> Arc<World> {
    let saved = level.to_ron();
    assert!(Level::from_ron(&saved).unwrap() == level, "it reads back as another level:\n{saved}");
    let catalog = Catalog::with_custom(&level.assets, &|_| Err("there are no files here".into()));
    let world = World::build(level, catalog);
    if let Some(object) = world.level.objects.iter().find_map(|object| world.pose_of(object)) {
        assert!(object.position.is_finite(), "an object stands at {}", object.position);
    }
    if let Some([corner, _]) = world.road.bounds() {
        world.terrain.mesh(world.terrain.coord_at(corner), Detail::Full);
    }
    world
}

/// Starts a game, if the level allows it, and plays a little.
pub fn start_and_play(mode: Mode, venue: &Venue) {
    if let Ok(game) = Game::start(mode, venue, &Setup::default()) {
        play(game, venue);
    }
}

/// Plays a little, and asks for all that a view shows.
pub fn play(mut game: Game, venue: &Venue) {
    (0..TICKS).for_each(|_| game.step(venue, None, &mut Vec::new()));
    game.racers(venue);
    game.scene(venue, 0.5);
}
