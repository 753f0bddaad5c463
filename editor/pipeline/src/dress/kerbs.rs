//! Kerbs, at the apexes and exits that the ace's line uses.

use chicane_formats::circuit::Kerb;
use chicane_world::Road;

use super::Style;
use super::works::{Stretch, Works, sign_of, stretches_of};
use crate::run_off::Pass;

/// A car whose side comes this close to an edge uses it.
const USED_WITHIN_M: f64 = 1.3;
/// A line that bends less than this has no apex.
const WIDEST_APEX_RADIUS_M: f64 = 450.0;
/// An exit's edge is reached within this of its apex, and its kerb is no longer than that.
const EXIT_WITHIN_M: f64 = 170.0;
const LONGEST_EXIT_M: f64 = 70.0;
/// A kerb runs on this far past each end of what is used.
const OVERRUN_M: f64 = 10.0;
/// Slower apexes than this are worth cutting, so their kerbs are raised.
const RAISED_BELOW_MPS: f64 = 26.0;

pub(super) fn lay(works: &mut Works, road: &Road, passes: &[Pass]) {
    if works.style == Style::Rally {
        return;
    }
    let reach_m = works.level.settings.car.radius_m + USED_WITHIN_M;
    let used = |side: usize, counts: &dyn Fn(&Pass) -> bool| {
        let gap_m =
            |pass: &Pass| (road.frame_at(pass.place.distance_m).lateral_m(sign_of(side)) - pass.place.lateral_m).abs();
        let close = passes.iter().filter(|pass| counts(pass) && gap_m(pass) < reach_m);
        stretches_of(road, close.map(|pass| pass.place.distance_m), 3.0 * OVERRUN_M)
    };
    let is_apex = |side: usize, pass: &Pass| pass.curvature * sign_of(side) * WIDEST_APEX_RADIUS_M > 1.0;
    let apexes = [0, 1].map(|side| used(side, &|pass| is_apex(side, pass)));
    for side in 0..2 {
        let since_m = |apex: &Stretch, pass: &Pass| ahead_m(road, apex.end, pass.place.distance_m);
        let is_exit =
            |pass: &Pass| apexes[1 - side].iter().any(|apex| (0.0..EXIT_WITHIN_M).contains(&since_m(apex, pass)));
        let exits = used(side, &is_exit).into_iter().map(|exit| exit.start..exit.end.min(exit.start + LONGEST_EXIT_M));
        let is_apart = |exit: &Stretch| apexes[side].iter().all(|apex| !touch(road, apex, exit));
        for exit in exits.filter(is_apart).collect::<Vec<_>>() {
            add(works, road, "Exit kerb", (&exit, side), Kerb::Flat);
        }
        for apex in &apexes[side] {
            let is_on = |pass: &&Pass| {
                (0.0..=apex.end - apex.start).contains(&ahead_m(road, apex.start, pass.place.distance_m))
            };
            let is_slow = passes.iter().filter(is_on).any(|pass| pass.speed_mps < RAISED_BELOW_MPS);
            add(works, road, "Apex kerb", (apex, side), if is_slow { Kerb::Raised } else { Kerb::Flat });
        }
    }
}

fn add(works: &mut Works, road: &Road, name: &str, (used, side): (&Stretch, usize), kerb: Kerb) {
    let stretch = used.start - OVERRUN_M..used.end + OVERRUN_M;
    if !works.is_taken(road, (&stretch, side), |roadside| roadside.kerb.is_some()) {
        works.add_side(name, road, (&stretch, side), 4.0, |roadside| roadside.kerb = Some(kerb));
        works.count("kerbs");
    }
}

fn ahead_m(road: &Road, from_m: f64, to_m: f64) -> f64 {
    if road.is_closed() { road.wrap(to_m - from_m) } else { to_m - from_m }
}

fn touch(road: &Road, one: &Stretch, other: &Stretch) -> bool {
    let starts_in = |a: &Stretch, b: &Stretch| (0.0..=b.end - b.start).contains(&ahead_m(road, b.start, a.start));
    starts_in(one, other) || starts_in(other, one)
}
