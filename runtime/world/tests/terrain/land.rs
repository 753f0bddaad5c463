use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::maths::on_map;
use chicane_world::mesh::{Mesh, TUNNEL_HEIGHT_M, road_mesh};
use chicane_world::terrain::paint::{Brush, Effect};
use chicane_world::terrain::{Detail, Patch, ROAD_CLEARANCE_M, ROAD_REACH_M};
use chicane_world::{Random, WorldBuilder};
use glam::{DVec2, DVec3, IVec2};

use crate::levels::*;

fn for_random_levels(count: u64, test: impl Fn(Level, &mut Random)) {
    for seed in 0..count {
        println!("seed {seed}");
        let mut random = Random::new(&[seed]);
        test(random_level(&mut random), &mut random);
    }
}

/// The heights at which a mesh lies over or under a place.
fn heights_of(mesh: &Mesh, map: DVec2) -> Vec<f64> {
    let heights_m = mesh.triangles().filter_map(|[a, b, c]| {
        let area = |from: DVec3, to: DVec3| (on_map(from) - map).perp_dot(on_map(to) - map);
        let weights = DVec3::new(area(b, c), area(c, a), area(a, b));
        let weights = weights / weights.element_sum();
        (weights.is_finite() && weights.min_element() >= 0.0).then(|| weights.dot(DVec3::new(a.y, b.y, c.y)))
    });
    heights_m.collect()
}

#[test]
fn no_ground_lies_above_the_road_outside_tunnels() {
    for_random_levels(40, |level, _| {
        let world = world_of(&level);
        for (index, segment) in world.road.segments().iter().enumerate() {
            let ([a, b], [c, d]) = (segment.near.edges(), world.road.far(index).edges());
            for (across, along) in
                (0..=10).flat_map(|tenth| [0.0, 0.5, 1.0].map(|along| (f64::from(tenth) / 10.0, along)))
            {
                let point = a.lerp(b, across).lerp(c.lerp(d, across), along);
                let ground_m = world.terrain.height_at(on_map(point));
                assert!(segment.style.passage == Passage::Tunnel || ground_m < point.y, "{ground_m} over {point}");
            }
        }
    });
}

#[test]
fn no_detail_of_the_ground_shows_through_the_road_as_it_is_drawn() {
    for_random_levels(8, |level, random| {
        let world = world_of(&level);
        for _ in 0..40 {
            let index = random.below(world.road.segments().len());
            let segment = &world.road.segments()[index];
            if segment.style.passage == Passage::Tunnel {
                continue;
            }
            let frame = segment.near.towards(world.road.far(index), 0.5);
            let map = on_map(frame.point(frame.lateral_m(random.between(-0.9, 0.9))));
            let road = road_mesh(&world, world.road.pieces()[segment.piece as usize].segments.clone());
            let road_m = heights_of(&road, map).into_iter().fold(f64::MIN, f64::max);
            let ground = world.terrain.mesh(world.terrain.coord_at(map), Detail::ALL[random.below(4)]);
            assert!(heights_of(&ground, map).iter().all(|ground_m| *ground_m < road_m));
        }
    });
}

#[test]
fn neighbouring_tiles_share_their_edges() {
    for_random_levels(25, |level, _| {
        let terrain = &world_of(&level).terrain;
        for coord in terrain.tiles_near_road() {
            for (step, along) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
                let (tile, next) =
                    (terrain.tile(coord), terrain.tile(TileCoord { x: coord.x + step.x, z: coord.z + step.y }));
                for vertex in (0..=32).map(|index| along * index) {
                    assert_eq!(tile.position(vertex + step * 32), next.position(vertex));
                    assert_eq!(tile.shade(vertex + step * 32), next.shade(vertex));
                }
            }
        }
    });
}

#[test]
fn every_detail_is_one_sheet_whose_border_is_the_whole_edge_of_the_tile() {
    let world = world_of(&road_through(&[[-50.0, 0.0, 20.0], [60.0, 9.0, 50.0], [200.0, 0.0, 30.0]]));
    let mut counts = Vec::new();
    for detail in Detail::ALL {
        let mesh = world.terrain.mesh(TileCoord::default(), detail);
        let mut sides = BTreeSet::new();
        for [a, b, c] in mesh.triangles() {
            assert!((b - a).cross(c - a).y > 0.0);
            let [a, b, c] = [a, b, c].map(|corner| (on_map(corner) / 4.0).round().as_ivec2().to_array());
            sides.extend([(a, b), (b, c), (c, a)]);
        }
        let open: Vec<_> = sides.iter().filter(|(from, to)| !sides.contains(&(*to, *from))).collect();
        assert_eq!(open.len(), 4 * 32);
        assert!(open.iter().all(|(from, _)| from.contains(&0) || from.contains(&32)));
        counts.push(mesh.triangles().count());
    }
    assert!(counts[1] < counts[0] * 2 / 3, "{counts:?}");
}

