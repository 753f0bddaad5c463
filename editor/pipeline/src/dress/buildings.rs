//! Pit buildings, and stands at the start and at the best corners.

use chicane_formats::Side;
use chicane_formats::circuit::Barrier;
use chicane_formats::network::Role;
use chicane_world::course::Gate;
use chicane_world::maths::{heading_of, on_map};
use chicane_world::network::NetworkRoad;
use chicane_world::{Road, World};
use glam::DVec2;

use super::Style;
use super::site::{Plot, Site, reach_m, size_of};
use super::works::{Works, sign_of};
use crate::run_off::Pass;

/// The paving between a pit lane and its garages.
const APRON_M: f64 = 4.0;
const MOST_GARAGES: usize = 18;
/// From the garages' backs to the lorries.
const PADDOCK_GAP_M: f64 = 6.0;
/// A row stands this far behind its barrier, and is moved back by no more than that to find room.
const WALKWAY_M: f64 = 3.0;
const MOST_SETBACK_M: u32 = 16;
/// One corner in this much road gets a stand.
const ROAD_PER_STAND_M: f64 = 800.0;

pub(super) fn add(works: &mut Works, world: &World, site: &mut Site, lap: &[Pass]) {
    let lanes =
        world.network().side_roads().iter().filter(|side| side.role == Some(Role::Pit) && !side.road.is_empty());
    let mut pit_side = None;
    for lane in lanes {
        let side = usize::from(lane.leaves.or(lane.joins).is_none_or(|mouth| mouth.side != Side::Left));
        add_pits(works, world, site, lane, side);
        pit_side = pit_side.or(Some(side));
    }

    let road = &world.road;
    let is_rally = works.style == Style::Rally;
    if let Some(start) = Gate::start_line(world).filter(|_| !is_rally) {
        let side = pit_side.map_or(0, |side| 1 - side);
        for (side, asset, count) in
            [(side, "stand-covered", 7), (1 - side, "stand-open", if pit_side.is_some() { 0 } else { 4 })]
        {
            Row { road, side, middle_m: start.road_distance_m - 20.0, asset }.add(works, world, site, count);
        }
    }
    let wanted = (road.length_m() / ROAD_PER_STAND_M).ceil() as usize;
    let mut built = 0;
    for turn in best_turns(road, lap) {
        let side = usize::from(turn.turn_deg < 0.0);
        let asset = if is_rally { "crowd" } else { ["stand-covered", "stand-open"][built % 2] };
        let places =
            [(side, turn.start_m - 50.0), (side, turn.start_m + turn.length_m + 50.0), (1 - side, turn.start_m - 70.0)];
        if built < wanted
            && places.into_iter().any(|(side, middle_m)| Row { road, side, middle_m, asset }.add(works, world, site, 4))
        {
            built += 1;
        }
    }
}

/// The turns, with those that cars brake hardest for first. That is where they pass each other.
fn best_turns(road: &Road, lap: &[Pass]) -> Vec<chicane_world::road::Turn> {
    const BRAKING_ZONE_M: f64 = 200.0;
    let mut turns: Vec<_> =
        road.turns().into_iter().map(|turn| (speed_lost_mps(road, lap, &turn, BRAKING_ZONE_M), turn)).collect();
    turns.sort_by(|a, b| b.0.total_cmp(&a.0));
    turns.into_iter().map(|(_, turn)| turn).collect()
}

/// From the ace's fastest within `zone_m` before a turn to its slowest in it.
pub(super) fn speed_lost_mps(road: &Road, lap: &[Pass], turn: &chicane_world::road::Turn, zone_m: f64) -> f64 {
    let speeds_mps = |start_m: f64, length_m: f64| {
        let past_m = move |pass: &Pass| {
            if road.is_closed() { road.wrap(pass.place.distance_m - start_m) } else { pass.place.distance_m - start_m }
        };
        lap.iter().filter(move |pass| (0.0..length_m).contains(&past_m(pass))).map(|pass| pass.speed_mps)
    };
    let fastest_mps = speeds_mps(turn.start_m - zone_m, zone_m).fold(0.0, f64::max);
    fastest_mps - speeds_mps(turn.start_m, turn.length_m).fold(fastest_mps, f64::min)
}

/// Stands that join end to end, in a straight line behind a barrier.
struct Row<'a> {
    road: &'a Road,
    side: usize,
    middle_m: f64,
    asset: &'static str,
}

