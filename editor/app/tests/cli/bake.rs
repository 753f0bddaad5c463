use chicane_formats::{IdSource, Kind, Object, Place, Wall};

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
