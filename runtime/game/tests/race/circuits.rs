//! The bots on real circuits, against the ideal lap of each.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::LazyLock;

use chicane_formats::{CarSettings, IdSource, Level};
use chicane_game::race::{offsets, train};
use chicane_game::{Contact, Driver, EventKind, Rules, Setup, TICK_S, Venue};
use chicane_world::Cancel;
use chicane_world::fit::{ImportOptions, import_file};
use chicane_world::maths::on_map;
use glam::DVec2;
use rayon::prelude::*;

use crate::levels::{venue, without_barriers};
use crate::run::{BOTH, Run, bots};

struct Circuit {
    name: String,
    ideal_lap_s: f64,
    fastest_lap_s: f64,
    venue: Venue,
}

static CIRCUITS: LazyLock<Vec<Circuit>> = LazyLock::new(|| {
    let table =
        |file| csv::Reader::from_path(reference(file)).unwrap().into_deserialize::<(String, f64)>().map(Result::unwrap);
    let fastest: BTreeMap<_, _> = table("fastest-laps.csv").collect();
    let circuits = table("ideal-laps.csv").map(|(name, ideal_lap_s)| Circuit {
        venue: venue(import(&format!("tracks/{name}.csv"), false)),
        fastest_lap_s: fastest[&name],
        name,
        ideal_lap_s,
    });
    circuits.collect()
});

fn reference(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CHICANE_REFERENCE").expect("CHICANE_REFERENCE is set")).join("circuits").join(file)
}

fn import(file: &str, reversed: bool) -> Level {
    import_file(&reference(file), &ImportOptions { barriers: true, reversed, ..ImportOptions::default() })
        .unwrap()
        .level
}

fn mirrored(mut level: Level) -> Level {
    for point in level.roads[0].points_mut().unwrap() {
        (point.x_m, point.left_m, point.right_m) = (-point.x_m, point.right_m, point.left_m);
    }
    level
}

fn median_and_worst(mut ratios: Vec<f64>) -> (f64, f64) {
    ratios.sort_by(f64::total_cmp);
    ((ratios[(ratios.len() - 1) / 2] + ratios[ratios.len() / 2]) / 2.0, ratios[ratios.len() - 1])
}

