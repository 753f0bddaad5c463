//! A track file that parses is fitted, and the level that it makes must save and build.
#![no_main]

use chicane_formats::track::{Track, TrackFormat};
use chicane_fuzz::{named, save_and_build};
use chicane_world::Cancel;
use chicane_world::fit::{self, ImportOptions, Size};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    chicane_fuzz::mutate(buffer, size, most, seed)
});

fuzz_target!(|input: &[u8]| {
    let Some((name, text)) = named(input) else { return };
    let Some(format) = TrackFormat::of(name.as_ref()) else { return };
    let Ok(track) = Track::parse(&String::from_utf8_lossy(text), format, None) else { return };
    // A track that is too short or too long gets a length, as its message advises.
    let sized = ImportOptions { size: Size::LengthM(1_000.0), ..ImportOptions::default() };
    let import = |options| fit::import(&track, name, &options, &Cancel::default());
    if let Ok(imported) = import(ImportOptions::default()).or_else(|_| import(sized)) {
        save_and_build(imported.level);
    }
});
