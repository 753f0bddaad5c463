//! A corner with too little run-off, and making room for it.

use std::sync::Arc;

use chicane_formats::details::Owner;
use chicane_formats::{IdSource, Kind, Level, Object, Place};
use chicane_world::course::{CourseBuilder, Part};
use chicane_world::maths::{on_map, rounded, wrap_angle};
use chicane_world::road::Turn;
use chicane_world::{World, WorldBuilder};

use super::{Corner, KMH_PER_MPS, piece_at};
use crate::checks::{Problem, Remedy};
use crate::dress::{ENOUGH_RUN_OFF, RUN_OFF, dig_trap};
use crate::run_off::{Pass, RunOff, passes_in, run_off_of};

/// A car that is stopped at less than this has had room enough.
const HARMLESS_MPS: f64 = 5.0;
/// What is moved goes this much further than it must.
const SPARE_M: f64 = 4.0;
/// Each thing that is moved may uncover another.
const MOST_MOVES: usize = 12;

pub(super) fn finding(world: &World, corner: &Corner, passes: &[Pass]) -> Option<Problem> {
    let RunOff { turn, clear_m, needed_m, .. } = corner.run_off;
    let (hit, speed_mps) = corner.run_off.departure?.crash.filter(|(_, speed_mps)| *speed_mps > HARMLESS_MPS)?;
    if corner.run_off.has(ENOUGH_RUN_OFF) {
        return None;
    }
    let message = format!(
        "{}: it has {clear_m:.0} m of run-off and needs {needed_m:.0} m, so a car hits the {} at {:.0} km/h",
        corner.title(),
        hit.part.name(),
        speed_mps * KMH_PER_MPS
    );
    let problem =
        Problem::warning("short-run-off", message).about(piece_at(&world.road, turn.middle_m())).at(hit.position);
    let can_move = match hit.part {
        // A trap that is there already has all the room that there is.
        Part::Barrier => {
            !world.level.objects.iter().any(|object| object.name == RUN_OFF && covers(world, object, turn))
        }
        _ => world.level.objects.get(hit.source).is_some_and(|object| is_movable(&object.kind)),
    };
    Some(if can_move { problem.fix(MakeRoom { turn, passes: passes_in(&world.road, turn, passes) }) } else { problem })
}

fn covers(world: &World, span: &Object, turn: Turn) -> bool {
    let sides = world.level.roadsides(Owner::Object(span.id));
    let stretch = world.road.stretch_of(span).filter(|_| !sides[usize::from(turn.turn_deg < 0.0)].is_unset());
    stretch.is_some_and(|stretch| world.road.wrap(turn.start_m + turn.length_m - stretch.start_m) < stretch.length_m)
}

fn is_movable(kind: &Kind) -> bool {
    matches!(kind, Kind::Wall(_) | Kind::Prop(_) | Kind::Platform(_) | Kind::Prefab(_))
}

/// Moves back what a leaving car would hit, and puts a trap in place of a barrier.
#[derive(Debug)]
struct MakeRoom {
    turn: Turn,
    passes: Vec<Pass>,
}

impl Remedy for MakeRoom {
    fn label(&self) -> String {
        "Make room".into()
    }

    fn apply(&self, level: &mut Level, before: &World, _: &mut IdSource) {
        let (mut worlds, mut courses, mut has_dug) = (WorldBuilder::default(), CourseBuilder::default(), false);
        let mut passes = self.passes.clone();
        passes.sort_by(|a, b| a.place.distance_m.total_cmp(&b.place.distance_m));
        for _ in 0..MOST_MOVES {
            let world = worlds.build(Arc::new(level.clone()), before.catalog.clone());
            let run_off = run_off_of(&world, &courses.collision(&world), (0, self.turn), &passes);
            let Some((departure, (hit, _))) =
                run_off.departure.and_then(|departure| Some((departure, departure.crash?)))
            else {
                return;
            };
            let object = level.objects.get(hit.source).filter(|object| is_movable(&object.kind));
            match object.and_then(|object| world.pose_of(object)) {
                Some(pose) => {
                    let away = on_map(departure.to - departure.from).normalize_or_zero();
                    let map = on_map(pose.position) + away * (run_off.needed_m - run_off.clear_m + SPARE_M);
                    let Some(object) = level.objects.get_mut(hit.source) else { return };
                    object.place = Place::Free { x_m: rounded(map.x, 2), z_m: rounded(map.y, 2) };
                    object.yaw_deg = rounded(wrap_angle(pose.heading_rad).to_degrees(), 2);
                }
                None if hit.part == Part::Barrier && !has_dug => {
                    dig_trap(level, &before.road, &passes);
                    has_dug = true;
                }
                None => return,
            }
        }
    }
}
