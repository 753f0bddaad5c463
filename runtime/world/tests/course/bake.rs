//! What the navmesh takes to be drivable, and that baking it again changes nothing.

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::course::{BakeFailure, Course, CourseBuilder, NavMesh, Obstruction, Part};
use chicane_world::terrain::paint::{Brush, Effect, MapCanvas, Stroke};
use chicane_world::{Cancel, Random, WorldBuilder, maths};
use glam::{DVec2, DVec3};

use crate::levels::*;

/// Along the cells, across them, and between.
const HEADINGS_DEG: [f64; 4] = [0.0, 90.0, 45.0, 203.0];

/// What stops a car from getting up a ramp of this slope onto a platform.
fn climb(heading_deg: f64, limit_deg: f64, slope_deg: f64) -> Option<Obstruction> {
    let mut level = straight(heading_deg);
    level.settings_mut().nav.max_slope_deg = limit_deg;
    let height_m = 8.0 * libm::tan(slope_deg.to_radians());
    put(&mut level, ramp(8.0, 8.0, height_m), 146.0, 0.0);
    put(&mut level, platform(20.0, 8.0, height_m), 160.0, 0.0);
    let probe = course_of(&level).probe(ahead(heading_deg, 100.0), ahead(heading_deg, 162.0).with_y(height_m));
    probe.broken.map(|broken| broken.obstruction)
}

#[test]
fn a_ramp_just_under_the_slope_limit_is_drivable_and_one_just_over_is_too_steep() {
    for heading_deg in HEADINGS_DEG {
        for limit_deg in [15.0, 35.0, 60.0] {
            assert_eq!(climb(heading_deg, limit_deg, limit_deg - 0.1), None, "{heading_deg} {limit_deg}");
            let over = climb(heading_deg, limit_deg, limit_deg + 0.1);
            assert!(matches!(over, Some(Obstruction::TooSteep { .. })), "{heading_deg} {limit_deg}: {over:?}");
        }
    }
}

#[test]
fn a_step_just_under_the_limit_is_drivable_and_one_just_over_is_too_high() {
    for heading_deg in HEADINGS_DEG {
        let step = |height_m| {
            let mut level = straight(heading_deg);
            put(&mut level, platform(20.0, 14.0, height_m), 130.0, 0.0);
            obstruction(&level)
        };
        assert_eq!(step(0.49), None);
        assert!(matches!(step(0.51), Some(Obstruction::StepTooHigh { .. })), "{:?}", step(0.51));
    }
}

#[test]
fn a_gap_just_wider_than_the_agent_is_drivable_and_one_just_narrower_is_not() {
    // A bake can tell widths apart to within three cells.
    for (cell_size_m, wide_m) in [(0.1, 2.2), (0.5, 3.5)] {
        for heading_deg in HEADINGS_DEG {
            let gap = |width_m: f64| {
                let mut level = straight(heading_deg);
                level.settings_mut().nav.cell_size_m = cell_size_m;
                put(&mut level, wall_across(-7.0, 1.0), 130.0, 0.0);
                put(&mut level, wall_across(1.02 + width_m, 7.0), 130.0, 0.0);
                obstruction(&level)
            };
            assert_eq!(gap(wide_m), None, "{heading_deg} {cell_size_m}");
            assert_eq!(gap(1.95), Some(Obstruction::TooNarrow { needed_m: 2.0 }), "{heading_deg} {cell_size_m}");
        }
    }
}

#[test]
fn a_roof_just_above_the_agent_is_passed_under_and_one_just_below_is_too_low() {
    let roof = |lift_m| {
        let mut level = straight(20.0);
        let place = on_road(&level, 130.0, 0.0);
        add(&mut level, Object { lift_m, ..Object::new(platform(6.0, 20.0, 0.5), place) });
        obstruction(&level)
    };
    assert_eq!(roof(2.01), None);
    assert!(matches!(roof(1.99), Some(Obstruction::TooLow { .. })), "{:?}", roof(1.99));
}

