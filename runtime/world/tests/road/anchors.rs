use std::collections::BTreeSet;

use chicane_world::road::edit::{convert_to_spline, insert_point, remove_pieces};
use chicane_world::road::presets::Preset;
use glam::DVec2;

use super::*;

/// A straight road north with a point every 100 m, and a billboard every 50 m from 25 m.
fn avenue() -> Level {
    let mut level = level_of(&(0..9).map(|point| (0.0, -100.0 * f64::from(point))).collect::<Vec<_>>(), false);
    line_with_billboards(&mut level);
    level
}

fn places(level: &Level) -> Vec<DVec2> {
    let world = world(level);
    level.objects.iter().map(|object| chicane_world::maths::on_map(world.pose_of(object).unwrap().position)).collect()
}

#[track_caller]
fn assert_in_place(before: &Level, after: &Level, within_m: f64) {
    assert_eq!(before.objects.len(), after.objects.len());
    for (was, is) in places(before).into_iter().zip(places(after)) {
        assert!(was.distance(is) <= within_m, "{was} moved to {is}");
    }
}

fn sections(presets: &[Preset]) -> Level {
    let (mut ids, mut sections) = (IdSource::seeded(1), Vec::new());
    presets.iter().for_each(|preset| sections.extend(preset.sections(&sections.clone(), &mut ids)));
    Level { roads: vec![RoadPlan::from_sections(ids.fresh(), sections)], ..Level::default() }
}

#[test]
fn moving_an_early_corner_leaves_a_late_billboard_by_its_own_corner() {
    let (before, mut after) = (avenue(), avenue());
    points(&mut after)[1].x_m = 300.0;
    let late = |level: &Level| places(level).into_iter().filter(|map| map.y < -400.0).collect::<Vec<_>>();
    assert_eq!(late(&before), late(&after));
    assert_ne!(places(&before), places(&after));
}

#[test]
fn inserting_and_deleting_points_leaves_props_where_they_stood() {
    let (before, mut after) = (avenue(), avenue());
    insert_point(&mut after, &world(&before).road, 240.0, &mut IdSource::seeded(4)).unwrap();
    assert_in_place(&before, &after, 0.01);

    let doomed: BTreeSet<Id> = [2, 3, 6].map(|index| points(&mut after)[index].id).into();
    let road = world(&after).road.clone();
    remove_pieces(&mut after, &road, &doomed);
    assert_eq!(points(&mut after).len(), 7);
    assert_in_place(&before, &after, 0.01);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn deleting_any_pieces_leaves_no_orphan(doomed in prop::collection::vec(any::<bool>(), 9), form in 0..3) {
        let mut level = if form == 0 { sections(&[Preset::SCurves, Preset::RollingHills]) } else { avenue() };
        level.roads[0].closed = form == 2;
        line_with_billboards(&mut level);
        scatter(&mut level, 1, 5, 2);
        let doomed = level.roads[0].piece_ids().zip(doomed).filter_map(|(id, doomed)| doomed.then_some(id)).collect();
        let (road, count) = (world(&level).road.clone(), level.objects.len());
        remove_pieces(&mut level, &road, &doomed);

        let road = world(&level).road.clone();
        prop_assert_eq!(level.validate(), Ok(()));
        prop_assert!(road.is_empty() || level.objects.len() == count);
        for object in level.objects.iter() {
            prop_assert!(object.place.anchor().into_iter().chain(object.kind.end()).all(|anchor| road.piece(anchor.piece).is_some()));
        }
    }
}

#[test]
fn sections_convert_to_a_spline_of_the_same_shape_with_the_scenery_in_place() {
    let mut before = sections(&Preset::ALL);
    line_with_billboards(&mut before);
    let (old, mut after) = (world(&before).road.clone(), before.clone());
    convert_to_spline(&mut after, &old, &mut IdSource::seeded(5));

    let new = world(&after).road.clone();
    assert!((points(&mut after).len() as f64) < old.length_m() / 15.0, "{}", points(&mut after).len());
    for segment in old.segments() {
        let nearest = new.frame_at(new.nearest(segment.near.map()).unwrap().distance_m);
        assert!(nearest.position.distance(segment.near.position) < 0.25, "at {} m", segment.distance_m);
    }
    assert_in_place(&before, &after, 0.25);
}

#[test]
fn the_last_preset_brings_any_road_back_to_its_start_height() {
    let road = world(&sections(&[Preset::Hill, Preset::Bumps, Preset::Hill, Preset::BackToStartHeight])).road.clone();
    assert!(road.frame_at(road.length_m()).position.y.abs() < 0.002);
}

#[test]
fn changing_one_scatter_rule_moves_nothing_of_anothers() {
    let mut level = avenue();
    let [kept, changed] = [6, 7].map(|seed| scatter(&mut level, 0, 7, seed));
    let of = |level: &Level, rule: Id| {
        world(level).scenery.props().filter(|prop| prop.source == rule).copied().collect::<Vec<_>>()
    };
    let before = level.clone();
    let Kind::Scatter(rule) = &mut level.objects.get_mut(changed).unwrap().kind else { unreachable!() };
    rule.spacing_m = 5.0;
    assert_eq!(of(&before, kept), of(&level, kept));
    assert_eq!((of(&before, changed).len(), of(&level, changed).len()), (128, 320));
}

#[test]
fn scatter_past_the_limit_is_refused_before_anything_is_placed() {
    let mut level = level_of(&[(0.0, 0.0), (0.0, -100_000.0)], false);
    for seed in 0..3 {
        let id = scatter(&mut level, 0, 0, seed);
        let Kind::Scatter(rule) = &mut level.objects.get_mut(id).unwrap().kind else { unreachable!() };
        rule.spacing_m = 0.5;
    }
    let world = world(&level);
    assert!(world.scenery.refusal().unwrap().contains("limit of 1000000"));
    assert_eq!(world.scenery.props().count(), 0);
}

#[test]
fn the_shorter_span_wins_and_a_theme_blends_in_at_its_start() {
    let (mut level, mut ids) = (avenue(), IdSource::seeded(8));
    let road = world(&level).road.clone();
    for (start_m, end_m, surface, theme) in
        [(300.0, 350.0, Surface::Ice, None), (200.0, 600.0, Surface::Dirt, Some("desert"))]
    {
        let span = Span {
            end: road.anchor_at(end_m).unwrap(),
            surface: Some(surface),
            theme: theme.map(Into::into),
            ..Span::default()
        };
        level.add(Object::new(Kind::Span(span), Place::by_road(road.anchor_at(start_m).unwrap(), 0.0)), &mut ids);
    }
    let road = world(&level).road.clone();
    let surfaces = [199, 200, 320, 599, 600].map(|index| road.segments()[index].style.surface);
    assert_eq!(surfaces, [Surface::Asphalt, Surface::Dirt, Surface::Ice, Surface::Dirt, Surface::Asphalt]);
    let mix = road.theme_at(240.0);
    assert!((mix.from, mix.to) == ("coast", "desert") && (mix.share - 0.5).abs() < 1e-6, "{mix:?}");
    assert_eq!(road.theme_at(700.0).to, "coast");
}
