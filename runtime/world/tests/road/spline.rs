use std::f64::consts::TAU;
use std::fmt::Write;

use chicane_world::WorldBuilder;
use chicane_world::maths::{forward, wrap_angle};
use glam::DVec2;

use super::*;

/// Stored levels hold only points, so a change to these figures moves every road ever saved.
#[test]
fn the_curve_is_the_one_that_the_format_pins() {
    let mut level =
        level_of(&[(0.0, 0.0), (10.0, -420.0), (40.0, -450.0), (130.0, -430.0), (160.0, -200.0), (90.0, 30.0)], true);
    for (point, (y_m, left_m, bank_deg)) in
        points(&mut level).iter_mut().zip([(0.0, 10.0, 0.0), (12.0, 8.0, 5.0), (14.0, 6.0, 9.0), (9.0, 7.0, 0.0)])
    {
        *point = SplinePoint { y_m, left_m, bank_deg, ..*point };
    }
    let mut table = "distance_m,x_m,y_m,z_m,curve,left_m,bank_deg\n".to_owned();
    for segment in road_of(&level).segments().iter().step_by(25) {
        let (near, at) = (segment.near, segment.near.position);
        let figures = [segment.distance_m, at.x, at.y, at.z, segment.curve, near.left_m, near.bank_rad.to_degrees()];
        writeln!(table, "{}", figures.map(|figure| format!("{figure:.4}")).join(",")).unwrap();
    }
    assert_eq!(table, include_str!("pinned-spline.csv").replace('\r', ""));
}

#[test]
fn points_on_a_circle_give_that_circle() {
    let places: Vec<(f64, f64)> =
        (0..8).map(|eighth| (forward(TAU * f64::from(eighth) / 8.0) * 125.0).into()).collect();
    let road = road_of(&level_of(&places, true));
    for segment in road.segments() {
        assert!((segment.near.map().length() - 125.0).abs() < 0.05);
        assert!((segment.curve - 4.0).abs() < 0.05, "{}", segment.curve);
    }
}

#[test]
fn points_on_a_smooth_wave_give_a_curvature_without_ripples() {
    let places: Vec<(f64, f64)> =
        (0..33).map(|step| (40.0 * forward(TAU * f64::from(step) / 8.0).x, -70.0 * f64::from(step))).collect();
    let road = road_of(&level_of(&places, false));
    let two_waves = &road.segments()[road.pieces()[8].segments.start..road.pieces()[24].segments.start];
    let swing: f64 = two_waves.windows(2).map(|pair| (pair[1].curve - pair[0].curve).abs()).sum();
    let true_peak = 40.0 * (TAU / 560.0) * (TAU / 560.0) * 500.0;
    assert!(swing < 1.1 * 8.0 * true_peak, "{swing} against {}", 8.0 * true_peak);
}

