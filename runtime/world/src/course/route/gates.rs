//! The gates that a race passes, in order: the designer's, and automatic ones where those aren't enough.

use chicane_formats::{Checkpoint, Id, Kind, Object, Place};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Route;
use super::grid::{Line, Start, as_driven};
use super::network::keep_to_shared_stretches;
use super::opening::openings;
use crate::course::NavMesh;
use crate::course::nav::gap_to;
use crate::maths::{at_height, forward, on_map, right};
use crate::{Pose, Road, World};

/// The usual distance between automatic gates.
const SPACING_M: f64 = 400.0;
/// No two gates of a lap are further apart than this share of it, or the short way between them would be backwards.
const LONGEST_SHARE: f64 = 0.45;
/// An automatic gate moves by these shares of its spacing to get clear of whatever stands on the road.
const SHIFTS: [f64; 7] = [0.0, 0.05, -0.05, 0.1, -0.1, 0.2, -0.2];
/// The finish of an open road lies this far before its end, beyond the agent's radius.
const RUN_OUT_M: f64 = 4.0;
/// Gates this close along the road are one.
pub(super) const SAME_PLACE_M: f64 = 2.0;
/// The width of a checkpoint that should span a road, but isn't on one.
const FREE_WIDTH_M: f64 = 20.0;
/// A car that runs this wide of the road still passes a gate that spans it.
pub(super) const VERGE_M: f64 = 15.0;
/// A car passes a gate from this far below it to this far above, so a jump counts and a tunnel beneath doesn't.
const HEIGHTS_M: std::ops::RangeInclusive<f64> = -4.0..=20.0;
/// A car this close to a two-way gate has touched it.
const TOUCH_M: f64 = 2.0;

/// A line that cars must cross.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// Its middle, on the ground.
    pub position: DVec3,
    /// The way that it is passed.
    pub heading_rad: f64,
    /// From its middle to either end.
    pub half_width_m: f64,
    /// How far along the road it is, or the nearest place on the road. 0 without a road.
    pub road_distance_m: f64,
    /// Its checkpoint or start grid. `None` for an automatic one.
    pub source: Option<Id>,
    /// Whether it is passed only along its heading. A checkpoint off the road is passed either way.
    pub one_way: bool,
    /// Whether it reaches from one edge of the road to the other.
    pub spans_road: bool,
}

impl Gate {
    /// The gate of a checkpoint. `None` for any other object, or if its road piece is gone.
    pub fn of_checkpoint(world: &World, object: &Object) -> Option<Self> {
        let Kind::Checkpoint(checkpoint) = object.kind else { return None };
        let (pose, width_m) = (world.pose_of(object)?, checkpoint.width_m * object.scale);
        let on_road = matches!(object.place, Place::Road { offset, .. } if offset.abs() <= 1.0);
        let distance_m = object.place.anchor().and_then(|anchor| world.road.distance_of(anchor));
        let gate = match distance_m.filter(|_| on_road) {
            Some(distance_m) if width_m == 0.0 => Self::across(&world.road, distance_m).lifted(object.lift_m),
            Some(road_distance_m) => {
                Self { road_distance_m, one_way: true, ..Self::free(world, as_driven(world, pose), width_m) }
            }
            None if width_m == 0.0 && on_road => Self::across_other_road(world, object)?.lifted(object.lift_m),
            None => Self::free(world, pose, if width_m == 0.0 { FREE_WIDTH_M } else { width_m }),
        };
        Some(Self { source: Some(object.id), ..gate })
    }

    /// The start line. `None` with neither a road nor a start grid.
    pub fn start_line(world: &World) -> Option<Self> {
        let start = Start::of(world)?;
        let gate = match start.line {
            Line::OnRoad { distance_m, .. } => {
                Self::across(&world.road, distance_m).lifted(start.object.map_or(0.0, |grid| grid.lift_m))
            }
            Line::Free(pose) => Self { one_way: true, ..Self::free(world, pose, start.width_m().max(FREE_WIDTH_M)) },
        };
        Some(Self { source: start.object.map(|object| object.id), ..gate })
    }

