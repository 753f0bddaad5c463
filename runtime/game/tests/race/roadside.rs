//! Kerbs, run-off and barriers, as a car meets them.

use chicane_formats::circuit::{Barrier, Kerb, Roadside};
use chicane_formats::details::Owner;
use chicane_formats::{Level, Side};
use chicane_game::{Contact, Driver, EventKind, Input, Venue};
use chicane_world::course::Part;
use chicane_world::maths::on_map;
use chicane_world::mesh::{Fineness, road_mesh_of, roadside_mesh};
use glam::DVec3;

use crate::levels::*;
use crate::networks::{add_pit_lane, oval};
use crate::run::*;

const BARRIERS: [Barrier; 6] =
    [Barrier::GuardRail, Barrier::Concrete, Barrier::Tyres, Barrier::CatchFence, Barrier::Hedge, Barrier::Boards];

fn with_sides(level: Level, change: impl Fn(&mut Roadside)) -> Level {
    let mut level = without_barriers(level);
    for road in level.roads.iter().map(|plan| plan.id).collect::<Vec<_>>() {
        (0..2).for_each(|side| level.change_roadside(Owner::Road(road), side, &change));
    }
    level
}

/// The left of the first straight is the outside of the lap, with all the room that is asked for.
fn on_the_left(venue: &Venue, out_m: f64, speed_mps: f64) -> Run<'_> {
    let mut setup = under_way(Driver::Ace, 50.0, -1.0 - out_m / HALF_WIDTH_M, speed_mps);
    setup.traffic = Some(0);
    let mut run = Run::new(venue, &setup);
    run.hold(Input::default(), 1);
    run
}

fn stopping_distance_m(change: impl Fn(&mut Roadside)) -> f64 {
    let venue = venue(with_sides(stadium(), change));
    let mut run = on_the_left(&venue, 6.0, 40.0);
    let from_m = run.car(0).pose.position.x;
    while run.car(0).speed_mps > 0.2 {
        run.step(Some(Input::new(0.0, 1.0, 0.0)));
    }
    run.car(0).pose.position.x - from_m
}

#[test]
fn each_ground_stops_a_car_from_40_metres_a_second_in_the_distance_that_the_manual_states() {
    let measured_m = [
        stopping_distance_m(|side| side.verge_m = Some(20.0)),
        stopping_distance_m(|side| side.paved_m = Some(20.0)),
        stopping_distance_m(|side| side.gravel_m = Some(20.0)),
        stopping_distance_m(|side| side.sand_m = Some(20.0)),
    ];

    let manual = include_str!("../../../../docs/circuits.md");
    for (ground, measured_m) in ["| Verge", "| Paving", "| Gravel", "| Sand"].into_iter().zip(measured_m) {
        let row = manual.lines().find(|line| line.starts_with(ground)).unwrap();
        let stated_m: f64 = row.trim_end_matches(" m |").rsplit(' ').next().unwrap().parse().unwrap();
        assert!((measured_m - stated_m).abs() < 1.0, "{ground}: {measured_m:.1} m");
    }
}

#[test]
fn both_bots_drive_out_of_gravel_and_sand_from_a_standstill() {
    for trap in [3, 4] {
        let venue = venue(with_sides(stadium(), |side| *side.bands_m_mut()[trap] = Some(20.0)));
        for driver in BOTH {
            let mut run = Run::new(&venue, &under_way(driver, 50.0, -2.2, 0.0));
            run.step(None);
            assert!(matches!(run.car(0).roadside, Some(Part::Gravel | Part::Sand)));
            run.drive_past(300.0, |_| {});
            assert_eq!((run.car(0).roadside, run.count(EventKind::Reset)), (None, 0), "{driver:?} in band {trap}");
        }
    }
}

#[test]
fn a_raised_kerb_unsettles_a_car_that_a_flat_one_does_not() {
    let after_a_turn = |kerb: Kerb| {
        let venue = venue(with_sides(stadium(), |side| (side.kerb, side.kerb_m) = (Some(kerb), Some(3.0))));
        let mut run = on_the_left(&venue, 2.5, 40.0);
        let from = run.car(0).pose;
        run.hold(Input::new(0.0, 0.0, 1.0), 20);
        let car = run.car(0);
        (car.pose.position.z - from.position.z, car.speed_mps, from.position.y)
    };
    let (flat, raised) = (after_a_turn(Kerb::Flat), after_a_turn(Kerb::Raised));
    assert!(raised.0 < flat.0 * 0.75, "it should turn less: {raised:?} against {flat:?}");
    assert!(raised.1 < flat.1 - 0.5 && raised.2 > flat.2 + 0.02, "{raised:?} against {flat:?}");
}

