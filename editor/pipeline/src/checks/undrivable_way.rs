//! A side road that no bot can drive: it has no route, or the ace comes to grief on the one that it has.

use chicane_formats::{Id, Mode, details};
use chicane_game::{EventKind, Game, Setup, StartPlace, TICK_RATE, Venue};
use chicane_world::network::Network;
use chicane_world::{Cancel, World};
use glam::DVec3;
use rayon::prelude::*;

use super::Problem;
use super::route_break::with_fixes;
use super::side_road::{MakeScenery, only_serves_layouts};
use crate::verdict::{Hindrance, Verdict};

const CODE: &str = "way-undrivable";
/// A trial starts this far before the junction, and at this speed.
const RUN_UP_M: f64 = 120.0;
const RUN_UP_MPS: f64 = 10.0;
/// It goes on for this long after the merge.
const RUN_OUT_TICKS: u64 = 3 * TICK_RATE as u64;
/// It is given up once it has taken as long as the whole way would at this speed, and this much more than its stop.
const CRAWL_MPS: f64 = 1.5;
const GRACE_S: f64 = 60.0;

/// The side roads that have no route.
pub(super) fn unrouted(world: &World, verdict: &Verdict) -> Vec<Problem> {
    let mut problems = Vec::new();
    for way in verdict.ways.iter().filter(|way| !only_serves_layouts(&world.level, way.road)) {
        let refusal = |cause: String| Problem::error(CODE, format!("No bot can drive {}: {cause}", way.label));
        let problem = match way.hindrance {
            None | Some(Hindrance::MissesCheckpoint) => continue,
            Some(Hindrance::Other(reason)) => refusal(reason.to_string()).about(way.road),
            Some(Hindrance::Blocked(cause)) => {
                let problem = refusal(format!("it is blocked ({})", cause.obstruction)).at(cause.position);
                with_fixes(problem.about(cause.culprit.unwrap_or(way.road)), world, &cause)
            }
        };
        problems.push(problem.fix(MakeScenery(way.road)));
    }
    problems
}

/// Has the ace drive each side road of a race that has a route, with a short run-up.
pub fn of_driven_ways(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    super::finish(&venue.world.level, driven(venue, cancel))
}

pub(super) fn driven(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    let Some(track) = &venue.track else { return Vec::new() };
    let problems = track.side_lines().par_iter().filter_map(|line| {
        let (road, position) = (line.road(), trouble_on(venue, line.road(), cancel)?);
        let message = format!("The ace bot can't drive {} without being put back", venue.world.level.road_label(road));
        Some(Problem::warning(CODE, message).about(road).at(position).fix(MakeScenery(road)))
    });
    problems.collect()
}

/// Where the ace is put back or gives up, if it does.
fn trouble_on(venue: &Venue, road: Id, cancel: &Cancel) -> Option<DVec3> {
    let (world, network) = (&venue.world, venue.world.network());
    let distance_m = world.road.confine(turn_off_m(network, road)? - RUN_UP_M);
    let place = StartPlace::OnRoad { distance_m, offset: 0.0, speed_mps: RUN_UP_MPS };
    let setup = Setup { place, laps: Some(u32::MAX), traffic: Some(0), ..Setup::default() };
    let mut game = Game::start_via(Mode::Race, venue, &setup, &[road]).ok()?;

    let stop_s = *world.level.detail(&details::STOP_TIME_S, road);
    let patience_s = GRACE_S + stop_s + network.way_via(&[road])?.length_m() / CRAWL_MPS;
    let (mut last_tick, mut is_through, mut events) = ((patience_s * f64::from(TICK_RATE)) as u64, false, Vec::new());
    while game.tick() < last_tick && !game.is_over() {
        cancel.check().ok()?;
        game.step(venue, None, &mut events);
        for event in events.drain(..) {
            if event.kind == EventKind::Reset {
                return Some(event.position);
            } else if event.kind == EventKind::Visit(road) {
                (last_tick, is_through) = (game.tick() + RUN_OUT_TICKS, true);
            }
        }
    }
    let position = game.racers(venue).first()?.pose.position;
    (!is_through && !game.is_over()).then_some(position)
}

/// Where the way through a side road leaves the lap.
fn turn_off_m(network: &Network, road: Id) -> Option<f64> {
    let mut place = network.get(road)?.leaves?.parent;
    while place.road != network.main().id {
        place = network.get(place.road)?.leaves?.parent;
    }
    Some(place.distance_m)
}