    /// The end of a race along an open road. `None` for a race in laps, which ends at its start line.
    pub fn finish_line(world: &World) -> Option<Self> {
        let (road, radius_m) = (&world.road, world.level.settings.nav.agent_radius_m);
        let run_out_m = (RUN_OUT_M + radius_m).min(road.length_m() / 4.0);
        (!is_lap(world)).then(|| Self::across(road, road.length_m() - run_out_m))
    }

    /// Its left post and its right.
    pub fn posts(&self) -> [DVec3; 2] {
        [-1.0, 1.0].map(|side| self.position + at_height(right(self.heading_rad) * side * self.half_width_m, 0.0))
    }

    /// Whether a car passed it in going from one position to the next. Its reach may take in a neighbouring road,
    /// so a race also asks [`Course::is_on_stretch_of`](crate::course::Course::is_on_stretch_of).
    pub fn is_crossed(&self, from: DVec3, to: DVec3) -> bool {
        let reach_m = self.half_width_m + if self.spans_road { VERGE_M } else { TOUCH_M };
        let (start, end) = (on_map(from - self.position), on_map(to - self.position));
        if !HEIGHTS_M.contains(&(to.y - self.position.y)) || end.length() > reach_m + TOUCH_M + start.distance(end) {
            return false;
        }
        let ahead: DVec2 = forward(self.heading_rad);
        let (before_m, after_m) = (start.dot(ahead), end.dot(ahead));
        let changes_side = (before_m < 0.0) != (after_m < 0.0);
        let through = changes_side && start.lerp(end, before_m / (before_m - after_m)).length() <= reach_m;
        if self.one_way {
            through && before_m < 0.0
        } else {
            through || gap_to(self.posts().map(on_map), on_map(to)) <= TOUCH_M
        }
    }

    pub(super) fn across(road: &Road, road_distance_m: f64) -> Self {
        let frame = road.frame_at(road_distance_m);
        Self {
            position: frame.point((frame.right_m - frame.left_m) / 2.0),
            heading_rad: frame.heading_rad,
            half_width_m: frame.left_m.midpoint(frame.right_m),
            road_distance_m: road.confine(road_distance_m),
            source: None,
            one_way: true,
            spans_road: true,
        }
    }

    /// For a checkpoint on a side road, or on a stretch that the layout closes.
    fn across_other_road(world: &World, object: &Object) -> Option<Self> {
        let built = world.network().built();
        let place = built.place_of(object.place.anchor()?)?;
        let Self { position, heading_rad, half_width_m, .. } = Self::across(built.road(place.road)?, place.distance_m);
        Some(Self::free(world, Pose { position, heading_rad }, 2.0 * half_width_m))
    }

    fn free(world: &World, Pose { position, heading_rad }: Pose, width_m: f64) -> Self {
        let road_distance_m = world.road.nearest(on_map(position)).map_or(0.0, |near| near.distance_m);
        Self {
            position,
            heading_rad,
            half_width_m: width_m / 2.0,
            road_distance_m,
            source: None,
            one_way: false,
            spans_road: false,
        }
    }

    fn lifted(self, lift_m: f64) -> Self {
        Self { position: self.position + DVec3::Y * lift_m, ..self }
    }
}

/// Whether the race ends where it starts.
pub(super) fn is_lap(world: &World) -> bool {
    world.road.is_empty() || world.road.is_closed()
}

