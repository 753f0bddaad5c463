//! A bend in an arcade level that is sharper than the arcade game can drive or draw.

use chicane_formats::{IdSource, Level, Mode};
use chicane_game::arcade::CURVE_LIMIT;
use chicane_world::road::{Segment, UNIT_CURVE_RADIUS_M};
use chicane_world::{Road, World};

use super::side_road::{built_roads, metres_along};
use super::{Problem, Remedy};

/// Sharp stretches closer together than this are one bend.
const ONE_BEND_M: f64 = 30.0;

pub(super) fn check(world: &World) -> Vec<Problem> {
    if world.level.mode != Mode::Arcade {
        return Vec::new();
    }
    built_roads(world).iter().flat_map(|member| problems_on(world, &member.road)).collect()
}

fn problems_on(world: &World, road: &Road) -> Vec<Problem> {
    let sharp: Vec<&Segment> = road.segments().iter().filter(|segment| segment.curve.abs() > CURVE_LIMIT).collect();
    let bends = sharp.chunk_by(|a, b| b.distance_m - a.distance_m < ONE_BEND_M);
    let apexes = bends.filter_map(|bend| bend.iter().max_by(|a, b| a.curve.abs().total_cmp(&b.curve.abs())));
    let problems = apexes.map(|apex| {
        let message = format!(
            "The curve at {} reaches {:.1}, and the arcade game holds it to ±{CURVE_LIMIT}, a radius of {} m",
            metres_along(&world.level, road.id(), apex.distance_m),
            apex.curve,
            UNIT_CURVE_RADIUS_M / CURVE_LIMIT,
        );
        let piece = road.pieces()[apex.piece as usize].id;
        let problem = Problem::warning("sharp-curve", message).about(piece).at(apex.near.position);
        match world.level.road_by_id(road.id()) {
            Some(plan) if plan.points().is_empty() => problem.fix(EaseSections),
            _ => problem.fix(MakeRace),
        }
    });
    problems.collect()
}

#[derive(Debug)]
struct EaseSections;

impl Remedy for EaseSections {
    fn label(&self) -> String {
        format!("Hold every curve to ±{CURVE_LIMIT}")
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        for section in level.road_mut().and_then(|plan| plan.sections_mut()).into_iter().flatten() {
            section.curve = section.curve.clamp(-CURVE_LIMIT, CURVE_LIMIT);
        }
    }
}

#[derive(Debug)]
struct MakeRace;

impl Remedy for MakeRace {
    fn label(&self) -> String {
        "Make this a race level".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.mode = Mode::Race;
        level.settings_mut().traffic.cars = 0;
    }
}
