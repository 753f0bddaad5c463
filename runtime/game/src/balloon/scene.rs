//! A flight as a view draws it. The balloon is at z = 0, and the land ahead is towards -Z.

use chicane_assets::AssetIndex;
use chicane_formats::{FlightKind, Id, Level};
use chicane_world::flight::{self, Marker, Plane};
use chicane_world::{Pose, World};
use glam::DVec2;

use super::stream::Item;
use super::{BONUSES, Flight, Wipe, rules, sparks};
use crate::{Actor, Scene, TICK_S, Venue};

const SPIN_RADPS: f64 = 2.0;
/// How far the balloon leans at full steering.
const LEAN_RAD: f64 = 0.2;
const BLINKS_A_SECOND: f64 = 5.0;

/// What a view needs to draw a flight.
#[derive(Clone, Debug, Default)]
pub struct FlightScene {
    /// From behind the camera to beyond the fog.
    pub tiles: Vec<PlacedTile>,
    /// All that can collide, the balloon first.
    pub discs: Vec<FlightDisc>,
    /// From 0 to 1.
    pub mist: f64,
    /// Where the mist is wiped away.
    pub wipes: Vec<Wipe>,
    /// Set when this is no flight, but one tile laid flat at the origin to be worked on.
    pub edited_tile: Option<Id>,
}

/// One of the level's tiles, laid down in the stream of land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedTile {
    /// Which of the level's tiles it is. Several in a stream may be the same.
    pub id: Id,
    /// Whether its left and right are swapped.
    pub mirrored: bool,
    /// From the balloon to the tile's middle.
    pub ahead_m: f64,
}

/// The shape with which something in a flight collides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlightDisc {
    /// `None` for the balloon.
    pub kind: Option<FlightKind>,
    /// On the game's [`Plane`].
    pub centre: DVec2,
    /// Two discs touch when they are nearer than the sum of these.
    pub radius_m: f64,
}

pub(super) fn of(flight: &Flight, venue: &Venue, blend: f64) -> Scene {
    let (world, rules, plane) = (&*venue.world, rules(venue), Plane::of(&venue.world.level));
    let early_s = if flight.tick == 0 { 0.0 } else { (1.0 - blend) * TICK_S };
    let (time_s, unflown) = (flight.time_s() - early_s, flight.velocity_mps * early_s);
    let balloon = DVec2::new(flight.right_m - unflown.x, 0.0);

    let mut actors = vec![balloon_actor(flight, venue, balloon)];
    let mut discs = vec![FlightDisc { kind: None, centre: balloon, radius_m: rules.radius_m }];
    let mut particles: Vec<_> =
        flight.bursts.iter().flat_map(|burst| burst.particles(time_s, plane.altitude_m)).collect();
    for (item, place) in flight.stream.items() {
        let (centre, Item { marker, spent }) = (place + DVec2::Y * unflown.y, item);
        let stays = matches!(marker.kind, FlightKind::DropZone | FlightKind::Cloud);
        if !spent {
            discs.push(FlightDisc { kind: Some(marker.kind), centre, radius_m: marker.radius_m });
        }
        if !spent || stays {
            let spins = !stays && marker.kind != FlightKind::Obstacle;
            let heading_rad = marker.heading_rad + if spins { time_s * SPIN_RADPS } else { 0.0 };
            actors.push(marker_actor(world, Marker { centre, heading_rad, ..*marker }));
        }
        if !spent && marker.kind == FlightKind::DropZone {
            particles.extend(sparks::ring(plane.to_world(centre), marker.radius_m * 1.15, marker.kind, time_s));
        }
    }
    for (ring, bonus) in (0..).zip(BONUSES).filter(|(_, bonus)| flight.status.has(*bonus)) {
        let radius_m = rules.radius_m * (1.7 + 0.35 * f64::from(ring));
        particles.extend(sparks::ring(plane.to_world(balloon), radius_m, bonus, -3.0 * time_s));
    }

    let tiles = flight.stream.tiles();
    let tiles =
        tiles.map(|(tile, ahead_m)| PlacedTile { id: tile.id, mirrored: tile.mirrored, ahead_m: ahead_m + unflown.y });
    let scene = FlightScene {
        tiles: tiles.collect(),
        discs,
        mist: flight.mist.amount,
        wipes: flight.mist.trail.clone(),
        edited_tile: None,
    };
    Scene { time_s, actors, focus: 0, particles, flight: Some(scene) }
}

/// A tile at the origin, between the one before it in the set and a mirror image of the one after.
pub fn neighbourhood(level: &Level, tile: Id) -> Vec<PlacedTile> {
    let (tiles, side_m) = (&level.flight_tiles, flight::side_m(level));
    let Some(index) = tiles.iter().position(|each| each.id == tile) else { return Vec::new() };
    let places = [(tiles.len() - 1, false, -side_m), (0, false, 0.0), (1, true, side_m)];
    places
        .map(|(on, mirrored, ahead_m)| PlacedTile { id: tiles[(index + on) % tiles.len()].id, mirrored, ahead_m })
        .into()
}

/// One tile as a designer works on it: its [`neighbourhood`] and its markers, with no balloon, bend or fog.
pub fn tile_scene(world: &World, tile: Id) -> Scene {
    let flight =
        FlightScene { tiles: neighbourhood(&world.level, tile), edited_tile: Some(tile), ..FlightScene::default() };
    let actors = flight::markers(world, tile).map(|marker| marker_actor(world, marker)).collect();
    Scene { actors, flight: Some(flight), ..Scene::default() }
}

fn marker_actor(world: &World, marker: Marker) -> Actor {
    let mut actor = floating(world, marker.asset, marker.scale, marker.centre);
    actor.pose.heading_rad = marker.heading_rad;
    actor
}

fn balloon_actor(flight: &Flight, venue: &Venue, place: DVec2) -> Actor {
    let (catalog, rules) = (&venue.world.catalog, rules(venue));
    let asset = catalog.resolve("balloon");
    let steer = flight.velocity_mps.x / rules.steer_speed_mps;
    let was_hit = flight.status.lives < rules.lives && flight.grace_s > 0.0;
    let blinks = was_hit && (flight.grace_s * BLINKS_A_SECOND).fract() < 0.5;
    Actor {
        roll_rad: steer * LEAN_RAD,
        distance_m: flight.flown_m,
        offset: place.x / rules.reach_m,
        speed_mps: flight.velocity_mps.y,
        steer,
        opacity: if blinks { 0.35 } else { 1.0 },
        ..floating(&venue.world, asset, rules.radius_m / flight::radius_m(&catalog[asset]), place)
    }
}

/// An asset with its middle on the plane.
fn floating(world: &World, asset: AssetIndex, scale: f64, place: DVec2) -> Actor {
    let mut position = Plane::of(&world.level).to_world(place);
    position.y -= world.catalog[asset].height_m * scale / 2.0;
    Actor::at_rest(asset, Pose { position, heading_rad: 0.0 }, world.catalog[asset].width_m * scale)
}
