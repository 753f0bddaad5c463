//! Junctions from 5° to 90°, on curves, slopes and banks, nested, close together, crossing and across the lap line.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::network::End;
use chicane_formats::{Id, Level};
use chicane_world::course::{Course, Part};
use chicane_world::maths::{at_height, forward, on_map};
use chicane_world::mesh::{road_mesh_key_of, road_mesh_of};
use chicane_world::network::RoadPlace;
use chicane_world::road::UNIT_CURVE_RADIUS_M;
use chicane_world::{Cancel, Random, Road, World, WorldBuilder};
use glam::{DVec2, DVec3};

use crate::levels::*;

const SIDE_ROADS: usize = 3;
/// About as far as a car goes in a tick.
const STRIDE_M: f64 = 0.5;
/// The most that one stride may rise more than the last.
const STEP_M: f64 = 0.02;
/// The same, this close to two other roads at once. They may be at different heights, with little room for a ramp.
const SQUEEZED_M: f64 = 25.0;
const SQUEEZED_STEP_M: f64 = 0.08;

/// Set `CHICANE_NETWORKS` for a longer run, and `CHICANE_RANDOM_SEED` for another.
fn seeds() -> std::ops::Range<u64> {
    let figure = |name: &str, usual: u64| std::env::var(name).map_or(usual, |figure| figure.parse().unwrap());
    let first = figure("CHICANE_RANDOM_SEED", 0);
    first..first + figure("CHICANE_NETWORKS", 6)
}

fn random_network(seed: u64) -> Level {
    let random = &mut Random::new(&[seed]);
    let place = |step: u32| {
        at_height(
            forward((f64::from(step) * 45.0).to_radians()) * random.between(150.0, 190.0),
            random.between(-5.0, 5.0),
        )
    };
    let mut level = road_through((0..8).map(place), true);
    for point in level.roads[0].points_mut().unwrap() {
        (point.left_m, point.right_m) = (random.between(4.5, 8.0), random.between(4.5, 8.0));
        point.bank_deg = random.between(-10.0, 10.0);
    }
    while level.side_roads().len() < SIDE_ROADS {
        let mut tried = level.clone();
        add_random_road(&mut tried, random);
        if is_sensible(&world_of(&tried)) {
            level = tried;
        }
    }
    level
}

/// The first passes the lap line. The others leave any road, close to the last.
fn add_random_road(level: &mut Level, random: &mut Random) {
    let world = world_of(level);
    let parent = &world.network().roads()[if random.unit() < 0.6 { 0 } else { level.roads.len() - 1 }].road;
    let (start_m, length_m) = match world.network().side_roads().last().and_then(|last| last.bypass) {
        _ if !parent.is_closed() => (parent.length_m() * random.between(0.1, 0.25), parent.length_m() * 0.65),
        Some(last) => (last.start_m + random.between(-30.0, last.length_m + 30.0), random.between(180.0, 280.0)),
        None => (random.between(-150.0, -5.0), random.between(180.0, 280.0)),
    };
    let (sign, out_m) = (if random.unit() < 0.5 { -1.0 } else { 1.0 }, random.between(28.0, 45.0));
    let angles_deg = [random.between(5.0, 100.0).min(90.0), random.between(5.0, 100.0).min(90.0)];
    let [first_m, last_m] = angles_deg.map(|angle_deg| (90.0 - angle_deg * 0.75).min(length_m * 0.4));
    let through =
        [first_m, length_m - last_m].map(|along_m| on_map(parent.frame_at(start_m + along_m).point(sign * out_m)));
    let [from, to] = [start_m, start_m + length_m].map(|at_m| RoadPlace::new(parent.id(), parent.confine(at_m)));
    let road = add_side_road(level, from, &through.map(Into::into), Some(to));
    for (end, angle_deg) in End::BOTH.into_iter().zip(angles_deg) {
        let mut junction = level.junction(road, end).unwrap();
        junction.angle_deg = Some(angle_deg);
        level.set_junction(road, end, Some(junction));
    }
}

/// The newest road doesn't fold, climb like a wall, or pass just over or under another.
fn is_sensible(world: &World) -> bool {
    let network = world.network();
    let (newest, earlier) = network.roads().split_last().unwrap();
    let shared = network.shared_segments(newest.id);
    newest.road.segments().iter().enumerate().all(|(index, segment)| {
        let frame = segment.near;
        let folds = segment.curve.abs() / UNIT_CURVE_RADIUS_M * frame.left_m.max(frame.right_m) > 0.6;
        let is_steep = (newest.road.far(index).position.y - frame.position.y).abs() > 0.3 * segment.length_m;
        let is_over = |other: &Road| {
            frame.edges().into_iter().any(|edge| {
                let near = other.nearest(on_map(edge)).unwrap();
                near.offset.abs() < 1.0
                    && (other.frame_at(near.distance_m).point(near.lateral_m).y - edge.y).abs() > 2.0
            })
        };
        let is_apart = |other: &Road| other.nearest(frame.map()).unwrap().lateral_m.abs() > 15.0;
        let is_shared = shared.iter().any(|range| range.contains(&index));
        !folds && !is_steep && earlier.iter().all(|other| is_apart(&other.road) || (is_shared || !is_over(&other.road)))
    })
}