/// The ace's second lap, which must be clean.
fn flying_lap_s(name: &str, venue: &Venue) -> f64 {
    let run = Run::new(venue, &bots(1, Driver::Ace, 2)).finish();
    assert_eq!((run.hits(), run.car(0).resets), (0, 0), "{name}: hits and resets");
    run.car(0).laps[1].time_s
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_ace_laps_cleanly_and_close_to_the_fastest_possible() {
    let ratios = CIRCUITS.iter().map(|circuit| {
        let ratio = flying_lap_s(&circuit.name, &circuit.venue) / circuit.fastest_lap_s;
        let planned = circuit.venue.track.as_ref().unwrap().line().lap_time_s() / circuit.fastest_lap_s;
        println!("{}: {ratio:.4}, planned {planned:.4}", circuit.name);
        ratio
    });
    let (median, worst) = median_and_worst(ratios.collect());
    assert!(median <= 1.010 && worst <= 1.015, "median {median}, worst {worst}");
}

/// Three laps by eight aces of these skills, from the front of the grid. Gives the touches of cars and of walls, and
/// where the last car finished.
fn race_of(venue: &Venue, skills: [f64; 8], seed: u64) -> [usize; 3] {
    let mut setup = Setup { seed, ..bots(8, Driver::Ace, 3) };
    for (entrant, skill) in setup.entrants.iter_mut().rev().zip(skills) {
        entrant.skill = skill;
    }
    let run = Run::new(venue, &setup).finish();

    [run.count(EventKind::Hit(Contact::Car)), run.hits(), run.car(0).position as usize]
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn eight_aces_race_cleanly_and_the_quickest_comes_through_from_the_back() {
    let mut faults = Vec::new();
    for Circuit { name, venue, .. } in CIRCUITS.iter() {
        let totals = |skills: [f64; 8]| {
            let races: Vec<_> = (0..5).into_par_iter().map(|seed| race_of(venue, skills, seed)).collect();
            [0, 1, 2].map(|figure| races.iter().map(|race| race[figure]).sum::<usize>())
        };
        let (equal, graded) = (totals([1.0; 8]), totals([0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 1.0]));
        println!(
            "{name}: touches, walls and the last car's places in five races: {equal:?} if equal, {graded:?} if graded"
        );
        if [equal, graded].iter().any(|[touches, walls, _]| *touches > 4 * 5 || *walls > 2) || graded[2] > 2 * 5 {
            faults.push(name);
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_ace_keeps_to_its_plan_on_mirrored_reversed_and_traced_circuits() {
    let tracks = ["Norisring", "Shanghai", "Suzuka"].map(|name| format!("tracks/{name}.csv"));
    let traced = ["az-2016", "be-1925", "jp-1962", "mc-1929"].map(|name| format!("geojson/{name}.geojson"));
    for (index, file) in tracks.iter().chain(&traced).enumerate() {
        let venue = venue(mirrored(import(file, index % 2 == 0)));
        let planned_s = venue.track.as_ref().unwrap().line().lap_time_s();
        assert!(flying_lap_s(file, &venue) < planned_s * 1.02, "{file}");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn the_learner_stops_hitting_walls_and_hits_them_again_once_it_forgets() {
    let (mut ratios, mut tenth_hits, mut taught_hits, mut cleared_hits) = (Vec::new(), 0, 0, 0);
    let first_lap_hits = |level| Run::new(&venue(level), &bots(1, Driver::Learner, 1)).finish().hits();
    for (index, Circuit { name, ideal_lap_s, venue, .. }) in CIRCUITS.iter().enumerate() {
        let training = train(venue, 10, &Cancel::default(), |_| {}).unwrap();
        assert_eq!((training.laps.len(), training.resets), (10, 0), "{name}: laps and resets");
        ratios.push(training.laps[9].time_s / ideal_lap_s);
        tenth_hits += training.laps[9].wall_hits as usize;
        if index % 3 == 0 {
            let (world, track, ids) = (&venue.world, venue.track.as_ref().unwrap(), &mut IdSource::seeded(3));
            let mut level = Level::clone(&world.level);
            offsets::keep(&mut level, &training.offsets, world, track, ids);
            taught_hits += first_lap_hits(level.clone());
            offsets::keep(&mut level, &Default::default(), world, track, ids);
            cleared_hits += first_lap_hits(level);
        }
    }
    let (median, worst) = median_and_worst(ratios);
    println!(
        "learner: median {median:.3}, worst {worst:.3}, {tenth_hits} hits; taught {taught_hits}, cleared {cleared_hits}"
    );
    assert!(median <= 1.15 && worst <= 1.25, "median {median}, worst {worst}");
    assert!(tenth_hits <= CIRCUITS.len(), "{tenth_hits} hits on the tenth laps");
    assert!(cleared_hits >= 2 * taught_hits + 3, "{taught_hits} hits when taught, and {cleared_hits} when cleared");
}

/// Ticks on each side of the one that is judged.
const WINDOW: usize = 6;

/// Checks a car's last few positions, which must be clear of contact, against its figures.
fn assert_within_limits(trail: &VecDeque<DVec2>, name: &str) {
    let (car, span_s) = (CarSettings::default(), WINDOW as f64 * TICK_S);
    let (before, after) = ((trail[WINDOW] - trail[0]) / span_s, (trail[2 * WINDOW] - trail[WINDOW]) / span_s);
    assert!(after.length() <= car.top_speed_mps * 1.03, "{name}: speed");
    assert!((after - before).length() / span_s <= car.grip_mps2 * 1.03, "{name}: grip");
    assert!((after.length() - before.length()) / span_s <= car.engine_mps2 * 1.03, "{name}: engine");
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn two_teams_finish_every_circuit_within_the_cars_limits_and_the_barriers() {
    for Circuit { name, venue, .. } in CIRCUITS.iter() {
        let mut setup = bots(8, Driver::Ace, 3);
        setup.entrants[4..].iter_mut().for_each(|entrant| entrant.driver = Driver::Learner);
        let mut run = Run::new(venue, &setup);
        let mut trails = vec![VecDeque::new(); 8];
        while !run.race.is_over() {
            run.step(None);
            for (car, trail) in run.cars().iter().zip(&mut trails) {
                assert!(car.offset.abs() < 1.0, "{name}: a car left the barriers at {} m", car.distance_m);
                trail.push_back(on_map(car.pose.position));
                if car.contact.is_some() || car.input.reset {
                    trail.clear();
                } else if trail.len() > 2 * WINDOW {
                    assert_within_limits(trail, name);
                    trail.pop_front();
                }
            }
        }
        println!("{name}: {} resets, {} overtakes", run.count(EventKind::Reset), run.count(EventKind::Overtake));
        assert!(run.cars().iter().all(|car| car.finished && car.laps.len() == 3), "{name}");
        assert!(run.count(EventKind::Reset) <= 1, "{name}: resets");
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn both_bots_finish_without_barriers() {
    for circuit in CIRCUITS.iter() {
        let venue = venue(without_barriers(Level::clone(&circuit.venue.world.level)));
        for driver in BOTH {
            let run = Run::new(&venue, &bots(1, driver, 2)).finish();
            assert!(run.car(0).finished && run.car(0).resets <= 1, "{}: {driver:?}", circuit.name);
        }
    }
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn in_rain_and_snow_the_ace_is_clean_and_keeps_to_its_plan() {
    for circuit in CIRCUITS.iter() {
        let mut slower_than_s = circuit.fastest_lap_s;
        for weather in [chicane_formats::Weather::Rain, chicane_formats::Weather::Snow] {
            let mut level = Level::clone(&circuit.venue.world.level);
            level.set_detail(&chicane_formats::details::WEATHER, level.id, weather);
            let wet = venue(level);
            let (lap_s, planned_s) =
                (flying_lap_s(&circuit.name, &wet), wet.track.as_ref().unwrap().line().lap_time_s());
            println!("{} in {weather:?}: {lap_s:.2} s, {:.4} of its plan", circuit.name, lap_s / planned_s);
            assert!(
                (lap_s / planned_s - 1.0).abs() <= 0.01 && lap_s > slower_than_s,
                "{} in {weather:?}",
                circuit.name
            );
            slower_than_s = lap_s;
        }
    }
}