#[test]
fn a_long_straight_stays_straight_up_to_a_tight_corner() {
    let corner =
        (0..=4).map(|step| (DVec2::new(20.0, -860.0) + forward(TAU * (0.75 + f64::from(step) / 16.0)) * 20.0).into());
    let places: Vec<(f64, f64)> = [(0.0, 0.0)].into_iter().chain(corner).chain([(500.0, -880.0)]).collect();
    let road = road_of(&level_of(&places, false));
    let straight = &road.segments()[road.pieces()[0].segments.clone()];
    assert!(straight.iter().all(|segment| segment.near.position.x.abs() < 0.1));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_road_passes_through_its_points_without_a_loop_or_a_jump_in_curvature(places in wandering(4..10)) {
        let road = road_of(&level_of(&places, false));
        for (piece, ends) in road.pieces().iter().zip(places.windows(2)) {
            let (segments, chord) = (&road.segments()[piece.segments.clone()], DVec2::from(ends[1]) - DVec2::from(ends[0]));
            prop_assert_eq!(segments[0].near.map(), ends[0].into());
            prop_assert!(segments.iter().all(|segment| segment.near.forward().dot(chord) > 0.0));
            prop_assert!(piece.length_m < 1.2 * chord.length());
        }
        // Enlarged, a smooth change of curvature shrinks away between segments, and a jump doesn't.
        let enlarged: Vec<(f64, f64)> = places[..4].iter().map(|&(x, z)| (x * 40.0, z * 40.0)).collect();
        let road = road_of(&level_of(&enlarged, false));
        let sharpest = road.segments().iter().map(|segment| segment.curve.abs()).fold(0.0, f64::max);
        prop_assert!(road.segments().windows(2).all(|pair| (pair[1].curve - pair[0].curve).abs() <= 0.05 * sharpest));
    }

    #[test]
    fn height_and_width_never_overshoot(places in wandering(3..10), values in prop::collection::vec(1.0..40.0_f64, 10)) {
        let mut level = level_of(&places, false);
        points(&mut level).iter_mut().zip(&values).for_each(|(point, &value)| (point.y_m, point.left_m) = (value, value));
        let road = road_of(&level);
        for segment in road.segments() {
            let [from, to] = [0, 1].map(|next| values[segment.piece as usize + next]);
            let between = from.min(to) - 1e-9..=from.max(to) + 1e-9;
            prop_assert!(between.contains(&segment.near.position.y) && between.contains(&segment.near.left_m));
        }
    }

    #[test]
    fn stacked_and_coincident_points_give_a_finite_road(
        spots in prop::collection::vec((0..3_u8, 0..3_u8, 0..3_u8), 0..9),
        step_m in prop::sample::select(vec![0.0, 1e-9, 0.011, 1.0, 90.0]),
        closed: bool,
    ) {
        let places: Vec<(f64, f64)> = spots.iter().map(|spot| (f64::from(spot.0) * step_m, f64::from(spot.1) * step_m)).collect();
        let mut level = level_of(&places, closed);
        points(&mut level).iter_mut().zip(&spots).for_each(|(point, spot)| point.y_m = f64::from(spot.2) * 30.0);
        if !places.is_empty() {
            scatter(&mut level, 0, places.len() - 1, 2);
        }
        let world = world(&level);
        let road = &world.road;
        for segment in road.segments() {
            prop_assert!(segment.near.edges().iter().all(|edge| edge.is_finite()) && segment.curve.is_finite() && segment.length_m > 0.0);
        }
        for distance_m in [-5.0, 0.0, road.length_m() / 2.0, road.length_m(), 1e6] {
            prop_assert!(road.frame_at(distance_m).position.is_finite());
        }
        prop_assert!(road.follow(DVec2::ONE, 7).offset.is_finite());
        prop_assert!(world.scenery.props().all(|prop| world.position_of(prop).is_finite()));
    }

    #[test]
    fn moving_a_point_leaves_distant_pieces_and_their_scatter_bit_identical(
        places in wandering(12..16),
        moved in 0..12_usize,
        shift in (-60.0..60.0_f64, -9.0..9.0_f64),
        closed: bool,
    ) {
        let (mut level, count) = (level_of(&places, closed), places.len());
        scatter(&mut level, 0, count - 1, 2);
        let mut builder = WorldBuilder::default();
        let before = builder.build(Arc::new(level.clone()), Catalog::builtin());
        points(&mut level)[moved].x_m += shift.0;
        points(&mut level)[moved].y_m += shift.1;
        let after = world(&level);

        // The piece that leaves the point three back is the last that may change, and the one that leaves two on.
        for piece in (3..count - 3).map(|on| (moved + on) % count) {
            let shape = |world: &World| {
                let segments = &world.road.segments()[world.road.pieces()[piece].segments.clone()];
                format!("{:?}", segments.iter().map(|segment| (segment.near, segment.curve, segment.length_m)).collect::<Vec<_>>())
            };
            prop_assert_eq!(shape(&before), shape(&after));
            prop_assert_eq!(before.scenery.on_piece(piece), after.scenery.on_piece(piece));
        }
        prop_assert_ne!(before.scenery.props().collect::<Vec<_>>(), after.scenery.props().collect::<Vec<_>>());

        let incremental = builder.build(Arc::new(level), Catalog::builtin());
        prop_assert!(incremental.road == after.road && incremental.scenery == after.scenery);
    }
}

#[test]
fn a_car_is_followed_through_a_crossing_on_its_own_stretch() {
    let road = road_of(&level_of(&[(-200.0, -100.0), (200.0, 100.0), (200.0, -100.0), (-200.0, 100.0)], true));
    let mut segment = 0;
    for step in 0..road.length_m() as u32 {
        let frame = road.frame_at(step.into());
        let found = road.follow(frame.map() + frame.right() * 6.0, segment);
        assert!(
            wrap_angle((found.distance_m - f64::from(step)) / road.length_m() * TAU).abs() < 0.005,
            "{step}: {found:?}"
        );
        segment = found.segment;
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_distance_finds_its_segment_at_every_edge(places in wandering(2..9), closed: bool, doubled in 0..9_usize) {
        // Two points at one place make a piece of no length.
        let (mut places, doubled) = (places.clone(), doubled % places.len());
        places.insert(doubled, places[doubled]);
        let road = road_of(&level_of(&places, closed));
        for (index, segment) in road.segments().iter().enumerate() {
            prop_assert_eq!(road.index_at(segment.distance_m), index);
            prop_assert_eq!(road.index_at(segment.distance_m.next_down()), index.saturating_sub(1));
        }
        let last = road.segments().len() - 1;
        prop_assert_eq!([road.length_m(), f64::INFINITY, f64::NAN].map(|at_m| road.index_at(at_m)), [last, last, 0]);
    }
}
