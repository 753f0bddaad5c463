//! The balloon game, on tiles made for each rule.

mod rules;
mod world;

use chicane_assets::Catalog;
use chicane_formats::{FlightKind, FlightMarker, IdSource, Kind, Level, Mode, Object, Place};
use chicane_game::balloon::{Flight, FlightScene};
use chicane_game::{EventKind, Input, Rules, Setup, StartPlace, TICK_RATE, Venue};
use chicane_world::World;
use chicane_world::flight::edit::add_tile;

/// A first tile of 640 m that never comes up again, with markers by metres right and metres into the flight.
/// The speed stays at 20 m/s.
fn course(markers: &[(FlightKind, f64, f64)]) -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Balloon, ids);
    let settings = level.settings_mut();
    (settings.terrain.cell_size_m, settings.balloon.start_speed_mps, settings.balloon.speed_up_mps2) =
        (20.0, 20.0, 0.0);
    let [tile, _] = [(); 2].map(|()| add_tile(&mut level, ids));
    level.flight_tiles[0].weight = 0.0;
    for &(kind, x_m, ahead_m) in markers {
        let place = Place::Tile { tile, x_m, z_m: 320.0 - ahead_m };
        level.add(Object::new(Kind::Flight(FlightMarker { kind, asset: None }), place), ids);
    }
    level
}

struct Run {
    venue: Venue,
    flight: Flight,
    events: Vec<EventKind>,
}

impl Run {
    fn over(level: Level) -> Self {
        let setup = Setup { place: StartPlace::Tile(level.flight_tiles[0].id), ..Setup::default() };
        let venue = Venue::from(World::build(level, Catalog::builtin()));
        Self { flight: Flight::start(&venue, &setup).unwrap(), venue, events: Vec::new() }
    }

    fn play(&mut self, seconds: f64, input: Option<Input>) -> &mut Self {
        let mut events = Vec::new();
        (0..(seconds * f64::from(TICK_RATE)) as u64).for_each(|_| self.flight.step(&self.venue, input, &mut events));
        self.events.extend(events.iter().map(|event| event.kind));
        self
    }

    fn drift(&mut self, seconds: f64) -> &mut Self {
        self.play(seconds, Some(Input::default()))
    }

    fn scene(&self) -> FlightScene {
        self.flight.scene(&self.venue, 1.0).flight.unwrap()
    }
}