#[test]
fn an_incremental_rebuild_equals_a_full_one() {
    for_random_levels(10, |mut level, random| {
        let mut builder = WorldBuilder::default();
        for edit in 0..6 {
            let (stepwise, whole) = (builder.build(Arc::new(level.clone()), Catalog::builtin()), world_of(&level));
            let far = Patch { coord: TileCoord::default(), zoom: 2 };
            for patch in whole.terrain.tiles_near_road().into_iter().map(Patch::from).chain([far]) {
                assert!(stepwise.terrain.tile(patch) == whole.terrain.tile(patch), "{patch:?} after edit {edit}");
            }
            match random.below(5) {
                0 => level.roads[0].points_mut().unwrap()[random.below(7)].x_m += 9.0,
                1 => level.roads[0].points_mut().unwrap()[random.below(7)].y_m += 6.0,
                2 => set_passage(&mut level, 2, Passage::Bridge),
                _ => paint_at_random(&mut level, random),
            }
        }
    });
}

#[test]
fn the_height_at_a_place_is_that_of_the_mesh() {
    for_random_levels(5, |level, random| {
        let terrain = &world_of(&level).terrain;
        for _ in 0..20 {
            let map = DVec2::new(random.between(-3000.0, 3000.0), random.between(-3000.0, 3000.0));
            let drawn_m = heights_of(&terrain.mesh(terrain.coord_at(map), Detail::Full), map)[0];
            assert!((terrain.height_at(map) - drawn_m).abs() < 1e-3);
        }
    });
}

fn long_climb() -> Level {
    road_through(&(0..50).map(|index| [f64::from(index) * 100.0, f64::from(index) * 5.0, 0.0]).collect::<Vec<_>>())
}

#[test]
fn the_ground_meets_the_road_and_climbs_with_it() {
    let mut level = long_climb();
    level.settings_mut().terrain.hill_height_m = 5.0;
    level.roads[0].points_mut().unwrap().iter_mut().for_each(|point| point.bank_deg = 12.0);
    let world = world_of(&level);
    for frame in (200..4500).step_by(37).map(|distance_m| world.road.frame_at(distance_m.into())) {
        for edge in frame.edges() {
            assert!(edge.y - world.terrain.height_at(on_map(edge)) < ROAD_CLEARANCE_M + 0.3, "a gap at {edge}");
        }
        assert!((world.terrain.height_at(on_map(frame.point(100.0))) - frame.position.y).abs() < 25.0);
    }
}

#[test]
fn a_long_drag_keeps_only_the_last_few_versions_of_a_tile() {
    let mut level = road_through(&[[0.0, 0.0, 0.0], [0.0, 0.0, -200.0]]);
    let mut builder = chicane_world::WorldBuilder::default();
    let mut versions = Vec::new();
    for height_m in 1..=20 {
        level.roads[0].points_mut().unwrap()[0].y_m = height_m.into();
        let world = builder.build(level.clone().into(), chicane_assets::Catalog::builtin());
        versions.push(std::sync::Arc::downgrade(&world.terrain.tile(world.terrain.coord_at(DVec2::ZERO))));
    }
    let kept: Vec<usize> = (0..versions.len()).filter(|&index| versions[index].upgrade().is_some()).collect();
    assert_eq!(kept, [17, 18, 19]);
}

#[test]
fn moving_a_point_leaves_distant_tiles_as_they_were() {
    let mut level = long_climb();
    let keys = |level: &Level| {
        let terrain = &world_of(level).terrain;
        terrain.tiles_near_road().into_iter().map(|coord| (coord, terrain.key(coord))).collect::<BTreeMap<_, _>>()
    };
    let before = keys(&level);
    level.roads[0].points_mut().unwrap()[5].y_m += 30.0;
    let changed = keys(&level).into_iter().filter(|(coord, key)| before.get(coord) != Some(key));
    let farthest_m = changed.map(|(coord, _)| f64::from(coord.x) * 128.0).reduce(f64::max).unwrap();
    assert!(farthest_m < 900.0 + ROAD_REACH_M);
}

#[test]
fn a_road_that_moves_away_leaves_no_scar() {
    let mut builder = WorldBuilder::default();
    let mut tile_with =
        |level: Level| builder.build(Arc::new(level), Catalog::builtin()).terrain.tile(TileCoord::default());
    let untouched = tile_with(Level::default());
    assert!(tile_with(road_through(&[[0.0, 0.0, 60.0], [200.0, 0.0, 60.0]])) != untouched);
    assert!(tile_with(road_through(&[[0.0, 0.0, 600.0], [200.0, 0.0, 600.0]])) == untouched);
}

#[test]
fn a_road_that_sinks_below_the_water_level_stays_dry() {
    let world = world_of(&road_through(&[[0.0, 0.0, 0.0], [600.0, -60.0, 0.0], [1200.0, -60.0, 0.0]]));
    assert!((600..1200).step_by(20).all(|x| !world.terrain.is_water(DVec2::new(x.into(), 70.0))));
}

