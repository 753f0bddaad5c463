//! A side road that bypasses a checkpoint, so that a lap by it doesn't count.

use chicane_formats::{Anchor, Id, IdSource, Kind, Level, Place, details};
use chicane_world::World;
use chicane_world::course::Course;
use chicane_world::network::Network;

use super::edits::Delete;
use super::side_road::only_serves_layouts;
use super::{Problem, Remedy};

const CODE: &str = "missed-checkpoint";
/// A moved checkpoint keeps this far from a junction.
const CLEAR_M: f64 = 20.0;

pub(super) fn check(course: &Course) -> Vec<Problem> {
    let (world, level) = (&course.world, &course.world.level);
    let mut problems = Vec::new();
    let raced = world.network().side_roads().iter().filter(|side| side.is_raced());
    for side in raced.filter(|side| !only_serves_layouts(level, side.id)) {
        let missed = course.checkpoints_missed_by(side.id);
        let is_compulsory = *level.detail(&details::LEAST_VISITS, side.id) > 0;
        for gate in course.gates.iter() {
            let Some(checkpoint) = gate.source.filter(|id| missed.contains(id)) else { continue };
            let (name, at_m) = (level.road_label(side.id), gate.road_distance_m);
            let message = format!("{name} misses the checkpoint at {at_m:.0} m, so a lap that takes it doesn't count");
            let mut problem =
                if is_compulsory { Problem::error(CODE, message) } else { Problem::warning(CODE, message) };
            if let Some(anchor) = nearest_shared(world.network(), at_m) {
                problem = problem.fix(MoveTo { checkpoint, anchor });
            }
            problems.push(problem.about(checkpoint).at(gate.position).fix(Delete(vec![checkpoint])));
        }
    }
    problems
}

/// The nearest place on the lap that no side road bypasses.
fn nearest_shared(network: &Network, near_m: f64) -> Option<Anchor> {
    let road = &network.main().road;
    let raced = network.side_roads().iter().filter(|side| side.is_raced());
    let bypasses: Vec<_> = raced.filter_map(|side| side.bypass).collect();
    let ahead_m = |from_m: f64, to_m: f64| if road.is_closed() { road.wrap(to_m - from_m) } else { to_m - from_m };
    let is_shared =
        |at_m: &f64| bypasses.iter().all(|each| !(0.0..=each.length_m).contains(&ahead_m(each.start_m, *at_m)));
    let gap_m = |at_m: &f64| ahead_m(near_m, *at_m).abs().min(ahead_m(*at_m, near_m).abs());
    let ends_m = bypasses.iter().flat_map(|each| [each.start_m - CLEAR_M, each.start_m + each.length_m + CLEAR_M]);
    let shared_m = ends_m.map(|end_m| road.confine(end_m)).filter(is_shared);
    road.anchor_at(shared_m.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))?)
}

#[derive(Debug)]
struct MoveTo {
    checkpoint: Id,
    anchor: Anchor,
}

impl Remedy for MoveTo {
    fn label(&self) -> String {
        "Move it to where every way passes".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let has_road = level.road_of_piece(self.anchor.piece).is_some();
        let Some(object) = level.objects.get_mut(self.checkpoint).filter(|_| has_road) else { return };
        if let Kind::Checkpoint(checkpoint) = &mut object.kind {
            checkpoint.width_m = 0.0;
        }
        (object.place, object.yaw_deg, object.lift_m) = (Place::by_road(self.anchor, 0.0), 0.0, 0.0);
    }
}
