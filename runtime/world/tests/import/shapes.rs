//! What an import makes of awkward lines.

use std::f64::consts::{PI, TAU};

use chicane_formats::track::{Survey, SurveyLine, SurveyPoint, Track, Units};
use chicane_formats::{Kind, Passage};
use chicane_world::fit::{Change, ImportError, ImportOptions, Imported, import};
use chicane_world::{Cancel, Random, Road};

use crate::{flipped_segments, oval, road_of, steepest_grade};

fn track(points: impl IntoIterator<Item = SurveyPoint>, recorded: bool) -> Track {
    let lines = vec![SurveyLine { points: points.into_iter().collect(), closed: false }];
    Track::Survey(Survey { units: Units::Metres, recorded, lines, unread_columns: Vec::new() })
}

fn at([east, north]: [f64; 2]) -> SurveyPoint {
    SurveyPoint { east, north, ..SurveyPoint::default() }
}

fn import_flat(points: impl IntoIterator<Item = [f64; 2]>, options: ImportOptions) -> Result<Imported, ImportError> {
    import(&track(points.into_iter().map(at), false), "test", &options, &Cancel::default())
}

fn usual(points: impl IntoIterator<Item = [f64; 2]>) -> (Road, Imported) {
    let imported = import_flat(points, ImportOptions::default()).unwrap();
    (road_of(&imported), imported)
}

#[test]
fn a_line_whose_ends_meet_is_a_loop_and_any_other_is_a_stage() {
    assert!(usual(oval(400)).0.is_closed());
    assert!(usual(oval(400).into_iter().cycle().take(401)).0.is_closed());
    assert!(!usual(oval(400).into_iter().take(340)).0.is_closed());
    assert!(!usual([[0.0, 0.0], [300.0, 0.0]]).0.is_closed());
}

#[test]
fn a_race_level_has_a_grid_and_checkpoints_and_nothing_else() {
    let level = import_flat(oval(400), ImportOptions { barriers: true, ..ImportOptions::default() }).unwrap().level;
    let count = |wanted: fn(&Kind) -> bool| level.objects.iter().filter(|object| wanted(&object.kind)).count();
    assert_eq!(count(|kind| matches!(kind, Kind::StartGrid(_))), 1);
    assert_eq!(count(|kind| matches!(kind, Kind::Checkpoint(_))), level.objects.len() - 1);
    assert!(level.road().unwrap().style.left_barrier && level.settings.traffic.cars == 0);
}

#[test]
fn reversing_keeps_the_start_and_turns_the_road_round() {
    let reversed = import_flat(oval(400), ImportOptions { reversed: true, ..ImportOptions::default() }).unwrap();
    let (one, other) = (usual(oval(400)).0.frame_at(0.0), road_of(&reversed).frame_at(0.0));
    assert!(one.position == other.position && one.forward().dot(other.forward()) < -0.99);
}

#[test]
fn a_track_far_from_the_origin_is_moved_to_it() {
    let (road, _) = usual(oval(400).into_iter().map(|[x, y]| [x + 500_000.0, y + 5_000_000.0]));
    assert!(road.frame_at(0.0).position.length() < 1.0);
}

#[test]
fn the_sides_of_a_square_stay_straight() {
    let (road, _) = usual([[0.0, 0.0], [500.0, 0.0], [500.0, 500.0], [0.0, 500.0], [0.0, 0.0]]);
    assert!((road.length_m() / 2_000.0 - 1.0).abs() < 0.01);
    assert_eq!(flipped_segments(&road), 0);
}

#[test]
fn a_hairpin_too_tight_for_its_width_is_narrowed_on_the_inside() {
    let bend =
        (0..=8).map(|step| PI * f64::from(step) / 8.0).map(|angle| [7.0 * libm::sin(angle), -7.0 * libm::cos(angle)]);
    let points = [[-200.0, -60.0], [-20.0, -8.0]].into_iter().chain(bend).chain([[-20.0, 8.0], [-200.0, 60.0]]);
    let imported =
        import_flat(points, ImportOptions { width_m: Some(16.0), closed: Some(false), ..ImportOptions::default() })
            .unwrap();
    let road = road_of(&imported);
    let apex = road.frame_at(road.length_m() / 2.0);
    assert!(apex.left_m < 7.0 && apex.right_m == 8.0 && flipped_segments(&road) == 0);
    assert_eq!(imported.changes.iter().filter(|change| matches!(change, Change::Narrowed { .. })).count(), 1);
}

#[test]
fn a_figure_of_eight_gets_one_gentle_bridge() {
    let angles = (0..400).map(|step| TAU * f64::from(step) / 400.0);
    let (road, imported) = usual(angles.map(|angle| [400.0 * libm::sin(angle), 150.0 * libm::sin(2.0 * angle)]));
    assert!(road.frame_at(road.length_m() / 2.0).position.y - road.frame_at(0.0).position.y > 6.0);
    assert!(steepest_grade(&road) < 0.08);
    let is_bridge = |kind: &Kind| matches!(kind, Kind::Span(span) if span.passage == Some(Passage::Bridge));
    assert_eq!(imported.level.objects.iter().filter(|object| is_bridge(&object.kind)).count(), 1);
}

#[test]
fn a_noisy_recording_of_several_laps_gives_one_smooth_lap() {
    let mut random = Random::new(&[1]);
    let fixes = (0..500).map(|step| {
        let (sin, cos) = libm::sincos(TAU * f64::from(step) / 190.0);
        let cliff_m = if cos > 0.0 { 30.0 } else { 0.0 };
        let [east, north] = [cos, sin].map(|axis| 300.0 * axis + random.between(-2.0, 2.0));
        SurveyPoint { east, north, height_m: Some(cliff_m + random.between(-3.0, 3.0)), widths_m: None }
    });
    let road = road_of(&import(&track(fixes, true), "test", &ImportOptions::default(), &Cancel::default()).unwrap());
    assert!(road.is_closed() && (road.length_m() / (300.0 * TAU) - 1.0).abs() < 0.01, "{}", road.length_m());
    assert!(steepest_grade(&road) <= 0.2 && road.length_m() / road.pieces().len() as f64 >= 15.0);
}

#[test]
fn any_scribble_gives_a_valid_level_or_a_refusal() {
    for seed in 0..60 {
        let mut random = Random::new(&[seed]);
        let side_m = [0.0, 8.0, 40.0, 300.0][random.below(4)];
        let points: Vec<_> =
            (0..2 + random.below(14)).map(|_| [(); 2].map(|()| random.below(4) as f64 * side_m)).collect();
        if let Ok(imported) = import(
            &track(points.into_iter().map(at), seed % 2 == 0),
            "test",
            &ImportOptions::default(),
            &Cancel::default(),
        ) {
            assert!(road_of(&imported).segments().iter().all(|segment| segment.near.position.is_finite()));
        }
    }
}

#[test]
fn a_cancelled_import_stops_and_says_so() {
    let (line, cancel) = (track([[0.0, 0.0], [900.0, 0.0]].map(at), false), Cancel::default());
    assert!(import(&line, "test", &ImportOptions::default(), &cancel).is_ok());
    cancel.cancel();
    assert!(matches!(import(&line, "test", &ImportOptions::default(), &cancel), Err(ImportError::Cancelled(_))));
}
