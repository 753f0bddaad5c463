//! Merging versions of a level, and telling what changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_pipeline::checks::check_world;
use chicane_pipeline::samples;
use chicane_pipeline::versions::{changes, merge};
use chicane_world::road::edit::{insert_point, remove_pieces};
use chicane_world::road::reshape::reverse;
use chicane_world::{Road, World};
use glam::DVec3;

fn id(text: &str) -> Id {
    text.parse().unwrap()
}

/// A rectangle with corners of 40 m, a point half way along each long side, and an oak on its first straight.
fn base() -> Level {
    let mut level = Level::new("Yard", Mode::Race, &mut IdSource::seeded(1));
    let places = [
        ("a", 0.0, 0.0),
        ("b", 300.0, 0.0),
        ("c", 600.0, 0.0),
        ("d", 600.0, 300.0),
        ("e", 300.0, 300.0),
        ("f", 0.0, 300.0),
    ];
    let points = places.map(|(name, x_m, z_m)| SplinePoint { id: id(name), x_m, z_m, ..SplinePoint::default() });
    level.roads.push(RoadPlan::from_points(id("main"), points.into(), true));
    for corner in ["a", "c", "d", "f"] {
        level.set_detail(&details::CORNER_RADIUS_M, id(corner), 40.0);
    }
    plant(&mut level, "oak", "b", 0.6);
    level
}

fn plant(level: &mut Level, name: &str, piece: &str, along: f64) {
    level
        .objects
        .insert(Object { id: id(name), ..Object::prop("oak", Place::Road { piece: id(piece), along, offset: 3.0 }) });
}

fn edited(edit: impl FnOnce(&mut Level, &Road)) -> Level {
    let mut level = base();
    let road = Road::of_plan_in(&level, &level.roads[0]);
    edit(&mut level, &road);
    level
}

