//! A map's buildings, woods and water.

use chicane_formats::surroundings::{Area, Cover};
use chicane_formats::{IdSource, Kind, Level, Location};
use chicane_world::course::structure_outline;
use chicane_world::land::{self, Note};
use chicane_world::maths::on_map;
use chicane_world::{Cancel, World};
use glam::DVec2;

use crate::{largest, lay_on, ring, world_of};

fn location() -> Location {
    Location::new(8.0, 47.0, 1.0)
}

fn outline(corners: &[[f64; 2]]) -> Vec<[f64; 2]> {
    corners.iter().chain(corners.first()).map(|&map| location().degrees_of(map)).collect()
}

fn square([x_m, z_m]: [f64; 2], half_m: f64) -> Vec<[f64; 2]> {
    outline(
        &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[east, south]| [x_m + east * half_m, z_m + south * half_m]),
    )
}

fn surrounded(areas: &[Area]) -> (Level, Vec<Note>) {
    let mut level = ring();
    level.set_location(Some(location()));
    let notes = land::surround(&mut level, areas, &mut IdSource::seeded(2), &Cancel::default()).unwrap();
    level.validate().unwrap();
    (level, notes)
}

fn gap_to_road_m(world: &World, map: DVec2) -> f64 {
    world.road.nearest(map).unwrap().lateral_m.abs() - 5.0
}

#[test]
fn a_building_becomes_a_block_of_its_own_size_and_turn() {
    let corners = [[300.0, 0.0], [324.0, 18.0], [318.0, 26.0], [294.0, 8.0]];
    let far = Area::new(Cover::Building(None), vec![square([3_000.0, 0.0], 10.0)]);
    let (level, notes) = surrounded(&[Area::new(Cover::Building(Some(12.0)), vec![outline(&corners)]), far]);
    assert_eq!(notes, [Note::Buildings(1)]);
    let block = level.objects.iter().next().unwrap();
    assert!(matches!(block.kind, Kind::Platform(platform) if platform.height_m == 12.0));
    let top = structure_outline(&world_of(&level), block);
    assert!(corners.iter().all(|&corner| top.iter().any(|at| on_map(*at).distance(corner.into()) < 0.15)), "{top:?}");
}

#[test]
fn a_building_is_cut_back_from_a_road_or_left_out_and_its_yard_stays_open() {
    let across = Area::new(Cover::Building(None), vec![square([500.0, 0.0], 60.0)]);
    let upon = Area::new(Cover::Building(None), vec![square([-500.0, 0.0], 4.0)]);
    let ell = outline(&[[0.0, 100.0], [80.0, 100.0], [80.0, 115.0], [15.0, 115.0], [15.0, 180.0], [0.0, 180.0]]);
    let (level, notes) = surrounded(&[across, upon, Area::new(Cover::Building(None), vec![ell])]);
    assert_eq!(notes, [Note::Buildings(2), Note::BuildingsLeftOut(1)]);
    let world = world_of(&level);
    for top in level.objects.iter().map(|block| structure_outline(&world, block)) {
        for step in 0..80 {
            let map = on_map(top[step / 20].lerp(top[(step / 20 + 1) % 4], (step % 20) as f64 / 20.0));
            assert!(gap_to_road_m(&world, map) > 1.0 && map.distance(DVec2::new(70.0, 170.0)) > 40.0, "{map}");
        }
    }
}

#[test]
fn a_wood_is_planted_off_the_road_and_out_of_its_clearing() {
    let (level, _) =
        surrounded(&[Area::new(Cover::Conifers, vec![square([500.0, 0.0], 200.0), square([570.0, 0.0], 40.0)])]);
    let world = world_of(&level);
    assert!(world.scenery.props().count() > 300 && level.objects.len() < 30, "{} rules", level.objects.len());
    for tree in world.scenery.props() {
        assert!(world.catalog[tree.asset].id == "pine" && gap_to_road_m(&world, tree.map) > 5.0);
        assert!((tree.map - DVec2::new(500.0, 0.0)).abs().max_element() < 206.0, "{}", tree.map);
        assert!((tree.map - DVec2::new(570.0, 0.0)).abs().max_element() > 34.0, "{}", tree.map);
    }
}

#[test]
fn a_lake_is_level_and_off_the_road_and_stays_level_on_real_land() {
    let (seeded, notes) =
        surrounded(&[Area::new(Cover::Water, vec![square([400.0, 0.0], 110.0), square([350.0, 50.0], 20.0)])]);
    assert_eq!(notes, [Note::Lakes(1)]);
    for level in [lay_on(&seeded, |x_m, z_m| 700.0 + 0.02 * x_m + 0.01 * z_m).level, seeded] {
        let terrain = world_of(&level).terrain.clone();
        let places = [(300.0, -90.0), (400.0, 0.0), (310.0, 100.0), (440.0, 40.0)].map(DVec2::from);
        assert!(places.iter().all(|&map| terrain.is_water(map)));
        assert!(largest(places.map(|map| terrain.height_at(map) - terrain.height_at(places[0]))) < 0.02);
        assert!(!terrain.is_water(DVec2::new(485.0, 0.0)));
        assert!(level.land().is_none() || !terrain.is_water(DVec2::new(350.0, 50.0)));
    }
}
