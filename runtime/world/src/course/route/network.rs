//! Gates and routes where there is more than one road.

use std::sync::Arc;

use chicane_formats::{Id, Kind};
use glam::DVec2;

use super::find::find;
use super::gates::{SAME_PLACE_M, allow_touching};
use super::{Gate, Route};
use crate::course::Course;
use crate::maths::{forward, on_map};
use crate::network::{Network, RoadPlace, Way};
use crate::{Cancel, Cancelled, World};

/// An automatic gate keeps this far from a junction, and from the gate before it.
const CLEAR_M: f64 = 25.0;
/// A gate's line is carried on to a side road that crosses it within this distance.
const LINE_REACH_M: f64 = 100.0;
/// Two roads that share their surface in places this close together can't be told apart between them.
const LEAST_APART_M: f64 = 24.0;
/// The longest leg of a route's search, and the longest as a share of the road.
const LONGEST_LEG_M: f64 = 400.0;
const LONGEST_LEG_SHARE: f64 = 0.25;
/// A side road's route starts this far before it leaves, and ends this far after it joins, where there is room.
const LEAD_M: f64 = 150.0;
/// A route along part of a way keeps this far from that part's ends.
const END_GAP_M: f64 = 6.0;

/// The route through one side road, from a little before it leaves to a little after it joins.
#[derive(Clone)]
#[non_exhaustive]
pub struct SideRoute {
    /// The side road's id.
    pub road: Id,
    /// The open stretch of the way that it follows.
    pub way: Way,
    /// That stretch as a course of its own, with the same collision world and navmesh. Its road is `way` flattened,
    /// its route is open, and its only gates are one across each end.
    pub course: Arc<Course>,
}

impl Gate {
    /// Where a side road passes this gate of the main road: on the gate's own line, or else at the same progress.
    /// `None` if the side road doesn't bypass it.
    pub fn crossing_on_m(&self, network: &Network, road: Id) -> Option<f64> {
        let level_m = network.distance_at_progress_m(road, self.road_distance_m)?;
        let (road, middle) = (network.road(road)?, on_map(self.position));
        let ahead_m = |map: DVec2| (map - middle).dot(forward(self.heading_rad));
        let crossings = road.segments().iter().enumerate().filter_map(|(index, segment)| {
            let (before_m, after_m) = (ahead_m(segment.near.map()), ahead_m(road.far(index).map()));
            let crosses = before_m < 0.0 && after_m >= 0.0 && segment.near.map().distance(middle) < LINE_REACH_M;
            crosses.then(|| segment.distance_m + segment.length_m * before_m / (before_m - after_m))
        });
        crossings.min_by(|a, b| (a - level_m).abs().total_cmp(&(b - level_m).abs())).or(Some(level_m))
    }
}

impl Course {
    /// For each of [`Self::gates`] that a side road bypasses, its index and a gate across the side road that stands in
    /// for it, as the lap line does across a pit lane. A stand-in keeps the gate's `road_distance_m` and `source`.
    pub fn stand_in_gates(&self, road: Id) -> Vec<(usize, Gate)> {
        let network = self.world.network();
        let stand_ins = self.gates.iter().enumerate().filter_map(|(index, gate)| {
            let across = Gate::across(network.road(road)?, gate.crossing_on_m(network, road)?);
            Some((index, Gate { road_distance_m: gate.road_distance_m, source: gate.source, ..across }))
        });
        stand_ins.collect()
    }

    /// The checkpoints that a designer has placed on the stretch that a side road bypasses.
    pub fn checkpoints_missed_by(&self, road: Id) -> Vec<Id> {
        let is_checkpoint = |id: &Id| {
            self.world.level.objects.get(*id).is_some_and(|object| matches!(object.kind, Kind::Checkpoint(_)))
        };
        self.stand_in_gates(road).into_iter().filter_map(|(_, gate)| gate.source).filter(is_checkpoint).collect()
    }

    /// The route through a side road. Its cost follows that road's length, and not the lap's.
    /// `None` for a road that no race can take.
    pub fn side_route(&self, road: Id, cancel: &Cancel) -> Result<Option<SideRoute>, Cancelled> {
        let Some(way) = part_through(self.world.network(), road) else { return Ok(None) };
        let world = self.world.along(&way);
        let gap_m = END_GAP_M.min(world.road.length_m() / 4.0);
        let gates = [gap_m, world.road.length_m() - gap_m].map(|distance_m| Gate::across(&world.road, distance_m));
        let course = self.rerouted(world, &way, gates.to_vec(), cancel)?;
        Ok(Some(SideRoute { road, way, course }))
    }

