use crate::studio::Studio;

fn with_track() -> Studio {
    let studio = Studio::new();
    studio.write("square.csv", "\u{feff}X_m;Y_m\r\n0;0\r\n30,5;0\r\n30,5;30\r\n0;30\r\n0;0\r\n");
    studio
}

#[test]
fn a_track_imports_to_the_same_bytes_twice_and_passes_the_checks() {
    let studio = with_track();
    let made = studio.json("import square.csv -o a.level.ron --length 900 --width 12 --barriers");
    assert!((made["length_m"].as_f64().unwrap() - 900.0).abs() < 1.0 && made["closed"] == true);
    studio.ok("import square.csv -o b.level.ron --length 900 --width 12 --barriers");
    assert_eq!(studio.text("a.level.ron"), studio.text("b.level.ron"));
    studio.ok("check a.level.ron --strict");
}

#[test]
fn an_import_overwrites_nothing_unasked_and_leaves_nothing_when_it_fails() {
    let studio = with_track();
    studio.write("a.level.ron", "mine");
    studio.run("import square.csv -o a.level.ron").fails(1, "--force");
    studio.run("import square.csv -o square.csv --force").fails(1, "is an input");
    studio.run("import square.csv -o b.level.ron --scale 0.01").fails(1, "give its scale or length");
    studio.run("import square.csv -o b.level.ron --width NaN").fails(2, "give a number");
    assert!(studio.text("a.level.ron") == "mine" && !studio.path("b.level.ron").exists());
}

#[test]
#[ignore = "needs CHICANE_REFERENCE"]
fn every_real_circuit_imports_and_has_no_error() {
    let circuits = std::path::Path::new(&std::env::var_os("CHICANE_REFERENCE").unwrap()).join("circuits");
    let studio = Studio::new();
    for file in ["tracks", "geojson", "other"].iter().flat_map(|folder| circuits.join(folder).read_dir().unwrap()) {
        let file = file.unwrap().path().display().to_string();
        let size = match () {
            () if file.ends_with(".svg") => "--length=5793",
            () if file.contains("one-tenth") => "--scale=10",
            () => "--scale=1",
        };
        studio.run_args(&["import", &file, "-o", "a.level.ron", "--force", size]).with_status(0);
        let checked = studio.run("check a.level.ron");
        assert_eq!(checked.status, 0, "{file}: {checked:#?}");
    }
}
