//! Balloon levels: their checks, and whether the ones that ship can be won.

use std::sync::Arc;

use chicane_formats::*;
use chicane_game::{Game, Setup, TICK_RATE, Venue};
use chicane_pipeline::checks::Severity;
use chicane_pipeline::{samples, templates};
use chicane_world::flight::edit::add_tile;

use crate::checks::{assert_every_fix_clears, problems};
use crate::levels::world_of;

fn tiles_with(markers: &[(FlightKind, f64, f64)]) -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Balloon, ids);
    let [tile, _] = [(); 2].map(|()| add_tile(&mut level, ids));
    for &(kind, x_m, z_m) in markers {
        level.add(Object::new(Kind::Flight(FlightMarker { kind, asset: None }), Place::Tile { tile, x_m, z_m }), ids);
    }
    level
}

fn obstacles(spots: &[(f64, f64)]) -> Level {
    tiles_with(&spots.iter().map(|&(x_m, z_m)| (FlightKind::Obstacle, x_m, z_m)).collect::<Vec<_>>())
}

#[test]
fn a_balloon_level_without_tiles_is_offered_one() {
    assert_every_fix_clears(&Level { mode: Mode::Balloon, ..Level::default() }, "no-tiles", Severity::Error);
}

#[test]
fn a_seam_that_a_merge_opened_is_closed_again() {
    let mut level = tiles_with(&[]);
    Arc::make_mut(&mut level.flight_tiles[1].paint).raise_cm[0][5] = 300;
    assert_eq!(problems(&level, "seam-mismatch")[0].subject, Some(level.flight_tiles[1].id));
    assert_every_fix_clears(&level, "seam-mismatch", Severity::Error);
}

#[test]
fn a_row_of_obstacles_needs_a_gap_as_wide_as_the_balloon() {
    let row = |gap_m: f64| obstacles(&[-20.0, -5.0, 5.0, 20.0].map(|x_m: f64| (x_m + x_m.signum() * gap_m / 2.0, 0.0)));
    assert!(problems(&row(6.5), "no-way-through").is_empty());
    assert_every_fix_clears(&row(5.5), "no-way-through", Severity::Error);
}

#[test]
fn two_gaps_must_be_near_enough_to_steer_between() {
    let slalom = |apart_m: f64| {
        let row = [-25.0, -12.0, 1.0, 14.0];
        obstacles(&[row.map(|x_m| (x_m, 50.0)), row.map(|x_m| (-x_m, 50.0 - apart_m))].concat())
    };
    assert!(problems(&slalom(100.0), "no-way-through").is_empty());
    assert_eq!(problems(&slalom(40.0), "no-way-through").len(), 1);
}

#[test]
fn cans_need_a_drop_zone_on_a_tile_that_comes_up() {
    let mut level =
        assert_every_fix_clears(&tiles_with(&[(FlightKind::Can, 0.0, 0.0)]), "no-drop-zone", Severity::Error);
    let place = Place::Tile { tile: level.flight_tiles[1].id, x_m: 0.0, z_m: 0.0 };
    level.add(Object::new(Kind::Flight(FlightMarker::default()), place), &mut IdSource::seeded(5));
    level.flight_tiles[0].weight = 0.0;
    assert_eq!(problems(&level, "no-drop-zone").len(), 1);
}

#[test]
fn a_bonus_out_to_the_side_is_brought_within_reach() {
    assert_every_fix_clears(&tiles_with(&[(FlightKind::Shield, 55.0, 0.0)]), "out-of-reach", Severity::Warning);
}

#[test]
fn the_autopilot_scores_on_the_template_and_the_samples_with_every_seed() {
    let samples = samples::all().iter().map(|sample| Level::from_ron(sample.text).unwrap());
    let template = templates::level(Mode::Balloon, "Starter", &mut IdSource::seeded(0));
    for level in samples.filter(|level| level.mode == Mode::Balloon).chain([template]) {
        let venue = Venue::from(world_of(&level));
        let fly = |seed: u64| {
            let mut game = Game::start(Mode::Balloon, &venue, &Setup { seed, ..Setup::default() }).unwrap();
            (0..60 * TICK_RATE).for_each(|_| game.step(&venue, None, &mut Vec::new()));
            game
        };
        let runs: Vec<Game> = (0..20).map(fly).collect();
        println!("{}: {:?}", level.name, runs.iter().filter_map(Game::score).collect::<Vec<_>>());
        assert!(runs.iter().all(|game| game.score() > Some(0) && !game.is_over()));
        assert_eq!(fly(7).checksum(), runs[7].checksum());
        assert_ne!(runs[7].checksum(), runs[8].checksum());
    }
}
