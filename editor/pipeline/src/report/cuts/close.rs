//! A cut as a finding, with the checkpoint or the barrier that closes it.

use chicane_formats::{Checkpoint, IdSource, Kind, Level, Object, Place, Span};
use chicane_world::course::{Course, Gate};
use chicane_world::{Road, World};

use super::Cut;
use crate::checks::{Problem, Remedy};
use crate::report::{Corner, add_span, piece_at};

/// A checkpoint's posts stand this far outside the road's edges, which leaves the racing line alone.
const POST_GAP_M: f64 = 1.5;
/// A barrier starts this far before a cut does, and ends this far after.
const OVERLAP_M: f64 = 40.0;

impl Cut {
    pub(in crate::report) fn finding(&self, course: &Course, corners: &[Corner]) -> Problem {
        let (world, road) = (&course.world, &course.world.road);
        let past_m = |distance_m: f64| past_m(road, self.from_m, distance_m);
        let (length_m, gain_s) = (past_m(self.to_m), self.gain_s);
        let mut skipped: Vec<&Corner> =
            corners.iter().filter(|corner| (0.0..length_m).contains(&past_m(corner.middle_m()))).collect();
        skipped.sort_by(|a, b| past_m(a.middle_m()).total_cmp(&past_m(b.middle_m())));
        let what = match skipped[..] {
            [] => format!("The road from {:.0} m to {:.0} m", self.from_m, self.to_m),
            [corner] => corner.title(),
            [first, .., last] => format!("T{} to T{}", first.number, last.number),
        };
        let middle_m = self.from_m + length_m / 2.0;
        let mut problem =
            Problem::warning("cut", format!("{what} can be cut: a bot gains {gain_s:.1} s, and misses no checkpoint"))
                .about(piece_at(road, middle_m))
                .at(self.path.get(self.path.len() / 2).copied());

        let mut places_m: Vec<f64> = self.missed_m.into_iter().flatten().collect();
        // A side road that passes a checkpoint by would no longer count.
        places_m.retain(|&place_m| !is_bypassed(world, place_m));
        if !places_m.is_empty() {
            problem = problem.fix(AddCheckpoints { gates: course.gates.clone(), places_m });
        }
        // Where the road is to the right of the cut, the cut is to the left of the road.
        let sides = [1, 0].map(|side: usize| self.missed_m[side].is_some() || self.missed_m == [None; 2]);
        problem.fix(AddBarrier { ends_m: [self.from_m - OVERLAP_M, self.from_m + length_m + OVERLAP_M], sides })
    }
}

fn past_m(road: &Road, from_m: f64, to_m: f64) -> f64 {
    if road.is_closed() { road.wrap(to_m - from_m) } else { to_m - from_m }
}

fn is_bypassed(world: &World, distance_m: f64) -> bool {
    let bypasses = world.network().side_roads().iter().filter(|side| side.is_raced()).filter_map(|side| side.bypass);
    bypasses.into_iter().any(|bypass| (0.0..bypass.length_m).contains(&past_m(&world.road, bypass.start_m, distance_m)))
}

#[derive(Debug)]
struct AddCheckpoints {
    gates: Vec<Gate>,
    places_m: Vec<f64>,
}

impl Remedy for AddCheckpoints {
    fn label(&self) -> String {
        if self.places_m.len() == 1 { "Add a checkpoint" } else { "Add checkpoints" }.into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let (road, Some((line, others))) = (&world.road, self.gates.split_first()) else { return };
        // The first checkpoint that is placed switches the automatic ones off, so they are placed too.
        let others = &others[..others.len() - usize::from(!road.is_closed() && !others.is_empty())];
        let automatic = others.iter().filter(|gate| gate.source.is_none()).map(|gate| (gate.road_distance_m, false));
        for (distance_m, is_narrow) in automatic.chain(self.places_m.iter().map(|&place_m| (place_m, true))) {
            let is_earlier = |gate: &&Gate| {
                past_m(road, line.road_distance_m, gate.road_distance_m)
                    < past_m(road, line.road_distance_m, distance_m)
            };
            let order_of = |gate: &Gate| match world.level.objects.get(gate.source?)?.kind {
                Kind::Checkpoint(checkpoint) => Some(checkpoint.order),
                _ => None,
            };
            let order = others
                .iter()
                .filter(is_earlier)
                .rev()
                .find_map(order_of)
                .or(others.iter().find_map(order_of))
                .unwrap_or(0);
            let (frame, Some(anchor)) = (road.frame_at(distance_m), road.anchor_at(distance_m)) else { continue };
            // One that only spans the road also counts a car on the verge.
            let width_m = if is_narrow { (2.0 * (frame.left_m.max(frame.right_m) + POST_GAP_M)).ceil() } else { 0.0 };
            level.add(
                Object::new(
                    Kind::Checkpoint(Checkpoint { order, width_m, ..Checkpoint::default() }),
                    Place::by_road(anchor, 0.0),
                ),
                ids,
            );
        }
    }
}

#[derive(Debug)]
struct AddBarrier {
    ends_m: [f64; 2],
    /// Whether on the left, and whether on the right.
    sides: [bool; 2],
}

impl Remedy for AddBarrier {
    fn label(&self) -> String {
        "Add a barrier".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let [left_barrier, right_barrier] = self.sides.map(|is_walled| is_walled.then_some(true));
        add_span(
            level,
            &world.road,
            "Barrier",
            (self.ends_m, Span { left_barrier, right_barrier, ..Span::default() }),
            ids,
        );
    }
}
