//! Which edits keep a level's rankings, and which start new ones.

use std::sync::Arc;

use chicane_formats::*;
use chicane_game::GameplayKey;
use chicane_pipeline::export::export_level;
use chicane_pipeline::{catalog_for, templates};
use chicane_world::World;

use crate::levels::{piece, spline};

const DRIVING: [Mode; 2] = [Mode::Arcade, Mode::Race];

/// A straight road to the north, 10 m to either side.
fn straight(mode: Mode) -> Level {
    Level { mode, ..spline(&[(0.0, 0.0), (0.0, -400.0)], false) }
}

fn by_road(along: f64, offset: f64) -> Place {
    Place::Road { piece: piece(&straight(Mode::Race), 0), along, offset }
}

fn with(mut level: Level, object: Object) -> Level {
    level.add(object, &mut IdSource::seeded(level.objects.len() as u64 + 50));
    level
}

fn key(level: &Level) -> GameplayKey {
    GameplayKey::of(level, level.mode)
}

fn changes_key(level: &Level, edit: impl FnOnce(&mut Level)) -> bool {
    let mut edited = level.clone();
    edit(&mut edited);
    assert_ne!(&edited, level, "the edit changes the level");
    key(&edited) != key(level)
}

fn moving_changes_key(level: &Level, kind: &Kind, [from, to]: [Place; 2]) -> bool {
    let [before, after] = [from, to].map(|place| key(&with(level.clone(), Object::new(kind.clone(), place))));
    before != after
}

fn oak() -> Kind {
    Kind::Prop(Prop { asset: "oak".into() })
}

fn free(x_m: f64, z_m: f64) -> Place {
    Place::Free { x_m, z_m }
}

#[test]
fn names_looks_and_the_designers_own_data_keep_the_key() {
    let edits: [fn(&mut Level); 6] = [
        |level| level.name = "Another".into(),
        |level| level.settings_mut().theme = "alpine".into(),
        |level| level.settings_mut().medals.gold_s = 12.0,
        |level| level.settings_mut().camera.fog_density = 9.0,
        |level| _ = level.properties.insert("music".into(), Property::Flag(true)),
        |level| {
            for id in level.objects.ids_where(|_| true) {
                level.objects.get_mut(id).unwrap().name = "Renamed".into();
            }
        },
    ];
    for mode in Mode::ALL {
        let level = templates::level(mode, "One", &mut IdSource::seeded(1));
        for (number, edit) in edits.into_iter().enumerate() {
            assert!(!changes_key(&level, edit), "edit {number} in {mode:?}");
        }
    }
}

#[test]
fn the_roads_paint_and_names_keep_the_key_and_its_shape_and_surface_do_not() {
    for level in DRIVING.map(straight) {
        let span = |span| Kind::Span(Span { end: Anchor { piece: piece(&level, 0), along: 0.9 }, ..span });
        let add = |kind| |level: &mut Level| *level = with(level.clone(), Object::new(kind, by_road(0.1, 0.0)));
        assert!(!changes_key(&level, |level| level.roads[0].style.lanes = 5));
        assert!(!changes_key(&level, |level| level.set_detail(&details::PIECE_NAME, piece(level, 0), "Kink".into())));
        assert!(!changes_key(&level, |level| level.settings_mut().terrain.seed = 7));
        assert!(!changes_key(&level, add(span(Span { theme: Some("alpine".into()), ..Span::default() }))));
        assert!(changes_key(&level, add(span(Span { surface: Some(Surface::Ice), ..Span::default() }))));
        assert!(changes_key(&level, |level| level.roads[0].style.left_barrier = true));
        assert!(changes_key(&level, |level| level.roads[0].points_mut().unwrap()[1].left_m = 8.0));
    }
}

#[test]
fn a_tree_counts_only_where_a_car_on_the_road_can_touch_it() {
    for level in DRIVING.map(straight) {
        assert!(!moving_changes_key(&level, &oak(), [by_road(0.3, 1.2), by_road(0.6, -2.5)]));
        assert!(!moving_changes_key(&level, &oak(), [free(16.0, -100.0), free(-300.0, 40.0)]));
        assert!(moving_changes_key(&level, &oak(), [by_road(0.3, 1.2), by_road(0.3, 0.5)]));
        assert!(moving_changes_key(&level, &oak(), [by_road(0.3, 0.5), by_road(0.6, 0.5)]));
        assert!(moving_changes_key(&level, &oak(), [free(10.5, -100.0), free(10.5, -200.0)]));
    }
}

#[test]
fn the_levels_own_art_counts_by_its_stated_radius_and_not_by_its_file() {
    let mut level = with(straight(Mode::Race), Object::prop("cone", by_road(0.5, 0.0)));
    level.assets.push(CustomAsset { id: "cone".into(), path: "cone.png".into(), ..CustomAsset::default() });
    assert!(!changes_key(&level, |level| level.assets[0].path = "art/cone.svg".into()));
    assert!(changes_key(&level, |level| level.assets[0].radius_m = 2.0));
    level.assets[0].radius_m = 0.0;
    assert!(!changes_key(&level, |level| level.objects.remove_where(|_| true)));
}

