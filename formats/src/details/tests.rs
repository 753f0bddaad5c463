//! The mechanism, on each kind of owner and value.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::io::{parse_ron, ron_options};
use crate::*;

const TEXT: &str = r#"(
  version: 2, id: "main", name: "Test", mode: Race, test_hour: 6,
  roads: [(id: "main", name: "Quayside", test_junction: (piece: "a", along: 0.5), form: Spline([
    (piece: (id: "a", name: "Hairpin", test_radius_m: 25.0)),
    (piece: (id: "b", x_m: 90.0), objects: [
      (test_facing: Right, id: "near", kind: Wall(), place: Road(piece: "b", along: 0.0, offset: 2.0)),
    ]),
  ]))],
  map: [Object(id: "far", kind: Wall(), test_facing: Left, properties: {"k": Flag(true)})],
)"#;

fn id(text: &str) -> Id {
    text.parse().unwrap()
}

fn level() -> Level {
    Level::from_ron(TEXT).unwrap()
}

#[track_caller]
fn assert_saves_whole(level: &Level) {
    assert_eq!(Level::from_ron(&level.to_ron()).as_ref(), Ok(level));
}

#[test]
fn details_read_as_fields_of_their_owners_and_are_saved_again() {
    let level = level();
    assert_eq!(*level.detail(&TEST_HOUR, level.id), 6);
    assert_eq!(level.detail(&ROAD_NAME, id("main")), "Quayside");
    assert_eq!(level.detail(&PIECE_NAME, id("a")), "Hairpin");
    assert_eq!(level.detail(&PIECE_NAME, id("b")), "");
    assert_eq!(*level.detail(&TEST_FACING, id("near")), Side::Right);
    assert_eq!(*level.detail(&TEST_FACING, id("far")), Side::Left);
    assert!(level.to_ron().contains(r#"(piece: (id: "a", name: "Hairpin", test_radius_m: 25.0),"#));
    assert_saves_whole(&level);
}

#[test]
fn an_owner_with_no_field_but_a_detail_is_saved() {
    let mut level = level();
    level.roads[0].points_mut().unwrap().push(SplinePoint::default());
    level.set_detail(&PIECE_NAME, Id::default(), "Bare".into());
    assert_saves_whole(&level);
}

#[test]
fn a_level_is_version_2_only_while_it_has_a_detail() {
    let plain = level().without_details();
    let mut named = plain.clone();
    named.set_detail(&PIECE_NAME, id("b"), "Kink".into());
    assert!(plain.to_ron().contains("version: 1,"));
    assert!(named.to_ron().contains("version: 2,"));
    assert_ne!(named, plain);
    named.set_detail(&PIECE_NAME, id("b"), String::new());
    assert_eq!(named, plain);
}

#[test]
fn a_bad_detail_is_refused_at_its_line() {
    let long_name = format!("name: \"{}\"", "x".repeat(65));
    for (from, to, cause) in [
        ("test_radius_m: 25.0", "test_radius_m: 501.0", "`test_radius_m` is 501, but its limits are 0 and 500"),
        ("test_radius_m: 25.0", "test_radius_m: NaN", "`test_radius_m` is NaN"),
        ("test_radius_m: 25.0", "test_radius_m: \"wide\"", "float"),
        ("test_radius_m: 25.0", "name: \"Again\"", "duplicate field named `name`"),
        ("test_radius_m: 25.0", "test_hour: 3", "test_hour"),
        ("test_hour: 6", "test_hour: 24", "`test_hour` is 24"),
        ("along: 0.5", "along: 1.5", "`test_junction` has an `along` that is 1.5"),
        ("name: \"Hairpin\"", long_name.as_str(), "`name` has 65 letters"),
        ("name: \"Hairpin\"", "name: \"Two\\nlines\"", "one line"),
        ("kind: Wall(), test", "kind: Block, test", "a block can't have `test_facing`"),
    ] {
        let text = TEXT.replacen(from, to, 1);
        let error = Level::from_ron(&text).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        if !to.starts_with("along") {
            assert!(text.lines().nth(error.position.unwrap().line - 1).unwrap().contains(to), "{error}");
        }
    }
}

#[test]
fn details_go_with_their_owner() {
    let before = level();
    let mut level = before.clone();
    let wall = level.objects.remove(id("far")).unwrap();
    level.objects.insert(wall);
    assert_eq!(*level.detail(&TEST_FACING, id("far")), Side::Both);

    level.objects.get_mut(id("near")).unwrap().kind = Kind::Block;
    level.roads[0].points_mut().unwrap().remove(0);
    let saved = Level::from_ron(&level.to_ron()).unwrap();
    level.drop_orphaned_details_since(&before);
    assert_eq!(level, saved);
    let changed: Vec<Owner> = level.objects.detail_changes_since(&before.objects).collect();
    assert_eq!(changed.len(), 3);
    assert_eq!(level.detail(&PIECE_NAME, id("a")), "");
    assert_eq!(level.detail(&ROAD_NAME, id("main")), "Quayside");
}

#[test]
fn a_detail_whose_owner_is_gone_does_not_raise_the_version() {
    let mut level = level().without_details();
    level.set_detail(&ROAD_NAME, id("main"), "Quayside".into());
    level.roads.clear();
    assert_eq!(level.to_ron(), level.without_details().to_ron());
}

#[test]
fn a_key_follows_only_the_details_that_reach_far_enough() {
    let keys = |level: &Level| {
        [Affects::Nothing, Affects::Looks, Affects::Gameplay]
            .map(|least| [Owner::Level, Owner::Piece(id("a"))].map(|owner| level.details_key(owner, least)))
    };
    let changed_by = |change: &dyn Fn(&mut Level)| {
        let mut edited = level();
        change(&mut edited);
        [0, 1, 2].map(|reach| keys(&edited)[reach] != keys(&level())[reach])
    };
    assert_eq!(changed_by(&|level| level.set_detail(&PIECE_NAME, id("a"), "Loop".into())), [true, false, false]);
    assert_eq!(changed_by(&|level| level.set_detail(&TEST_HOUR, level.id, 7)), [true, true, false]);
    assert_eq!(changed_by(&|level| level.set_detail(&TEST_RADIUS, id("a"), 30.0)), [true, true, true]);
    assert_eq!(keys(&level().without_details()), [[0; 2]; 3]);
}

#[test]
fn copied_details_go_through_text_to_the_copies_and_refer_to_them() {
    let bundle = level().copy_details([Owner::Road(id("main")), Owner::Piece(id("a")), Owner::Object(id("far"))]);
    let bundle: DetailBundle = parse_ron(&ron_options().to_string(&bundle).unwrap()).unwrap();
    let mut other = Level::default();
    other.roads.push(RoadPlan::from_sections(id("side"), vec![Section { id: id("c"), ..Section::default() }]));
    other.paste_details(&bundle, &BTreeMap::from([(id("main"), id("side")), (id("a"), id("c"))])).unwrap();

    assert_eq!(other.detail(&PIECE_NAME, id("c")), "Hairpin");
    assert_eq!(*other.detail(&TEST_JUNCTION, id("side")), Some(Anchor { piece: id("c"), along: 0.5 }));
    assert_eq!(*other.detail(&TEST_RADIUS, id("c")), 0.0, "a section has no radius");
    assert_saves_whole(&other);
}

#[test]
fn a_copy_of_an_object_is_given_its_details() {
    let mut level = level();
    let copy = level.add(level.objects.get(id("far")).unwrap().clone(), &mut IdSource::seeded(1));
    level.copy_object_details(id("far"), copy);
    assert_eq!([id("far"), copy].map(|wall| *level.detail(&TEST_FACING, wall)), [Side::Left; 2]);
}

#[test]
fn a_bad_bundle_is_refused_and_changes_nothing() {
    for (bad, cause) in [(r#""grip", "1""#, "`grip`"), (r#""name", "7""#, "`name`"), (r#""test_radius_m", "-1""#, "-1")]
    {
        let bundle = parse_ron(&format!(r#"[(Piece("a"), "name", "\"Fine\""), (Piece("a"), {bad})]"#)).unwrap();
        let mut pasted = level();
        let error = pasted.paste_details(&bundle, &BTreeMap::from([(id("a"), id("b"))])).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(pasted, level());
    }
}

#[test]
fn rows_describe_what_an_owner_can_have_and_set_it() {
    let mut level = level();
    let mut rows = level.detail_rows(Owner::Piece(id("b")));
    rows.retain(|row| row.field == "name" || row.field.starts_with("test_"));
    assert_eq!(rows.iter().map(|row| row.label).collect::<Vec<_>>(), ["Name", "Radius"]);
    assert_eq!((rows[1].unit, rows[1].help), ("m", "The radius of the corner."));
    rows[1].value = RowValue::Number(40.0);
    level.set_detail_row(Owner::Piece(id("b")), &rows[1]);
    assert_eq!(*level.detail(&TEST_RADIUS, id("b")), 40.0);

    let facing = level.detail_rows(Owner::Object(id("far"))).pop().unwrap();
    assert_eq!(facing.value, RowValue::Choice { chosen: 0, labels: &["Left", "Right", "Both"] });
    let tree = level.add(Object::default(), &mut IdSource::seeded(1));
    for selected in [id("near"), tree] {
        level.set_detail_row(Owner::Object(selected), &facing);
    }
    assert_eq!(level.exported_details(Owner::Object(id("near")))["test_facing"], "left");
    assert!(!level.exported_details(Owner::Object(tree)).contains_key("test_facing"));
    assert!(level.detail_rows(Owner::Object(tree)).iter().all(|row| row.field != facing.field));
}

#[test]
fn things_with_one_id_each_keep_their_own_details() {
    let text = TEXT.replace(r#"id: "far""#, r#"id: "near""#).replace(r#"(id: "b""#, r#"(id: "a", name: "Kink""#);
    let mut level = Level::from_ron(&text).unwrap();
    level.drop_orphaned_details();
    assert_saves_whole(&level);
    let ids = &mut IdSource::seeded(1);
    level.renew_repeated_id(id("a"), ids);
    level.renew_repeated_id(id("near"), ids);

    let names: Vec<&String> = level.roads[0].piece_ids().map(|piece| level.detail(&PIECE_NAME, piece)).collect();
    assert_eq!(names, ["Hairpin", "Kink"]);
    let renewed = level.objects.ids_where(|object| object.id != id("near"))[0];
    assert_eq!([id("near"), renewed].map(|wall| *level.detail(&TEST_FACING, wall)), [Side::Right, Side::Left]);
    assert_saves_whole(&level);
}

#[test]
fn each_declaration_has_a_field_of_its_own_a_valid_usual_value_and_a_row_that_shows() {
    let mut fields = BTreeSet::new();
    for declared in DECLARATIONS {
        let (owner, usual) = (declared.holders.kind().with_id(Id::default()), (declared.usual)());
        assert!(fields.insert((owner, declared.field)), "{} is declared twice", declared.field);
        assert_eq!(usual.validate(owner), Ok(()));
        assert!(declared.row.is_none() || usual.value().shown().is_some(), "{} can't be shown", declared.field);
    }
}
