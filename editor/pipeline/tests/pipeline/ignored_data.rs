//! What a level holds but no game would use is a problem, and never dropped without a word.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_formats::*;
use chicane_pipeline::checks::Severity;
use chicane_pipeline::templates;

use crate::checks::{assert_every_fix_clears, problems};
use crate::levels::{piece, spline, world_of};

fn straight() -> Level {
    spline(&[(0.0, 0.0), (0.0, -600.0)], false)
}

fn add_on_road(level: &mut Level, kind: Kind, along: f64) -> Id {
    let place = Place::Road { piece: piece(level, 0), along, offset: 0.0 };
    level.add(Object::new(kind, place), &mut IdSource::seeded(level.objects.len() as u64 + 50))
}

fn reference(name: &str) -> Level {
    let folder = PathBuf::from(std::env::var_os("CHICANE_REFERENCE").unwrap()).join("levels");
    Level::load(&folder.join(format!("{name}.level.ron"))).unwrap()
}

fn text(value: &str) -> Property {
    Property::Text(value.into())
}

#[test]
fn a_second_start_grid_is_a_warning_and_either_can_be_kept() {
    let mut level = straight();
    let grids = [0.2, 0.4].map(|along| add_on_road(&mut level, Kind::StartGrid(StartGrid::default()), along));
    let (used, unused) = (grids[0].min(grids[1]), grids[0].max(grids[1]));
    let without_second = assert_every_fix_clears(&level, "second-start-grid", Severity::Warning);
    assert_eq!(without_second.objects.ids_where(|_| true), [used]);

    let (problem, world) = (problems(&level, "second-start-grid").remove(0), world_of(&level));
    problem.fixes[1].apply(&mut level, &world, &mut IdSource::seeded(1));
    assert_eq!(level.objects.ids_where(|_| true), [unused]);
}

#[test]
fn a_repeated_property_is_named_and_both_values_last_until_one_is_chosen() {
    let twice = r#"properties: {"k": Text("one"), "a": Flag(true), "k": Text("two")}"#;
    let on_level = format!("(version: 1, name: \"\", mode: Race, {twice})");
    let on_object = format!("(version: 1, name: \"\", mode: Race, map: [Object(id: \"it\", {twice})])");
    for file in [on_level, on_object] {
        let saved = Level::from_ron(&file).unwrap().to_ron();
        assert!(saved.contains("version: 1,"));
        let level = Level::from_ron(&saved).unwrap();
        assert_eq!(level, Level::from_ron(&file).unwrap());
        assert_every_fix_clears(&level, "repeated-property", Severity::Error);

        let problem = problems(&level, "repeated-property").remove(0);
        assert!(problem.message.contains(r#""k" twice, so its earlier value, "one","#), "{}", problem.message);
        let outcomes = problem.fixes.iter().map(|fix| {
            let mut fixed = level.clone();
            fix.apply(&mut fixed, &world_of(&level), &mut IdSource::seeded(1));
            let properties = fixed.objects.iter().next().map_or(&fixed.properties, |object| &object.properties);
            ["k", "k-2"].map(|name| properties.get(name).cloned())
        });
        let expected = [[Some(text("two")), Some(text("one"))], [Some(text("one")), None], [Some(text("two")), None]];
        assert_eq!(outcomes.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_definition_that_another_with_its_id_hides_is_a_warning() {
    let twice: [fn(&mut Level); 5] = [
        |level| level.themes = vec![Theme::default(); 2],
        |level| level.assets = vec![CustomAsset::default(); 2],
        |level| level.prefabs = vec![Arc::default(); 2],
        |level| level.palette = Some(Arc::new(Palette { swatches: vec![Swatch::default(); 2], ..Palette::default() })),
        |level| {
            level.shared = ["a", "b"].map(|path| SharedFile { part: SharedPart::Palette, path: path.into() }).into()
        },
    ];
    for define in twice {
        let mut level = straight();
        define(&mut level);
        let fixed = assert_every_fix_clears(&level, "repeated-definition", Severity::Warning);
        assert_ne!(fixed, straight(), "one of the two is kept");
    }
}

#[test]
fn an_object_where_no_game_looks_for_it_is_a_warning() {
    let mut marker_by_road = straight();
    add_on_road(&mut marker_by_road, Kind::Flight(FlightMarker::default()), 0.5);

    let mut wall_on_tile = templates::level(Mode::Balloon, "Flight", &mut IdSource::seeded(1));
    let place = Place::Tile { tile: wall_on_tile.flight_tiles[0].id, x_m: 0.0, z_m: 0.0 };
    wall_on_tile.add(Object::new(Kind::Wall(Wall::default()), place), &mut IdSource::seeded(7));

    let mut checkpoint_before_start = straight();
    add_on_road(&mut checkpoint_before_start, Kind::StartGrid(StartGrid::default()), 0.5);
    for along in [0.2, 0.8, 1.0] {
        add_on_road(&mut checkpoint_before_start, Kind::Checkpoint(Checkpoint::default()), along);
    }
    for level in [marker_by_road, wall_on_tile, checkpoint_before_start] {
        assert_every_fix_clears(&level, "unused-object", Severity::Warning);
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_reference_levels_that_lost_something_now_have_a_problem_with_a_fix() {
    assert_every_fix_clears(&reference("two-grids"), "second-start-grid", Severity::Warning);
    let both = assert_every_fix_clears(&reference("repeated-property"), "repeated-property", Severity::Error);
    assert_eq!(both.properties.into_values().collect::<Vec<_>>(), [text("two"), text("one")]);
}
