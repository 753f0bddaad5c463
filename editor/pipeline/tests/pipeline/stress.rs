//! The stress test.

use chicane_formats::Mode;
use chicane_game::{EventKind, Venue};
use chicane_pipeline::stress::{self, IncidentKind, Plan, Report};
use chicane_pipeline::venue_for;
use chicane_world::Cancel;
use glam::DVec2;

use crate::levels::{spline, world_of};

const PLAN: Plan = Plan { races: 6, laps: 1, seed: 0 };

/// Gentle bends that close in to one hairpin, which is at the place returned. The start is `start` points round.
fn teardrop(start: usize) -> (Venue, DVec2) {
    const TIP: (f64, f64) = (297.0, 0.0);
    let side =
        [(-180.0, 80.0), (-100.0, 130.0), (0.0, 125.0), (100.0, 85.0), (200.0, 40.0), (260.0, 16.0), (285.0, 12.0)];
    let out = side.map(|(x_m, z_m)| (x_m, -z_m));
    let mut places: Vec<_> =
        [(-200.0, 0.0)].into_iter().chain(out).chain([TIP]).chain(side.into_iter().rev()).collect();
    places.rotate_left(start);
    let mut level = spline(&places, true);
    let road = &mut level.roads[0];
    (road.style.left_barrier, road.style.right_barrier) = (true, true);
    road.points_mut().unwrap().iter_mut().for_each(|point| (point.left_m, point.right_m) = (6.0, 6.0));
    level.settings_mut().race.racers = 4;
    (venue_for(&world_of(&level), Mode::Race, &Cancel::default()).unwrap(), TIP.into())
}

fn report(venue: &Venue, plan: Plan) -> Report {
    stress::run(venue, plan, &Cancel::default(), &|_| {}).unwrap().unwrap()
}

#[test]
fn the_hottest_spot_is_on_the_one_bad_corner() {
    for start in [0, 3] {
        let (venue, hairpin) = teardrop(start);
        let report = report(&venue, PLAN);
        let hottest = *report.heat(&IncidentKind::TROUBLE).spots[0].typical();
        assert!(chicane_world::maths::on_map(hottest.position).distance(hairpin) < 25.0, "{hottest:?}");

        let worst = report.corners.iter().max_by_key(|corner| corner.trouble.len()).unwrap();
        assert!(worst.trouble.contains(&hottest) && worst.incident_rate() > 0.0 && worst.entry_mps > 10.0);
        assert!(worst.passes >= report.starters && report.finishers == report.starters);
    }
}

#[test]
fn watching_an_incident_shows_it_happen_again() {
    let report = report(&teardrop(0).0, PLAN);
    let incident = *report.heat(&[IncidentKind::Crash]).spots[0].typical();
    let mut recording = report.lead_up_to(&incident, &Cancel::default()).unwrap().unwrap();
    assert!(recording.tick() + 120 < incident.tick);
    while recording.tick() < incident.tick {
        recording.step(None);
    }
    let mut hits = recording.events().iter().filter(|event| matches!(event.kind, EventKind::Hit(_)));
    assert!(hits.any(|hit| (hit.racer, hit.position) == (incident.racer, incident.position)));
}

#[test]
fn a_seed_gives_the_same_races_every_time_and_another_seed_gives_others() {
    let (venue, plan) = (teardrop(0).0, Plan { races: 3, ..PLAN });
    let first = report(&venue, plan).incidents;
    assert_eq!(first, report(&venue, plan).incidents);
    assert_ne!(first, report(&venue, Plan { seed: 1, ..plan }).incidents);
}

#[test]
fn a_cancelled_test_gives_no_report() {
    let (cancel, plan) = (Cancel::default(), Plan { races: 200, ..PLAN });
    assert!(stress::run(&teardrop(0).0, plan, &cancel, &|_| cancel.cancel()).unwrap().is_none());
}
