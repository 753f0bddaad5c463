//! The heights that roads take.

use chicane_formats::{IdSource, Kind, Level, Mode, Object, Passage, Place, RoadPlan, Section, Span, details};
use chicane_world::land::Note;
use chicane_world::network::{RoadPlace, edit};
use glam::DVec2;

use crate::{datum_m, grades, hills_m, largest, lay_on, level_through, ring, world_of};

fn add_span(level: &mut Level, ends_m: [f64; 2], passage: Passage) {
    let [start, end] = ends_m.map(|end_m| world_of(level).road.anchor_at(end_m).unwrap());
    let span = Span { end, passage: Some(passage), ..Span::default() };
    level.add(Object::new(Kind::Span(span), Place::by_road(start, 0.0)), &mut IdSource::seeded(2));
}

#[test]
fn a_road_follows_gentle_hills_and_keeps_its_plan() {
    let mut cornered = ring();
    let corner = cornered.roads[0].points()[2].id;
    cornered.set_detail(&details::CORNER_RADIUS_M, corner, 250.0);
    for (level, is_centred) in [(ring(), true), (cornered, false)] {
        let laid = lay_on(&level, hills_m);
        let (before, after) = (world_of(&level), world_of(&laid.level));
        assert!(after.road.pieces().len() > before.road.pieces().len() && after.road.pieces().len() < 60);
        for segment in after.road.segments() {
            let at = segment.near.position;
            assert!(before.road.frame_at(segment.distance_m).map().distance(segment.near.map()) < 0.1);
            assert!((at.y - laid.level.land().unwrap().height_at(at.x, at.z)).abs() < 0.8, "{at}");
            assert!(!is_centred || (at.y + datum_m(&laid.level) - hills_m(at.x, at.z)).abs() < 0.8, "{at}");
        }
        assert_eq!(lay_on(&level, hills_m).level, laid.level);
    }
}

#[test]
fn cliffs_and_bumps_are_cut_and_filled_to_a_road_that_can_be_driven() {
    let rough_m =
        |x_m: f64, z_m: f64| 500.0 + if x_m > 100.0 { 70.0 } else { 0.0 } + 4.0 * libm::sin(x_m / 9.0 + z_m / 7.0);
    for level in [ring(), level_through(&[(-700.0, 0.0), (700.0, 0.0)], false)] {
        let laid = lay_on(&level, rough_m);
        let grades = grades(&world_of(&laid.level).road);
        assert!(largest(grades.clone()) < 0.23, "{}", largest(grades));
        let tightest_m = 10.0 / largest(grades.windows(11).map(|run| run[10] - run[0]));
        assert!(tightest_m > 200.0, "{tightest_m}");
        assert!(
            laid.notes
                .iter()
                .any(|note| matches!(note, Note::Evened { cut_m, fill_m, .. } if cut_m.min(*fill_m) > 15.0))
        );
    }
}

#[test]
fn a_bridge_spans_its_valley_and_a_tunnel_goes_through_its_hill() {
    let bump = |x_m: f64, middle_m: f64| (1.0 - (x_m - middle_m).abs() / 100.0).max(0.0);
    let mut level = level_through(&[(-700.0, 0.0), (700.0, 0.0)], false);
    add_span(&mut level, [290.0, 510.0], Passage::Bridge);
    add_span(&mut level, [890.0, 1_110.0], Passage::Tunnel);
    let laid = lay_on(&level, |x_m, _| 500.0 - 40.0 * bump(x_m, -300.0) + 60.0 * bump(x_m, 300.0));
    let world = world_of(&laid.level);
    assert!(
        largest(world.road.segments().iter().map(|segment| segment.near.position.y + datum_m(&laid.level) - 500.0))
            < 0.5
    );
    assert!(!world.terrain.is_water(DVec2::new(-300.0, 0.0)));
}

#[test]
fn a_figure_of_eight_still_passes_over_itself() {
    let places = [
        (0.0, 0.0),
        (250.0, -200.0),
        (500.0, 0.0),
        (250.0, 200.0),
        (0.0, 0.0),
        (-250.0, -200.0),
        (-500.0, 0.0),
        (-250.0, 200.0),
    ];
    let mut level = level_through(&places, true);
    level.roads[0].points_mut().unwrap()[4].y_m = 7.0;
    let over = level.roads[0].points()[4].id;
    let road = world_of(&lay_on(&level, hills_m).level).road.clone();
    let gap_m = road.frame_at(road.piece(over).unwrap().start_m).position.y - road.frame_at(0.0).position.y;
    assert!((6.2..9.0).contains(&gap_m) && largest(grades(&road)) < 0.2, "{gap_m}");
}

#[test]
fn a_side_road_follows_the_land_and_still_meets_its_parent() {
    let mut level = ring();
    let before = world_of(&level);
    let ends = [0.2, 0.7].map(|share| RoadPlace::new(before.road.id(), share * before.road.length_m()));
    edit::add_side_road(&mut level, before.network(), ends[0], &[DVec2::ZERO], Some(ends[1]), &mut IdSource::seeded(3))
        .unwrap();
    let laid = lay_on(&level, hills_m);
    let world = world_of(&laid.level);
    let side = &world.network().side_roads()[0];
    assert!(side.is_raced() && world.network().lost_junctions(&laid.level).is_empty());
    let off_land_m = side
        .road
        .segments()
        .iter()
        .map(|segment| segment.near.position)
        .map(|at| at.y + datum_m(&laid.level) - hills_m(at.x, at.z));
    assert!(largest(off_land_m) < 2.0 && largest(grades(&side.road)) < 0.2);
}

#[test]
fn sections_become_a_spline_and_what_stands_by_them_stays() {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Coast", Mode::Arcade, ids);
    let section = Section { id: ids.fresh(), enter: 200, hold: 600, leave: 200, curve: 1.0, ..Section::default() };
    level.roads.push(RoadPlan::from_sections(ids.fresh(), vec![section]));
    let tree = level.add(Object::prop("oak", Place::Road { piece: section.id, along: 0.6, offset: 2.0 }), ids);
    let laid = lay_on(&level, hills_m);
    let [before, after] =
        [&level, &laid.level].map(|level| world_of(level).pose_of(level.objects.get(tree).unwrap()).unwrap().position);
    assert!(laid.notes.contains(&Note::MadeSpline) && (after - before).with_y(0.0).length() < 0.3);
    assert!(largest(grades(&world_of(&laid.level).road)) > 0.05);
}