pub(in crate::course) fn gates(world: &World, mesh: &NavMesh) -> Vec<Gate> {
    let Some(start) = Gate::start_line(world) else { return Vec::new() };
    let road = &world.road;
    let after_start_m = |gate: &Gate| {
        let ahead_m = gate.road_distance_m - start.road_distance_m;
        if road.is_closed() { road.wrap(ahead_m) } else { ahead_m }
    };
    let finish = Gate::finish_line(world);
    let placed = world.objects.markers().filter_map(|object| match object.kind {
        Kind::Checkpoint(_) if is_off_the_lap(world, object) => None,
        Kind::Checkpoint(Checkpoint { order, .. }) => {
            Some((if road.is_reversed() { u32::MAX - order } else { order }, Gate::of_checkpoint(world, object)?))
        }
        _ => None,
    });
    // The start and the finish stand for any checkpoint that is on them, or outside them on an open road.
    let last_m = finish.as_ref().map_or(road.length_m(), after_start_m) - SAME_PLACE_M;
    let in_race = |gate: &Gate| !gate.one_way || (SAME_PLACE_M..last_m).contains(&after_start_m(gate));
    let mut placed: Vec<(u32, Gate)> = placed.filter(|(_, gate)| in_race(gate)).collect();
    placed.sort_by(|a, b| a.0.cmp(&b.0).then(after_start_m(&a.1).total_cmp(&after_start_m(&b.1))));

    let lap_share_m = if road.is_closed() { road.length_m() * LONGEST_SHARE } else { f64::INFINITY };
    let longest_m = if placed.is_empty() { SPACING_M.min(lap_share_m / 2.0) } else { lap_share_m };
    let mut gates = vec![start];
    for next in placed.iter().map(|(_, gate)| Some(*gate)).chain([finish]) {
        let from = gates[gates.len() - 1];
        let gap_m = next.as_ref().map_or(road.length_m(), after_start_m) - after_start_m(&from);
        // A checkpoint that is ordered after one further on is reached on the next time round.
        let goes_round = road.is_closed() && from.one_way && next.is_some_and(|next| next.one_way);
        let gap_m = if goes_round { road.wrap(gap_m) } else { gap_m };
        let legs = if road.is_empty() { 1.0 } else { (gap_m / longest_m).ceil() };
        gates.extend(
            (1..legs as usize)
                .map(|leg| automatic(road, mesh, from.road_distance_m + gap_m * leg as f64 / legs, gap_m / legs)),
        );
        gates.extend(next);
    }
    keep_to_shared_stretches(world, &mut gates);
    gates
}

/// Whether it is anchored to a side road or a closed stretch, which not every car passes.
fn is_off_the_lap(world: &World, object: &Object) -> bool {
    object.place.anchor().is_some_and(|anchor| world.road.distance_of(anchor).is_none())
}

/// Where the route only touches a gate and turns back, as in an open arena, cars may do the same.
pub(in crate::course) fn allow_touching(gates: &mut [Gate], route: &Route) {
    let count = route.nodes.len();
    for (index, node) in route.nodes.iter().enumerate().filter(|_| route.is_complete()) {
        let Some(gate) = node.gate.map(|gate| &mut gates[gate as usize]) else { continue };
        let ahead_m =
            |index: usize| on_map(route.nodes[index % count].position - node.position).dot(forward(gate.heading_rad));
        let is_end = !route.closed && (index == 0 || index + 1 == count);
        gate.one_way &= is_end || (ahead_m(index + count - 1) < 0.0 && ahead_m(index + 1) > 0.0);
    }
}

/// A gate near `distance_m`, where most of the road is clear.
fn automatic(road: &Road, mesh: &NavMesh, distance_m: f64, spacing_m: f64) -> Gate {
    let mut best = (0.0, Gate::across(road, distance_m));
    for gate in SHIFTS.into_iter().map(|shift| Gate::across(road, distance_m + shift * spacing_m)) {
        let clear_m = openings(mesh, &gate).first().map_or(0.0, |widest| widest.width_m);
        if clear_m >= 1.5 * (gate.half_width_m - mesh.settings.agent_radius_m).max(0.1) {
            return gate;
        }
        if clear_m > best.0 {
            best = (clear_m, gate);
        }
    }
    best.1
}
