//! Small levels for tests to start from.

use std::sync::Arc;

use chicane_formats::{Id, IdSource, Level, Mode, RoadPlan, Section, SplinePoint};
use chicane_pipeline::catalog_for;
use chicane_world::World;

pub fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), catalog_for(level, None))
}

/// An arcade level with a section for each length, curve and hill.
pub fn sections(rows: &[(u32, f64, f64)]) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Sections", Mode::Arcade, &mut ids);
    let section = |&(hold, curve, hill_m)| Section { id: ids.fresh(), hold, curve, hill_m, ..Section::default() };
    let sections = rows.iter().map(section).collect();
    level.roads = vec![RoadPlan::from_sections(ids.fresh(), sections)];
    level
}

/// A flat race level through these places on the map.
pub fn spline(places: &[(f64, f64)], closed: bool) -> Level {
    let mut ids = IdSource::seeded(2);
    let mut level = Level::new("Spline", Mode::Race, &mut ids);
    let points = places.iter().map(|&(x_m, z_m)| SplinePoint { id: ids.fresh(), x_m, z_m, ..SplinePoint::default() });
    let points = points.collect();
    level.roads = vec![RoadPlan::from_points(ids.fresh(), points, closed)];
    level
}

pub fn piece(level: &Level, index: usize) -> Id {
    level.road().unwrap().piece_ids().nth(index).unwrap()
}
