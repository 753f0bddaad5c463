//! Compares and merges versions of a 70 km level with 50,000 props, from text to text.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::time::Instant;

use chicane_assets::Catalog;
use chicane_formats::{IdSource, Level, Mode, Object, Place, RoadPlan, SplinePoint};
use chicane_pipeline::versions::{changes, merge};
use chicane_world::road::edit::{insert_point, remove_pieces};
use chicane_world::{Road, World};
use rayon::prelude::*;

const POINTS: usize = 1_400;
const PROPS: usize = 50_000;
const TARGET_S: f64 = 2.0;

fn main() {
    let base = long_level();
    let texts = [base.clone(), edited(&base, 0), edited(&base, 1)].map(|level| level.to_ron());
    let read = |texts: &[String]| texts.par_iter().map(|text| Level::from_ron(text).unwrap()).collect::<Vec<_>>();
    row("diff, 70 km with 50,000 props, 5,000 of them edited", || {
        let worlds: Vec<_> =
            read(&texts[..2]).into_par_iter().map(|level| World::build(level, Catalog::builtin())).collect();
        changes(&worlds[0], &worlds[1]).len()
    });
    row("merge of two such edits", || {
        let levels = read(&texts);
        merge(&levels[0], &levels[1], &levels[2]).unwrap().level.to_ron().len()
    });
}

fn row(name: &str, work: impl Fn() -> usize) {
    let start = Instant::now();
    std::hint::black_box(work());
    let took_s = start.elapsed().as_secs_f64();
    let verdict = if took_s <= TARGET_S { "ok" } else { "MISS" };
    println!("{name:<58} {:>12}   target {:<12} {verdict}", format!("{took_s:.2} s"), format!("{TARGET_S} s"));
}

fn long_level() -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Long", Mode::Race, ids);
    let points = (0..POINTS).map(|index| {
        let angle = TAU * index as f64 / POINTS as f64;
        let radius_m = 10_700.0 + 45.0 * (100.0 * angle).sin();
        SplinePoint {
            id: ids.fresh(),
            x_m: radius_m * angle.cos(),
            z_m: radius_m * angle.sin(),
            ..SplinePoint::default()
        }
    });
    let points: Vec<SplinePoint> = points.collect();
    for index in 0..PROPS {
        let place = Place::Road { piece: points[index % POINTS].id, along: index as f64 / PROPS as f64, offset: 2.0 };
        level.add(Object::prop("pine", place), ids);
    }
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, true));
    level
}

/// Inserts a point and deletes another, and moves or deletes a tenth of the props.
fn edited(base: &Level, side: usize) -> Level {
    let (mut level, ids) = (base.clone(), &mut IdSource::seeded(2 + side as u64));
    insert_point(&mut level, &Road::of_plan(&base.roads[0]), 1_020.0 + 9_000.0 * side as f64, ids);
    let road = Road::of_plan_in(&level, &level.roads[0]);
    remove_pieces(&mut level, &road, &BTreeSet::from([road.pieces()[700 + 50 * side].id]));
    for (index, id) in base.objects.ids_where(|_| true).into_iter().enumerate().skip(side).step_by(10) {
        match index % 20 < 10 {
            true => _ = level.objects.remove(id),
            false => level.objects.get_mut(id).unwrap().lift_m = 1.0,
        }
    }
    level
}