#[test]
fn a_level_has_one_key_with_its_art_or_without_and_in_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"><rect width="8" height="4"/></svg>"#;
    std::fs::write(folder.path().join("art.svg"), picture).unwrap();
    let asset =
        |id: &str, used_as| CustomAsset { id: id.into(), path: "art.svg".into(), used_as, ..Default::default() };
    let mut level = with(straight(Mode::Arcade), Object::prop("cone", by_road(0.5, 0.0)));
    level.assets = vec![asset("spare", AssetUse::Prop), asset("cone", AssetUse::Prop), asset("van", AssetUse::Vehicle)];
    level.settings_mut().traffic.cars = 5;

    let world = World::build(level.clone(), catalog_for(&level, Some(folder.path())));
    assert!(world.catalog.failures().is_empty());
    assert_eq!(GameplayKey::of_world(&world, level.mode), key(&level));

    let file = folder.path().join("a.chpack");
    export_level(&world, Some(&folder.path().join("a.level.ron")), &file).unwrap();
    let pack = pack::Pack::open(&file).unwrap();
    let packed = chicane_game::pack::load_world(&pack, &pack.manifest().levels[0]).unwrap();
    assert_eq!(GameplayKey::of_world(&packed, level.mode), key(&level));
}

#[test]
fn drivable_land_and_platforms_count_in_a_race_with_the_trees_on_them() {
    let mut level = straight(Mode::Race);
    let swatch = |id, drivable| Swatch { id: SwatchId(id), drivable, ..Swatch::default() };
    level.palette = Some(Arc::new(Palette { swatches: vec![swatch(0, false), swatch(1, true)], ..Palette::default() }));
    let paint = |level: &mut Level, id| {
        let tile = MapTile { swatch: [[Some(SwatchId(id)); 2 * TILE_CELLS]; TILE_CELLS], ..MapTile::default() };
        level.tiles.insert(TileCoord { x: 1, z: 0 }, Arc::new(tile));
    };
    assert!(!changes_key(&level, |level| paint(level, 0)));
    assert!(changes_key(&level, |level| paint(level, 1)));

    let places = [free(180.0, 50.0), free(183.0, 50.0)];
    assert!(!moving_changes_key(&level, &oak(), places));
    let with_platform = with(level.clone(), Object::new(Kind::Platform(Platform::default()), places[0]));
    assert!(moving_changes_key(&with_platform, &oak(), places));
    paint(&mut level, 1);
    assert!(moving_changes_key(&level, &oak(), places));
}

#[test]
fn moving_a_wall_a_ramp_or_a_checkpoint_changes_the_key() {
    let wall = Kind::Wall(Wall { points: vec![(0.0, 0.0), (0.0, 9.0)], ..Wall::default() });
    for kind in [wall, Kind::Ramp(Ramp::default()), Kind::Checkpoint(Checkpoint::default())] {
        for level in DRIVING.map(straight) {
            assert!(moving_changes_key(&level, &kind, [by_road(0.3, 0.5), by_road(0.4, 0.5)]), "{kind:?}");
        }
    }
}

#[test]
fn each_game_counts_only_its_own_rules_and_markers() {
    let in_each_game = |edit: fn(&mut Level)| Mode::ALL.map(|mode| changes_key(&straight(mode), edit));
    assert_eq!(in_each_game(|level| level.settings_mut().handling.steering = 3.0), [true, false, false]);
    assert_eq!(in_each_game(|level| level.settings_mut().car.grip_mps2 = 30.0), [false, true, false]);
    assert_eq!(in_each_game(|level| level.settings_mut().traffic.cars = 9), [true, true, false]);
    assert_eq!(in_each_game(|level| level.settings_mut().balloon.lives = 9), [false, false, true]);

    let moved =
        |kind| DRIVING.map(|mode| moving_changes_key(&straight(mode), &kind, [0.3, 0.4].map(|at| by_road(at, 0.0))));
    assert_eq!(moved(Kind::StartGrid(StartGrid::default())), [false, true]);
    assert_eq!(moved(Kind::BotOffset(BotOffset::default())), [false, false]);
}

#[test]
fn a_flight_counts_its_markers_and_not_the_props_below() {
    let level = templates::level(Mode::Balloon, "Flight", &mut IdSource::seeded(1));
    let places = [0.0, 5.0].map(|x_m| Place::Tile { tile: level.flight_tiles[0].id, x_m, z_m: 0.0 });
    assert!(moving_changes_key(&level, &Kind::Flight(FlightMarker::default()), places));
    assert!(!moving_changes_key(&level, &oak(), places));
    assert!(changes_key(&level, |level| level.flight_tiles[0].weight += 1.0));
}
