//! A level that a bot can't get round, or not without being put back on the road.

use chicane_formats::{IdSource, Level, Mode, Tunable};
use chicane_game::{Driver, Setup, Venue};
use chicane_world::{Cancel, World};

use super::{Problem, Remedy, pointless_main_road, undrivable_way};
use crate::verdict::{Failure, Outcome, Verdict, verdict, verdict_by};

/// What a fix gives a stage, as a multiple of the bot's time with no traffic.
const TIME_ALLOWANCE: f64 = 1.25;

pub(super) fn check(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    let world = &venue.world;
    let is_unbaked = world.level.mode == Mode::Race && venue.track.is_none();
    if world.level.mode == Mode::Balloon || !world.has_somewhere_to_drive() || is_unbaked {
        return Vec::new();
    }
    match verdict(venue, cancel) {
        Ok(verdict) => {
            let mut found = with_ways(world, &verdict);
            // What stops the ace stops the learner too, and one fault is reported once.
            if !found.iter().any(Problem::is_error) {
                found.extend(learner_problems(venue, cancel));
            }
            found
        }
        Err(_) if cancel.is_cancelled() => Vec::new(),
        Err(error) => vec![Problem::error("unplayable", error.to_string())],
    }
}

/// The ace's or the autopilot's part of the check, with that of each way, for a caller that has the verdict already.
pub fn of_verdict(world: &World, verdict: &Verdict) -> Vec<Problem> {
    super::finish(&world.level, with_ways(world, verdict))
}

/// The problems of the bot's lap, and then of each way. A lap that fails would fail every way too.
fn with_ways(world: &World, verdict: &Verdict) -> Vec<Problem> {
    let mut found = problems(world, verdict);
    if !matches!(verdict.outcome, Outcome::Failed { .. }) {
        found.extend(undrivable_way::unrouted(world, verdict));
        found.extend(pointless_main_road::check(world, verdict));
    }
    found
}

/// The learner's part of the check, which takes a lap. It is empty unless the level races a learner.
pub fn of_learner(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    super::finish(&venue.world.level, learner_problems(venue, cancel))
}

fn learner_problems(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    let level = &venue.world.level;
    let entrants = Setup::for_race(&level.settings.race).entrants;
    if level.mode != Mode::Race || entrants.iter().all(|entrant| entrant.driver != Driver::Learner) {
        return Vec::new();
    }
    // A race that can't start is reported by the ace's part.
    verdict_by(Driver::Learner, venue, cancel).map_or_else(|_| Vec::new(), |verdict| problems(&venue.world, &verdict))
}

fn problems(world: &World, verdict: &Verdict) -> Vec<Problem> {
    let bot = match (world.level.mode, verdict.driver) {
        (Mode::Race, Driver::Ace) => "The ace bot",
        (Mode::Race, Driver::Learner) => "The learner bot",
        _ => "The autopilot",
    };
    let (problem, position, distance_m) = match verdict.outcome {
        Outcome::Failed { cause: Failure::Stuck, position, distance_m } => {
            let message = format!("{bot} can't finish: it gets stuck {distance_m:.0} m along the road");
            (Problem::error("bot-cannot-finish", message), position, distance_m)
        }
        Outcome::Failed { cause: Failure::OutOfTime, position, distance_m } => {
            let message = format!("{bot} can't finish: it runs out of time {distance_m:.0} m along the road");
            (Problem::error("bot-cannot-finish", message).fix(AllowEnoughTime), position, distance_m)
        }
        Outcome::Lap { .. } | Outcome::Score(_) => {
            let Some(spot) = verdict.before_first_reset else { return Vec::new() };
            let message = format!("{bot} gets stuck {:.0} m along the road, and has to be put back", spot.distance_m);
            (Problem::warning("bot-reset", message), spot.position, spot.distance_m)
        }
    };
    vec![problem.about(world.road.anchor_at(distance_m).map(|anchor| anchor.piece)).at(position)]
}

#[derive(Debug)]
struct AllowEnoughTime;

impl Remedy for AllowEnoughTime {
    fn label(&self) -> String {
        "Raise the time limit".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let mut untimed = level.clone();
        untimed.settings_mut().stage.time_limit_s = 0.0;
        let venue = Venue::from(World::build(untimed, world.catalog.clone()));
        if let Some(lap_s) = verdict(&venue, &Cancel::default()).ok().and_then(|verdict| verdict.outcome.lap_s()) {
            let stage = &mut level.settings_mut().stage;
            stage.time_limit_s = (lap_s * TIME_ALLOWANCE + 1.0).ceil();
            stage.clamp_to_ranges();
        }
    }
}
