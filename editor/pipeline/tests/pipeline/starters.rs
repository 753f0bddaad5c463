use chicane_formats::{IdSource, Kind, LEVEL_ENDING, Level, Mode, Object, Place, Ramp};
use chicane_pipeline::checks::check_source;
use chicane_pipeline::{LevelSource, map_picture, samples, templates};
use chicane_world::Cancel;

use crate::levels::{spline, world_of};

fn unaccepted_problems(level: &Level) -> Vec<String> {
    let checked = check_source(&LevelSource::Open { world: world_of(level), file: None }, &Cancel::default());
    checked.findings.iter().filter(|finding| !finding.accepted).map(ToString::to_string).collect()
}

#[test]
fn every_template_is_valid_and_has_no_problems_whatever_its_ids() {
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..4).map(move |seed| (mode, seed))) {
        let level = templates::level(mode, "Starter", &mut IdSource::seeded(seed));
        level.validate().unwrap();
        assert_eq!(unaccepted_problems(&level), [""; 0], "{mode:?}, seed {seed}");
    }
}

#[test]
fn every_level_in_the_samples_folder_is_embedded_with_a_picture_and_has_no_problems() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples")).unwrap();
    let levels = files.filter(|file| file.as_ref().unwrap().file_name().to_string_lossy().ends_with(LEVEL_ENDING));
    assert_eq!(samples::all().len(), levels.count());
    for sample in samples::all() {
        assert!(image::load_from_memory(sample.picture).is_ok(), "{} has no picture", sample.file_name);
        assert_eq!(unaccepted_problems(&Level::from_ron(sample.text).unwrap()), [""; 0]);
    }
}

#[test]
fn the_map_picture_has_north_up_and_the_road_where_the_level_has_it() {
    // The road runs along the west side and then the north, so the south-east is open ground.
    let level = spline(&[(0.0, 200.0), (0.0, 100.0), (0.0, 30.0), (30.0, 0.0), (100.0, 0.0), (200.0, 0.0)], false);
    let picture = map_picture(&world_of(&level), 200, 200);
    let [west, north, south_east] = [(22, 120), (120, 22), (170, 170)].map(|(x, y)| picture[(x, y)]);
    assert_eq!(west, north);
    assert_ne!(west, south_east);
}

#[test]
fn the_map_picture_of_an_arena_is_framed_on_its_structures() {
    let mut level = Level::default();
    let ramp = Object::new(Kind::Ramp(Ramp::default()), Place::Free { x_m: 5_000.0, z_m: 0.0 });
    level.add(ramp, &mut IdSource::seeded(1));
    assert_eq!(map_picture(&world_of(&level), 100, 100)[(50, 50)].0, [255, 196, 56, 255]);
}

#[test]
fn a_level_with_no_road_still_has_a_map_picture() {
    assert_eq!(map_picture(&world_of(&Level::default()), 3, 1).dimensions(), (3, 1));
}
