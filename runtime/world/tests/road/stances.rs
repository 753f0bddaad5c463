//! Props that face the road, mirrored prefabs, and decals.

use chicane_world::WorldBuilder;
use chicane_world::maths::{forward, on_map, right};
use chicane_world::mesh::{decal_mesh, road_pictures, road_pictures_key};
use chicane_world::scenery::PlacedProp;
use glam::DVec2;

use crate::*;

/// It runs north, and is 20 m wide.
fn straight() -> Level {
    let mut level = level_of(&[(0.0, 0.0), (0.0, -400.0)], false);
    points(&mut level).iter_mut().for_each(|point| (point.left_m, point.right_m) = (10.0, 10.0));
    level
}

fn ring() -> Level {
    let places = (0..9).map(|point| forward(f64::from(point) * std::f64::consts::TAU / 9.0) * 90.0);
    level_of(&places.map(Into::into).collect::<Vec<_>>(), true)
}

fn add(level: &mut Level, kind: Kind, distance_m: f64, offset: f64) -> Id {
    let place = Place::by_road(world(level).road.anchor_at(distance_m).unwrap(), offset);
    level.add(Object::new(kind, place), &mut IdSource::seeded(100 + level.objects.len() as u64))
}

fn add_prop(level: &mut Level, asset: &str, distance_m: f64, offset: f64) -> Id {
    add(level, Object::prop(asset, Place::Free { x_m: 0.0, z_m: 0.0 }).kind, distance_m, offset)
}

fn add_fence(level: &mut Level, side: Side, jitter: f64) -> Id {
    let road = world(level).road.clone();
    let rule = Scatter {
        end: road.anchor_at(road.length_m() - 20.0).unwrap(),
        props: vec![WeightedProp { asset: "fence".into(), weight: 1.0 }],
        spacing_m: 8.0,
        near_offset: 2.0,
        far_offset: 2.0,
        side,
        jitter,
        ..Scatter::default()
    };
    let id = add(level, Kind::Scatter(rule), 10.0, 0.0);
    level.set_detail(&details::FACES_ROAD, id, true);
    id
}

fn props(level: &Level) -> Vec<PlacedProp> {
    world(level).scenery.props().copied().collect()
}

#[test]
fn a_stand_faces_the_road_from_either_side_with_its_front_at_its_anchor() {
    for side in [-1.0, 1.0] {
        let mut level = straight();
        let id = add_prop(&mut level, "stand-open", 100.0, 1.5 * side);
        let end_on = props(&level)[0];
        assert!(end_on.heading_rad.abs() < 1e-6 && (end_on.map.x - 27.0 * side).abs() < 1e-6, "{end_on:?}");

        level.set_detail(&details::FACES_ROAD, id, true);
        let facing = props(&level)[0];
        assert!(forward(facing.heading_rad.into()).distance(DVec2::NEG_X * side) < 1e-6);
        assert!((facing.map.x - 19.84 * side).abs() < 0.02, "{facing:?}");
    }
}

#[test]
fn a_fence_rule_makes_a_fence_with_no_gap_inside_a_bend_or_outside_it() {
    for side in [Side::Left, Side::Right] {
        let mut level = ring();
        add_fence(&mut level, side, 0.0);
        let panels = props(&level);
        assert!(panels.len() > 40);
        let ends = |panel: &PlacedProp| [-4.0, 4.0].map(|out_m| panel.map + right(panel.heading_rad.into()) * out_m);
        for pair in panels.windows(2) {
            let gaps_m = ends(&pair[0]).into_iter().flat_map(|end| ends(&pair[1]).map(|next| end.distance(next)));
            assert!(gaps_m.fold(f64::MAX, f64::min) < 0.15, "{pair:?}");
        }
    }
}

#[test]
fn jitter_never_turns_a_rules_props_from_the_road() {
    let mut level = straight();
    add_fence(&mut level, Side::Left, 1.0);
    let panels = props(&level);
    assert!(panels.len() > 40 && panels.iter().all(|panel| forward(panel.heading_rad.into()).x > 0.99999));
}

#[test]
fn a_single_stands_as_the_rules_prop_did_with_its_stance_or_without() {
    let mut level = straight();
    let rule = add_fence(&mut level, Side::Right, 0.0);
    let (before, ids) = (world(&level), &mut IdSource::seeded(7));
    let (panel, piece) = (before.scenery.on_piece(0)[3], &before.road.pieces()[0]);
    level.objects.remove(rule);
    level.add(panel.to_single(&before, piece), ids);
    let facing = panel.add_as_single(&before, piece, &mut level, ids);
    assert!(*level.detail(&details::FACES_ROAD, facing));
    assert_eq!(props(&level).len(), 2);
    for single in props(&level) {
        assert!(single.map.distance(panel.map) < 0.02 && (single.heading_rad - panel.heading_rad).abs() < 0.01);
    }
}

