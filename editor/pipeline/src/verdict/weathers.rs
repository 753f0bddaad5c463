//! The bot's lap in each weather that changes the grip.

use chicane_formats::{Level, Weather, details};
use chicane_world::{Cancel, World};
use rayon::prelude::*;
use serde::Serialize;

use super::verdict;
use crate::venue_for;

/// A standing lap with one weather all the way round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeatherLap {
    /// Fog's lap is the clear one.
    pub weather: Weather,
    /// `None` if the bot can't finish.
    pub time_s: Option<f64>,
}

/// In the dry, in rain and in snow, whatever weather the level has.
pub fn laps_by_weather(world: &World, cancel: &Cancel) -> Vec<WeatherLap> {
    let lap_in = |weather: Weather| {
        let mut level = Level::clone(&world.level);
        level.set_detail(&details::WEATHER, level.id, weather);
        world.objects.spans().for_each(|span| level.set_detail(&details::SPAN_WEATHER, span.id, None));
        let venue = venue_for(&World::build(level, world.catalog.clone()), world.level.mode, cancel);
        WeatherLap {
            weather,
            time_s: venue.and_then(|venue| verdict(&venue, cancel)).ok().and_then(|verdict| verdict.outcome.lap_s()),
        }
    };
    [Weather::Clear, Weather::Rain, Weather::Snow].into_par_iter().map(lap_in).collect()
}
