use chicane_assets::Catalog;
use chicane_formats::FlightKind::*;
use chicane_formats::{IdSource, Level, SwatchId};
use chicane_game::{Rules, Venue};
use chicane_world::flight::edit::{add_tile, duplicate_tile, remove_tile};
use chicane_world::flight::{self, FlightCanvas, Land};
use chicane_world::terrain::Swatches;
use chicane_world::terrain::paint::{Brush, Effect, Stroke};
use chicane_world::{Random, World};
use glam::DVec2;

use crate::{Run, course};

#[test]
fn tiles_come_up_by_weight_and_half_are_mirrored_with_their_markers() {
    let mut level = course(&[(Obstacle, 20.0, 320.0)]);
    level.flight_tiles[0].weight = 3.0;
    let settings = level.settings_mut();
    (settings.terrain.cell_size_m, settings.balloon.start_speed_mps) = (1.0, 32.0);
    let (heavy, mut run) = (level.flight_tiles[0].id, Run::over(level));
    let (mut heavies, mut mirrored) = (0, 0);
    for _ in 0..600 {
        let scene = run.drift(1.0).scene();
        let newest = scene.tiles[scene.tiles.len() - 1];
        let marker = scene.discs.iter().find(|disc| disc.centre.y == newest.ahead_m).map(|disc| disc.centre.x);
        assert_eq!(marker, (newest.id == heavy).then_some(if newest.mirrored { -20.0 } else { 20.0 }));
        heavies += u32::from(newest.id == heavy);
        mirrored += u32::from(newest.mirrored);
    }
    assert!(heavies.abs_diff(450) < 40 && mirrored.abs_diff(300) < 40, "{heavies} {mirrored}");
}

#[test]
fn after_an_hour_the_pool_and_the_state_are_as_after_a_minute_and_positions_as_exact() {
    let mut level = course(&[(Can, 0.0, 280.0), (Cloud, 0.0, 300.0), (DropZone, 0.0, 340.0)]);
    level.flight_tiles[0].weight = 1.0;
    level.flight_tiles.truncate(1);
    level.settings_mut().terrain.cell_size_m = 4.0;
    let mut run = Run::over(level);
    let mut minute = || {
        let bytes = (0..60).map(|_| postcard::to_stdvec(&run.play(1.0, None).flight).unwrap().len()).max().unwrap();
        (bytes, run.scene().tiles, run.flight.tick())
    };
    let (first_bytes, first_tiles, _) = minute();
    let (last_bytes, last_tiles, ticks) = (1..60).map(|_| minute()).last().unwrap();
    assert_eq!((last_tiles.len(), ticks), (first_tiles.len(), 216_000));
    // A few counters take a byte or two more.
    assert!(last_bytes <= first_bytes + 16, "{first_bytes} {last_bytes}");
    // 72 km is 562.5 tiles, so the balloon is over the middle of one.
    assert!(last_tiles.iter().any(|tile| tile.ahead_m.abs() < 1e-7), "{last_tiles:?}");
    assert!(last_tiles.windows(2).all(|pair| (pair[1].ahead_m - pair[0].ahead_m - 128.0).abs() < 1e-12));
}

#[test]
fn an_edit_keeps_the_flight_where_it_is_and_what_was_collected_stays_gone() {
    let mut run = Run::over(course(&[(Can, 0.0, 50.0)]));
    let before = run.drift(2.4).scene();
    let edited = Venue::from(World::build(course(&[(Can, 0.0, 50.0), (Can, 0.0, 70.0)]), Catalog::builtin()));
    run.flight.adapt(&run.venue, &edited).unwrap();
    run.venue = edited;
    assert_eq!(run.scene().tiles, before.tiles);
    assert_eq!(run.drift(2.0).flight.status().load, 2);
}

/// Anything that a designer can do to the land of a tile set.
fn edit_at_random(level: &mut Level, random: &mut Random, ids: &mut IdSource) {
    let (tile, offset) = (level.flight_tiles[random.below(level.flight_tiles.len())].id, FlightCanvas::offset(level));
    let [from, to] = [(); 2].map(|()| offset * DVec2::new(random.between(-0.3, 2.3), random.between(-0.3, 2.3)));
    let effects = [
        Effect::Raise,
        Effect::Lower,
        Effect::Smooth,
        Effect::Erase,
        Effect::Flatten { height_m: -12.0 },
        Effect::Shade(random.below(256) as u8),
        Effect::Swatch(SwatchId(7)),
    ];
    match random.below(12) {
        0 => drop(add_tile(level, ids)),
        1 => drop(duplicate_tile(level, tile, ids)),
        2 if level.flight_tiles.len() > 2 => remove_tile(level, tile),
        _ => {
            let brush = Brush::new(effects[random.below(effects.len())], random.between(2.0, 60.0));
            let canvas = &mut FlightCanvas::new(level, tile).unwrap();
            Stroke::begin(brush, canvas, from).move_to(canvas, to);
        }
    }
}

#[test]
fn every_pair_of_tiles_joins_without_a_gap_after_any_strokes() {
    let swatches = Swatches::new(&Catalog::builtin().palettes()[0]);
    let mut joins_painted = 0;
    for seed in 0..24 {
        let (mut level, mut random, mut ids) = (course(&[]), Random::new(&[seed]), IdSource::seeded(seed + 9));
        level.settings_mut().terrain.cell_size_m = 4.0;
        (0..16).for_each(|_| edit_at_random(&mut level, &mut random, &mut ids));
        let half_m = flight::side_m(&level) / 2.0;
        let meshes = level.flight_tiles.iter().map(|tile| Land::new(&level, tile).mesh(&swatches));
        let edges = meshes.flat_map(|mesh| {
            [(-half_m, 1.0), (-half_m, -1.0), (half_m, 1.0), (half_m, -1.0)].map(|(edge_m, mirror)| {
                let corners = mesh.triangles().flatten().filter(|at| at.z == edge_m);
                let mut edge: Vec<_> = corners.map(|at| [at.x * mirror + 0.0, at.y]).collect();
                edge.sort_by(|a, b| a[0].total_cmp(&b[0]));
                edge.dedup();
                edge
            })
        });
        let edges: Vec<_> = edges.collect();
        assert!(edges.iter().all(|edge| edge.len() == 33 && *edge == edges[0]), "seed {seed}");
        joins_painted += u32::from(edges[0].iter().any(|at| at[1] != 0.0));
    }
    assert!(joins_painted > 12);
}
