//! Replays as each release wrote them. `simulation-1` is release 1's, and `scripts/record-replays` adds to `replay-2`.

use chicane_formats::Mode;
use chicane_formats::replay::Replay;
use chicane_game::replay::{PoseReel, simulation_version};
use serde_json::Value;

use crate::fixtures::fixture;
use crate::studio::Studio;

const RUNS: [(&str, Mode); 4] =
    [("arcade", Mode::Arcade), ("balloon", Mode::Balloon), ("race", Mode::Race), ("learner", Mode::Race)];

/// A studio that has the fixture as `run.chreplay`.
fn studio_with(name: &str) -> (Studio, Replay) {
    let (studio, file) = (Studio::new(), fixture(&format!("{name}.chreplay")));
    studio.write("run.chreplay", std::fs::read(&file).unwrap());
    (studio, Replay::load(&file).unwrap())
}

#[test]
fn every_replay_opens_holds_its_poses_and_saves_whole() {
    for folder in ["simulation-1", "replay-2"] {
        for file in fixture(folder).read_dir().unwrap() {
            let replay = Replay::load(&file.unwrap().path()).unwrap();
            assert_eq!(PoseReel::of(&replay).ticks(), 0..=1200);
            assert!(Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap() == replay);
        }
    }
}

#[test]
fn release_1_arcade_and_balloon_runs_simulate_to_their_checksums() {
    for run in ["arcade", "balloon"] {
        let (studio, replay) = studio_with(&format!("simulation-1/{run}"));
        let summary = studio.json("simulate run.chreplay");
        assert_eq!(summary["checksum"], format!("{:016x}", replay.checksums[1200]), "{run}");
        assert!(summary.get("from_poses").is_none(), "{run}");
    }
}

#[test]
fn release_1_races_play_from_their_poses_and_say_so() {
    for (run, cars) in [("race", 3), ("learner", 1)] {
        let (studio, _) = studio_with(&format!("simulation-1/{run}"));
        let ran = studio.run("simulate run.chreplay --telemetry run.csv");
        assert!(ran.status == 0 && ran.stderr.contains("plays from its stored poses"), "{}", ran.stderr);
        assert_eq!(studio.text("run.csv").lines().count(), 1 + 200 * cars);
        let summary = studio.json("simulate run.chreplay");
        assert_eq!((&summary["from_poses"], &summary["ticks"]), (&true.into(), &1200.into()));
        assert_eq!(summary["cars"][0]["name"], "Comet");
    }
}

/// The summaries of a race as it is simulated, and as its poses tell it once it is outdated.
fn simulated_and_posed(flags: &str) -> (Value, Value) {
    let studio = Studio::with_level("race");
    let simulated = studio.json(&format!("simulate a.level.ron {flags} --record run.chreplay"));
    let mut replay = Replay::load(&studio.path("run.chreplay")).unwrap();
    replay.heading.simulation_version = 1;
    replay.save(&studio.path("run.chreplay")).unwrap();
    (simulated, studio.json("simulate a.level.ron --replay run.chreplay"))
}

#[test]
fn an_outdated_race_that_stops_at_the_line_keeps_its_lap() {
    let (simulated, posed) = simulated_and_posed("--laps 1");
    let [true_s, posed_s] = [&simulated, &posed].map(|run| run["cars"][0]["laps"][0]["time_s"].as_f64().unwrap());
    assert!((true_s - posed_s).abs() < 0.001, "{true_s} against {posed_s}");
    assert_ne!(posed["cars"][0]["finished"], false);
}

#[test]
fn poses_tell_the_lap_times_of_an_outdated_race() {
    let (simulated, posed) = simulated_and_posed("--laps 2 --bots 2");
    let winner = usize::from(simulated["cars"][1]["position"] == 1);
    assert_eq!(posed["cars"][winner]["finished"], true);
    for lap in 0..2 {
        let [true_s, posed_s] = [&simulated, &posed].map(|run| run["cars"][winner]["laps"][lap]["time_s"].as_f64());
        assert!((true_s.unwrap() - posed_s.unwrap()).abs() < 0.001, "{true_s:?} against {posed_s:?}");
    }
}

#[test]
fn runs_come_out_as_they_were_recorded_until_their_games_version_is_raised() {
    for (run, mode) in RUNS {
        let (studio, replay) = studio_with(&format!("replay-2/{run}-{}", simulation_version(mode)));
        assert_eq!(replay.heading.simulation_version, simulation_version(mode));
        let ran = studio.run("simulate run.chreplay");
        assert!(ran.status == 0, "{}Raise its simulation_version, and then run scripts/record-replays.", ran.stderr);
    }
}