/// Triangles that face up, by the metre squares that they may cover.
struct Sheet(BTreeMap<[i32; 2], Vec<[DVec3; 3]>>);

impl Sheet {
    fn new(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Self {
        let mut squares: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for [a, b, c] in triangles {
            if (b - a).cross(c - a).normalize_or_zero().y < 0.85 {
                continue;
            }
            let [low, high] = [a.min(b).min(c), a.max(b).max(c)].map(|corner| on_map(corner).floor().as_ivec2());
            for x in low.x..=high.x {
                for z in low.y..=high.y {
                    squares.entry([x, z]).or_default().push([a, b, c]);
                }
            }
        }
        Self(squares)
    }

    fn heights_at(&self, map: DVec2) -> Vec<f64> {
        let mut heights_m = Vec::new();
        for corners in self.0.get(&map.floor().as_ivec2().to_array()).into_iter().flatten() {
            let [a, b, c] = corners.map(|corner| on_map(corner) - map);
            let weights = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
            if weights.min_element() >= 0.0 {
                heights_m.push(weights.dot(corners.map(|corner| corner.y).into()) / weights.element_sum());
            }
        }
        heights_m
    }
}

fn assert_one_surface(course: &Course, seed: u64) {
    let (world, random) = (&course.world, &mut Random::new(&[seed, 1]));
    let roads = world.network().roads();
    let solid = Sheet::new(course.collision.triangles());
    let meshes = roads.iter().map(|member| road_mesh_of(world, member.id, 0..member.road.segments().len()));
    let drawn = Sheet::new(meshes.flat_map(|mesh| mesh.triangles().collect::<Vec<_>>()));
    for member in roads {
        for index in world.network().shared_segments(member.id).into_iter().flatten() {
            for _ in 0..12 {
                let frame = member.road.segments()[index].near.towards(member.road.far(index), random.unit());
                let point = frame.point(frame.lateral_m(random.between(-0.97, 0.97)));
                let floors_m = solid.heights_at(on_map(point));
                assert_eq!(floors_m.len(), 1, "seed {seed}: the floors at {point} are {floors_m:?}");
                // Paint and the tops of barriers lie higher.
                let mut faces_m = drawn.heights_at(on_map(point));
                faces_m.retain(|height_m| (height_m - floors_m[0]).abs() < 0.015);
                assert_eq!(faces_m.len(), 1, "seed {seed}: at {point}, {:?}", drawn.heights_at(on_map(point)));
                assert!(world.terrain.height_at(on_map(point)) < floors_m[0], "seed {seed}: land shows at {point}");
            }
        }
    }
}

/// Where a point is on each road, for a failure to show.
fn beside(course: &Course, point: DVec3) -> String {
    let roads = course.world.network().roads().iter().map(|member| &member.road);
    let places = roads.filter_map(|road| road.nearest(on_map(point)));
    places.map(|near| format!(", {:.0} m along at offset {:.2}", near.distance_m, near.offset)).collect()
}

fn is_squeezed(course: &Course, road: &Road, point: DVec3) -> bool {
    let others = course.world.network().roads().iter().filter(|other| other.id != road.id());
    let gap_m =
        |other: &Road| other.frame_at(other.nearest(on_map(point)).unwrap().distance_m).position.distance(point);
    others.filter(|other| gap_m(&other.road) < SQUEEZED_M).count() >= 2
}

fn assert_no_step(course: &Course, road: &Road, seed: u64) {
    let shared = course.world.network().shared_segments(road.id());
    for offset in [-0.8, -0.4, 0.0, 0.4, 0.8] {
        let mut heights_m = Vec::new();
        for stride in 1..(road.length_m() / STRIDE_M) as usize {
            let frame = road.frame_at(stride as f64 * STRIDE_M);
            let point = frame.point(frame.lateral_m(offset));
            let ground = course.collision.ground(point);
            assert_eq!(ground.part, Part::Road, "seed {seed}: a hole at {point}");
            // Away from junctions a segment is two flat triangles, on any road. There its cross-sections are judged.
            let is_shared = shared.iter().any(|range| range.contains(&road.index_at(stride as f64 * STRIDE_M)));
            heights_m.push(if is_shared { ground.height_m } else { point.y });
            if let [.., before_m, here_m, after_m] = heights_m[..] {
                let step_m = (after_m - here_m) - (here_m - before_m);
                assert!(
                    step_m.abs() < STEP_M || (step_m.abs() < SQUEEZED_STEP_M && is_squeezed(course, road, point)),
                    "seed {seed}: a step of {step_m:.3} m at {point}{}",
                    beside(course, point)
                );
            }
        }
    }
}

fn assert_one_navmesh(course: &Course, seed: u64) {
    let mesh = &course.navmesh;
    let island_at = |position| mesh.locate(position, 1.0).map(|spot| mesh.polygons[spot.polygon as usize].island);
    let island = island_at(course.gates[0].position).unwrap();
    for member in course.world.network().roads() {
        for segment in member.road.segments().iter().step_by(5) {
            let position = segment.near.position;
            assert_eq!(island_at(position), Some(island), "seed {seed}: at {position}");
        }
    }
}

fn assert_every_way_has_a_route(course: &Course, seed: u64) {
    assert!(keeps_to_its_road(course), "seed {seed}: {:?}", course.route.breaks);
    let network = course.world.network();
    assert_eq!(network.side_ways().count(), SIDE_ROADS, "seed {seed}");
    for (road, way) in network.side_ways() {
        let side = course.side_route(road, &Cancel::default()).unwrap().unwrap().course;
        let lap = course.along(&way, &Cancel::default()).unwrap();
        let middle = network.road(road).map(|road| road.frame_at(road.length_m() / 2.0).position).unwrap();
        for route in [&side.route, &lap.route] {
            assert!(route.is_complete(), "seed {seed}, road {road}: {:?}", route.breaks);
            assert!(route.nodes.iter().any(|node| node.position.distance(middle) < 10.0), "seed {seed}, road {road}");
        }
        assert!(lap.route.closed && lap.gates.len() == course.gates.len(), "seed {seed}");
    }
}

#[test]
fn any_network_is_one_smooth_surface_with_one_navmesh_and_a_route_for_each_way() {
    for seed in seeds() {
        let course = course_of(&random_network(seed));
        assert_one_surface(&course, seed);
        for member in course.world.network().roads() {
            assert_no_step(&course, &member.road, seed);
        }
        assert_one_navmesh(&course, seed);
        assert_every_way_has_a_route(&course, seed);
    }
}

#[test]
fn progress_rises_steadily_along_any_way_and_makes_one_lap() {
    for seed in seeds() {
        let world = world_of(&random_network(seed));
        let network = world.network();
        for (_, way) in network.side_ways() {
            let progress_m = |metre: usize| network.progress_m(way.place_at(metre as f64)).unwrap();
            let metres = way.length_m() as usize;
            let mut lap_m = 0.0;
            for metre in 0..=metres {
                let gained_m =
                    world.road.wrap(progress_m(if metre == metres { 0 } else { metre + 1 }) - progress_m(metre));
                assert!(gained_m > 0.0 && gained_m < 3.0, "seed {seed}: {gained_m} m at {metre}");
                lap_m += gained_m;
            }
            assert!((lap_m - world.road.length_m()).abs() < 1e-6, "seed {seed}");
            assert!((network.flatten(&way).length_m() - way.length_m()).abs() < 1e-4, "seed {seed}");
        }
    }
}

#[test]
fn a_network_built_after_edits_is_the_one_built_from_nothing_and_equal_keys_give_equal_meshes() {
    let (mut level, random, mut builder) = (random_network(0), &mut Random::new(&[7]), WorldBuilder::default());
    let mut meshes: BTreeMap<(Id, u64), u64> = BTreeMap::new();
    for _ in 0..8 {
        let points = level.roads[random.below(SIDE_ROADS + 1)].points_mut().unwrap();
        let moved = random.below(points.len());
        points[moved].x_m += random.between(-4.0, 4.0);
        points[moved].y_m += random.between(-1.0, 1.0);
        let world = builder.build(Arc::new(level.clone()), Catalog::builtin());
        assert!(world.network() == world_of(&Level::from_ron(&level.to_ron()).unwrap()).network());
        for member in world.network().roads() {
            for segments in member.road.pieces().iter().map(|piece| piece.segments.clone()) {
                let key = road_mesh_key_of(&world, member.id, segments.clone());
                let mesh = road_mesh_of(&world, member.id, segments).key();
                assert_eq!(*meshes.entry((member.id, key)).or_insert(mesh), mesh);
            }
        }
    }
}