    /// The whole course as one way drives it, with the same collision world and navmesh. Its world is
    /// [`World::along`] that way, and it has the same gates in the same order, or their stand-ins.
    pub fn along(&self, way: &Way, cancel: &Cancel) -> Result<Arc<Self>, Cancelled> {
        let (network, world) = (self.world.network(), self.world.along(way));
        let mut gates: Vec<Gate> = self.gates.iter().map(|gate| moved_onto(gate, network, way, &world)).collect();
        // A branch with a finish of its own ends there.
        if let Some((last, finish)) = gates.last_mut().zip(Gate::finish_line(&world)) {
            *last = finish;
        }
        self.rerouted(world, way, gates, cancel)
    }

    fn rerouted(
        &self,
        world: Arc<World>,
        way: &Way,
        gates: Vec<Gate>,
        cancel: &Cancel,
    ) -> Result<Arc<Self>, Cancelled> {
        let mut course = Self::without_route(&world, self.collision.in_world(&world), self.navmesh.clone(), gates);
        course.grid.clone_from(&self.grid);
        let sides = self.world.network().side_roads().iter();
        let middles = sides.map(|side| RoadPlace::new(side.id, side.apart_m[0].midpoint(side.apart_m[1])));
        let middles_m: Vec<f64> = middles.filter_map(|middle| way.distance_of(middle)).collect();
        course.route = find_on_own_road(&mut course, &middles_m, cancel)?;
        allow_touching(&mut course.gates, &course.route);
        Ok(Arc::new(course))
    }
}

fn part_through(network: &Network, road: Id) -> Option<Way> {
    let (way, length_m) = (network.way_via(&[road])?, network.road(road)?.length_m());
    let start_m = way.distance_of(RoadPlace::new(road, 0.0))?;
    let lead_m = if way.is_closed() { LEAD_M.min((way.length_m() - length_m) / 3.0) } else { LEAD_M };
    Some(way.part(start_m - lead_m, length_m + 2.0 * lead_m))
}

/// A gate of the main road, measured along `way`, or its stand-in there. `world` is that way's.
fn moved_onto(gate: &Gate, network: &Network, way: &Way, world: &World) -> Gate {
    if let Some(road_distance_m) = way.distance_of(RoadPlace::new(network.main().id, gate.road_distance_m)) {
        return Gate { road_distance_m, ..*gate };
    }
    let on_way = |road: Id, distance_m: Option<f64>| way.distance_of(RoadPlace::new(road, distance_m?));
    let roads = || way.legs().iter().map(|leg| leg.road);
    let crossing_m = roads().find_map(|road| on_way(road, gate.crossing_on_m(network, road)));
    let level_m = || roads().find_map(|road| on_way(road, network.distance_at_progress_m(road, gate.road_distance_m)));
    let distance_m = crossing_m.or_else(level_m).unwrap_or(0.0);
    Gate { source: gate.source, ..Gate::across(&world.road, distance_m) }
}

/// Moves each automatic gate that a side road bypasses back to a stretch that all ways share, or drops it.
pub(super) fn keep_to_shared_stretches(world: &World, gates: &mut Vec<Gate>) {
    let (network, road) = (world.network(), &world.road);
    let raced = network.side_roads().iter().filter(|side| side.is_raced());
    let bypasses: Vec<_> = raced.filter_map(|side| side.bypass).collect();
    if bypasses.is_empty() {
        return;
    }
    let ahead_m = |from_m: f64, to_m: f64| network.ahead_m(from_m, to_m);
    let is_shared = |distance_m: f64| {
        let is_within = |start_m: f64, length_m: f64| (0.0..length_m).contains(&ahead_m(start_m, distance_m));
        !bypasses.iter().any(|bypass| is_within(bypass.start_m - CLEAR_M + 1.0, bypass.length_m + 2.0 * CLEAR_M - 2.0))
    };
    let ends_m = bypasses.iter().flat_map(|each| [each.start_m - CLEAR_M, each.start_m + each.length_m + CLEAR_M]);
    let shared_m: Vec<f64> = ends_m.filter(|end_m| is_shared(*end_m)).collect();

    let planned = std::mem::take(gates);
    for (index, &gate) in planned.iter().enumerate() {
        let is_finish = index + 1 == planned.len() && !road.is_closed();
        if index == 0 || is_finish || gate.source.is_some() || is_shared(gate.road_distance_m) {
            gates.push(gate);
            continue;
        }
        let last_m = gates[gates.len() - 1].road_distance_m;
        let room_m = match ahead_m(last_m, planned[(index + 1) % planned.len()].road_distance_m) {
            0.0 => road.length_m(),
            room_m => room_m,
        };
        let fits = |distance_m: &&f64| (CLEAR_M..room_m - CLEAR_M).contains(&ahead_m(last_m, **distance_m));
        gates.extend(shared_m.iter().find(fits).map(|distance_m| Gate::across(road, *distance_m)));
    }
    // With no shared stretch at all, the side roads' stand-ins have to serve.
    if gates.len() < 2 {
        *gates = planned;
    }
}

