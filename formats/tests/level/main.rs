//! The level file: what is written, and what is refused.

mod network;

use std::sync::Arc;

use chicane_formats::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn level() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Arcade, &mut ids);
    let points: Vec<_> = (0..4)
        .map(|step| SplinePoint { id: ids.fresh(), z_m: -100.0 * f64::from(step), ..Default::default() })
        .collect();
    level.add(Object::prop("palm", Place::Road { piece: points[1].id, along: 0.5, offset: 1.5 }), &mut ids);
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, false));
    level
}

/// The error from reading the level with `from` replaced by `to`, which must point at a line that has `to`.
#[track_caller]
fn refusal(from: &str, to: &str) -> String {
    let text = level().to_ron().replacen(from, to, 1);
    let error = Level::from_ron(&text).unwrap_err();
    assert!(text.lines().nth(error.position.unwrap().line - 1).unwrap().contains(to), "{error}");
    error.message
}

#[test]
fn a_misspelt_field_is_an_error_at_its_line() {
    assert!(refusal("offset: 1.5", "ofset: 1.5").contains("ofset"));
    assert!(refusal("z_m: -200.0", "zm: -200.0").contains("zm"));
    assert!(refusal("settings: (", "settings: (trafic: ()").contains("trafic"));
}

#[test]
fn a_figure_out_of_range_or_not_finite_is_refused_at_its_line() {
    assert!(refusal("z_m: -200.0", "z_m: NaN").contains("`z_m` is NaN"));
    assert!(refusal("offset: 1.5", "offset: inf").contains("`offset` is inf"));
    assert!(refusal("settings: (", "settings: (traffic: (cars: 5001)").contains("5000"));
}

#[test]
fn a_level_of_another_version_says_whether_it_is_older_or_newer() {
    assert!(refusal("version: 1", "version: 0").contains("version 0, older than"));
    assert!(refusal("version: 1", "version: 3").contains("version 3, from a newer Chicane"));
    assert!(refusal("version: 1", "version: 3, weather: Rain").contains("version 3, from a newer Chicane"));
    assert_eq!(Level::from_ron(&level().to_ron().replace("version: 1", "version: 2")), Ok(level()));
}

