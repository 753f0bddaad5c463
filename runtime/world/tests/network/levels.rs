//! Levels to test on.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::course::Course;
use chicane_world::network::{RoadPlace, edit};
use chicane_world::{World, maths};
use glam::{DVec2, DVec3};

pub fn world_of(level: &Level) -> Arc<World> {
    level.validate().unwrap();
    World::build(level.clone(), Catalog::builtin())
}

pub fn course_of(level: &Level) -> Arc<Course> {
    Course::build(&world_of(level))
}

/// Ids that no earlier edit of `level` has used.
pub fn ids_for(level: &Level) -> IdSource {
    IdSource::seeded(key_of(&level.to_ron()))
}

/// A road 12 m wide between barriers, on flat land.
pub fn road_through(places: impl IntoIterator<Item = DVec3>, closed: bool) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Race, &mut ids);
    let mut points = Vec::new();
    for DVec3 { x: x_m, y: y_m, z: z_m } in places {
        points.push(SplinePoint { id: ids.fresh(), x_m, y_m, z_m, left_m: 6.0, right_m: 6.0, bank_deg: 0.0 });
    }
    let mut plan = RoadPlan::from_points(ids.fresh(), points, closed);
    (plan.style.left_barrier, plan.style.right_barrier) = (true, true);
    level.roads.push(plan);
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

/// A clockwise lap of 942 m round the origin, from its northern point.
pub fn ring() -> Level {
    let place = |step: u32| maths::at_height(maths::forward((f64::from(step) * 30.0).to_radians()) * 150.0, 0.0);
    road_through((0..12).map(place), true)
}

/// 600 m to the north from the origin.
pub fn straight() -> Level {
    road_through([0.0, -200.0, -400.0, -600.0].map(|z_m| DVec3::new(0.0, 0.0, z_m)), false)
}

pub fn on_main(level: &Level, distance_m: f64) -> RoadPlace {
    RoadPlace::new(level.roads[0].id, distance_m)
}

pub fn add_side_road(level: &mut Level, from: RoadPlace, through: &[[f64; 2]], to: Option<RoadPlace>) -> Id {
    let (world, mut ids) = (world_of(level), ids_for(level));
    let through: Vec<DVec2> = through.iter().copied().map(DVec2::from).collect();
    edit::add_side_road(level, world.network(), from, &through, to, &mut ids).unwrap()
}

/// Across the inside of [`ring`], from 200 m to 700 m.
pub fn add_short_cut(level: &mut Level) -> Id {
    let (from, to) = (on_main(level, 200.0), on_main(level, 700.0));
    add_side_road(level, from, &[[110.0, 35.0], [0.0, 60.0], [-100.0, 55.0]], Some(to))
}

/// Outside [`ring`], across its lap line.
pub fn add_pit_lane(level: &mut Level) -> Id {
    let (world, from, mut ids) = (world_of(level), on_main(level, 800.0), ids_for(level));
    edit::add_pit_lane(level, world.network(), from, 280.0, Side::Left, &mut ids).unwrap()
}

pub fn put(level: &mut Level, kind: Kind, place: RoadPlace, offset: f64) -> Id {
    let (anchor, mut ids) = (world_of(level).network().anchor_at(place).unwrap(), ids_for(level));
    level.add(Object::new(kind, Place::by_road(anchor, offset)), &mut ids)
}

/// Whether the route is complete, and every node of it lies between the edges of the course's own road.
pub fn keeps_to_its_road(course: &Course) -> bool {
    let offset = |position: DVec3| course.world.road.nearest(maths::on_map(position)).unwrap().offset;
    course.route.is_complete() && course.route.nodes.iter().all(|node| offset(node.position).abs() <= 1.0)
}
