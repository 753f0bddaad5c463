//! A corner whose radius needs more room than its straights have.

use chicane_formats::{Id, IdSource, Level, details};
use chicane_world::{Road, World};

use super::side_road::{built_roads, metres_along, road_with};
use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for road in built_roads(world).iter().map(|member| &member.road) {
        problems.extend((0..road.pieces().len()).filter_map(|index| problem(&world.level, road, index)));
    }
    problems
}

fn problem(level: &Level, road: &Road, index: usize) -> Option<Problem> {
    let piece = &road.pieces()[index];
    let corner = road.corner(piece.id)?;
    let (asked_m, built_m) = (corner.unmet_radius_m()?, to_tenths(corner.radius_m()));
    let name = match level.detail(&details::PIECE_NAME, piece.id).as_str() {
        "" => String::new(),
        name => format!(" ({name})"),
    };
    let message = format!(
        "The corner at point {}{name}, at {}, asks for a radius of {asked_m:.1} m, but its straights have room for {built_m} m",
        index + 1,
        metres_along(level, road.id(), piece.start_m),
    );
    let problem =
        Problem::warning("corner-too-wide", message).about(piece.id).at(road.frame_at(piece.start_m).position);
    Some(problem.fix(TakeWhatFits { point: piece.id, radius_m: built_m }))
}

/// Rounded down, so that it still fits.
fn to_tenths(length_m: f64) -> f64 {
    (length_m * 10.0 + 1e-6).floor() / 10.0
}

#[derive(Debug)]
struct TakeWhatFits {
    point: Id,
    radius_m: f64,
}

impl Remedy for TakeWhatFits {
    fn label(&self) -> String {
        format!("Make its radius {} m", self.radius_m)
    }

    /// A neighbour that is short of room too would take what this one gives up, so it is settled as well.
    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let Some(road) = road_with(world, self.point) else { return };
        let Some(index) = road.piece_index(self.point) else { return };
        let count = road.pieces().len();
        for step in [1, count - 1] {
            for id in (0..count).map(|steps| road.pieces()[(index + steps * step) % count].id) {
                let Some(corner) = road.corner(id).filter(|corner| corner.unmet_radius_m().is_some()) else { break };
                level.change_point_form(id, |form| {
                    form.radius_m = to_tenths(corner.radius_m());
                    form.eases_m = corner.eases_m().map(to_tenths);
                });
            }
        }
    }
}
