//! Who races, and where each starts.

use chicane_formats::RaceSettings;
use chicane_world::Pose;
use chicane_world::course::grid_slots;

use super::Track;
use crate::{Driver, Entrant, Setup, StartPlace, Venue};

const BOT_NAMES: [&str; 16] = [
    "Comet", "Dynamo", "Ember", "Flint", "Gale", "Halo", "Ion", "Jet", "Kite", "Lynx", "Magnet", "Nitro", "Onyx",
    "Piston", "Quartz", "Rocket",
];
/// Rivals' skills lie within this of the level's figure, so that they have someone to overtake.
const SKILL_SPREAD: f64 = 0.12;
/// Between cars that start under way, in single file.
const ROLLING_GAP_M: f64 = 10.0;

impl Setup {
    /// A player and the rivals that a level asks for, in alternate teams.
    pub fn for_race(settings: &RaceSettings) -> Self {
        let rivals = settings.racers.saturating_sub(1) as usize;
        let learners_among = |count: usize| (count as f64 * settings.learner_share).round();
        let mut setup = Self::default();
        setup.entrants.extend((1..=rivals).map(|index| {
            // Learners come in pairs, one for each team.
            let pair = index.div_ceil(2);
            let is_learner = learners_among(pair) > learners_among(pair - 1);
            // The quickest start at the back, beside the player.
            let spread = if rivals > 1 { 1.0 - 2.0 * (index - 1) as f64 / (rivals - 1) as f64 } else { 0.0 };
            let skill = (settings.bot_skill + SKILL_SPREAD * spread).clamp(0.0, 1.0);
            Entrant { skill, ..bot(index, if is_learner { Driver::Learner } else { Driver::Ace }) }
        }));
        setup
    }

    /// `count` bots of one kind at full skill, in alternate teams.
    pub fn with_bots(count: usize, driver: Driver) -> Self {
        Self { entrants: (0..count).map(|index| bot(index, driver)).collect(), ..Self::default() }
    }
}

fn bot(index: usize, driver: Driver) -> Entrant {
    let name = match (BOT_NAMES[index % BOT_NAMES.len()], index / BOT_NAMES.len()) {
        (name, 0) => name.to_owned(),
        (name, round) => format!("{name} {}", round + 1),
    };
    Entrant { name, driver, skill: 1.0, team: (index % 2) as u8 }
}

/// Where each entrant starts, and at what speed. The first starts at the back.
pub(super) fn starts(venue: &Venue, track: &Track, setup: &Setup) -> Vec<(Pose, f64)> {
    let count = setup.entrants.len();
    let StartPlace::OnRoad { distance_m, offset, speed_mps } = setup.place else {
        let slots = grid_slots(&track.course().world, count as u32);
        return (0..count).rev().map(|slot| (slots.get(slot).copied().unwrap_or_default(), 0.0)).collect();
    };
    let starts = (0..count).map(|index| {
        let frame = venue.world.road.frame_at(distance_m + index as f64 * ROLLING_GAP_M);
        let pose = Pose { position: frame.point(frame.lateral_m(offset)), heading_rad: frame.heading_rad };
        (pose, speed_mps.clamp(0.0, venue.world.level.settings.car.top_speed_mps))
    });
    starts.collect()
}
