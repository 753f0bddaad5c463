//! A side road whose own height is far from its parent's. A junction is one surface, so the difference is made up in a
//! steep step just beyond the nose.

use chicane_formats::network::End;
use chicane_formats::{Id, IdSource, Level};
use chicane_world::World;
use chicane_world::maths::{on_map, rounded};
use chicane_world::network::{Network, NetworkRoad};
use glam::DVec2;

use super::side_road::{nose_m, points_of};
use super::{Problem, Remedy};

/// A step is a rise or a drop of more than this, beyond what the parent's slope and bank give, within this much road.
const HIGHEST_M: f64 = 2.0;
const RUN_M: u32 = 10;
/// It is looked for this far beyond the nose.
const REACH_M: u32 = 40;
/// The grade that a fix leaves, from the nose on.
const EASED_GRADE: f64 = 0.08;

pub(super) fn check(world: &World) -> Vec<Problem> {
    let network = world.network().built();
    let mut problems = Vec::new();
    for side in network.side_roads() {
        for end in End::BOTH {
            let Some((distance_m, rise_m)) = step_at(network, side, end) else { continue };
            let (name, verb) = (world.level.road_label(side.id), if rise_m > 0.0 { "rises" } else { "drops" });
            let junction = if end == End::Leaves { "leaves" } else { "joins" };
            let message =
                format!("{name} has a step where it {junction}: it {verb} {:.1} m in {RUN_M} m", rise_m.abs());
            let piece = side.road.anchor_at(distance_m).map(|anchor| anchor.piece);
            let problem = Problem::warning("junction-step", message).about(piece);
            problems.push(problem.at(side.road.frame_at(distance_m).position).fix(Ease { road: side.id, end }));
        }
    }
    problems
}

/// How far along the side road its steepest stretch by a junction starts, and what that rises, if it is a step.
fn step_at(network: &Network, side: &NetworkRoad, end: End) -> Option<(f64, f64)> {
    let place = side.mouth(end)?.parent;
    let parent = network.road(place.road)?;
    let height_at = |distance_m: f64| parent.frame_at(parent.confine(distance_m)).position.y;
    let grade = (height_at(place.distance_m + 1.0) - height_at(place.distance_m - 1.0)).abs() / 2.0;
    let slope = grade + libm::tan(parent.frame_at(place.distance_m).bank_rad).abs();

    let (road, run_m) = (&side.road, f64::from(RUN_M));
    let first_m = nose_m(side, end) - if end == End::Leaves { 0.0 } else { f64::from(REACH_M) };
    let starts_m = (0..=REACH_M - RUN_M).map(|ahead_m| road.confine(first_m + f64::from(ahead_m)));
    let height_m = |distance_m: f64| road.frame_at(road.confine(distance_m)).position.y;
    let rises_m = starts_m.map(|start_m| (start_m, height_m(start_m + run_m) - height_m(start_m)));
    let steepest = rises_m.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    (steepest.1.abs() > HIGHEST_M + slope * run_m).then_some(steepest)
}

#[derive(Debug)]
struct Ease {
    road: Id,
    end: End,
}

impl Remedy for Ease {
    fn label(&self) -> String {
        format!("Ease it to a grade of {:.0}%", EASED_GRADE * 100.0)
    }

    /// Brings each point within that grade of the nose, which leaves the far ones alone.
    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let Some(side) = world.network().built().get(self.road).filter(|side| !side.road.is_empty()) else { return };
        let nose = side.road.frame_at(nose_m(side, self.end)).position;
        let Some(points) = points_of(level, self.road) else { return };
        for point in points {
            let room_m = DVec2::new(point.x_m, point.z_m).distance(on_map(nose)) * EASED_GRADE;
            if (point.y_m - nose.y).abs() > room_m {
                point.y_m = rounded(point.y_m.clamp(nose.y - room_m, nose.y + room_m), 2);
            }
        }
    }
}
