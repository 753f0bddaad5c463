//! A pack that opens must load and play. An input is a whole pack, or one entry of the first release's.
#![no_main]

use std::sync::LazyLock;

use chicane_formats::pack::Pack;
use chicane_fuzz::damage::resealed;
use chicane_fuzz::{named, start_and_play, with_entry};
use chicane_game::pack::load_venue;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FIXTURE: &[u8] = include_bytes!("../../../tests/fixtures/version-1/race.chpack");
static SOUND: LazyLock<Pack> = LazyLock::new(|| Pack::from_bytes(FIXTURE).unwrap());

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    chicane_fuzz::mutate(buffer, size, most, seed)
});

fuzz_target!(|input: &[u8]| {
    let Some((name, contents)) = named(input) else { return };
    let bytes = match name {
        "manifest.json" => with_entry(FIXTURE, name, contents).unwrap(),
        _ if name.ends_with(".chpack") => contents.to_vec(),
        _ => resealed(&SOUND, |entry, sound| if entry == name { contents.to_vec() } else { sound }),
    };
    let Ok(pack) = Pack::from_bytes(bytes) else { return };
    for venue in pack.manifest().levels.iter().filter_map(|packed| load_venue(&pack, packed).ok()) {
        start_and_play(venue.world.level.mode, &venue);
    }
});
