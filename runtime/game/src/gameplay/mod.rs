//! The one key that rankings, ghosts and fastest laps are kept by.
//!
//! It is made from what the designer decided, and not from the stages' own keys. Those hold names and colours, and may
//! be mixed another way in the next release.

mod objects;
mod props;

use std::collections::BTreeMap;
use std::fmt;

use chicane_assets::Catalog;
use chicane_formats::details::{Affects, Owner};
use chicane_formats::{AssetUse, Id, Level, Mode, RaceSettings, RoadStyle, Section, SplinePoint, key_of};
use chicane_world::World;

use crate::arcade::traffic::Flow;

/// Goes up when a level that plays the same gets another key. Stored rankings are then carried over.
const SCHEME: u32 = 2;

/// A hash of all in a level that can change a run which keeps to the track.
///
/// That is the game's rules, the road, drivable land, structures, markers, and the solid props that a car can touch
/// without leaving the track. Names, looks, the land beside the track and the props that stand on it are left out:
/// only a car that has run off meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameplayKey(u64);

impl GameplayKey {
    /// The key of `level` when it is played as `mode`. It builds the level's world, so keep it off the UI thread.
    pub fn of(level: &Level, mode: Mode) -> Self {
        // The level states its own art's width and radius, so the key is the same with the files or without.
        let catalog = Catalog::with_custom(&level.assets, &|_| Err(String::new()));
        Self::of_world(&World::build(level.clone(), catalog), mode)
    }

    /// The same key, for a level that is already built. It still looks at every prop.
    pub fn of_world(world: &World, mode: Mode) -> Self {
        let level = &world.level;
        let details = level.details_key(Owner::Level, Affects::Gameplay);
        let game = match mode {
            Mode::Arcade => {
                let plain = key_of(&(arcade_rules(level), driving(world, mode)));
                Flow::key(world).map_or(plain, |flow| key_of(&(plain, flow)))
            }
            Mode::Race => key_of(&(race_rules(level), driving(world, mode), drivable_land(world))),
            Mode::Balloon => flight(world),
        };
        Self(key_of(&(mode.name(), details, game)))
    }

    /// Whether `text` is a key as an earlier release printed it. The first release's have no scheme after them.
    pub fn is_outdated(text: &str) -> bool {
        match text.split_once('-') {
            Some((_, scheme)) => scheme.parse().is_ok_and(|scheme: u32| scheme < SCHEME),
            None => text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit()),
        }
    }
}

/// Fit for a file's name, and what stored results hold.
impl fmt::Display for GameplayKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}-{SCHEME}", self.0)
    }
}

fn arcade_rules(level: &Level) -> u64 {
    let settings = &level.settings;
    // The car starts as far along the road as it rides ahead of the camera, and passes over walls as low as a step.
    let start_cm = centimetres(settings.camera.car_ahead_m());
    key_of(&(settings.handling, settings.stage, start_cm, settings.nav.step_height_m))
}

fn race_rules(level: &Level) -> u64 {
    let settings = &level.settings;
    key_of(&(RaceSettings { countdown_s: 0.0, ..settings.race }, settings.car, settings.nav))
}

/// What both driving games read.
fn driving(world: &World, mode: Mode) -> u64 {
    let level = &world.level;
    let piece_numbers = numbered(level.roads.iter().flat_map(|road| road.piece_ids()));
    let key =
        key_of(&(roads(level), traffic(level), objects::key(world, mode, &piece_numbers), props::key(world, mode)));
    match level.chosen_layout() {
        Some(layout) => key_of(&(key, &layout.via, &layout.open, layout.start, layout.reverse)),
        None => key,
    }
}

fn roads(level: &Level) -> u64 {
    let details = |owner| level.details_key(owner, Affects::Gameplay);
    let mut keys = Vec::new();
    for road in &level.roads {
        let RoadStyle { surface, left_barrier, right_barrier, passage, lanes: _, kerbs: _ } = road.style;
        keys.push(key_of(&(road.closed, surface, left_barrier, right_barrier, passage, details(Owner::Road(road.id)))));
        for section in road.sections() {
            keys.push(key_of(&(Section { id: Id::default(), ..*section }, details(Owner::Piece(section.id)))));
        }
        for point in road.points() {
            keys.push(key_of(&(SplinePoint { id: Id::default(), ..*point }, details(Owner::Piece(point.id)))));
        }
    }
    key_of(&keys)
}

fn traffic(level: &Level) -> u64 {
    if level.settings.traffic.cars == 0 {
        return 0;
    }
    let vehicles = level.assets.iter().filter(|asset| asset.used_as == AssetUse::Vehicle);
    let widths_m: Vec<f64> = vehicles.map(|vehicle| vehicle.width_m).collect();
    key_of(&(level.settings.traffic, widths_m))
}

fn drivable_land(world: &World) -> u64 {
    let mut keys = Vec::new();
    for tile in world.terrain.drivable_tiles() {
        let corners = world.terrain.drivable_triangles(tile).into_iter().flatten();
        let corners_cm: Vec<[i64; 3]> = corners.map(|corner| corner.to_array().map(centimetres)).collect();
        keys.push(key_of(&corners_cm));
    }
    key_of(&keys)
}

/// A balloon meets only the markers in its own plane, never the land or the props below.
fn flight(world: &World) -> u64 {
    let level = &world.level;
    let weights: Vec<f64> = level.flight_tiles.iter().map(|tile| tile.weight).collect();
    let tile_numbers = numbered(level.flight_tiles.iter().map(|tile| tile.id));
    let markers = objects::key(world, Mode::Balloon, &tile_numbers);
    key_of(&(level.settings.balloon, level.settings.terrain.cell_size_m, weights, markers))
}

/// Ids are random, so the key knows a piece or a tile by its place in its list.
fn numbered(ids: impl Iterator<Item = Id>) -> BTreeMap<Id, u32> {
    ids.zip(0..).collect()
}

/// A hash of things that have no order.
fn key_of_set(mut keys: Vec<u64>) -> u64 {
    keys.sort_unstable();
    key_of(&keys)
}

/// Figures that are worked out are rounded, so that their last bits never start a new ranking.
fn centimetres(length_m: f64) -> i64 {
    (length_m * 100.0).round() as i64
}
