//! The barrier along each road, and run-off wherever a car would leave it.

use std::collections::BTreeSet;

use chicane_formats::circuit::{Barrier, Roadside};
use chicane_formats::details::{self, Owner};
use chicane_formats::{Side, Span};
use chicane_world::Road;
use chicane_world::maths::{on_map, rounded};
use chicane_world::network::NetworkRoad;

use super::Style;
use super::works::{Stretch, Works, runs_the_whole_way, stretches_of};
use crate::run_off::{FARTHEST_M, Pass, RunOff, STEP_M};

/// Depths are planned this far apart along the road, and stored this far apart unless that would make too many.
const STATION_M: f64 = 4.0;
const STORED_STEP_M: f64 = 16.0;
const MOST_STORED: f64 = 120.0;
/// A car is counted on to stop with this share of its grip, which is what paving gives. Gravel gives more.
const STOPPING_GRIP_SHARE: f64 = 0.9;
/// How fast a run-off may deepen for each metre of road. A barrier that faces oncoming cars closes in more gently.
const OPENING: f64 = 0.7;
const CLOSING: f64 = 0.6;
/// Between where a car stops and the barrier.
const SPARE_M: f64 = 3.0;
const TAPER_M: f64 = 16.0;
pub(crate) const RUN_OFF: &str = "Run-off";
/// A run-off that is deeper than this starts with paving, which takes this share of it.
const PAVED_FROM_M: f64 = 32.0;
const PAVED_SHARE: f64 = 0.3;
/// The cars that leave a turn cross the road's edge within this of its end.
const AFTER_TURN_M: f64 = 60.0;
/// This far along its way, a car is in its last run-off but not yet beside another stretch of road.
const LATE_SHARE: f64 = 0.8;

/// Takes away the highway's lanes, kerbs and walls, and sets the barrier that the rest moves out from.
pub(super) fn line_road(works: &mut Works, road: &Road) {
    let bare = Span {
        lanes: Some(1),
        kerbs: Some(false),
        left_barrier: Some(false),
        right_barrier: Some(false),
        ..Span::default()
    };
    let (barrier, barrier_m) = (works.rules.barrier, works.rules.barrier_m);
    let is_street = works.style == Style::Street;
    line(works, road, bare, |_, roadside| {
        (roadside.barrier, roadside.barrier_m) = (Some(barrier), Some(barrier_m));
        roadside.paved_m = is_street.then_some(barrier_m);
    });
}

/// A wall between the lane and the track, unless it has one, and a rail on the far side.
pub(super) fn line_pit_lane(works: &mut Works, lane: &NetworkRoad) {
    let outer = usize::from(lane.leaves.or(lane.joins).is_none_or(|mouth| mouth.side != Side::Left));
    let style = lane.road.segments()[0].style;
    let bare = Span { lanes: Some(1), kerbs: Some(false), ..Span::default() };
    line(works, &lane.road, bare, |side, roadside| {
        if ![style.left_barrier, style.right_barrier][side] {
            roadside.barrier = Some(if side == outer { Barrier::GuardRail } else { Barrier::CatchFence });
            roadside.barrier_m = Some(if side == outer { 4.0 } else { 0.2 });
        }
    });
}

fn line(works: &mut Works, road: &Road, span: Span, set: impl Fn(usize, &mut Roadside)) {
    let has_barriers =
        |owner: Owner| works.level.roadsides(owner).map(|side| side.barrier.is_some() || side.barrier_model.is_some());
    let is_lining =
        |(id, _, length_m)| runs_the_whole_way(road, length_m) && has_barriers(Owner::Object(id)).contains(&true);
    if works.own_spans_on(road).any(is_lining) {
        return;
    }
    let is_set = has_barriers(Owner::Road(road.id()));
    let Some(id) = works.add_span("Trackside", road, &(0.0..road.length_m()), span, 0.0) else { return };
    for side in (0..2).filter(|side| !is_set[*side]) {
        works.level.change_roadside(Owner::Object(id), side, |roadside| set(side, roadside));
    }
}

pub(super) fn dig(works: &mut Works, road: &Road, passes: &[Pass]) {
    for (side, mut depths_m) in needed_depths_m(works, road, passes).into_iter().enumerate() {
        spread(&mut depths_m, road.is_closed());
        let step_m = road.length_m() / depths_m.len() as f64;
        let deep = (0..depths_m.len()).filter(|station| depths_m[*station] > 0.0);
        for core in stretches_of(road, deep.map(|station| station as f64 * step_m), 3.0 * TAPER_M) {
            let stretch = core.start - TAPER_M..core.end + TAPER_M;
            let stretch = match road.is_closed() {
                true if stretch.end - stretch.start >= road.length_m() => 0.0..road.length_m(),
                true => stretch,
                false => stretch.start.max(0.0)..stretch.end.min(road.length_m()),
            };
            let depth_at =
                |distance_m: f64| depths_m[((road.confine(distance_m) / step_m) as usize).min(depths_m.len() - 1)];
            add_trap(works, road, (&stretch, side), depth_at);
        }
    }
}

