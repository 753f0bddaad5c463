use crate::studio::Studio;

#[test]
fn the_autopilot_drives_a_lap_and_the_seed_decides_the_checksum() {
    let studio = Studio::with_level("arcade");
    let run = studio.json("simulate a.level.ron");
    let car = &run["cars"][0];
    assert_eq!((&car["driver"], &car["finished"]), (&"autopilot".into(), &true.into()));
    assert_eq!(car["laps"].as_array().unwrap().len(), 1);
    assert!((20.0..run["ticks"].as_f64().unwrap() / 60.0).contains(&car["laps"][0]["time_s"].as_f64().unwrap()));
    assert_eq!(studio.json("simulate a.level.ron")["checksum"], run["checksum"]);
    assert_ne!(studio.json("simulate a.level.ron --seed 1")["checksum"], run["checksum"]);
}

#[test]
fn ticks_alone_set_the_length_of_a_run() {
    let run = Studio::with_level("arcade").json("simulate a.level.ron --ticks 5000 --traffic 0");
    assert_eq!(run["ticks"], 5000);
    assert!(run["cars"][0]["laps"].as_array().unwrap().len() > 1);
}

#[test]
fn inputs_drive_the_player_until_their_rows_end() {
    let studio = Studio::with_level("arcade");
    studio.write("in.csv", "\u{feff}note,steer,brake,throttle\r\nx,0,0,1\r\ny, -1, 0, 1\r\n");
    let run = studio.json("simulate a.level.ron --inputs in.csv --telemetry out.csv --traffic 0");
    assert_eq!((&run["ticks"], &run["cars"][0]["driver"]), (&2.into(), &"player".into()));
    let telemetry = studio.text("out.csv");
    let rows: Vec<&str> = telemetry.lines().collect();
    assert_eq!(rows[0], "tick,car,x_m,y_m,z_m,speed_mps,distance_m,offset,lap,throttle,brake,steer,contact,road");
    let info = studio.json("info a.level.ron");
    let road = info["roads"][0]["id"].as_str().unwrap();
    let figures = "1,0,0.000000,0.000000,-4.195498,0.200000,4.195498,0.000000,1,1.000000,0.000000,0.000000";
    assert_eq!(rows[1], format!("{figures},,{road}"));
    assert!(rows.len() == 3 && rows[2].ends_with(&format!(",-1.000000,,{road}")));
}

#[test]
fn an_autopilots_telemetry_drives_the_same_run_again() {
    let studio = Studio::with_level("arcade");
    studio.ok("simulate a.level.ron --ticks 900 --telemetry first.csv");
    studio.ok("simulate a.level.ron --inputs first.csv --telemetry second.csv");
    assert!(studio.text("first.csv") == studio.text("second.csv"));
}

#[test]
fn a_bad_row_of_inputs_is_named_and_no_telemetry_is_written() {
    let studio = Studio::with_level("arcade");
    for (inputs, cause) in [("throttle,brake,steer\n1,0,0\n1,NaN,0\n", "in.csv:3:1: brake"), ("gas\n1\n", "throttle")] {
        studio.write("in.csv", inputs);
        studio.run("simulate a.level.ron --inputs in.csv --telemetry out.csv").fails(1, cause);
        assert!(!studio.path("out.csv").exists());
    }
}

#[test]
fn a_recorded_run_replays_to_its_checksum_in_every_game() {
    for template in ["arcade", "race", "balloon"] {
        let studio = Studio::with_level(template);
        let recorded = studio.json("simulate a.level.ron --ticks 600 --seed 3 --record run.chreplay");
        for line in ["simulate a.level.ron --replay run.chreplay", "simulate run.chreplay"] {
            let replayed = studio.json(line);
            assert_eq!((&replayed["checksum"], &replayed["ticks"]), (&recorded["checksum"], &600.into()), "{template}");
        }
    }
}

#[test]
fn a_replay_on_a_changed_level_names_the_first_tick_that_differs_and_still_plays_on_its_own() {
    let studio = Studio::with_level("arcade");
    studio.write("in.csv", "throttle,brake,steer\n1,0,0\n1,0,0\n1,0,0\n0,0,0\n0,0,0\n");
    studio.ok("simulate a.level.ron --inputs in.csv --record run.chreplay");
    studio.edit("a.level.ron", |level| level.settings_mut().handling.coasting_mps2 = 1.0);
    studio.run("simulate a.level.ron --replay run.chreplay").fails(1, "tick 4 is the first that differs");
    studio.ok("simulate run.chreplay");
    studio.run("simulate a.level.ron --replay run.chreplay --seed 2").with_status(2);
}

#[test]
fn flags_that_a_run_would_ignore_are_named() {
    let studio = Studio::with_level("arcade");
    let crowded = studio.run("simulate a.level.ron --ticks 10 --traffic 500 --record run.chreplay");
    assert!(crowded.status == 0 && crowded.stderr.contains("has room for"), "{}", crowded.stderr);
    for flag in ["--ticks 5", "--seed 2", "--laps 1", "--driver learner"] {
        studio.run(&format!("simulate run.chreplay {flag}")).fails(2, "as it was recorded");
    }
}

#[test]
fn skills_go_to_the_cars_in_order_from_the_front_of_the_grid() {
    let studio = Studio::with_level("race");
    let start = studio.json("simulate a.level.ron --skills 0,0.5,1 --ticks 1");
    let end = studio.json("simulate a.level.ron --skills 0,0.5,1 --laps 3 --traffic 0");
    let places = |run: &serde_json::Value| [0, 1, 2].map(|car| run["cars"][car]["position"].as_u64().unwrap());
    assert_eq!((places(&start), places(&end)), ([1, 2, 3], [3, 2, 1]));
    studio.run("simulate a.level.ron --skills 0.5,2").fails(2, "from 0 to 1");
    studio.run("simulate a.level.ron --skills 0.5,1 --bots 3").fails(2, "names 2 bots");
}