#[test]
fn no_car_passes_through_a_barrier_at_top_speed() {
    for barrier in BARRIERS {
        let venue = venue(with_sides(stadium(), |side| (side.paved_m, side.barrier) = (Some(12.0), Some(barrier))));
        // Straight on at the bend, and then ever more sideways into the straight's.
        for (from_m, steer) in [(440.0, 0.0), (50.0, -0.2), (50.0, -1.0)] {
            let mut run = Run::new(&venue, &under_way(Driver::Ace, from_m, 0.0, 60.0));
            for _ in 0..240 {
                run.step(Some(Input::new(1.0, 0.0, steer)));
                let near = venue.world.road.nearest(on_map(run.car(0).pose.position)).unwrap();
                assert!(near.lateral_m > -HALF_WIDTH_M - 12.0, "{barrier:?} from {from_m} m");
            }
            assert!(run.count(EventKind::Hit(Contact::Wall)) > 0, "{barrier:?} from {from_m} m");
        }
    }
}

#[test]
fn a_barrier_is_hit_just_as_far_out_and_as_high_as_it_is_drawn() {
    let swept = BARRIERS
        .map(|barrier| with_sides(stadium(), |side| (side.barrier, side.barrier_m) = (Some(barrier), Some(5.0))));
    for level in swept.into_iter().chain([stadium()]) {
        let venue = venue(level);
        let (world, collision) = (&venue.world, &venue.track.as_ref().unwrap().course().collision);
        let meshes = [
            roadside_mesh(world, world.road.id(), 100..200, Fineness::Near),
            road_mesh_of(world, world.road.id(), 100..200),
        ];
        let corners = meshes.iter().flat_map(|mesh| mesh.triangles().flatten().collect::<Vec<_>>());
        let standing: Vec<DVec3> = corners.filter(|corner| corner.z < 0.0 && corner.y > 0.2).collect();
        let top_m = standing.iter().map(|corner| corner.y).fold(0.0, f64::max);
        let face_m = standing.iter().map(|corner| corner.z).fold(f64::MIN, f64::max);
        let hit_at = |up_m: f64| collision.ray(DVec3::new(150.0, up_m, 0.0), DVec3::new(150.0, up_m, -30.0));
        assert!(
            (hit_at(top_m - 0.02).unwrap().position.z - face_m).abs() < 0.05,
            "{:?}",
            world.level.roadsides(Owner::Road(world.road.id()))
        );
        assert!(hit_at(top_m + 0.02).is_none());
    }
}

#[test]
fn close_stretches_share_the_room_between_them() {
    let venue = venue(with_sides(stadium(), |side| (side.gravel_m, side.barrier) = (Some(60.0), Some(Barrier::Tyres))));
    let road = &venue.world.road;
    let [outside, inside] = venue.world.roadsides().slab_at(road.id(), 200).unwrap().ends[0].flanks;
    assert_eq!(outside.barrier_m, 60.0);
    assert!((inside.reach_m - (30.0 - HALF_WIDTH_M)).abs() < 0.1 && inside.fencing.is_some(), "{inside:?}");
    assert_eq!(Run::new(&venue, &bots(1, Driver::Ace, 1)).finish().hits(), 0);
}

#[test]
fn barriers_open_where_a_pit_lane_leaves_and_joins() {
    let mut level = oval();
    let pit = add_pit_lane(&mut level, 60.0, 360.0, Side::Left);
    let venue = venue(with_sides(level, |side| (side.barrier, side.barrier_m) = (Some(Barrier::GuardRail), Some(6.0))));
    let track = venue.track.as_ref().unwrap();
    assert!(track.side_line(pit).is_some());
    for member in venue.world.network().roads() {
        for (segment, offset) in
            (0..member.road.segments().len()).flat_map(|segment| [(segment, -0.8), (segment, 0.0), (segment, 0.8)])
        {
            let [from, to] = [&member.road.segments()[segment].near, member.road.far(segment)]
                .map(|end| end.point(end.lateral_m(offset)));
            assert_eq!(track.course().collision.ground(from).part, Part::Road);
            assert!(track.course().collision.sweep(from, to, 0.3).is_none(), "at {from}");
        }
    }
}