/// For each side and station, how far out the cars that leave get before they stop.
fn needed_depths_m(works: &Works, road: &Road, passes: &[Pass]) -> [Vec<f64>; 2] {
    let stations = (road.length_m() / STATION_M).ceil() as usize;
    let mut depths_m = [vec![0.0_f64; stations], vec![0.0; stations]];
    let slowing_mps2 = works.level.settings.car.grip_mps2
        * works.level.detail(&details::WEATHER, works.level.id).grip()
        * STOPPING_GRIP_SHARE;
    for pass in passes {
        let Some(speed_mps) = pass.leaving_mps else { continue };
        let (mut place, mut left_m) =
            (pass.place, works.rules.run_off_share * speed_mps * speed_mps / (2.0 * slowing_mps2));
        let mut has_left = false;
        for step in 1..(FARTHEST_M / STEP_M) as usize {
            place = road.follow(on_map(pass.position) + pass.direction * STEP_M * step as f64, place.segment);
            let out_m =
                place.lateral_m.abs() - road.frame_at(place.distance_m).lateral_m(place.lateral_m.signum()).abs();
            let station = ((place.distance_m / road.length_m() * stations as f64) as usize).min(stations - 1);
            let depth_m = &mut depths_m[usize::from(place.lateral_m > 0.0)][station];
            *depth_m = depth_m.max(out_m.min(works.rules.deepest_m));
            has_left |= out_m > 0.0;
            left_m -= if has_left { STEP_M } else { 0.0 };
            if left_m < 0.0 {
                break;
            }
        }
    }
    depths_m
}

/// Gives each deep place sloping sides.
fn spread(depths_m: &mut [f64], is_closed: bool) {
    let count = depths_m.len();
    let steps = if is_closed { 2 * count } else { count };
    for step in 1..steps {
        depths_m[step % count] = depths_m[step % count].max(depths_m[(step - 1) % count] - CLOSING * STATION_M);
    }
    for step in (1..steps).rev() {
        depths_m[(step - 1) % count] = depths_m[(step - 1) % count].max(depths_m[step % count] - OPENING * STATION_M);
    }
}

fn add_trap(works: &mut Works, road: &Road, (stretch, side): (&Stretch, usize), depth_at: impl Fn(f64) -> f64) {
    let sets_run_off =
        |roadside: &Roadside| roadside.bands_m()[1..].iter().any(Option::is_some) || roadside.barrier_m.is_some();
    if works.is_taken(road, (stretch, side), sets_run_off) {
        return;
    }
    let length_m = stretch.end - stretch.start;
    let steps = (length_m / STORED_STEP_M).ceil().min(MOST_STORED);
    // Each stands for the deepest within half a step, so that the curve through them cuts off nothing.
    let stored_m = (0..=steps as usize).map(|step| {
        let near = [-0.5, -0.25, 0.0, 0.25, 0.5]
            .map(|shift| depth_at(stretch.start + length_m * (step as f64 + shift) / steps));
        near.into_iter().fold(0.0, f64::max)
    });
    let stored_m: Vec<f64> = stored_m.collect();
    let deepest_m = stored_m.iter().copied().fold(1.0, f64::max).ceil();
    if deepest_m <= works.rules.barrier_m.max(2.0) {
        return;
    }
    let (style, barrier) = (works.style, works.rules.trap_barrier);
    let taper_m = if length_m >= road.length_m() { 0.0 } else { TAPER_M };
    works.add_side(RUN_OFF, road, (stretch, side), taper_m, |roadside| {
        let paved_m = if deepest_m > PAVED_FROM_M { (deepest_m * PAVED_SHARE).round() } else { 0.0 };
        match style {
            Style::Permanent if paved_m > 0.0 => {
                (roadside.paved_m, roadside.gravel_m) = (Some(paved_m), Some(deepest_m - paved_m))
            }
            Style::Permanent => (roadside.verge_m, roadside.gravel_m) = (Some(1.0), Some(deepest_m - 1.0)),
            Style::Street => roadside.paved_m = Some(deepest_m + SPARE_M),
            Style::Rally => {}
        }
        (roadside.barrier, roadside.barrier_m) = (Some(barrier), Some(deepest_m + SPARE_M));
        // With no barrier before it, a rail must keep off the road by itself.
        let least = if style == Style::Rally { 0.3 } else { 0.0 };
        roadside.depths = stored_m.iter().map(|depth_m| rounded(depth_m / deepest_m, 2).max(least)).collect();
    });
    works.count("run-off areas");
}

/// Makes the run-off of a turn that is short of room stop cars sooner: paving becomes gravel, or else gravel sand.
pub(super) fn soften(works: &mut Works, road: &Road, short: &[RunOff]) {
    let mut traps = BTreeSet::new();
    for RunOff { turn, departure, .. } in short {
        // The car may cross the next bend, and end in that one's run-off.
        if let Some(end) = departure.and_then(|car| road.nearest(on_map(car.from.lerp(car.to, LATE_SHARE)))) {
            let there = works.made_over(road, &(end.distance_m..end.distance_m + 1.0), RUN_OFF);
            traps.extend(there.into_iter().map(|id| (id, usize::from(end.lateral_m > 0.0))));
        }
        let stretch = turn.start_m..turn.start_m + turn.length_m + AFTER_TURN_M;
        traps.extend(
            works.made_over(road, &stretch, RUN_OFF).into_iter().map(|id| (id, usize::from(turn.turn_deg < 0.0))),
        );
    }
    for (id, side) in traps {
        works.level.change_roadside(Owner::Object(id), side, |own| match (own.paved_m, own.gravel_m) {
            (Some(paved_m), Some(gravel_m)) => {
                (own.verge_m, own.paved_m, own.gravel_m) = (None, None, Some(paved_m + gravel_m))
            }
            (None, Some(gravel_m)) => {
                (own.sand_m, own.gravel_m) = (Some(gravel_m + own.verge_m.take().unwrap_or_default()), None)
            }
            (_, None) => {}
        });
    }
}
