//! A road that wraps into another lap, but whose end doesn't match its start.

use chicane_formats::{IdSource, Level, Mode, Tunable};
use chicane_world::World;
use chicane_world::road::presets::Preset;

use super::edits::change_widths;
use super::{Problem, Remedy};

/// The least step in height that a driver would see.
const HEIGHT_STEP_M: f64 = 0.1;
/// The least step in width, or gap on the map, that a driver would see.
const SIDEWAYS_STEP_M: f64 = 0.5;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let (level, road) = (&world.level, &world.road);
    let wraps = match level.mode {
        Mode::Arcade => road.is_closed() || !level.settings.stage.ends_at_goal,
        Mode::Race => road.is_closed(),
        Mode::Balloon => false,
    };
    let (Some(first), Some(last), true) = (road.segments().first(), road.pieces().last(), wraps) else {
        return Vec::new();
    };
    let (start, end) = (&first.near, road.far(road.segments().len() - 1));
    let gap_m = start.map().distance(end.map());
    let rise_m = end.position.y - start.position.y;
    let widening_m = (end.left_m - start.left_m).abs().max((end.right_m - start.right_m).abs());

    let problem = if level.mode == Mode::Race && gap_m > SIDEWAYS_STEP_M {
        let message = format!("The road is marked as closed, but it ends {gap_m:.0} m from its start");
        Problem::error("open-loop", message).fix(RaceToTheEnd)
    } else if rise_m.abs() > HEIGHT_STEP_M {
        let way = if rise_m > 0.0 { "above" } else { "below" };
        let message = format!("The road ends {:.2} m {way} its start, so each lap begins with a step", rise_m.abs());
        Problem::warning("wrap-step", message).fix(MatchStart)
    } else if widening_m > SIDEWAYS_STEP_M {
        let message = format!("The road's width jumps by {widening_m:.1} m where each lap begins");
        Problem::warning("wrap-step", message).fix(MatchStart)
    } else {
        return Vec::new();
    };
    vec![problem.about(last.id).at(end.position)]
}

#[derive(Debug)]
struct MatchStart;

impl Remedy for MatchStart {
    fn label(&self) -> String {
        "Bring the end back to the start's height and width".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let (Some(plan), Some(first)) = (level.road_mut(), world.road.segments().first()) else { return };
        let start = first.near;
        let rise_m = world.road.far(world.road.segments().len() - 1).position.y - start.position.y;
        if let Some(sections) = plan.sections_mut().filter(|_| rise_m.abs() > HEIGHT_STEP_M) {
            let mut back = Preset::BackToStartHeight.sections(sections, ids);
            back.iter_mut().for_each(Tunable::clamp_to_ranges);
            sections.extend(back);
        }
        if let Some(last) = plan.points_mut().and_then(|points| points.last_mut()) {
            last.y_m = start.position.y;
        }
        let last = plan.piece_ids().count().saturating_sub(1);
        change_widths(level, world.road.id(), last, |[left_m, right_m]| {
            (*left_m, *right_m) = (start.left_m, start.right_m)
        });
    }
}

#[derive(Debug)]
struct RaceToTheEnd;

impl Remedy for RaceToTheEnd {
    fn label(&self) -> String {
        "Race it from end to end".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.roads.iter_mut().for_each(|plan| plan.closed = false);
    }
}
