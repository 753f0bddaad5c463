//! The road's geometry, and the scenery that is anchored to it.

mod anchors;
mod spline;

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::World;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn level_of(places: &[(f64, f64)], closed: bool) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Arcade, &mut ids);
    let points =
        places.iter().map(|&(x_m, z_m)| SplinePoint { id: ids.fresh(), x_m, z_m, ..SplinePoint::default() }).collect();
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, closed));
    level
}

fn points(level: &mut Level) -> &mut Vec<SplinePoint> {
    level.roads[0].points_mut().unwrap()
}

fn world(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

/// Places that wander on at uneven steps, turning by up to 60° at each.
fn wandering(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(f64, f64)>> {
    prop::collection::vec((8.0..300.0, -1.05..1.05), count).prop_map(|steps: Vec<(f64, f64)>| {
        let walk = steps.into_iter().scan((glam::DVec2::ZERO, 0.0), |(map, heading), (length, turn)| {
            *heading += turn;
            *map += chicane_world::maths::forward(*heading) * length;
            Some((map.x, map.y))
        });
        walk.collect()
    })
}

fn scatter(level: &mut Level, from: usize, to: usize, seed: u64) -> Id {
    let pieces: Vec<Id> = level.roads[0].piece_ids().collect();
    let props = ["palm", "rock"].map(|asset| WeightedProp { asset: asset.into(), weight: 1.0 }).to_vec();
    let rule = Scatter { end: Anchor { piece: pieces[to], along: 1.0 }, props, spacing_m: 12.0, ..Scatter::default() };
    let place = Place::Road { piece: pieces[from], along: 0.0, offset: 0.0 };
    level.add(Object::new(Kind::Scatter(rule), place), &mut IdSource::seeded(seed))
}
