//! The stress test: many seeded races of mixed skill, to find where a level goes wrong.

mod corners;
mod heat;

use std::sync::atomic::{AtomicUsize, Ordering};

use chicane_formats::Mode;
use chicane_game::race::Race;
use chicane_game::replay::Recording;
use chicane_game::{Contact, Driver, Event, EventKind, Rules, Setup, StartError, TICK_RATE, Venue};
use chicane_world::{Cancel, Random};
use glam::DVec3;
use rayon::prelude::*;

pub use self::corners::Corner;
use self::corners::Passes;
pub(crate) use self::corners::ahead_m;
pub use self::heat::{Heat, HotSpot};

/// Rivals' skills are drawn from this range.
const SKILLS: [f64; 2] = [0.5, 1.0];
/// Learners haven't seen the level before, so they find what will catch a newcomer out.
const LEARNER_SHARE: f64 = 0.5;
/// Speeds are read, and the cancel flag looked at, once in this many ticks.
const SAMPLE_TICKS: u64 = 4;
/// A moment is watched from this long before it.
const LEAD_IN_TICKS: u64 = 4 * TICK_RATE as u64;

/// What to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// How many races, each with a grid of its own.
    pub races: usize,
    /// The laps of each race, on a closed road.
    pub laps: u32,
    /// The same seed gives the same races.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self { races: 24, laps: 2, seed: 0 }
    }
}

impl Plan {
    /// One race's grid: the level's number of racers, each with a kind and a skill drawn from the seed.
    fn setup(&self, venue: &Venue, race: usize) -> Setup {
        let mut random = Random::new(&[self.seed, race as u64]);
        let grid = Setup::with_bots(venue.world.level.settings.race.racers as usize, Driver::Ace);
        let mut setup = Setup { seed: random.bits(), laps: Some(self.laps), ..grid };
        for entrant in &mut setup.entrants {
            entrant.skill = random.between(SKILLS[0], SKILLS[1]);
            entrant.driver = if random.unit() < LEARNER_SHARE { Driver::Learner } else { Driver::Ace };
        }
        setup
    }
}

/// What happened to a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncidentKind {
    /// Into a wall, a prop or a block.
    Crash,
    /// It left the road.
    OffRoad,
    /// It was put back on the road.
    Reset,
    /// Between two cars. Each of them counts.
    Collision,
    /// It passed another car.
    Overtake,
}

impl IncidentKind {
    /// What the level itself is to blame for.
    pub const TROUBLE: [Self; 3] = [Self::Crash, Self::OffRoad, Self::Reset];

    fn of(event: &Event) -> Option<Self> {
        match event.kind {
            EventKind::Hit(Contact::Car) => Some(Self::Collision),
            EventKind::Hit(_) => Some(Self::Crash),
            EventKind::OffRoad => Some(Self::OffRoad),
            EventKind::Reset => Some(Self::Reset),
            EventKind::Overtake => Some(Self::Overtake),
            _ => None,
        }
    }
}

/// One thing that happened, with all that it takes to see it again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    /// What happened.
    pub kind: IncidentKind,
    /// Which of the plan's races, from 0.
    pub race: usize,
    /// When, in ticks from the start of that race.
    pub tick: u64,
    /// The car's place in that race's list of entrants.
    pub racer: usize,
    /// Where, in the world.
    pub position: DVec3,
    /// Along the road.
    pub distance_m: f64,
}

/// What the races showed. It is the same on any number of threads.
#[derive(Clone)]
#[non_exhaustive]
pub struct Report {
    /// What was raced on.
    pub venue: Venue,
    /// What was run.
    pub plan: Plan,
    /// By race, and then by time.
    pub incidents: Vec<Incident>,
    /// In road order.
    pub corners: Vec<Corner>,
    /// Cars that started, in all the races together.
    pub starters: usize,
    /// Those of them that finished.
    pub finishers: usize,
    /// From the first car home to the last, in each race that two or more finished.
    pub spreads_s: Vec<f64>,
}

/// What one race adds to a report.
struct Outcome {
    incidents: Vec<Incident>,
    passes: Passes,
    finishers: usize,
    spread_s: Option<f64>,
}

/// Runs the races in parallel. `progress` hears how many are done, from several threads. `None` if it was cancelled.
pub fn run(
    venue: &Venue,
    plan: Plan,
    cancel: &Cancel,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Option<Report>, StartError> {
    let mut corners = Corner::all_of(&venue.world.road);
    let done = AtomicUsize::new(0);
    let play_one = |race| {
        let outcome = play(venue, &plan, race, &corners, cancel);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        outcome
    };
    // Its own threads, so that a bake doesn't queue behind whole races.
    let threads = rayon::ThreadPoolBuilder::new().build().map_err(|error| StartError(error.to_string()))?;
    let outcomes: Vec<Outcome> =
        threads.install(|| (0..plan.races).into_par_iter().map(play_one).collect::<Result<_, _>>())?;
    if cancel.is_cancelled() {
        return Ok(None);
    }
    let incidents: Vec<Incident> = outcomes.iter().flat_map(|outcome| &outcome.incidents).copied().collect();
    corners::fill_in(&mut corners, &venue.world.road, outcomes.iter().map(|outcome| &outcome.passes), &incidents);
    let starters = plan.races * venue.world.level.settings.race.racers as usize;
    let finishers = outcomes.iter().map(|outcome| outcome.finishers).sum();
    let spreads_s = outcomes.iter().filter_map(|outcome| outcome.spread_s).collect();
    Ok(Some(Report { venue: venue.clone(), plan, incidents, corners, starters, finishers, spreads_s }))
}

fn play(venue: &Venue, plan: &Plan, number: usize, corners: &[Corner], cancel: &Cancel) -> Result<Outcome, StartError> {
    let mut race = Race::start(venue, &plan.setup(venue, number))?;
    let (mut incidents, mut events, mut passes) = (Vec::new(), Vec::new(), Passes::new(corners));
    while !race.is_over() && !cancel.is_cancelled() {
        for _ in 0..SAMPLE_TICKS {
            race.step(venue, None, &mut events);
            incidents.extend(events.drain(..).filter_map(|event| {
                let Event { racer, position, distance_m, .. } = event;
                Some(Incident {
                    kind: IncidentKind::of(&event)?,
                    race: number,
                    tick: race.tick(),
                    racer,
                    position,
                    distance_m,
                })
            }));
        }
        passes.watch(corners, &venue.world.road, &race.racers(venue));
    }
    let finishers = race.racers(venue).iter().filter(|racer| racer.finished).count();
    let times_s: Vec<f64> = race.standings().iter().filter_map(|standing| standing.time_s).collect();
    let spread_s = if let [first_s, .., last_s] = times_s[..] { Some(last_s - first_s) } else { None };
    Ok(Outcome { incidents, passes, finishers, spread_s })
}

impl Report {
    /// Where incidents of these kinds happen.
    pub fn heat(&self, kinds: &[IncidentKind]) -> Heat {
        Heat::of(&self.venue.world.road, self.incidents.iter().filter(|incident| kinds.contains(&incident.kind)))
    }

    /// The race of an incident, played again up to a few seconds before it. `None` if it was cancelled.
    pub fn lead_up_to(&self, incident: &Incident, cancel: &Cancel) -> Result<Option<Recording>, StartError> {
        let mut recording = Recording::start(Mode::Race, &self.venue, &self.plan.setup(&self.venue, incident.race))?;
        while recording.tick() + LEAD_IN_TICKS < incident.tick && !cancel.is_cancelled() {
            recording.step(None);
        }
        Ok((!cancel.is_cancelled()).then_some(recording))
    }
}
