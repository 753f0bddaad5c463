//! Finds the route: choose an opening in each gate, pull the line tight, and space it into nodes.

use glam::DVec2;

use super::gates::is_lap;
use super::opening::{Opening, openings};
use super::{BreakKind, Route, RouteBreak};
use crate::course::nav::{Barred, Path, Waypoint, shortest_via};
use crate::course::{Course, NavMesh, Spot};
use crate::{Cancel, Cancelled};

/// The furthest apart that two nodes are, but for a jump.
const NODE_SPACING_M: f64 = 8.0;
/// A corner this close to the node before it adds nothing.
const CLOSEST_NODES_M: f64 = 1.0;
/// The most times that the legs are found again, after their ends have slid along their gates.
const MOST_PULLS: usize = 6;
/// How many times each end slides in one pull. Gates in a row along a straight need many.
const SLIDES: usize = 32;
/// An end that slid less than this has settled.
const SETTLED_M: f64 = 0.1;

/// The route through one gate.
#[derive(Clone, Copy)]
struct Stop<'a> {
    opening: &'a Opening,
    spot: Spot,
}

/// The best way found from the start to one opening.
#[derive(Clone)]
struct Arrival<'a> {
    stop: Stop<'a>,
    length_m: f64,
    /// The arrival at the gate before, and the leg from there.
    by: Option<(usize, Path)>,
}

pub fn find(course: &Course, cancel: &Cancel) -> Result<Route, Cancelled> {
    if course.gates.len() < 2 {
        return Ok(Route::default());
    }
    let (mesh, lap) = (&*course.navmesh, is_lap(&course.world));
    let mut openings: Vec<Vec<Opening>> = course.gates.iter().map(|gate| openings(mesh, gate)).collect();
    // A lap must end in the opening that it started from.
    openings[0].truncate(1);
    let (arrivals, breaks) = reach_each_gate(course, &openings, lap, cancel)?;
    let (mut stops, mut legs) = trace_back(&arrivals);
    let closed = lap && breaks.is_empty();
    for _ in 0..MOST_PULLS {
        cancel.check()?;
        if !pull_tight(mesh, &mut stops, &mut legs, closed) {
            break;
        }
    }
    let mut route = course.route_through(&waypoints(mesh, &legs, closed), closed);
    route.breaks = breaks;
    Ok(route)
}

/// The links by which a leg would leave its first gate backwards, or come to its last from beyond.
fn barred(mesh: &NavMesh, from: Stop<'_>, to: Stop<'_>) -> Barred {
    Barred(from.opening.backward_exits(mesh).chain(to.opening.backward_entries(mesh)).collect())
}

/// The arrivals at each gate up to the first break, and every break.
fn reach_each_gate<'a>(
    course: &Course,
    openings: &'a [Vec<Opening>],
    lap: bool,
    cancel: &Cancel,
) -> Result<(Vec<Vec<Arrival<'a>>>, Vec<RouteBreak>), Cancelled> {
    let mesh = &*course.navmesh;
    let (mut unbroken, mut breaks, mut last) = (Vec::new(), Vec::<RouteBreak>::new(), Vec::<Arrival<'a>>::new());
    for gate in (0..openings.len()).chain(lap.then_some(0)) {
        cancel.check()?;
        let stops: Vec<Stop<'a>> =
            openings[gate].iter().map(|opening| Stop { opening, spot: opening.middle(mesh) }).collect();
        let mut arrivals: Vec<Arrival<'a>> = stops.iter().filter_map(|&stop| arrive(mesh, &last, stop)).collect();
        if arrivals.is_empty() {
            // One fault is reported once: a gate that couldn't be got to may be walled in, and can't be left either.
            let was_reached = last.iter().any(|arrival| arrival.by.is_some()) || (gate == 1 && !last.is_empty());
            let is_new = breaks.first().is_none_or(|broken| broken.gate as usize != gate);
            let from = last.iter().min_by(|a, b| a.length_m.total_cmp(&b.length_m)).map(|arrival| arrival.stop);
            if is_new && (stops.is_empty() || was_reached) {
                breaks.push(explain(course, gate, from, stops.first().copied()));
            }
            arrivals = stops.iter().map(|&stop| Arrival { stop, length_m: 0.0, by: None }).collect();
        }
        if breaks.is_empty() {
            unbroken.push(arrivals.clone());
        }
        last = arrivals;
    }
    Ok((unbroken, breaks))
}

fn arrive<'a>(mesh: &NavMesh, from: &[Arrival<'a>], stop: Stop<'a>) -> Option<Arrival<'a>> {
    let ways = from.iter().enumerate().filter_map(|(index, before)| {
        let leg = mesh.search_if_joined(before.stop.spot, stop.spot, &barred(mesh, before.stop, stop))?;
        Some(Arrival { stop, length_m: before.length_m + leg.length_m(), by: Some((index, leg)) })
    });
    ways.min_by(|a, b| a.length_m.total_cmp(&b.length_m))
}

