use crate::studio::Studio;

#[test]
fn a_dressed_level_passes_its_checks_and_dresses_to_itself() {
    let studio = Studio::with_level("race");
    let first = studio.json("dress a.level.ron -o b.level.ron");
    assert!(first["added"]["kerbs"].as_u64().unwrap() > 0 && first["replaced"] == 0, "{first}");
    assert!(
        first["corners"].as_array().unwrap().iter().any(|corner| corner["run_off_needed_m"].as_f64().unwrap() > 10.0)
    );
    studio.ok("check --strict b.level.ron");

    let before = studio.text("b.level.ron");
    assert!(studio.json("dress b.level.ron -o b.level.ron --style Permanent")["replaced"].as_u64().unwrap() > 100);
    assert_eq!(studio.text("b.level.ron"), before);
    assert!(studio.json("dress b.level.ron -o c.level.ron --style rally")["added"]["kerbs"].is_null());
}

#[test]
fn a_dressed_level_plays_the_same_from_a_pack_and_is_larger_as_gltf() {
    let studio = Studio::with_level("race");
    studio.ok("dress a.level.ron -o b.level.ron");
    studio.ok("export b.level.ron -o b.chpack");
    let [level, pack] =
        ["b.level.ron", "b.chpack"].map(|file| studio.json(&format!("simulate {file} --bots 4 --driver learner")));
    assert_eq!(level["checksum"], pack["checksum"]);
    let [bare, dressed] = ["a", "b"]
        .map(|name| studio.json(&format!("export {name}.level.ron -o {name}.glb"))["bytes"].as_u64().unwrap());
    assert!(dressed > bare);
}

#[test]
fn a_flight_and_an_unknown_style_are_refused() {
    let studio = Studio::with_level("balloon");
    studio.run("dress a.level.ron -o b.level.ron").fails(1, "no road to dress");
    studio.run("dress a.level.ron -o b.level.ron --style oval").fails(2, "permanent, street, rally");
    assert!(!studio.path("b.level.ron").exists());
}
