//! The traffic that spans ask for, along one road.

use chicane_formats::details::{ONCOMING_LANES, TRAFFIC_PERCENT, TRAFFIC_VEHICLES};
use chicane_formats::{Id, Object, Vehicles};
use chicane_world::road::Frame;
use chicane_world::{Road, World};
use serde::{Deserialize, Serialize};

use super::junctions::Zone;

/// Roads are one-way within this of a junction.
const JUNCTION_MARGIN_M: f64 = 120.0;
/// On a layout's lap, a span's ends are found to within this.
const TRACING_STEP_M: f64 = 4.0;
/// Two-way road that leaves less of a lap than this is taken to go right round it.
const LEAST_BREAK_M: f64 = 30.0;

/// How much traffic there is, and of what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mix {
    /// As a multiple of the level's.
    pub density: f64,
    pub vehicles: Vehicles,
}

/// A part of a road that has one mix. It never runs on past the road's end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stretch {
    pub from_m: f64,
    pub to_m: f64,
    pub mix: Mix,
}

/// A part of a road whose left lanes come the other way. On a closed road it may run on past the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TwoWay {
    pub(super) start_m: f64,
    pub(super) length_m: f64,
    pub(super) oncoming_lanes: u32,
    lanes: u32,
    pub(super) mix: Mix,
}

/// What one span says about traffic.
struct Rule {
    start_m: f64,
    length_m: f64,
    mix: Mix,
    oncoming_lanes: u32,
}

impl Mix {
    const USUAL: Self = Self { density: 1.0, vehicles: Vehicles::All };
}

impl TwoWay {
    /// The parts of `road` that spans have made two-way in an arcade run.
    pub fn all_on(world: &World, road: &Road) -> Vec<Self> {
        let rules = rules_on(world, road);
        let mut parts: Vec<Self> = Vec::new();
        if rules.iter().all(|rule| rule.oncoming_lanes == 0) {
            return parts;
        }
        let junctions = Zone::widened(world.network(), road.id(), JUNCTION_MARGIN_M);
        for [from_m, to_m] in between_ends(world, road, &junctions) {
            let middle_m = from_m.midpoint(to_m);
            if junctions.iter().any(|zone| zone.covers(road, middle_m)) {
                continue;
            }
            let Some(rule) = covering(&rules, road, middle_m).find(|rule| rule.oncoming_lanes > 0) else { continue };
            let lanes = road.segments()[road.index_at(middle_m)].style.lanes;
            let oncoming_lanes = rule.oncoming_lanes.min(lanes.saturating_sub(1));
            let part = Self { start_m: from_m, length_m: to_m - from_m, oncoming_lanes, lanes, mix: rule.mix };
            if oncoming_lanes > 0 && !parts.last_mut().is_some_and(|last| last.take_in(&part, road)) {
                parts.push(part);
            }
        }
        if road.is_closed() {
            join_across_the_start(&mut parts, road);
        }
        parts
    }

    /// Whether a distance along its road is in it.
    pub fn covers(&self, road: &Road, distance_m: f64) -> bool {
        road.wrap(distance_m - self.start_m) <= self.length_m
    }

    /// The share of the road's width, from its left edge, that comes the other way.
    pub fn share(&self) -> f64 {
        f64::from(self.oncoming_lanes) / f64::from(self.lanes.max(1))
    }

    /// The line between the two directions, to the right of the centre line.
    pub(super) fn divider_m(&self, frame: &Frame) -> f64 {
        (frame.left_m + frame.right_m) * self.share() - frame.left_m
    }

    pub(super) fn is_whole_lap(&self, road: &Road) -> bool {
        road.is_closed() && self.length_m >= road.length_m()
    }

    /// Grows by `next`, if that follows on and is alike. Returns whether it did.
    fn take_in(&mut self, next: &Self, road: &Road) -> bool {
        let gap_m = road.wrap(next.start_m - self.start_m) - self.length_m;
        let is_alike = (self.oncoming_lanes, self.lanes, self.mix) == (next.oncoming_lanes, next.lanes, next.mix);
        let follows_on = is_alike && gap_m < LEAST_BREAK_M;
        if follows_on {
            self.length_m += gap_m + next.length_m;
        }
        follows_on
    }
}

fn join_across_the_start(parts: &mut Vec<TwoWay>, road: &Road) {
    if let [first, .., last] = &mut parts[..]
        && last.take_in(first, road)
    {
        parts.remove(0);
    }
    if let [only] = &mut parts[..]
        && only.length_m > road.length_m() - LEAST_BREAK_M
    {
        only.length_m = road.length_m();
    }
}