impl Row<'_> {
    /// Adds as many as fit, up to `most`. Says whether any did.
    fn add(&self, works: &mut Works, world: &World, site: &mut Site, most: usize) -> bool {
        let size_m = size_of(&world.catalog[world.catalog.resolve(self.asset)]);
        for count in (2..=most).rev() {
            let half_m = size_m.x * count as f64 / 2.0;
            let stretch = self.middle_m - half_m..self.middle_m + half_m;
            let [from, to] = [stretch.start, stretch.end].map(|at_m| {
                on_map(self.road.frame_at(at_m).point(sign_of(self.side) * reach_m(world, self.road, at_m, self.side)))
            });
            let Some(along) = (to - from).try_normalize() else { continue };
            let outward = along.perp() * sign_of(self.side);
            for setback_m in (0..=MOST_SETBACK_M).step_by(2).map(|extra_m| WALKWAY_M + f64::from(extra_m)) {
                let middle = from.midpoint(to) + outward * (setback_m + size_m.y / 2.0);
                if site.claim(world, Plot::new(middle, heading_of(-outward), DVec2::new(2.0 * half_m, size_m.y))) {
                    for unit in 0..count {
                        let map = middle + along * (size_m.x * (unit as f64 + 0.5) - half_m);
                        works.add_prop(
                            if self.asset == "crowd" { "crowds" } else { "stands" },
                            self.asset,
                            map,
                            heading_of(-outward),
                            1.0,
                        );
                    }
                    // Nothing is to be planted in the crowd's view.
                    site.take(Plot::new(
                        middle - outward * size_m.y,
                        heading_of(-outward),
                        DVec2::new(2.0 * half_m, size_m.y + setback_m),
                    ));
                    self.level_and_fence(works, world, stretch, setback_m + size_m.y);
                    return true;
                }
            }
        }
        false
    }

    fn level_and_fence(&self, works: &mut Works, world: &World, stretch: std::ops::Range<f64>, depth_m: f64) {
        const MARGIN_M: f64 = 12.0;
        let stretch = stretch.start - MARGIN_M..stretch.end + MARGIN_M;
        let is_rail = |metre: usize| {
            let slab = world
                .roadsides()
                .slab_at(self.road.id(), self.road.index_at(self.road.confine(stretch.start + metre as f64)));
            slab.and_then(|slab| slab.barrier(self.side))
                .is_some_and(|(fencing, _)| fencing.profile == Barrier::GuardRail)
        };
        let is_fenced = works.style == Style::Permanent
            && (0..(stretch.end - stretch.start) as usize).all(is_rail)
            && !works.is_taken(self.road, (&stretch, self.side), |roadside| roadside.barrier.is_some());
        works.add_side("Spectators", self.road, (&stretch, self.side), MARGIN_M / 2.0, |roadside| {
            roadside.terrace_m = Some(depth_m.round());
            roadside.barrier = is_fenced.then_some(Barrier::CatchFence);
        });
    }
}

/// Garages along the boxes, race control at their end, and lorries behind.
fn add_pits(works: &mut Works, world: &World, site: &mut Site, lane: &NetworkRoad, side: usize) {
    let size_m = |asset: &str| size_of(&world.catalog[world.catalog.resolve(asset)]);
    let (garage_m, lorry_m) = (size_m("pit-garage"), size_m("paddock-lorry"));
    let [first_m, last_m] = lane.apart_m;
    let count = (((last_m - first_m) * 0.7 / garage_m.x) as usize).min(MOST_GARAGES);
    let start_m = first_m.midpoint(last_m) - garage_m.x * count as f64 / 2.0;
    let sign = sign_of(side);
    let (mut along_m, mut built_m) = (start_m, Vec::new());
    for unit in 0..count {
        let asset = if unit + 1 == count { "race-control" } else { "pit-garage" };
        // On the inside of a bend their backs would meet, so each moves on until it is clear of the last.
        for nudge_m in (0..12).map(|nudge| f64::from(nudge) * 0.1) {
            let frame = lane.road.frame_at(along_m + nudge_m + garage_m.x / 2.0);
            let front_m = frame.lateral_m(sign).abs() + APRON_M + 1.0;
            let (facing_rad, own_m) = (heading_of(-frame.right() * sign), size_m(asset));
            let behind = |depth_m: f64| on_map(frame.point(sign * (front_m + depth_m)));
            if site.claim(world, Plot::new(behind(own_m.y / 2.0), facing_rad, own_m)) {
                works.add_prop("pit buildings", asset, behind(own_m.y / 2.0), facing_rad, 1.0);
                let parked = behind(garage_m.y.max(own_m.y) + PADDOCK_GAP_M + lorry_m.y / 2.0);
                if site.claim(
                    world,
                    Plot::new(parked, facing_rad, DVec2::new(garage_m.x - 2.0, lorry_m.y + PADDOCK_GAP_M)),
                ) {
                    works.add_prop("lorries", "paddock-lorry", parked, facing_rad + std::f64::consts::PI, 1.0);
                }
                along_m += nudge_m;
                built_m.push(along_m);
                break;
            }
        }
        along_m += garage_m.x;
    }
    if let Some((first_m, last_m)) = built_m.first().zip(built_m.last()) {
        let paddock_m = APRON_M + garage_m.y + 2.0 * PADDOCK_GAP_M + lorry_m.y;
        works.add_side("Paddock", &lane.road, (&(*first_m..last_m + garage_m.x), side), 0.0, |roadside| {
            (roadside.paved_m, roadside.barrier) = (Some(paddock_m.round()), Some(Barrier::None));
        });
    }
}