fn explain(course: &Course, gate: usize, from: Option<Stop<'_>>, to: Option<Stop<'_>>) -> RouteBreak {
    let position = course.gates[gate].position;
    let (kind, cause) = match from.zip(to) {
        Some((from, to)) => (
            BreakKind::NoWay,
            course.find_break(from.spot, position, Some(to.spot), &barred(&course.navmesh, from, to)).1,
        ),
        None => (BreakKind::GateOffMesh, course.why_off_mesh(position)),
    };
    RouteBreak { kind, gate: gate as u32, cause }
}

/// The stops and legs of the shortest way to the last gate.
fn trace_back<'a>(arrivals: &[Vec<Arrival<'a>>]) -> (Vec<Stop<'a>>, Vec<Path>) {
    let (mut stops, mut legs) = (Vec::new(), Vec::new());
    let last = arrivals.last().into_iter().flatten().enumerate();
    let mut index = last.min_by(|a, b| a.1.length_m.total_cmp(&b.1.length_m)).map_or(0, |(index, _)| index);
    for at_gate in arrivals.iter().rev() {
        stops.push(at_gate[index].stop);
        if let Some((before, leg)) = &at_gate[index].by {
            legs.push(leg.clone());
            index = *before;
        }
    }
    stops.reverse();
    legs.reverse();
    (stops, legs)
}

/// Slides each stop along its gate to straighten the line there, and finds its legs again. Says whether any moved.
fn pull_tight(mesh: &NavMesh, stops: &mut [Stop<'_>], legs: &mut [Path], closed: bool) -> bool {
    let places = slide_stops(stops, legs, closed);
    let moved: Vec<bool> =
        stops.iter().zip(&places).map(|(stop, map)| stop.spot.map().distance(*map) > SETTLED_M).collect();
    let slid =
        stops.iter().zip(&places).zip(&moved).map(|((stop, map), moved)| {
            if *moved { Stop { spot: stop.opening.spot(mesh, *map), ..*stop } } else { *stop }
        });
    let slid: Vec<Stop<'_>> = slid.collect();
    let found = (0..legs.len()).filter(|&leg| moved[leg] || moved[leg + 1]).map(|leg| {
        let (from, to) = (slid[leg], slid[leg + 1]);
        Some((leg, mesh.search(from.spot, to.spot, &barred(mesh, from, to))?))
    });
    let Some(found) = found.collect::<Option<Vec<_>>>() else { return false };
    found.into_iter().for_each(|(leg, path)| legs[leg] = path);
    stops.copy_from_slice(&slid);
    moved.contains(&true)
}

/// Where each stop would best be, if the corners next to it stayed. An open route starts from the middle of its line.
fn slide_stops(stops: &[Stop<'_>], legs: &[Path], closed: bool) -> Vec<DVec2> {
    let mut places: Vec<DVec2> = stops.iter().map(|stop| stop.spot.map()).collect();
    let count = legs.len();
    for _ in 0..SLIDES {
        for stop in 1..=count {
            let (arriving, leaving) = (&legs[stop - 1].corners, &legs[stop % count].corners);
            let before = if arriving.len() > 2 { arriving[arriving.len() - 2].map } else { places[stop - 1] };
            let after = if leaving.len() > 2 { leaving[1].map } else { places[stop % count + 1] };
            let is_finish = stop == count && !closed;
            places[stop] = shortest_via(stops[stop].opening.ends(), before, if is_finish { before } else { after });
        }
        if closed {
            places[0] = places[count];
        }
    }
    places
}

/// Each with the index of its gate, if it is on one.
fn waypoints(mesh: &NavMesh, legs: &[Path], closed: bool) -> Vec<(Waypoint, Option<u32>)> {
    let mut all: Vec<(Waypoint, Option<u32>)> = Vec::new();
    for (gate, leg) in (0..).zip(legs) {
        let mut points = leg.waypoints(mesh, NODE_SPACING_M - CLOSEST_NODES_M);
        let Some(end) = points.pop() else { continue };
        for (index, point) in points.into_iter().enumerate() {
            let crowds = |other: &Waypoint| other.spot.map().distance(point.spot.map()) < CLOSEST_NODES_M;
            let crowded = crowds(&end) || all.last().is_some_and(|(last, _)| crowds(last));
            if index == 0 || point.jumps || !crowded {
                all.push((point, (index == 0).then_some(gate)));
            }
        }
        if !closed && gate as usize + 1 == legs.len() {
            all.push((end, Some(gate + 1)));
        }
    }
    all
}
