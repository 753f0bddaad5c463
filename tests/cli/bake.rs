use chicane_formats::{Checkpoint, IdSource, Kind, Object, Place, Platform, StartGrid, Wall};

use crate::studio::Studio;

#[test]
fn baking_prints_the_figures_of_the_mesh_and_the_route() {
    let studio = Studio::with_level("race");
    let baked = studio.json("bake a.level.ron -o b.level.ron");
    assert!(
        ["polygons", "nodes", "tiles", "seconds"].iter().all(|field| baked[field].as_f64().unwrap() > 0.0),
        "{baked}"
    );
    assert_eq!(studio.text("a.level.ron"), studio.text("b.level.ron"));
}

#[test]
fn a_blocked_road_fails_the_bake_and_writes_nothing() {
    let studio = Studio::with_level("race");
    studio.edit("a.level.ron", |level| {
        let place = Place::Road { piece: level.roads[0].points()[2].id, along: 0.5, offset: 0.0 };
        let wall = Wall { points: vec![(-30.0, 0.0), (30.0, 0.0)], ..Wall::default() };
        level.add(Object::new(Kind::Wall(wall), place), &mut IdSource::seeded(3));
    });
    let ran = studio.run("bake a.level.ron -o b.level.ron --json").fails(1, "The road is blocked");
    assert_eq!(ran.json()["problems"][0]["code"], "road-blocked");
    assert!(!studio.path("b.level.ron").exists());
}

#[test]
fn a_balloon_level_has_nothing_to_bake() {
    Studio::with_level("balloon").run("bake a.level.ron").fails(1, "no navmesh");
}

#[test]
fn bots_finish_a_race_in_an_arena_without_a_road() {
    let studio = Studio::with_level("race");
    studio.edit("a.level.ron", |level| {
        (level.roads, level.objects) = Default::default();
        level.settings_mut().terrain.hill_height_m = 0.0;
        let checkpoint = |order| Kind::Checkpoint(Checkpoint { order, width_m: 20.0, ..Checkpoint::default() });
        let mut ids = IdSource::seeded(3);
        for (kind, x_m, z_m, yaw_deg) in [
            (Kind::Platform(Platform { length_m: 240.0, width_m: 240.0, height_m: 0.1 }), 0.0, 0.0, 0.0),
            (Kind::StartGrid(StartGrid::default()), -70.0, 0.0, 0.0),
            (checkpoint(1), 0.0, -70.0, 90.0),
            (checkpoint(2), 70.0, 0.0, 180.0),
            (checkpoint(3), 0.0, 70.0, 270.0),
        ] {
            level.add(Object { yaw_deg, ..Object::new(kind, Place::Free { x_m, z_m }) }, &mut ids);
        }
    });
    assert_eq!(studio.json("bake a.level.ron")["gates"], 4);
    assert_eq!(studio.json("simulate a.level.ron --laps 2")["cars"][0]["finished"], true);
}

#[test]
fn learning_stores_offsets_that_spare_a_learner_its_hits() {
    let studio = Studio::new();
    let side = (0..=20).map(|step| (f64::from(step) * 10.0, 0.0)).chain([(208.0, 4.0), (211.0, 12.0), (208.0, 20.0)]);
    let rows =
        side.clone().chain(side.map(|(x_m, y_m)| (200.0 - x_m, 24.0 - y_m))).map(|(x_m, y_m)| format!("{x_m},{y_m}\n"));
    studio.write("hairpins.csv", format!("x_m,y_m\n{}", rows.collect::<String>()));
    studio.ok("import hairpins.csv -o plain.level.ron --barriers");

    let baked = studio.json("bake plain.level.ron --learn 6 -o taught.level.ron");
    assert_eq!(baked["laps"].as_array().unwrap().len(), 6);
    studio.ok("bake plain.level.ron --learn 6 -o again.level.ron");
    assert_eq!(studio.bytes("taught.level.ron"), studio.bytes("again.level.ron"));

    let first_lap_hits = |level: &str| {
        let run = studio.json(&format!("simulate {level}.level.ron --driver learner --laps 1"));
        run["cars"][0]["laps"][0]["wall_hits"].as_u64().unwrap()
    };
    assert!(first_lap_hits("taught") < first_lap_hits("plain"));
}
