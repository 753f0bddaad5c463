//! The road's geometry, and the scenery that is anchored to it.

mod anchors;
mod corners;
mod faithful;
mod inserting;
mod reshaping;
mod spline;
mod stances;

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::maths::{forward, on_map};
use chicane_world::{Random, Road, World};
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

fn road_of(level: &Level) -> Arc<Road> {
    level.validate().unwrap();
    world(level).road.clone()
}

fn id_of(level: &Level, point: usize) -> Id {
    level.roads[0].points()[point].id
}

fn faithful(mut level: Level) -> Level {
    level.set_detail(&details::FAITHFUL, level.roads[0].id, true);
    level
}

/// Each point is a place and a radius, which may be 0.
fn polygon(corners: &[(f64, f64, f64)], closed: bool) -> Level {
    let mut level = level_of(&corners.iter().map(|&(x_m, z_m, _)| (x_m, z_m)).collect::<Vec<_>>(), closed);
    for (index, &(.., radius_m)) in corners.iter().enumerate() {
        level.change_point_form(id_of(&level, index), |form| form.radius_m = radius_m);
    }
    level
}

/// A clockwise lap of 900 m by 400 m, with a radius at each corner.
fn oblong() -> Level {
    polygon(&[(0.0, 0.0, 25.0), (900.0, 0.0, 120.0), (900.0, 400.0, 60.0), (0.0, 400.0, 200.0)], true)
}

/// A lap, or most of one, with hills, widths and bank. With `is_mixed` it has corners, straights and set directions.
fn random_circuit(random: &mut Random, is_mixed: bool) -> Level {
    let count = 5 + random.below(10);
    let place = |step: usize| {
        let bearing_rad = (step as f64 + random.between(-0.4, 0.4)) / count as f64 * std::f64::consts::TAU;
        (forward(bearing_rad) * random.between(300.0, 480.0)).into()
    };
    let places: Vec<(f64, f64)> = (0..count).map(place).collect();
    let mut level = level_of(&places, random.unit() < 0.7);
    for point in points(&mut level) {
        (point.y_m, point.bank_deg) = (random.between(0.0, 15.0), random.between(-8.0, 8.0));
        (point.left_m, point.right_m) = (random.between(4.0, 8.0), random.between(4.0, 8.0));
    }
    let plain = road_of(&level);
    for piece in plain.pieces().iter().filter(|_| is_mixed) {
        level.change_point_form(piece.id, |form| match random.below(8) {
            0 => form.radius_m = random.between(20.0, 300.0),
            1 => {
                (form.radius_m, form.eases_m) = (random.between(40.0, 200.0), [0; 2].map(|_| random.between(0.0, 40.0)))
            }
            2 => form.is_straight = true,
            3 => {
                form.heading_deg =
                    Some(plain.frame_at(piece.start_m).heading_rad.to_degrees() + random.between(-9.0, 9.0))
            }
            _ => {}
        });
    }
    level
}

fn line_with_billboards(level: &mut Level) {
    let (road, mut ids) = (world(level).road.clone(), IdSource::seeded(3));
    for distance_m in (25..road.length_m() as u32).step_by(50) {
        let place = Place::by_road(road.anchor_at(distance_m.into()).unwrap(), 1.2);
        level.add(Object::prop("billboard-surf", place), &mut ids);
    }
}

/// How far the edges of `new` lie from those of `old`, sideways and in height.
fn edges_apart_m(old: &Road, new: &Road) -> f64 {
    let gaps_m = old.segments().iter().flat_map(|segment| {
        let (was, is) = (segment.near, new.frame_at(segment.distance_m));
        let edges = was.edges().into_iter().zip(is.edges());
        let across =
            edges.map(move |(old, new)| glam::DVec2::new(on_map(new - old).dot(was.right()), new.y - old.y).length());
        across.chain([was.position.distance(is.position)])
    });
    gaps_m.fold((old.length_m() - new.length_m()).abs(), f64::max)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}

fn reread(level: &Level) -> Level {
    Level::from_ron(&level.to_ron()).unwrap()
}
