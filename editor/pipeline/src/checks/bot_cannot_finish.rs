//! A level that the bot can't get round, or not without being put back on the road.

use chicane_formats::{IdSource, Level, Mode, Tunable};
use chicane_game::{EventKind, Venue};
use chicane_world::{Cancel, World};

use super::{Problem, Remedy};
use crate::verdict::{Failure, Outcome, Verdict, verdict};

/// What a fix gives a stage, as a multiple of the bot's time with no traffic.
const TIME_ALLOWANCE: f64 = 1.25;

pub(super) fn check(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    let world = &venue.world;
    let is_unbaked = world.level.mode == Mode::Race && venue.track.is_none();
    if world.level.mode == Mode::Balloon || !world.has_somewhere_to_drive() || is_unbaked {
        return Vec::new();
    }
    match verdict(venue, cancel) {
        Ok(verdict) => problems(world, &verdict),
        Err(_) if cancel.is_cancelled() => Vec::new(),
        Err(error) => vec![Problem::error("unplayable", error.to_string())],
    }
}

/// The same check, for a caller that has the verdict already.
pub fn of_verdict(world: &World, verdict: &Verdict) -> Vec<Problem> {
    super::finish(&world.level, problems(world, verdict))
}

fn problems(world: &World, verdict: &Verdict) -> Vec<Problem> {
    let bot = if world.level.mode == Mode::Race { "The ace bot" } else { "The autopilot" };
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
            let Some(reset) = verdict.incidents.iter().find(|event| event.kind == EventKind::Reset) else {
                return Vec::new();
            };
            let message = format!("{bot} gets stuck {:.0} m along the road, and has to be put back", reset.distance_m);
            (Problem::warning("bot-reset", message), reset.position, reset.distance_m)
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