#[test]
fn a_sloping_bridge_on_a_tile_border_never_links_to_the_road_below() {
    for shift_m in [0.0, 0.25, 3.0] {
        // The road climbs along the border at x = 0, comes round, and passes under itself along the one at z = 0.
        let places = [
            [0.0, 1.0, 60.0],
            [0.0, 4.0, 0.0],
            [0.0, 7.0, -60.0],
            [60.0, 5.0, -100.0],
            [100.0, 2.0, -50.0],
            [60.0, 0.0, 0.0],
            [0.0, 0.0, 0.0],
            [-90.0, 0.0, 0.0],
        ];
        let course = course_of(&road_through(places.map(|place| DVec3::from(place) + shift_m), false));
        let mesh = &course.navmesh;
        for (polygon, link) in
            mesh.polygons.iter().flat_map(|polygon| polygon.links.iter().map(move |link| (polygon, link)))
        {
            for end in link.ends {
                assert!((polygon.height_at(end) - mesh.polygons[link.to as usize].height_at(end)).abs() < 1.0, "{end}");
            }
        }
        let probe = course.probe(DVec3::new(0.0, 4.0, 0.0) + shift_m, DVec3::splat(shift_m));
        assert!(probe.broken.is_none() && probe.length_m() > 280.0, "{}", probe.length_m());
    }
}

#[test]
fn a_level_400_km_from_the_origin_bakes_the_same() {
    let near = figure_eight(7.0);
    let (mut far, shift) = (near.clone(), DVec3::new(400_000.0, 0.0, -400_000.0));
    for point in far.roads[0].points_mut().unwrap() {
        (point.x_m, point.z_m) = (point.x_m + shift.x, point.z_m + shift.z);
    }
    let (near, far) = (course_of(&near), course_of(&far));
    let corners = |course: &Course, shift: DVec3| -> Vec<DVec3> {
        course.navmesh.polygons.iter().flat_map(|polygon| &polygon.corners).map(|corner| *corner - shift).collect()
    };
    assert_eq!(corners(&near, DVec3::ZERO), corners(&far, shift));
    assert!(far.route.is_complete() && (near.route.length_m - far.route.length_m).abs() < 0.01);
}

fn edit_at_random(level: &mut Level, random: &mut Random) {
    let (distance_m, offset) = (random.between(0.0, 800.0), random.between(-1.0, 1.0));
    match random.below(8) {
        0 => _ = put(level, rock(), distance_m, offset),
        1 => _ = put(level, ramp(12.0, 6.0, random.between(0.2, 9.0)), distance_m, offset),
        2 => _ = put(level, wall_across(-3.0, random.between(0.0, 20.0)), distance_m, offset),
        3 => level.objects.remove_where(|object| object.id.bits() % 2 == 0),
        4 => level.settings_mut().nav.agent_radius_m = random.between(0.0, 1.5),
        5 => level.roads[0].style.passage = [Passage::Ground, Passage::Bridge][random.below(2)],
        _ => {
            let point = &mut level.roads[0].points_mut().unwrap()[random.below(10)];
            (point.x_m, point.y_m) = (point.x_m + random.between(-15.0, 15.0), point.y_m + random.between(-2.0, 2.0));
        }
    }
}

