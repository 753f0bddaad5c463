//! Where a tester's note is pinned.

use chicane_formats::replay::{Note, NoteStatus};
use chicane_formats::{IdSource, Place};
use chicane_game::TICK_RATE;
use chicane_game::replay::Recording;
use chicane_world::maths::{on_map, rounded};

/// How long before its note a retest begins.
const RUN_UP_TICKS: u64 = 5 * TICK_RATE as u64;

/// A note at the playhead, with no text yet.
pub fn blank_note(recording: &Recording) -> Option<Note> {
    let racers = recording.game().racers(recording.venue());
    let car = racers.first()?;
    let map = on_map(car.pose.position);
    let (place, _) = place_and_speed(recording)?;

    let mut earlier = recording.clone();
    earlier.seek(recording.tick().saturating_sub(RUN_UP_TICKS));
    Some(Note {
        id: IdSource::random().fresh(),
        status: NoteStatus::Open,
        text: String::new(),
        author: car.name.to_owned(),
        place,
        map_m: (rounded(map.x, 1), rounded(map.y, 1)),
        tick: recording.tick(),
        run_up: place_and_speed(&earlier)?,
    })
}

/// The player's, at the playhead.
fn place_and_speed(recording: &Recording) -> Option<(Place, f64)> {
    let game = recording.game();
    let venue = recording.venue();
    let racers = game.racers(venue);
    let car = racers.first()?;
    let place = match game.scene(venue, 1.0).flight {
        Some(flight) => {
            let under = flight.tiles.into_iter().min_by(|a, b| a.ahead_m.abs().total_cmp(&b.ahead_m.abs()))?;
            let x_m = if under.mirrored { -car.pose.position.x } else { car.pose.position.x };
            Place::Tile { tile: under.id, x_m: rounded(x_m, 1), z_m: rounded(under.ahead_m, 1) }
        }
        None => {
            let anchor = venue.world.road.anchor_at(car.distance_m)?;
            Place::by_road(anchor, rounded(car.offset, 3))
        }
    };
    Some((place, rounded(car.speed_mps, 2)))
}