/// Whether any span of the level says anything about traffic.
pub(super) fn are_any_set(world: &World) -> bool {
    world.objects.spans().any(|span| traffic_of(world, span.id).is_some())
}

/// The whole of a road, in order. Where spans overlap, the shortest that sets a thing has its way.
pub(super) fn stretches_on(world: &World, road: &Road) -> Vec<Stretch> {
    let rules = rules_on(world, road);
    let mut stretches: Vec<Stretch> = Vec::new();
    for [from_m, to_m] in between_ends(world, road, &[]) {
        let mixes = covering(&rules, road, from_m.midpoint(to_m)).map(|rule| rule.mix);
        let density = mixes.clone().map(|mix| mix.density).find(|density| *density != Mix::USUAL.density);
        let vehicles = mixes.map(|mix| mix.vehicles).find(|vehicles| *vehicles != Mix::USUAL.vehicles);
        let mix = Mix { density: density.unwrap_or(Mix::USUAL.density), vehicles: vehicles.unwrap_or_default() };
        match stretches.last_mut() {
            Some(last) if last.mix == mix => last.to_m = to_m,
            _ => stretches.push(Stretch { from_m, to_m, mix }),
        }
    }
    stretches
}

/// A span's mix and its oncoming lanes, unless both are the usual ones.
fn traffic_of(world: &World, span: Id) -> Option<(Mix, u32)> {
    let level = &world.level;
    let density = level.detail(&TRAFFIC_PERCENT, span) / 100.0;
    let mix = Mix { density, vehicles: *level.detail(&TRAFFIC_VEHICLES, span) };
    let oncoming_lanes = *level.detail(&ONCOMING_LANES, span);
    (mix != Mix::USUAL || oncoming_lanes > 0).then_some((mix, oncoming_lanes))
}

/// The shortest first.
fn rules_on(world: &World, road: &Road) -> Vec<Rule> {
    let mut rules = Vec::new();
    for span in world.objects.spans() {
        let Some((mix, oncoming_lanes)) = traffic_of(world, span.id) else { continue };
        for Zone { start_m, length_m } in parts_on(world, road, span) {
            rules.push(Rule { start_m, length_m, mix, oncoming_lanes });
        }
    }
    rules.sort_by(|a, b| a.length_m.total_cmp(&b.length_m));
    rules
}

fn covering<'a>(rules: &'a [Rule], road: &'a Road, distance_m: f64) -> impl Iterator<Item = &'a Rule> + Clone {
    rules.iter().filter(move |rule| road.wrap(distance_m - rule.start_m) < rule.length_m)
}

/// The parts of `road` that a span lies on. A layout's lap may pass only some of a span, and so neither of its ends.
fn parts_on(world: &World, road: &Road, span: &Object) -> Vec<Zone> {
    let built = span.place.anchor().and_then(|anchor| world.network().built().road_of_piece(anchor.piece));
    let Some(built) = built.map(|member| &*member.road) else { return Vec::new() };
    let Some(stretch) = built.stretch_of(span) else { return Vec::new() };
    if std::ptr::eq(built, road) {
        return vec![Zone { start_m: stretch.start_m, length_m: stretch.length_m }];
    } else if world.network().is_as_built() {
        return Vec::new();
    }
    let steps = (stretch.length_m / TRACING_STEP_M).ceil().max(1.0);
    let mut passed_m = Vec::new();
    for step in 0..=steps as u32 {
        let anchor = built.anchor_at(built.confine(stretch.start_m + stretch.length_m * f64::from(step) / steps));
        passed_m.extend(anchor.and_then(|anchor| road.distance_of(anchor)));
    }
    passed_m.sort_by(f64::total_cmp);
    let runs = passed_m.chunk_by(|before_m, next_m| next_m - before_m < 2.0 * TRACING_STEP_M);
    runs.map(|run| Zone { start_m: run[0], length_m: run[run.len() - 1] - run[0] }).collect()
}

/// The road, cut wherever a span or one of `zones` starts or ends.
fn between_ends(world: &World, road: &Road, zones: &[Zone]) -> Vec<[f64; 2]> {
    let mut cuts_m = vec![0.0, road.length_m()];
    for zone in world.objects.spans().flat_map(|span| parts_on(world, road, span)).chain(zones.iter().copied()) {
        cuts_m.extend([road.wrap(zone.start_m), road.wrap(zone.start_m + zone.length_m)]);
    }
    cuts_m.sort_by(f64::total_cmp);
    cuts_m.dedup();
    cuts_m.windows(2).map(|ends_m| [ends_m[0], ends_m[1]]).collect()
}
