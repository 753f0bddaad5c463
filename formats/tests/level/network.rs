//! Side roads and layouts in a level's text.

use chicane_formats::details::Owner;
use chicane_formats::network::{End, Role};
use chicane_formats::*;

const TEXT: &str = r#"(
  version: 2, name: "Test", mode: Race,
  layouts: [(name: "Club", via: ["cut"], reverse: true, start: (piece: "a", along: 0.5))],
  roads: [
    (id: "main", form: Spline([(piece: (id: "a")), (piece: (id: "b", z_m: -900.0))])),
    (id: "cut", role: Pit, least_visits: 1, most_visits: 2,
     leaves: (anchor: (piece: "a", along: 0.1), side: Left, angle_deg: 20.0),
     form: Spline([(piece: (id: "c")), (piece: (id: "d", x_m: -90.0))])),
  ],
)"#;

#[test]
fn a_network_is_read_and_saved_whole() {
    let level = Level::from_ron(TEXT).unwrap();
    let [main, cut] = [0, 1].map(|road| level.roads[road].id);
    assert_eq!(*level.detail(&details::ROLE, cut), Role::Pit);
    assert_eq!(level.junction(cut, End::Leaves).unwrap().angle_deg, Some(20.0));
    assert_eq!([main, cut].map(|road| level.detail_rows(Owner::Road(road)).len()), [2, 8]);
    for level in [level.in_layout("Club").unwrap(), level] {
        assert_eq!(Level::from_ron(&level.to_ron()), Ok(level));
    }
}

#[test]
fn a_second_road_makes_a_level_version_2_even_with_no_detail() {
    let mut level = Level::from_ron(TEXT).unwrap().without_details();
    assert!(level.format_version() == 2 && level.to_ron().contains("version: 2,"));
    level.roads.pop();
    assert!(level.format_version() == 1 && level.to_ron().contains("version: 1,"));
}

#[test]
fn a_bad_network_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("side: Left", "side: Both", "left or the right"),
        ("angle_deg: 20.0", "angle_deg: 91.0", "limits are 0 and 90"),
        (r#"piece: "a", along: 0.1"#, r#"piece: "c", along: 0.1"#, "on itself or on a later road"),
        ("least_visits: 1", "least_visits: 3", "more than its `most_visits`"),
        ("role: Pit", "closed: true", "must be an open spline"),
        (r#"id: "cut""#, r#"id: "main""#, "id of an earlier one"),
        (r#"id: "main""#, r#"id: "main", role: Pit"#, "can't have `role`"),
        ("layouts: [", r#"layouts: [(name: "Club"), "#, "two named \"Club\""),
        (r#"name: "Club""#, r#"name: " ""#, "no name"),
        ("mode: Race", r#"mode: Race, layout: "Oval""#, "no layout named \"Oval\""),
        ("x_m: -90.0", "x_m: -199500.0", "limit of 200 km"),
    ] {
        let error = Level::from_ron(&TEXT.replacen(from, to, 1)).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn roads_past_the_limit_are_refused() {
    let (mut level, mut ids) = (Level::default(), IdSource::seeded(1));
    level.roads.resize_with(limits::ROADS, || RoadPlan::from_points(ids.fresh(), Vec::new(), false));
    assert_eq!(level.validate(), Ok(()));
    level.roads.push(RoadPlan::from_points(ids.fresh(), Vec::new(), false));
    assert_eq!(level.validate().unwrap_err().message, "129 roads is past the limit of 128");
}
