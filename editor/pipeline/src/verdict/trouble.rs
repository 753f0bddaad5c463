//! Where a bot's trouble began, which may be well before the place at which it gives up.

use chicane_game::{Event, EventKind, Game, RacerReport, Venue};
use glam::DVec3;

/// A bot that has raced this far past its last trouble has put it behind it.
const CLEAR_M: f64 = 30.0;

/// A place that a problem can point to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub position: DVec3,
    pub distance_m: f64,
}

impl Spot {
    pub fn of(bot: &RacerReport<'_>) -> Self {
        Self { position: bot.pose.position, distance_m: bot.distance_m }
    }
}

/// Follows one bot through a run.
#[derive(Default)]
pub(super) struct TroubleWatch {
    /// Where the present trouble began.
    present: Option<Spot>,
    /// The furthest distance raced at which it has been in trouble.
    last_trouble_m: f64,
    /// Where the trouble began that led to the first reset.
    before_first_reset: Option<Spot>,
    events_seen: usize,
}

impl TroubleWatch {
    /// `events` are all those of the run so far.
    pub fn watch(&mut self, game: &Game, venue: &Venue, bot: &RacerReport<'_>, events: &[Event]) {
        let race = game.as_race();
        let raced_m = race.and_then(|race| race.raced_m(venue, 0)).unwrap_or(bot.distance_m);
        let is_recovering = race.is_some_and(|race| race.is_recovering(0));
        let reset = events[self.events_seen..].iter().find(|event| event.kind == EventKind::Reset);
        self.events_seen = events.len();

        if let Some(reset) = reset {
            let began = *self.present.get_or_insert(Spot { position: reset.position, distance_m: reset.distance_m });
            self.before_first_reset.get_or_insert(began);
        } else if is_recovering {
            self.present.get_or_insert(Spot::of(bot));
        }
        if reset.is_some() || is_recovering {
            self.last_trouble_m = self.last_trouble_m.max(raced_m);
        } else if raced_m > self.last_trouble_m + CLEAR_M {
            self.present = None;
        }
    }

    /// Where the trouble began that the bot is still in.
    pub fn present(&self) -> Option<Spot> {
        self.present
    }

    pub fn before_first_reset(&self) -> Option<Spot> {
        self.before_first_reset
    }
}
