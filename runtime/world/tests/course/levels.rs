//! Levels to test on.

use std::f64::consts::TAU;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::course::{Course, Obstruction};
use chicane_world::{Random, World, maths};
use glam::{DVec2, DVec3};

pub fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

pub fn course_of(level: &Level) -> Arc<Course> {
    Course::build(&world_of(level))
}

/// A road 12 m wide between barriers, on flat land, through these places.
pub fn road_through(places: impl IntoIterator<Item = DVec3>, closed: bool) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Race, &mut ids);
    let point = |DVec3 { x, y, z }| SplinePoint {
        id: ids.fresh(),
        x_m: x,
        y_m: y,
        z_m: z,
        left_m: 6.0,
        right_m: 6.0,
        bank_deg: 0.0,
    };
    let mut plan = RoadPlan::from_points(Id::default(), places.into_iter().map(point).collect(), closed);
    (plan.style.left_barrier, plan.style.right_barrier) = (true, true);
    level.roads.push(plan);
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

/// 300 m of road from the origin, along a heading.
pub fn straight(heading_deg: f64) -> Level {
    road_through([0.0, 300.0].map(|along_m| ahead(heading_deg, along_m)), false)
}

pub fn ahead(heading_deg: f64, along_m: f64) -> DVec3 {
    maths::at_height(maths::forward(heading_deg.to_radians()) * along_m, 0.0)
}

pub fn ring(radius_m: f64) -> Level {
    road_through((0..12).map(|step| ahead(f64::from(step) * 30.0, radius_m)), true)
}

/// It crosses itself at the origin, where one road is `rise_m` above the other.
pub fn figure_eight(rise_m: f64) -> Level {
    let places = (0..16).map(|step| (f64::from(step) + 2.5) / 16.0 * TAU).map(|angle| {
        DVec3::new(200.0 * libm::sin(angle), rise_m / 2.0 * libm::cos(angle), 90.0 * libm::sin(2.0 * angle))
    });
    road_through(places, true)
}

/// A hilly, banked loop of uneven width.
pub fn random_circuit(random: &mut Random) -> Level {
    let centre = DVec3::new(random.between(-900.0, 900.0), 0.0, random.between(-900.0, 900.0));
    let mut place = |step: u32| {
        centre + ahead(f64::from(step) * 36.0, random.between(130.0, 220.0)).with_y(random.between(-8.0, 8.0))
    };
    let mut level = road_through((0..10).map(&mut place), true);
    for point in level.roads[0].points_mut().unwrap() {
        (point.left_m, point.right_m) = (random.between(4.5, 9.0), random.between(4.5, 9.0));
        point.bank_deg = random.between(-15.0, 15.0);
    }
    level
}

pub fn add(level: &mut Level, object: Object) -> Id {
    level.add(object, &mut IdSource::seeded(level.objects.len() as u64 + 7))
}

/// The place `distance_m` along the road, at an offset.
pub fn on_road(level: &Level, distance_m: f64, offset: f64) -> Place {
    Place::by_road(world_of(level).road.anchor_at(distance_m).unwrap(), offset)
}

pub fn put(level: &mut Level, kind: Kind, distance_m: f64, offset: f64) -> Id {
    add(level, Object::new(kind, on_road(level, distance_m, offset)))
}

pub fn free(kind: Kind, map: DVec2, yaw_deg: f64) -> Object {
    Object { yaw_deg, ..Object::new(kind, Place::Free { x_m: map.x, z_m: map.y }) }
}

/// A thin wall between two distances to the right of its place.
pub fn wall_across(from_m: f64, to_m: f64) -> Kind {
    Kind::Wall(Wall { points: vec![(from_m, 0.0), (to_m, 0.0)], height_m: 2.0, thickness_m: 0.02 })
}

pub fn platform(length_m: f64, width_m: f64, height_m: f64) -> Kind {
    Kind::Platform(Platform { length_m, width_m, height_m })
}

pub fn ramp(length_m: f64, width_m: f64, height_m: f64) -> Kind {
    Kind::Ramp(Ramp { length_m, width_m, height_m })
}

pub fn rock() -> Kind {
    Kind::Prop(Prop { asset: "rock".into() })
}

/// What stops the route, if anything does.
pub fn obstruction(level: &Level) -> Option<Obstruction> {
    let route = &course_of(level).route;
    assert_eq!(route.is_complete(), route.breaks.is_empty());
    route.breaks.first().map(|broken| broken.cause.obstruction)
}
