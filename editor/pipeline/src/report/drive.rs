//! The ace's lap, tick by tick.

use chicane_game::race::Race;
use chicane_game::{EventKind, Rules, Setup, TICK_S, Venue};
use chicane_world::maths::on_map;
use chicane_world::{Cancel, Road};
use glam::{DVec2, DVec3};

use super::ReportError;
use crate::stress::ahead_m;

/// The race is kept once in this many ticks, to be driven on from in another way.
pub(super) const RESTART_TICKS: usize = 24;
/// The throttle counts as full from here.
const FULL_THROTTLE: f64 = 0.98;

/// The ace in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// Since the lap began.
    pub time_s: f64,
    /// Along the road. It never falls, and so runs on past the length of a loop.
    pub distance_m: f64,
    /// Where it was.
    pub position: DVec3,
    /// How fast it went.
    pub speed_mps: f64,
    /// Whether it had the throttle right down, or was at its top speed.
    pub is_flat_out: bool,
    /// How many gates it had passed in this lap.
    pub(super) gates: usize,
}

/// One lap by the ace alone: a flying one of a loop, or a stage from a standing start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drive {
    /// One for each tick. There is at least one.
    pub moments: Vec<Moment>,
    /// From line to line.
    pub time_s: f64,
    /// The same, from the grid.
    pub standing_s: f64,
    /// The length of the road, if it is a loop.
    lap_m: Option<f64>,
}

/// Gives the race too, as it was at every [`RESTART_TICKS`] of the moments.
pub(super) fn record(venue: &Venue, cancel: &Cancel) -> Result<(Drive, Vec<Race>), ReportError> {
    let (road, top_mps) = (&venue.world.road, venue.world.level.settings.car.top_speed_mps);
    // With no end to the race in sight, no compulsory visit falls due.
    let setup = Setup { laps: Some(u32::MAX), traffic: Some(0), ..Setup::default() };
    let mut race = Race::start_via(venue, &setup, &[road.id()])?;
    let (mut moments, mut restarts, mut events) = (Vec::<Moment>::new(), Vec::new(), Vec::new());
    let laps_before = usize::from(road.is_closed());
    loop {
        cancel.check()?;
        events.clear();
        race.step(venue, None, &mut events);
        let ace = race.racers(venue).swap_remove(0);
        if let Some(lap) = ace.laps.get(laps_before).filter(|_| !moments.is_empty()) {
            let lap_m = road.is_closed().then(|| road.length_m());
            return Ok((Drive { moments, time_s: lap.time_s, standing_s: ace.laps[0].time_s, lap_m }, restarts));
        } else if ace.resets > 0 || race.is_over() {
            return Err(ReportError::Stuck { distance_m: ace.distance_m });
        } else if ace.laps.len() < laps_before || ace.lap_time_s == 0.0 {
            continue;
        }
        if moments.len().is_multiple_of(RESTART_TICKS) {
            restarts.push(race.clone());
        }
        let last = moments.last();
        moments.push(Moment {
            time_s: ace.lap_time_s,
            distance_m: last
                .map_or(ace.distance_m, |last| last.distance_m + gone_m(road, last.distance_m, ace.distance_m)),
            position: ace.pose.position,
            speed_mps: ace.speed_mps,
            is_flat_out: ace.input.throttle() >= FULL_THROTTLE || ace.speed_mps >= top_mps * 0.999,
            gates: last.map_or(0, |last| last.gates + gates_in(&events)),
        });
    }
}

fn gone_m(road: &Road, from_m: f64, to_m: f64) -> f64 {
    ahead_m(road, from_m, to_m).max(0.0)
}

pub(super) fn gates_in(events: &[chicane_game::Event]) -> usize {
    events.iter().filter(|event| matches!(event.kind, EventKind::Checkpoint | EventKind::Lap(_))).count()
}

impl Drive {
    /// Whether it is a flying lap.
    pub fn is_flying(&self) -> bool {
        self.lap_m.is_some()
    }

    /// "flying" or "standing".
    pub fn kind(&self) -> &'static str {
        if self.is_flying() { "flying" } else { "standing" }
    }

    /// The distance along the road at which it begins.
    pub fn start_m(&self) -> f64 {
        self.moments[0].distance_m
    }

    /// How much of the road it covers.
    pub fn length_m(&self) -> f64 {
        self.lap_m.unwrap_or(self.moments[self.moments.len() - 1].distance_m - self.start_m())
    }

    /// The moment at which it passes a distance along the road.
    pub fn moment_at(&self, distance_m: f64) -> &Moment {
        self.at(self.tick_at(distance_m))
    }

    /// The time at which it passes a distance along the road, between ticks too.
    pub fn time_at_s(&self, distance_m: f64) -> f64 {
        let (distance_m, after) = (self.in_lap_m(distance_m), self.moment_at(distance_m));
        after.time_s - ((after.distance_m - distance_m) / after.speed_mps.max(1.0)).clamp(-TICK_S, TICK_S)
    }

    fn in_lap_m(&self, distance_m: f64) -> f64 {
        self.lap_m.map_or(distance_m, |lap_m| self.start_m() + (distance_m - self.start_m()).rem_euclid(lap_m))
    }

    pub(super) fn tick_at(&self, distance_m: f64) -> isize {
        let distance_m = self.in_lap_m(distance_m);
        self.moments.partition_point(|moment| moment.distance_m < distance_m).min(self.moments.len() - 1) as isize
    }

    /// The ticks of a stretch of road. On a loop the second may be in the next lap.
    pub(super) fn ticks_over(&self, start_m: f64, length_m: f64) -> [isize; 2] {
        let [first, last] = [start_m, start_m + length_m].map(|distance_m| self.tick_at(distance_m));
        let wraps = self.lap_m.is_some_and(|lap_m| last < first || (last == first && length_m > lap_m / 2.0));
        [first, last + if wraps { self.moments.len() as isize } else { 0 }]
    }

    /// A loop's ticks go round and round, and a stage's stop at its ends.
    pub(super) fn at(&self, tick: isize) -> &Moment {
        let count = self.moments.len() as isize;
        &self.moments[if self.is_flying() { tick.rem_euclid(count) } else { tick.clamp(0, count - 1) } as usize]
    }

    pub(super) fn map(&self, tick: isize) -> DVec2 {
        on_map(self.at(tick).position)
    }

    pub(super) fn direction(&self, tick: isize) -> DVec2 {
        (self.map(tick + 1) - self.map(tick - 1)).normalize_or_zero()
    }

    /// How far it drives from one tick to another.
    pub(super) fn driven_m(&self, from: isize, to: isize) -> f64 {
        (from..to).map(|tick| self.at(tick).speed_mps * TICK_S).sum()
    }
}
