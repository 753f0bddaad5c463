//! Small levels to race on.

use std::f64::consts::{PI, TAU};

use chicane_assets::Catalog;
use chicane_formats::{IdSource, Kind, Level, Mode, Object, Place, RoadPlan, SplinePoint, Wall};
use chicane_game::Venue;
use chicane_world::World;

pub const HALF_WIDTH_M: f64 = 8.0;

pub fn venue(level: Level) -> Venue {
    Venue::for_race(World::build(level, Catalog::builtin()))
}

/// A level on flat ground, with barriers, through points given as (x, height, z).
pub fn level_through(points: impl IntoIterator<Item = [f64; 3]>, closed: bool) -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Race, ids);
    let (left_m, right_m) = (HALF_WIDTH_M, HALF_WIDTH_M);
    let point =
        |[x_m, y_m, z_m]: [f64; 3]| SplinePoint { id: ids.fresh(), x_m, y_m, z_m, left_m, right_m, bank_deg: 0.0 };
    let points = points.into_iter().map(point).collect();
    let mut road = RoadPlan::from_points(ids.fresh(), points, closed);
    (road.style.left_barrier, road.style.right_barrier) = (true, true);
    level.roads.push(road);
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

/// It starts at the origin and runs east along z = 0 to x = 500, so that x is the distance and z is to the right.
pub fn stadium() -> Level {
    stadium_with_bends_of(30.0)
}

pub fn stadium_with_bends_of(radius_m: f64) -> Level {
    let straight = |from: i32, to: i32, z_m| {
        (0..(to - from).abs()).map(move |step| [f64::from(from + step * (to - from).signum()) * 25.0, 0.0, z_m])
    };
    let bend = |x_m: f64, turn: f64| {
        let angles = (0..6).map(move |step| turn + f64::from(step) * PI / 6.0);
        angles.map(move |angle| [x_m + radius_m * libm::sin(angle), 0.0, radius_m * (1.0 - libm::cos(angle))])
    };
    let back = straight(20, -4, 2.0 * radius_m);
    level_through(
        straight(0, 20, 0.0).chain(bend(500.0, 0.0)).chain(back).chain(bend(-100.0, PI)).chain(straight(-4, 0, 0.0)),
        true,
    )
}

/// It crosses itself at the origin, on the level.
pub fn figure_eight() -> Level {
    let angles = (0..32).map(|step| TAU * (f64::from(step) + 4.0) / 32.0);
    level_through(angles.map(|angle| [220.0 * libm::sin(angle), 0.0, 100.0 * libm::sin(2.0 * angle)]), true)
}

pub fn without_barriers(mut level: Level) -> Level {
    let style = &mut level.roads[0].style;
    (style.left_barrier, style.right_barrier) = (false, false);
    level
}

/// Adds an object that faces east, along the stadium's first straight.
pub fn with(mut level: Level, kind: Kind, x_m: f64, z_m: f64) -> Level {
    let ids = &mut IdSource::seeded(level.objects.len() as u64 + 2);
    level.add(Object { yaw_deg: 90.0, ..Object::new(kind, Place::Free { x_m, z_m }) }, ids);
    level
}

/// Adds a wall through points given as (x, z).
pub fn with_wall(level: Level, points: &[(f64, f64)], thickness_m: f64) -> Level {
    let (x_m, z_m) = points[0];
    let points = points.iter().map(|point| (point.1 - z_m, point.0 - x_m)).collect();
    with(level, Kind::Wall(Wall { points, thickness_m, height_m: 2.5 }), x_m, z_m)
}
