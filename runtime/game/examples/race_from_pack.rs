//! Loads a pack and steps its first race, with the library crates alone.
//!
//! `cargo run -p chicane-game --example race_from_pack -- tour.chpack`

use chicane_formats::Mode;
use chicane_formats::pack::Pack;
use chicane_game::{EventKind, Game, Setup, TICK_RATE, pack};

const LONGEST_RACE_S: u32 = 1_800;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a .chpack")?;
    let pack = Pack::open(path.as_ref())?;
    let mut levels = pack.manifest().levels.iter();
    let level = levels.find(|level| level.mode == Mode::Race.name()).ok_or("the pack has no race")?;
    let venue = pack::load_venue(&pack, level)?;
    let mut game = Game::start(Mode::Race, &venue, &Setup::for_race(&venue.world.level.settings.race))?;

    let mut events = Vec::new();
    while !game.is_over() && game.tick() < u64::from(LONGEST_RACE_S * TICK_RATE) {
        // `Some(Input::new(throttle, brake, steer))` would drive the first car. `None` leaves it to its bot.
        game.step(&venue, None, &mut events);
        for event in events.drain(..) {
            if let EventKind::Lap(lap) = event.kind {
                println!("{}: a lap of {:.2} s", game.racers(&venue)[event.racer].name, lap.time_s);
            }
        }
    }
    println!("{} took {} ticks, checksum {:016x}", level.name, game.tick(), game.checksum());
    Ok(())
}