#[test]
fn paint_that_a_flight_tile_would_drop_is_refused() {
    let blank = r#"("33*0", "33*-", "64*-"),"#.repeat(TILE_CELLS);
    let rows = |last: &str| format!("[{blank} {last}]");
    let read = |tile: &str, rows: &str| {
        Level::from_ron(&format!(
            r#"(version: 1, name: "", mode: Balloon, flight_tiles: [(tile: ({tile}), rows: {rows})])"#
        ))
    };
    let (plain, raised) = (rows(r#"("33*0", "33*-", "")"#), rows(r#"("33*5", "33*-", "")"#));
    assert!(read("", &raised).is_ok());
    assert!(read(&format!("paint: {raised}"), &plain).unwrap_err().message.contains("both `paint` and `rows`"));
    assert!(
        read("", &rows(r#"("33*0", "33*-", "64*1")"#))
            .unwrap_err()
            .message
            .contains("row 33 of this tile has swatches")
    );
}

#[test]
fn each_limit_is_named() {
    let refusal = |change: &dyn Fn(&mut Level)| {
        let mut level = level();
        change(&mut level);
        level.validate().unwrap_err().message
    };
    assert!(refusal(&|level| level.roads[0].points_mut().unwrap()[3].x_m = 200_000.0).contains("limit of 200 km"));
    assert!(
        refusal(&|level| level.roads[0].points_mut().unwrap().resize(50_001, SplinePoint::default()))
            .contains("limit of 50000")
    );
    assert!(refusal(&|level| level.repeated.resize(200_000, Object::default())).contains("limit of 200000"));
    assert!(refusal(&|level| level.settings_mut().race.racers = 65).contains("64"));
    let tile = Arc::new(MapTile::default());
    assert!(
        refusal(&|level| level.tiles.extend((0..4_097).map(|x| (TileCoord { x, z: 0 }, tile.clone()))))
            .contains("limit of 4096")
    );
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    assert!(Level::load(file.path()).unwrap_err().message.contains("limit of 128 MiB"));
}

#[test]
fn moving_one_point_changes_one_line() {
    let (before, mut after) = (level().to_ron(), level());
    after.roads[0].points_mut().unwrap()[1].x_m = 12.5;
    let after = after.to_ron();
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn an_orphan_and_a_repeated_id_are_kept_through_a_save() {
    let mut level = level();
    let palm = level.objects.iter().next().unwrap().clone();
    level.repeated.push(Object { scale: 2.0, ..palm });
    level.roads[0].points_mut().unwrap().remove(1);
    assert_eq!(Level::from_ron(&level.to_ron()), Ok(level));
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), format!("\u{feff}{}", level().to_ron().replace('\n', "\r\n"))).unwrap();
    assert_eq!(Level::load(file.path()), Ok(level()));
}

fn property() -> impl Strategy<Value = Property> {
    prop_oneof![
        "(?s).{0,12}".prop_map(Property::Text),
        (prop::num::f64::NORMAL | prop::num::f64::NEGATIVE).prop_map(Property::Number),
        any::<bool>().prop_map(Property::Flag),
        any::<[u8; 3]>().prop_map(|rgb| Property::Colour(Colour(rgb))),
    ]
}

/// A `T` with each figure anywhere in its range.
fn tuned<T: Tunable + std::fmt::Debug>() -> impl Strategy<Value = T> {
    prop::collection::vec(prop::option::of(0.0..=1.0), T::FIELDS.len()).prop_map(|shares: Vec<Option<f64>>| {
        let mut value = T::default();
        for (field, share) in T::FIELDS.iter().zip(shares).filter_map(|(field, share)| Some((field, share?))) {
            (field.write)(&mut value, field.range.start() + share * (field.range.end() - field.range.start()));
        }
        value
    })
}

fn kind() -> impl Strategy<Value = Kind> {
    prop_oneof![
        ".{0,8}".prop_map(|asset| Kind::Prop(Prop { asset })),
        tuned().prop_map(Kind::Scatter),
        tuned().prop_map(Kind::Wall),
        tuned().prop_map(Kind::Ramp),
        tuned().prop_map(Kind::Checkpoint),
        tuned().prop_map(Kind::BotOffset),
        (any::<Option<bool>>(), any::<Option<String>>()).prop_map(|(kerbs, theme)| Kind::Span(Span {
            kerbs,
            theme,
            ..Span::default()
        })),
        Just(Kind::Block),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn save_load_save_gives_the_same_level_and_the_same_bytes(
        name in "(?s).{0,20}",
        handling in tuned::<Handling>(),
        properties in prop::collection::btree_map("(?s).{0,6}", property(), 0..4),
        objects in prop::collection::vec((tuned::<Object>(), kind(), 0..6_usize, 0.0..=1.0, -900.0..900.0), 0..12),
        paint in prop::collection::vec((-20..20, 0..32_usize, 0..32_usize, any::<i16>(), any::<Option<u8>>()), 0..8),
    ) {
        let (mut level, mut ids) = (Level { name, properties: properties.clone(), ..level() }, IdSource::seeded(2));
        level.settings_mut().handling = handling;
        let pieces: Vec<Id> = level.roads[0].piece_ids().collect();
        for (object, kind, piece, along, across) in objects {
            let place = match pieces.get(piece).or(kind.end().and(pieces.first())) {
                Some(&piece) => Place::Road { piece, along, offset: across },
                None => Place::Free { x_m: across, z_m: along * 5_000.0 },
            };
            level.add(Object { kind, place, name: level.name.clone(), properties: properties.clone(), ..object }, &mut ids);
        }
        for (x, row, column, raise_cm, shade) in paint {
            let tile = Arc::make_mut(level.tiles.entry(TileCoord { x, z: -x / 2 }).or_default());
            (tile.raise_cm[row][column], tile.shade[row][column], tile.swatch[row][2 * column]) = (raise_cm, shade, shade.map(SwatchId));
        }
        let text = level.to_ron();
        let read = Level::from_ron(&text).unwrap();
        prop_assert_eq!(read.to_ron(), text);
        prop_assert_eq!(read, level);
    }
}
