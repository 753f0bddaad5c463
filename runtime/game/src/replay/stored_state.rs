//! A replay that began under way stores a game's state. The rules trust their state, so it is checked before they see it.

use serde_json::Value;

use crate::{Game, Venue};

/// No length, speed or time in a run comes near this, and products of such figures stay finite.
const LARGEST_FIGURE: f64 = 1e10;

/// Whether every figure of `game` is one that a run could reach, and every index names something in `venue`.
pub(super) fn is_playable(game: &Game, venue: &Venue) -> bool {
    let fits = match game {
        Game::Arcade(arcade) => arcade.fits(&venue.world),
        Game::Race(race) => race.fits(venue),
        Game::Balloon(flight) => flight.fits(&venue.world),
    };
    fits && game.tick() <= u32::MAX.into() && has_sound_figures(game)
}

/// It goes by way of JSON to reach every field, of any game. A figure that isn't finite doesn't survive the way back.
fn has_sound_figures(game: &Game) -> bool {
    let Ok(fields) = serde_json::to_value(game) else { return false };
    are_modest(&fields) && serde_json::from_value::<Game>(fields).is_ok_and(|again| again == *game)
}

fn are_modest(fields: &Value) -> bool {
    match fields {
        Value::Number(figure) if figure.is_f64() => {
            figure.as_f64().is_some_and(|figure| figure.abs() <= LARGEST_FIGURE)
        }
        Value::Array(items) => items.iter().all(are_modest),
        Value::Object(named) => named.values().all(are_modest),
        _ => true,
    }
}
