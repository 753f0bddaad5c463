//! A race as a replay holds it. Nothing that a bot thinks is kept or checked, so bots are free to change.

use chicane_formats::{Colour, key_of};
use chicane_world::Random;
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::bot::Bot;
use super::racer::Racer;
use super::{Offsets, Race, STREAM, offsets_for};
use crate::arcade::traffic::Traffic;
use crate::{Driver, StartError, Venue};

/// All that is kept of a bot.
#[derive(Serialize, Deserialize)]
struct BotKind {
    driver: Driver,
    skill: f64,
}

/// The state of a [`Race`], less its bots' plans and memories.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRace {
    tick: u64,
    green_tick: u64,
    laps: u32,
    teams: [(String, Colour); 2],
    racers: Vec<Racer<BotKind>>,
    blocks: Blocks,
    traffic: Traffic,
}

impl From<Race> for StoredRace {
    fn from(Race { tick, green_tick, laps, teams, racers, blocks, traffic }: Race) -> Self {
        let kind_of = |bot: Bot| BotKind { driver: bot.driver(), skill: bot.skill() };
        let racers = racers.into_iter().map(|racer| racer.map_bot(kind_of)).collect();
        Self { tick, green_tick, laps, teams, racers, blocks, traffic }
    }
}

impl StoredRace {
    /// The race, with bots that know nothing until [`Race::brief_bots`].
    pub(crate) fn into_race(self, seed: u64) -> Race {
        let Self { tick, green_tick, laps, teams, racers: stored, blocks, traffic } = self;
        let mut racers = Vec::new();
        for (index, racer) in (0..).zip(stored) {
            let random = Random::new(&[STREAM, seed, index]);
            racers.push(racer.map_bot(|kind| Bot::new(kind.driver, kind.skill, &Offsets::new(), random)));
        }
        Race { tick, green_tick, laps, teams, racers, blocks, traffic }
    }
}

impl Race {
    /// Starts each bot afresh, knowing the level's offsets.
    pub(crate) fn brief_bots(&mut self, venue: &Venue) -> Result<(), StartError> {
        let offsets = offsets_for(self.racers.iter().map(|racer| racer.bot.driver()), venue)?;
        for racer in &mut self.racers {
            racer.bot.relearn(&offsets);
        }
        Ok(())
    }

    /// A hash of what has happened on the course. It leaves out the bots, and all that is measured from their line.
    pub(crate) fn replay_checksum(&self) -> u64 {
        let mut racers = Vec::with_capacity(self.racers.len());
        for racer in &self.racers {
            let progress = &racer.progress;
            let result = (progress.gates_passed(), &progress.laps, progress.finished_at, racer.resets);
            racers.push((&racer.car, racer.input, racer.contact, result));
        }
        let blocks: Vec<_> = self.blocks.all().iter().map(|block| (block.pose, block.holder)).collect();
        let key = key_of(&(self.tick, self.green_tick, self.laps, racers, blocks, &self.traffic));
        let trips = self.racers.iter().filter_map(Racer::trip);
        let trips: Vec<_> = trips.map(|trip| (trip.place.road, &trip.tallies, trip.held_ticks)).collect();
        if trips.is_empty() { key } else { key_of(&(key, trips)) }
    }
}