#[test]
fn an_incremental_bake_equals_a_full_one_on_any_number_of_threads() {
    let pools = [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for seed in 0..3 {
        let mut random = Random::new(&[seed]);
        let mut level = random_circuit(&mut random);
        let (mut worlds, mut courses) = (WorldBuilder::default(), CourseBuilder::default());
        for step in 0..10 {
            edit_at_random(&mut level, &mut random);
            let world = worlds.build(level.clone().into(), Catalog::builtin());
            let rebuilt = pools[step % 3].install(|| courses.build(&world, &Cancel::default(), &|_| {})).unwrap();
            let fresh = pools[(step + 1) % 3].install(|| course_of(&level));
            assert!(rebuilt.baked() == fresh.baked(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn an_edit_bakes_only_the_tiles_that_it_touches() {
    let (mut level, mut courses) = (ring(300.0), CourseBuilder::default());
    courses.build(&world_of(&level), &Cancel::default(), &|_| {}).unwrap();
    assert!(courses.tiles_baked() > 60);
    put(&mut level, rock(), 500.0, 0.0);
    courses.build(&world_of(&level), &Cancel::default(), &|_| {}).unwrap();
    assert!((1..=4).contains(&courses.tiles_baked()));
}

#[test]
fn a_cancelled_bake_stops_and_spoils_nothing() {
    let (world, mut courses, cancel) = (world_of(&ring(300.0)), CourseBuilder::default(), Cancel::default());
    assert!(courses.build(&world, &cancel, &|_| cancel.cancel()).is_err());
    assert!(courses.build(&world, &Cancel::default(), &|_| {}).unwrap().baked() == Course::build(&world).baked());
}

#[test]
fn a_stored_bake_gives_the_same_course_and_a_damaged_one_is_refused() {
    let course = course_of(&figure_eight(7.0));
    let stored = postcard::to_stdvec(&course.baked()).unwrap();
    let loaded = Course::from_baked(&course.world, postcard::from_bytes(&stored).unwrap()).unwrap();
    assert!(loaded.baked() == course.baked() && loaded.grid == course.grid);

    let mut damaged = course.baked();
    std::sync::Arc::make_mut(&mut damaged.navmesh).polygons.truncate(5);
    assert!(Course::from_baked(&course.world, damaged).is_err());
}

#[test]
fn land_enters_the_mesh_only_where_it_is_painted_drivable() {
    let mut level = ring(100.0);
    level.roads[0].style = RoadStyle::default();
    assert_eq!(course_of(&level).navmesh.locate(DVec3::ZERO, 5.0), None);

    let world = world_of(&level);
    let paving = world.palette().swatches.iter().find(|swatch| swatch.drivable).unwrap().id;
    let mut canvas = MapCanvas::new(&mut level.tiles, &world.terrain);
    let brush = Brush { strength: 1.0, ..Brush::new(Effect::Swatch(paving), 12.0) };
    Stroke::begin(brush, &mut canvas, DVec2::X * -100.0).move_to(&mut canvas, DVec2::X * 100.0);
    drop(canvas);
    let course = course_of(&level);
    let middle = course.navmesh.locate(DVec3::ZERO, 0.0).unwrap();
    assert_eq!(course.navmesh.polygons[middle.polygon as usize].part, Part::Land);
    assert!((course.probe(DVec3::X * -100.0, DVec3::X * 100.0).length_m() - 200.0).abs() < 0.5);
}

#[test]
fn a_level_that_needs_too_many_tiles_is_refused_by_name() {
    let mut level = straight(0.0);
    level.settings_mut().nav = NavSettings { cell_size_m: 0.1, agent_radius_m: 0.5, ..NavSettings::default() };
    for step in 0..10 {
        add(&mut level, free(platform(1_000.0, 1_000.0, 1.0), maths::forward(1.0) * 2_000.0 * f64::from(step), 0.0));
    }
    assert_eq!(course_of(&level).navmesh.failure, Some(BakeFailure::TooManyTiles));
}

#[test]
fn among_clutter_every_tile_bakes_and_the_shortest_way_is_found() {
    for seed in 0..24 {
        let mut random = Random::new(&[seed]);
        let mut level = straight(random.between(0.0, 360.0));
        level.settings_mut().nav.cell_size_m = [0.3, 0.5, 1.0, 2.0][random.below(4)];
        level.settings_mut().nav.agent_radius_m = [0.0, 0.5, 1.0][random.below(3)];
        for _ in 0..40 {
            let size = [(); 3].map(|()| random.between(0.5, 9.0));
            let kinds = [
                rock(),
                ramp(size[0], size[1], size[2] / 3.0),
                platform(size[0], size[1], size[2] / 9.0),
                wall_across(0.0, size[0]),
            ];
            let place = on_road(&level, random.between(0.0, 300.0), random.between(-1.0, 1.0));
            add(
                &mut level,
                Object { yaw_deg: random.between(0.0, 360.0), ..Object::new(kinds[random.below(4)].clone(), place) },
            );
        }
        let mesh = &mut NavMesh::clone(&course_of(&level).navmesh);
        assert_eq!(mesh.failure, None, "seed {seed}");
        mesh.jumps.retain(|_| seed % 2 == 0);
        // The search finds a way wherever links say that there is one.
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| random.below(mesh.polygons.len()));
            let spot = |index: usize| chicane_world::course::Spot {
                polygon: index as u32,
                position: mesh.polygons[index].middle(),
            };
            assert_eq!(mesh.path(spot(from), spot(to)).is_some(), mesh.reachable_from(spot(from))[to], "seed {seed}");
            // No way by a third place is shorter. A jump counts for more than its length, so it could seem to be.
            let length_m = |from, to| {
                let path = mesh.path(spot(from), spot(to)).filter(|_| mesh.jumps.is_empty())?;
                Some(path.windows(2).map(|pair| maths::on_map(pair[1] - pair[0]).length()).sum::<f64>())
            };
            let by = random.below(mesh.polygons.len());
            if let [Some(direct_m), Some(back_m), Some(first_m), Some(second_m)] =
                [(from, to), (to, from), (from, by), (by, to)].map(|(from, to)| length_m(from, to))
            {
                assert!(
                    (direct_m - back_m).abs() < 1e-3 && direct_m < first_m + second_m + 1e-3,
                    "seed {seed}: {direct_m} {back_m}"
                );
            }
        }
    }
}

#[test]
fn a_level_with_more_platform_than_can_be_indexed_is_refused_by_name() {
    let mut level = straight(0.0);
    for _ in 0..600 {
        add(&mut level, Object { scale: 2.0, ..free(platform(1_000.0, 1_000.0, 1.0), DVec2::ZERO, 0.0) });
    }
    assert_eq!(course_of(&level).navmesh.failure, Some(BakeFailure::TooMuchSolid));
}

/// Sets each figure to an end of its range, now and then.
fn push_to_extremes<T: Tunable>(figures: &mut T, random: &mut Random, spared: &[&str]) {
    for field in T::FIELDS.iter().filter(|field| !spared.contains(&field.name)) {
        if let Some(end) = [*field.range.start(), *field.range.end()].get(random.below(8)) {
            (field.write)(figures, *end);
        }
    }
}

#[test]
fn figures_at_the_ends_of_their_ranges_give_a_finite_course() {
    for seed in 0..16 {
        let mut random = Random::new(&[seed]);
        let mut level = ring(40.0);
        // Small cells and long sides only make it slow.
        push_to_extremes(&mut level.settings_mut().nav, &mut random, &["cell_size_m"]);
        level.settings_mut().nav.cell_size_m = 2.0;
        for kind in [
            rock(),
            ramp(9.0, 5.0, 2.0),
            wall_across(0.0, 4.0),
            Kind::StartGrid(StartGrid::default()),
            Kind::Checkpoint(Checkpoint::default()),
        ] {
            let mut object = Object::new(kind, on_road(&level, random.between(0.0, 250.0), random.between(-1.5, 1.5)));
            push_to_extremes(&mut object, &mut random, &[]);
            add(&mut level, object);
        }
        push_to_extremes(&mut level.roads[0].points_mut().unwrap()[3], &mut random, &["x_m", "z_m"]);
        let course = course_of(&level);
        assert!(Course::from_baked(&course.world, course.baked()).is_ok(), "seed {seed}");
        assert!(course.route.nodes.iter().all(|node| (node.left_m + node.right_m).is_finite()), "seed {seed}");
        assert!(course.probe(DVec3::X * 40.0, DVec3::X * -40.0).length_m().is_finite(), "seed {seed}");
    }
}
