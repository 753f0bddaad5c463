//! Running a learner alone, for what it learns.

use chicane_world::Cancel;

use super::{Offsets, Race, offsets, track_of};
use crate::{Driver, EventKind, Lap, Rules, Setup, StartError, Venue};

/// The result of training. [`offsets::keep`] stores it in the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Training {
    /// Fewer than were asked for if it was cancelled, or if the learner could not get round.
    pub laps: Vec<Lap>,
    /// All that the learner knew at the end, with what it began with.
    pub offsets: Offsets,
    /// How often it had to be put back on the road.
    pub resets: u32,
}

/// Drives `laps` laps, or that many runs of an open road, and tells `on_lap` of each.
///
/// It carries on from the level's offsets, but for stale ones that are not locked.
pub fn train(venue: &Venue, laps: u32, cancel: &Cancel, mut on_lap: impl FnMut(Lap)) -> Result<Training, StartError> {
    let mut training = Training { offsets: offsets::trusted(&venue.world, track_of(venue)?), ..Training::default() };
    let setup = Setup { laps: Some(laps), traffic: Some(0), ..Setup::with_bots(1, Driver::Learner) };
    let mut events = Vec::new();
    while training.laps.len() < laps as usize {
        let mut race = Race::start_knowing(venue, &setup, &training.offsets, &[])?;
        // Offsets lie on the lap, so that is what it practises.
        if let Some(trip) = &mut race.racers[0].whereabouts.trip {
            trip.plan.keeps_to_lap = true;
        }
        while !race.is_over() && !cancel.is_cancelled() {
            race.step(venue, None, &mut events);
            for event in events.drain(..) {
                if let EventKind::Lap(lap) = event.kind {
                    training.laps.push(lap);
                    on_lap(lap);
                }
            }
        }
        training.offsets = race.learnt(0).cloned().unwrap_or_default();
        training.resets += race.racers[0].resets;
        if race.racers[0].progress.finished_at.is_none() {
            break;
        }
    }
    Ok(training)
}