/// The route that keeps to the world's own road, however much shorter another is.
///
/// It is led through extra gates, which no car has to pass: one between each two places where another road meets it,
/// and one at each of the distances in `through_m`.
pub(in crate::course) fn find_on_own_road(
    course: &mut Course,
    through_m: &[f64],
    cancel: &Cancel,
) -> Result<Route, Cancelled> {
    if course.world.network().built().side_roads().is_empty() || course.world.road.is_empty() {
        return find(course, cancel);
    }
    let (guided, real_indices) = with_guides(&course.world, &course.gates, through_m);
    let real = std::mem::replace(&mut course.gates, guided);
    let found = find(course, cancel);
    course.gates = real;
    let mut route = found?;
    for node in &mut route.nodes {
        node.gate = node.gate.and_then(|gate| real_indices[gate as usize]);
    }
    for broken in &mut route.breaks {
        broken.gate = real_indices[broken.gate as usize..].iter().find_map(|real| *real).unwrap_or(0);
    }
    Ok(route)
}

/// The gates with guides between them, and for each the index that it had, if it had one.
fn with_guides(world: &World, gates: &[Gate], through_m: &[f64]) -> (Vec<Gate>, Vec<Option<u32>>) {
    let road = &world.road;
    let network = world.network();
    let meetings_m = network.meetings_along_main_m();
    let longest_m = LONGEST_LEG_M.min(road.length_m() * LONGEST_LEG_SHARE);
    let (mut guided, mut real_indices) = (Vec::new(), Vec::new());
    for (index, gate) in gates.iter().enumerate() {
        guided.push(*gate);
        real_indices.push(Some(index as u32));
        let next = gates.get(index + 1).or(gates.first().filter(|_| road.is_closed()));
        // A checkpoint off the road is reached by whatever way is shortest.
        let Some(next) = next.filter(|next| gate.one_way && next.one_way) else { continue };
        let leg_m = network.ahead_m(gate.road_distance_m, next.road_distance_m);
        let within_leg = |distances_m: &[f64]| -> Vec<f64> {
            let aheads_m = distances_m.iter().map(|distance_m| network.ahead_m(gate.road_distance_m, *distance_m));
            aheads_m.filter(|ahead_m| (0.0..leg_m).contains(ahead_m)).collect()
        };
        let mut guides_m = guides_between_m(within_leg(&meetings_m), leg_m, longest_m);
        guides_m.extend(within_leg(through_m));
        guides_m.retain(|ahead_m| (SAME_PLACE_M..leg_m - SAME_PLACE_M).contains(ahead_m));
        guides_m.sort_by(f64::total_cmp);
        guides_m.dedup_by(|later_m, earlier_m| *later_m - *earlier_m < LEAST_APART_M / 2.0);
        for ahead_m in guides_m {
            guided.push(Gate::across(road, gate.road_distance_m + ahead_m));
            real_indices.push(None);
        }
    }
    (guided, real_indices)
}

/// Distances along a leg: at least one between each two of its meetings, and none more than `longest_m` apart.
fn guides_between_m(meetings_m: Vec<f64>, leg_m: f64, longest_m: f64) -> Vec<f64> {
    let mut marks_m = meetings_m;
    marks_m.extend([0.0, leg_m]);
    marks_m.sort_by(f64::total_cmp);
    let mut guides_m = Vec::new();
    for (between, ends_m) in marks_m.windows(2).enumerate() {
        let length_m = ends_m[1] - ends_m[0];
        let is_fork = between > 0 && between + 2 < marks_m.len() && length_m > LEAST_APART_M;
        let parts = (length_m / longest_m).ceil().max(if is_fork { 2.0 } else { 1.0 });
        guides_m.extend((1..parts as usize).map(|part| ends_m[0] + length_m * part as f64 / parts));
    }
    guides_m
}
