//! The race samples and the race template, raced to the end.

use chicane_formats::{IdSource, Kind, Level, Mode};
use chicane_game::race::Race;
use chicane_game::{EventKind, Rules, Setup};
use chicane_pipeline::{samples, templates, venue_for};
use chicane_world::Cancel;

use crate::levels::world_of;

#[test]
fn a_full_grid_finishes_every_race_that_ships_and_uses_its_blocks() {
    let samples = samples::all().iter().map(|sample| Level::from_ron(sample.text).unwrap());
    let mut levels: Vec<Level> = samples.filter(|level| level.mode == Mode::Race).collect();
    assert!(levels.len() >= 2);
    levels.push(templates::level(Mode::Race, "Starter", &mut IdSource::seeded(1)));
    for level in levels {
        let venue = venue_for(&world_of(&level), Mode::Race, &Cancel::default()).unwrap();
        let (mut race, mut events) = (Race::start(&venue, &Setup::for_race(&level.settings.race)).unwrap(), Vec::new());
        while !race.is_over() {
            race.step(&venue, None, &mut events);
        }
        let count = |kind| events.iter().filter(|event| event.kind == kind).count();
        assert_eq!((count(EventKind::Finish), count(EventKind::Reset)), (8, 0), "{}", level.name);
        let has_blocks = level.objects.iter().any(|object| object.kind == Kind::Block);
        assert_eq!(count(EventKind::Pickup) > 0, has_blocks, "{}", level.name);
    }
}