fn world(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

fn position(level: &Level, name: &str) -> DVec3 {
    world(level).pose_of(level.objects.get(id(name)).unwrap()).unwrap().position.with_y(0.0)
}

#[track_caller]
fn cleanly(ours: &Level, theirs: &Level) -> Level {
    let [one, other] = [(ours, theirs), (theirs, ours)].map(|(ours, theirs)| merge(&base(), ours, theirs).unwrap());
    assert_eq!(one.conflicts, []);
    assert_eq!(one.level.to_ron(), other.level.to_ron());
    one.level
}

/// What each of the only conflict's fixes gives, by its label, after a save.
fn choices(ours: &Level, theirs: &Level) -> Vec<(String, Level)> {
    let merged = world(&Level::from_ron(&merge(&base(), ours, theirs).unwrap().level.to_ron()).unwrap());
    let conflicts: Vec<_> =
        check_world(&merged).into_iter().filter(|problem| problem.code == "merge-conflict").collect();
    assert_eq!(conflicts.len(), 1, "{conflicts:#?}");
    let chosen = conflicts[0].fixes.iter().map(|fix| {
        let mut level = Level::clone(&merged.level);
        fix.apply(&mut level, &merged, &mut IdSource::seeded(9));
        (fix.label(), level)
    });
    chosen.collect()
}

#[test]
fn a_prop_keeps_its_place_whatever_the_other_side_does_to_the_pieces_there() {
    let planted = edited(|level, _| plant(level, "new", "b", 0.7));
    let reshapings = [
        edited(|level, road| {
            _ = insert_point(level, road, road.piece(id("b")).unwrap().start_m + 90.0, &mut IdSource::seeded(5))
                .unwrap()
        }),
        edited(|level, road| remove_pieces(level, road, &BTreeSet::from([id("b")]))),
        edited(|level, road| reverse(level, road).unwrap()),
    ];
    for reshaped in reshapings {
        let merged = cleanly(&reshaped, &planted);
        assert_eq!(merged.roads, reshaped.roads);
        for name in ["oak", "new"] {
            assert!(position(&merged, name).distance(position(&planted, name)) < 0.1, "{name}");
        }
        // What an edit of the road only carried along may be moved or deleted by the other side.
        let moved = edited(|level, _| plant(level, "oak", "b", 0.2));
        assert!(position(&cleanly(&reshaped, &moved), "oak").distance(position(&moved, "oak")) < 0.1);
        assert!(cleanly(&reshaped, &edited(|level, _| _ = level.objects.remove(id("oak")))).objects.is_empty());
    }
}

#[test]
fn two_people_can_work_on_one_corner_and_one_tile() {
    let paint = |level: &mut Level, column: usize| {
        let mut tile = MapTile::default();
        tile.raise_cm[3][column] = 50;
        level.tiles.insert(TileCoord::default(), Arc::new(tile));
    };
    let ours = edited(|level, _| {
        level.set_detail(&details::CORNER_RADIUS_M, id("c"), 55.0);
        paint(level, 1);
    });
    let theirs = edited(|level, _| {
        level.roads[0].points_mut().unwrap()[2].bank_deg = 6.0;
        paint(level, 2);
    });
    let merged = cleanly(&ours, &theirs);
    assert_eq!((*merged.detail(&details::CORNER_RADIUS_M, id("c")), merged.roads[0].points()[2].bank_deg), (55.0, 6.0));
    assert_eq!(merged.tiles[&TileCoord::default()].raise_cm[3][..4], [0, 50, 50, 0]);
}

#[test]
fn each_side_of_a_conflict_can_be_had_whole() {
    let radius = |radius_m| edited(|level, _| level.set_detail(&details::CORNER_RADIUS_M, id("c"), radius_m));
    let (ours, theirs) = (radius(55.0), radius(30.0));
    assert_eq!(
        merge(&base(), &ours, &theirs).unwrap().conflicts[0].text,
        "Main road, point 3: corner radius is 55 m in ours and 30 m in theirs"
    );
    assert_eq!(choices(&ours, &theirs), [("Keep ours".to_owned(), ours), ("Take theirs".to_owned(), theirs)]);

    let (deleted, moved) =
        (edited(|level, _| _ = level.objects.remove(id("oak"))), edited(|level, _| plant(level, "oak", "e", 0.5)));
    assert_eq!(choices(&deleted, &moved), [("Keep theirs".to_owned(), moved), ("Take ours".to_owned(), deleted)]);
}

#[test]
fn taking_the_deletion_of_a_point_leaves_what_stood_by_it_in_place() {
    let ours = edited(|level, _| level.roads[0].points_mut().unwrap()[1].y_m = 2.0);
    let theirs = edited(|level, road| remove_pieces(level, road, &BTreeSet::from([id("b")])));
    let (_, taken) = choices(&ours, &theirs).remove(1);
    assert_eq!(taken.roads, theirs.roads);
    assert!(position(&taken, "oak").distance(position(&base(), "oak")) < 0.1);
}

#[test]
fn every_sample_comes_whole_through_a_merge_that_adds_it() {
    for sample in samples::all() {
        let level = Level::from_ron(sample.text).unwrap();
        let merged = merge(&Level::default(), &Level::default(), &level).unwrap();
        assert_eq!(merged.level.to_ron(), level.to_ron(), "{}", sample.name);
        assert_eq!(changes(&world(&level), &world(&merged.level)), []);
    }
}

#[test]
fn a_difference_is_told_in_a_designers_words() {
    let new = edited(|level, road| {
        insert_point(level, road, road.piece(id("b")).unwrap().start_m + 90.0, &mut IdSource::seeded(5));
        level.set_detail(&details::CORNER_RADIUS_M, id("d"), 55.0);
        level.settings_mut().race.laps = 5;
        plant(level, "one", "e", 0.1);
        plant(level, "two", "e", 0.2);
    });
    let told: Vec<String> = changes(&world(&base()), &world(&new)).into_iter().map(|change| change.text).collect();
    for wanted in ["radius 40 m to 55 m", "Settings, race: laps 3 to 5", "Main road, point 3 added", "2 trees added"] {
        assert!(told.iter().any(|line| line.ends_with(wanted)), "{wanted} is not in {told:#?}");
    }
    assert!(told[0].starts_with("Turn ") && !told.iter().any(|line| line.contains("moved")), "{told:#?}");
}
