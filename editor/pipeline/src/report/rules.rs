//! The figures that a level may ask to be held to.

use chicane_formats::{Id, IdSource, Level, details};
use chicane_world::course::Course;
use chicane_world::maths::rounded;
use chicane_world::{Road, World};

use super::lap::{straights_m, stretches_m};
use super::piece_at;
use crate::checks::edits::change_widths;
use crate::checks::{Problem, Remedy};
use crate::stress::ahead_m;

/// A road that is this little too narrow keeps the rule.
const SLACK_M: f64 = 0.05;

pub(super) fn findings(course: &Course) -> Vec<Problem> {
    let (level, road) = (&course.world.level, &course.world.road);
    if !level.detail(&details::HOLDS_TO_RULES, level.id) {
        return Vec::new();
    }
    let [width_m, grid_width_m, straight_m] =
        [&details::RULE_WIDTH_M, &details::RULE_GRID_WIDTH_M, &details::RULE_STRAIGHT_M]
            .map(|rule| *level.detail(rule, level.id));
    let line_m = course.gates.first().map_or(0.0, |line| line.road_distance_m);
    let last_slot = course.grid.get(level.settings.race.racers.saturating_sub(1) as usize);
    let grid_m = last_slot
        .and_then(|slot| course.road_position(slot.position))
        .map_or(0.0, |slot| ahead_m(road, slot.distance_m, line_m));
    let is_on_grid = |index: usize| (0.0..grid_m).contains(&ahead_m(road, road.segments()[index].distance_m, line_m));

    let mut findings: Vec<Problem> =
        too_narrow(road, "rule-width", "The road", width_m, |_| true).into_iter().collect();
    findings.extend(too_narrow(road, "rule-grid-width", "The grid", grid_width_m, is_on_grid));
    for [start_m, length_m] in straights_m(road).into_iter().filter(|[_, length_m]| *length_m > straight_m) {
        let message =
            format!("The straight from {start_m:.0} m is {length_m:.0} m long, and the rules allow {straight_m:.0} m");
        let middle_m = start_m + length_m / 2.0;
        findings.push(
            Problem::warning("rule-straight", message)
                .about(piece_at(road, middle_m))
                .at(road.frame_at(middle_m).position),
        );
    }
    findings
}

/// One finding for all the segments that `counts`, at the narrowest.
fn too_narrow(
    road: &Road,
    code: &'static str,
    what: &str,
    least_m: f64,
    counts: impl Fn(usize) -> bool,
) -> Option<Problem> {
    let width_m = |index: usize| road.segments()[index].near.left_m + road.segments()[index].near.right_m;
    let is_narrow = |index: usize| counts(index) && width_m(index) < least_m - SLACK_M;
    let narrow = || (0..road.segments().len()).filter(|&index| is_narrow(index));
    let narrowest = narrow().min_by(|&a, &b| width_m(a).total_cmp(&width_m(b)))?;
    let length_m: f64 = stretches_m(road, is_narrow).iter().map(|[_, length_m]| length_m).sum();
    let message = format!(
        "{what} is under {least_m} m wide for {length_m:.0} m, and {:.1} m at its narrowest",
        width_m(narrowest)
    );

    let mut pieces: Vec<usize> = narrow().map(|index| road.segments()[index].piece as usize).collect();
    pieces.dedup();
    let ends =
        pieces.iter().flat_map(|&piece| [piece, piece + 1]).map(|piece| road.pieces()[piece % road.pieces().len()].id);
    Some(
        Problem::warning(code, message)
            .at(road.segments()[narrowest].near.position)
            .fix(Widen { pieces: ends.collect(), least_m }),
    )
}

#[derive(Debug)]
struct Widen {
    pieces: Vec<Id>,
    least_m: f64,
}

impl Remedy for Widen {
    fn label(&self) -> String {
        format!("Widen to {} m", self.least_m)
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        for &piece in &self.pieces {
            let Some(member) = world.network().built().road_of_piece(piece) else { continue };
            let Some(index) = member.road.piece_index(piece) else { continue };
            change_widths(level, member.id, index, |[left_m, right_m]| {
                let more_m = rounded((self.least_m - *left_m - *right_m).max(0.0) / 2.0, 3);
                (*left_m, *right_m) = (*left_m + more_m, *right_m + more_m);
            });
        }
    }
}
