//! A level that opens must save, build and play. A race is played by the `pack` target, which needs no bake.
#![no_main]

use chicane_formats::Level;
use chicane_fuzz::{named, save_and_build, start_and_play};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    chicane_fuzz::mutate(buffer, size, most, seed)
});

fuzz_target!(|input: &[u8]| {
    let Some((_, text)) = named(input) else { return };
    if let Ok(level) = Level::from_ron(&String::from_utf8_lossy(text)) {
        start_and_play(level.mode, &save_and_build(level).into());
    }
});