#[test]
fn a_bridge_leaves_air_under_it_and_a_tunnel_leaves_ground_over_it_but_not_in_it() {
    let mut level = road_through(&[0.0, 100.0, 200.0, 300.0, 400.0, 500.0].map(|x_m| [x_m, 0.0, 61.0]));
    set_passage(&mut level, 1, Passage::Bridge);
    set_passage(&mut level, 3, Passage::Tunnel);
    let terrain = &world_of(&level).terrain;
    assert!(terrain.height_at(DVec2::new(150.0, 61.0)) < -3.0);
    assert!(terrain.height_at(DVec2::new(350.0, 61.0)) > TUNNEL_HEIGHT_M);
    for map in (580..820).map(|half| DVec2::new(f64::from(half) / 2.0 + 0.1, 63.3)) {
        let heights_m = heights_of(&terrain.mesh(terrain.coord_at(map), Detail::Full), map);
        assert!(heights_m.iter().all(|height_m| !(0.0..TUNNEL_HEIGHT_M).contains(height_m)), "{heights_m:?} at {map}");
    }
}

#[test]
fn a_ray_stops_at_the_ground_and_misses_the_sky() {
    let terrain = &world_of(&Level::default()).terrain;
    let eye = DVec3::new(10.0, 200.0, 10.0);
    let hit = terrain.cast_ray(eye, DVec3::new(1.0, -0.4, 0.3), 5_000.0).unwrap();
    assert!((hit.y - terrain.height_at(on_map(hit))).abs() < 1e-3);
    assert_eq!(terrain.cast_ray(eye, DVec3::new(1.0, 0.2, 0.0), 5_000.0), None);
}

#[test]
fn only_ground_painted_with_a_drivable_swatch_is_given_to_the_navmesh() {
    let (mut level, paved, sown) = (plain(), DVec2::new(40.0, 40.0), DVec2::new(300.0, 40.0));
    paint(&mut level, Brush::new(Effect::Swatch(SwatchId(11)), 12.0), paved, paved);
    paint(&mut level, Brush::new(Effect::Swatch(SwatchId(9)), 12.0), sown, sown);
    let terrain = &world_of(&level).terrain;
    assert_eq!(terrain.drivable_tiles(), [TileCoord::default()]);
    assert!(terrain.is_drivable(paved) && !terrain.is_drivable(sown));
    let triangles = terrain.drivable_triangles(TileCoord::default());
    assert!(triangles.len() > 40 && triangles.iter().all(|corners| on_map(corners[0]).distance(paved) < 17.0));
}

#[test]
fn recolouring_changes_a_picture_but_not_a_mesh() {
    let (mut level, coord) = (plain(), TileCoord::default());
    let before = world_of(&level);
    let mut palette = before.palette().clone();
    palette.swatches.iter_mut().for_each(|swatch| swatch.stops = vec![(0.0, chicane_formats::Colour([200, 0, 0]))]);
    level.palette = Some(Arc::new(palette));
    let after = world_of(&level);
    assert_eq!(before.terrain.mesh_key(coord, Detail::Full), after.terrain.mesh_key(coord, Detail::Full));
    assert_ne!(before.terrain.picture_key(coord), after.terrain.picture_key(coord));
    assert!(after.terrain.picture(coord, 8).rgba.chunks(4).all(|pixel| pixel[0] > 190 && pixel[1] == 0));
}

#[test]
fn a_theme_span_colours_the_land_beside_it_but_not_paint() {
    let mut level = road_through(&[[0.0, 0.0, 0.0], [1000.0, 0.0, 0.0], [2000.0, 0.0, 0.0]]);
    level.settings_mut().terrain.hill_height_m = 0.0;
    let piece = level.roads[0].points()[1].id;
    let span = Span { end: Anchor { piece, along: 1.0 }, theme: Some("desert".to_owned()), ..Span::default() };
    let (plain, painted) = (level.clone(), DVec2::new(1500.0, -100.0));
    level.add(
        Object::new(Kind::Span(span), Place::by_road(Anchor { piece, along: 0.0 }, 0.0)),
        &mut IdSource::seeded(2),
    );
    paint(&mut level, Brush::new(Effect::Swatch(SwatchId(0)), 20.0), painted, painted);
    let mut builder = chicane_world::WorldBuilder::default();
    let [before, after] = [plain, level].map(|level| builder.build(level.into(), chicane_assets::Catalog::builtin()));
    let is_sandy = |world: &chicane_world::World, map: DVec2| {
        let tile = world.terrain.tile(world.terrain.coord_at(map));
        let (row, slot) = (tile.face_at(map).cell.y as usize, 2 * tile.face_at(map).cell.x as usize);
        let [red, green, _] = tile.face_colours(world.terrain.swatches())[row * 2 * TILE_CELLS + slot][0];
        red > green
    };
    let places = [DVec2::new(1500.0, 100.0), DVec2::new(500.0, 100.0), DVec2::new(1500.0, 600.0), painted];
    assert_eq!(places.map(|map| is_sandy(&before, map)), [false; 4]);
    assert_eq!(places.map(|map| is_sandy(&after, map)), [true, false, false, false]);
    let coord = after.terrain.coord_at(places[0]);
    assert_ne!(before.terrain.mesh(coord, Detail::Full).model.uvs, after.terrain.mesh(coord, Detail::Full).model.uvs);
}
