//! Small levels with side roads.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::network::{End, Layout};
use chicane_formats::{Id, IdSource, Level, Side, key_of};
use chicane_world::maths::{forward, on_map};
use chicane_world::network::{RoadPlace, edit};
use chicane_world::road::UNIT_CURVE_RADIUS_M;
use chicane_world::{Random, World};
use glam::DVec2;

use crate::levels::{level_through, stadium_with_bends_of};

pub fn world_of(level: &Level) -> Arc<World> {
    level.validate().unwrap();
    World::build(level.clone(), Catalog::builtin())
}

/// Ids that no earlier edit of `level` has used.
pub fn ids_for(level: &Level) -> IdSource {
    IdSource::seeded(key_of(&level.to_ron()))
}

pub fn on_main(level: &Level, distance_m: f64) -> RoadPlace {
    RoadPlace::new(level.roads[0].id, distance_m)
}

pub fn add_side_road(level: &mut Level, from: RoadPlace, through: &[[f64; 2]], to: Option<RoadPlace>) -> Id {
    let (world, mut ids) = (world_of(level), ids_for(level));
    let through: Vec<DVec2> = through.iter().copied().map(DVec2::from).collect();
    edit::add_side_road(level, world.network(), from, &through, to, &mut ids).unwrap()
}

pub fn add_pit_lane(level: &mut Level, from_m: f64, length_m: f64, side: Side) -> Id {
    let (world, from, mut ids) = (world_of(level), on_main(level, from_m), ids_for(level));
    edit::add_pit_lane(level, world.network(), from, length_m, side, &mut ids).unwrap()
}

/// A lap of 1,577 m whose straights are 120 m apart.
pub fn oval() -> Level {
    stadium_with_bends_of(60.0)
}

/// A clockwise lap of 942 m that is all one bend.
pub fn ring() -> Level {
    let places = (0..12).map(|step| forward((f64::from(step) * 30.0).to_radians()) * 150.0);
    level_through(places.map(|place| [place.x, 0.0, place.y]), true)
}

/// The roads of [`circuit`].
pub struct Roads {
    /// Outside the first straight, across the lap line.
    pub pit: Id,
    /// From the first straight to the second, leaving out the bend.
    pub cut: Id,
    /// A longer way, outside the second straight.
    pub joker: Id,
}

/// [`oval`], with three side roads.
pub fn circuit() -> (Level, Roads) {
    let mut level = oval();
    let pit = add_pit_lane(&mut level, 1490.0, 300.0, Side::Left);
    let [cut_from, cut_to, joker_from, joker_to] = [300.0, 888.0, 960.0, 1240.0].map(|at_m| on_main(&level, at_m));
    let cut = add_side_road(&mut level, cut_from, &[[365.0, 22.0], [385.0, 60.0], [365.0, 98.0]], Some(cut_to));
    let joker = add_side_road(&mut level, joker_from, &[[160.0, 150.0], [90.0, 195.0], [20.0, 150.0]], Some(joker_to));
    (level, Roads { pit, cut, joker })
}

pub fn in_layout(mut level: Level, change: impl FnOnce(&mut Layout)) -> Level {
    let mut layout = Layout::new("Other");
    change(&mut layout);
    level.set_layouts(vec![layout]);
    level.in_layout("Other").unwrap()
}

/// Junctions from 5° to 90°, on curves, slopes and banks, nested, close together and across the lap line.
pub fn random_network(seed: u64) -> Level {
    const SIDE_ROADS: usize = 3;
    let random = &mut Random::new(&[seed]);
    let mut places = Vec::new();
    for step in 0..8 {
        let place = forward((f64::from(step) * 45.0).to_radians()) * random.between(150.0, 190.0);
        places.push([place.x, random.between(-5.0, 5.0), place.y]);
    }
    let mut level = level_through(places, true);
    for point in level.roads[0].points_mut().unwrap() {
        (point.left_m, point.right_m) = (random.between(4.5, 8.0), random.between(4.5, 8.0));
        point.bank_deg = random.between(-10.0, 10.0);
    }
    while level.side_roads().len() < SIDE_ROADS {
        let mut tried = level.clone();
        add_random_road(&mut tried, random);
        if is_sensible(&world_of(&tried)) {
            level = tried;
        }
    }
    level
}

/// The first passes the lap line. The others leave the main road or the last side road, close to that one.
fn add_random_road(level: &mut Level, random: &mut Random) {
    let world = world_of(level);
    let parent = &world.network().roads()[if random.unit() < 0.6 { 0 } else { level.roads.len() - 1 }].road;
    let (start_m, length_m) = match world.network().side_roads().last().and_then(|last| last.bypass) {
        _ if !parent.is_closed() => (parent.length_m() * random.between(0.1, 0.25), parent.length_m() * 0.65),
        Some(last) => (last.start_m + random.between(-30.0, last.length_m + 30.0), random.between(180.0, 280.0)),
        None => (random.between(-150.0, -5.0), random.between(180.0, 280.0)),
    };
    let (sign, out_m) = (if random.unit() < 0.5 { -1.0 } else { 1.0 }, random.between(28.0, 45.0));
    let angles_deg = [(); 2].map(|()| random.between(5.0, 100.0).min(90.0));
    let [first_m, last_m] = angles_deg.map(|angle_deg| (90.0 - angle_deg * 0.75).min(length_m * 0.4));
    let beside = |along_m: f64| on_map(parent.frame_at(start_m + along_m).point(sign * out_m)).into();
    let [from, to] = [start_m, start_m + length_m].map(|at_m| RoadPlace::new(parent.id(), parent.confine(at_m)));
    let road = add_side_road(level, from, &[beside(first_m), beside(length_m - last_m)], Some(to));
    for (end, angle_deg) in End::BOTH.into_iter().zip(angles_deg) {
        let mut junction = level.junction(road, end).unwrap();
        junction.angle_deg = Some(angle_deg);
        level.set_junction(road, end, Some(junction));
    }
}

/// The newest road doesn't fold, climb like a wall, or pass just over or under another.
fn is_sensible(world: &World) -> bool {
    let (newest, earlier) = world.network().roads().split_last().unwrap();
    let shared = world.network().shared_segments(newest.id);
    newest.road.segments().iter().enumerate().all(|(index, segment)| {
        let frame = segment.near;
        let folds = segment.curve.abs() / UNIT_CURVE_RADIUS_M * frame.left_m.max(frame.right_m) > 0.6;
        let is_steep = (newest.road.far(index).position.y - frame.position.y).abs() > 0.3 * segment.length_m;
        let is_over = earlier.iter().any(|other| {
            frame.edges().into_iter().any(|edge| {
                let near = other.road.nearest(on_map(edge)).unwrap();
                let height_m = other.road.frame_at(near.distance_m).point(near.lateral_m).y;
                near.offset.abs() < 1.0 && (height_m - edge.y).abs() > 2.0
            })
        });
        !folds && !is_steep && (!is_over || shared.iter().any(|range| range.contains(&index)))
    })
}
