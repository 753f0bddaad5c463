//! The time to draw the retro view, on whichever device the machine has.

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::time::Instant;

use chicane_assets::Catalog;
use chicane_formats::{Level, Mode};
use chicane_game::{Game, Setup, Venue};
use chicane_render::{Gpu, RetroRenderer, Target};
use chicane_world::World;

const SIZE_PX: [u32; 2] = [1280, 720];
const FRAMES: usize = 100;
const TICKS_BETWEEN_FRAMES: u32 = 60;
/// Thirty frames a second, even in software.
const TARGET_MS: f64 = 33.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Level::from_ron(include_str!("../../../samples/sunset-run.level.ron"))?;
    let (venue, gpu) = (Venue::from(World::build(level, Catalog::builtin())), Gpu::headless()?);
    let (mut renderer, target) = (RetroRenderer::new(&gpu), Target::new(&gpu, SIZE_PX));
    renderer.prepare(&gpu, &venue.world);
    let mut game = Game::start(Mode::Arcade, &venue, &Setup::default())?;
    let mut frames_ms = Vec::new();
    for _ in 0..FRAMES {
        (0..TICKS_BETWEEN_FRAMES).for_each(|_| game.step(&venue, None, &mut Vec::new()));
        let start = Instant::now();
        renderer.draw(&gpu, &target, &venue.world, &game.scene(&venue, 1.0));
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        frames_ms.push(start.elapsed().as_secs_f64() * 1e3);
    }
    frames_ms.sort_by(f64::total_cmp);
    let (name, median_ms) = ("retro frame of Sunset Run at 1280x720, median", frames_ms[FRAMES / 2]);
    let (measured, target) = (format!("{median_ms:.1} ms"), format!("{TARGET_MS} ms"));
    println!("{name:<58} {measured:>12}   target {target:<12} {}", if median_ms <= TARGET_MS { "ok" } else { "MISS" });
    Ok(())
}
