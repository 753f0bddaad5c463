//! A track file that parses is fitted, and the level that it makes must save and build.
#![no_main]

use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_fuzz::{named, save_and_build};
use chicane_world::Cancel;
use chicane_world::fit::{self, Candidates, ImportOptions, Pick, Size};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    chicane_fuzz::mutate(buffer, size, most, seed)
});

fuzz_target!(|input: &[u8]| {
    let Some((name, text)) = named(input) else { return };
    let Some(format) = TrackFormat::of(name.as_ref()) else { return };
    let read = match format {
        TrackFormat::Kmz => NamedTrack::from_bytes(text, format, None),
        _ => NamedTrack::parse(&String::from_utf8_lossy(text), format, None),
    };
    let Ok(track) = read else { return };
    let Ok(candidates) = Candidates::of(&track, &Cancel::default()) else { return };
    // The input's length chooses among the ways to pick, so that each is tried.
    let picks = [Pick::Best, Pick::Candidate(1), Pick::LapLengthM(1_000.0), Pick::Lines(vec![0, 1, 2])];
    let pick = picks.get(input.len() % 8).unwrap_or(&Pick::Best);
    // A track that is too short or too long gets a length, as its message advises.
    let sized = ImportOptions { size: Size::LengthM(1_000.0), ..ImportOptions::default() };
    let import = |options| fit::import_picked(&track, &candidates, pick, name, &options, &Cancel::default());
    if let Ok(imported) = import(ImportOptions::default()).or_else(|_| import(sized)) {
        save_and_build(imported.level);
    }
});