#[test]
fn a_mirrored_prefab_swaps_left_and_right() {
    let mut level = straight();
    let part =
        PrefabPart { asset: "house".into(), right_m: 30.0, ahead_m: 5.0, yaw_deg: -90.0, lift_m: 0.0, scale: 1.0 };
    let prefab = IdSource::seeded(9).fresh();
    level.prefabs.push(Arc::new(Prefab { id: prefab, name: "Lodge".into(), parts: vec![part] }));
    let id = add(&mut level, Kind::Prefab(PrefabInstance { prefab }), 100.0, 0.0);
    let plain = props(&level)[0];
    level.set_detail(&details::MIRRORED, id, true);
    let mirrored = props(&level)[0];
    assert!(plain.map.x > 29.0 && mirrored.map.distance(plain.map.with_x(-plain.map.x)) < 1e-6);
    assert!((mirrored.heading_rad + plain.heading_rad).abs() < 1e-6);
}

#[test]
fn a_builder_follows_a_change_to_a_detail_alone() {
    let (mut level, mut builder) = (ring(), WorldBuilder::default());
    let (stand, rule) = (add_prop(&mut level, "grandstand", 50.0, 2.0), add_fence(&mut level, Side::Both, 0.0));
    let edits = [(&details::FACES_ROAD, stand), (&details::FACES_ROAD, rule), (&details::DECAL, stand)];
    let mut last = builder.build(Arc::new(level.clone()), Catalog::builtin());
    for (detail, id) in edits.into_iter().chain(edits) {
        level.set_detail(detail, id, !*level.detail(detail, id));
        let next = builder.build(Arc::new(level.clone()), Catalog::builtin());
        assert!(!next.scenery.props().eq(last.scenery.props()) || *level.detail(&details::DECAL, stand));
        assert_eq!(next.scenery, world(&level).scenery);
        last = next;
    }
}

#[test]
fn a_decal_is_no_standing_prop_and_follows_a_banked_hill() {
    let mut level = ring();
    for (index, point) in points(&mut level).iter_mut().enumerate() {
        (point.y_m, point.bank_deg) = (6.0 * (index % 2) as f64, 12.0);
    }
    add_prop(&mut level, "skid-marks", 60.0, 0.3);
    let solid = add_prop(&mut level, "billboard-surf", 200.0, 0.0);
    level.set_detail(&details::DECAL, solid, true);
    let world = world(&level);
    assert_eq!(world.scenery.props().count(), 0);
    let decals: Vec<_> = world.scenery.decals().chunks().flat_map(|chunk| &chunk.props).collect();
    assert_eq!(decals.len(), 2);
    for [a, b, c] in decals.iter().flat_map(|decal| decal_mesh(&world, decal).mesh.triangles().collect::<Vec<_>>()) {
        let middle = (a + b + c) / 3.0;
        let at = world.road.nearest(on_map(middle)).unwrap();
        let above_m = middle.y - world.road.frame_at(at.distance_m).point(at.lateral_m).y;
        assert!((0.03..0.08).contains(&above_m) && (b - a).cross(c - a).y > 0.0, "{above_m}");
    }
}

#[test]
fn a_road_picture_runs_from_edge_to_edge_and_repeats_a_whole_number_of_times_in_a_lap() {
    let mut level = ring();
    let (road, bare) = (level.roads[0].id, world(&level));
    let all = 0..bare.road.segments().len();
    assert_eq!(road_pictures_key(&bare, road, all.clone()), None);
    level.roads[0].style.kerbs = false;
    level.change_paintwork(details::Owner::Road(road), |paint| {
        (paint.road_picture, paint.repeat_m, paint.edge_lines) = (Some("road-logo".into()), Some(25.0), Some(false));
    });
    let [picture] = &road_pictures(&world(&level), road, all)[..] else { panic!("one picture") };
    let model = &picture.mesh.model;
    let across = model.uvs.iter().map(|[u, _]| *u);
    assert!(across.clone().fold(1.0, f32::min) < 1e-3 && across.fold(0.0, f32::max) > 0.999);
    let triangles = model
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(|corners| corners.map(|at| glam::Vec2::from(model.uvs[at as usize])));
    let repeats: f32 = triangles.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum();
    assert!((f64::from(repeats) - (bare.road.length_m() / 25.0).round()).abs() < 0.02, "{repeats}");
}
