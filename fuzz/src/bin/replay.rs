//! A replay that opens must play. An input is a whole replay, or an entry such as `race.chreplay/script.bin`.
#![no_main]

use std::sync::{Arc, LazyLock};

use chicane_formats::Mode;
use chicane_formats::replay::Replay;
use chicane_fuzz::{named, play, save_and_build, with_entry};
use chicane_game::Venue;
use chicane_game::race::Track;
use chicane_game::replay::{Ghost, PoseReel, Script};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const ARCADE: &[u8] = include_bytes!("../../../tests/fixtures/simulation-1/arcade.chreplay");
const BALLOON: &[u8] = include_bytes!("../../../tests/fixtures/simulation-1/balloon.chreplay");
const RACE: &[u8] = include_bytes!("../../../tests/fixtures/replay-2/race-2.chreplay");

/// Baked once, because a bake for each input would leave time for few.
static TRACK: LazyLock<Option<Arc<Track>>> =
    LazyLock::new(|| Venue::for_race(save_and_build(Replay::from_bytes(RACE).unwrap().level)).track);

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    chicane_fuzz::mutate(buffer, size, most, seed)
});

fuzz_target!(|input: &[u8]| {
    let Some(replay) = named(input).and_then(|(name, contents)| open(name, contents)) else { return };
    let world = save_and_build(replay.level.clone());
    let mut scene = PoseReel::of(&replay).scene(&world, replay.heading.first_tick as f64 + 9.5);
    Ghost::of_lap(&replay.poses[0], 0).join(&mut scene, &world, 1.0);

    // Read without its checksums, which no changed start state would match.
    let Ok(script) = Script::from_bytes(&replay.script) else { return };
    let venue = Venue { world, track: TRACK.clone().filter(|_| script.mode() == Mode::Race) };
    if let Ok(game) = script.start(&venue) {
        play(game, &venue);
    }
});

fn open(name: &str, contents: &[u8]) -> Option<Replay> {
    let bytes = match name.split_once('/') {
        Some(("arcade.chreplay", entry)) => with_entry(ARCADE, entry, contents)?,
        Some(("balloon.chreplay", entry)) => with_entry(BALLOON, entry, contents)?,
        Some((_, entry)) => with_entry(RACE, entry, contents)?,
        None => contents.to_vec(),
    };
    Replay::from_bytes(&bytes).ok()
}
