//! A run's state as bytes. They are release 1's for as long as the run needs none of the later [`Additions`], so
//! that its replays and checksums still hold.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::autopilot::Autopilot;
use super::car::Car;
use super::clock::Clock;
use super::solids::Solids;
use super::traffic::Traffic;
use super::{Additions, Arcade};
use crate::{Contact, Input};

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    tick: u64,
    name: Cow<'a, str>,
    car: Car,
    car_before: Car,
    input: Input,
    driving: Driving<'a>,
    shown_steer: f64,
    contact: Option<Contact>,
    resets: u32,
    clock: Cow<'a, Clock>,
    autopilot: Autopilot,
    solids: Cow<'a, Solids>,
    traffic: Cow<'a, Traffic>,
}

/// Release 1 has a `bool` here, whose two bytes are those of the first two variants.
#[derive(Serialize, Deserialize)]
enum Driving<'a> {
    ByAutopilot,
    ByPlayer,
    WithAdditions { by_player: bool, additions: Cow<'a, Additions> },
}

impl Serialize for Arcade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let driving = match (self.additions.are_unused(), self.by_player) {
            (true, false) => Driving::ByAutopilot,
            (true, true) => Driving::ByPlayer,
            (false, by_player) => Driving::WithAdditions { by_player, additions: Cow::Borrowed(&self.additions) },
        };
        let stored = Stored {
            tick: self.tick,
            name: Cow::Borrowed(&self.name),
            car: self.car,
            car_before: self.car_before,
            input: self.input,
            driving,
            shown_steer: self.shown_steer,
            contact: self.contact,
            resets: self.resets,
            clock: Cow::Borrowed(&self.clock),
            autopilot: self.autopilot,
            solids: Cow::Borrowed(&self.solids),
            traffic: Cow::Borrowed(&self.traffic),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Arcade {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let (by_player, additions) = match stored.driving {
            Driving::ByAutopilot => (false, Additions::default()),
            Driving::ByPlayer => (true, Additions::default()),
            Driving::WithAdditions { by_player, additions } => (by_player, additions.into_owned()),
        };
        Ok(Self {
            tick: stored.tick,
            name: stored.name.into_owned(),
            car: stored.car,
            car_before: stored.car_before,
            input: stored.input,
            by_player,
            shown_steer: stored.shown_steer,
            contact: stored.contact,
            resets: stored.resets,
            clock: stored.clock.into_owned(),
            autopilot: stored.autopilot,
            solids: stored.solids.into_owned(),
            traffic: stored.traffic.into_owned(),
            additions,
            ignores_ramps: false,
        })
    }
}
