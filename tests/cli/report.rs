//! `report`.

use crate::studio::Studio;

#[test]
fn a_report_is_printed_written_as_a_page_and_compared_with_an_older_version() {
    let studio = Studio::new();
    for (name, radius_m) in [("old", 40), ("new", 25)] {
        studio.write("track.csv", format!("x_m,y_m,corner_radius_m\n0,0,50\n600,0,{radius_m}\n600,300,60\n0,300,60\n"));
        studio.ok(&format!("import track.csv -o {name}.level.ron --barriers"));
    }
    let report = studio.json("report new.level.ron --against old.level.ron --races 1 --rules -o page.html");
    for field in [
        "number",
        "at_m",
        "radius_m",
        "angle_deg",
        "entry_mps",
        "apex_mps",
        "braking_m",
        "run_off_m",
        "run_off_needed_m",
    ] {
        assert!(report["corners"][0][field].as_f64().unwrap() > 0.0, "{field}");
    }
    assert_eq!((&report["corners"][0]["turn"], &report["ways"][0]["role"]), (&"left".into(), &"main".into()));
    assert_eq!(report["cuts"].as_array().unwrap().len(), 0);
    assert!(report["against"]["gain_s"].as_f64().unwrap() < -0.2 && report["racing"]["races"] == 1);
    assert!(report["findings"].to_string().contains("rule-width"));
    assert!(studio.text("page.html").contains("radius 40 m to 25 m"));

    let printed = studio.ok("report new.level.ron --races 0 -o page.html").stdout;
    assert!(
        printed.contains("s flying") && printed.contains("[short-run-off]") && !printed.contains("rule-"),
        "{printed}"
    );
    studio.run("report new.level.ron -o old.level.ron").fails(1, "is a level");
}

#[test]
fn a_level_with_no_ace_has_no_report() {
    Studio::with_level("balloon").run("report a.level.ron").fails(1, "needs a race level");
}

#[test]
fn simulate_says_when_the_grid_is_too_small() {
    let studio = Studio::new();
    studio.write("stage.csv", "x_m,y_m\n0,0\n100,0\n");
    studio.ok("import stage.csv -o a.level.ron --width 4.4");
    assert!(studio.ok("simulate a.level.ron --bots 40 --ticks 1").stderr.contains("room for 12 of the 40 cars"));
    studio.edit("a.level.ron", |level| level.settings_mut().race.racers = 40);
    assert!(studio.run("check a.level.ron").stdout.contains("It has room for 12"));
}
