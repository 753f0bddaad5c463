//! The terrain of a level on real land.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::{Level, MapTile, TileCoord};
use chicane_world::{Cancel, WorldBuilder, land};
use glam::DVec2;

use crate::{datum_m, heightmap, hills_m, largest, lay_on, ring, sized, world_of};

#[test]
fn the_terrain_has_the_files_shape_with_no_lake_and_sculpting_goes_on_over_it() {
    let mut level = Level::from_ron(&lay_on(&ring(), hills_m).level.to_ron()).unwrap();
    let world = world_of(&level);
    for (x_m, z_m) in [(0.0, 0.0), (-600.0, 20.0), (130.0, 410.0), (-1_700.0, 0.0), (900.0, -1_200.0)] {
        let map = DVec2::new(x_m, z_m);
        assert!((world.terrain.height_at(map) + datum_m(&level) - hills_m(x_m, z_m)).abs() < 0.3, "{map}");
        assert!(!world.terrain.is_water(map));
    }

    let raised = MapTile { raise_cm: [[250; 32]; 32], ..MapTile::default() };
    level.tiles.insert(TileCoord::default(), Arc::new(raised));
    let map = DVec2::splat(40.0);
    assert!((world_of(&level).terrain.height_at(map) - world.terrain.height_at(map) - 2.5).abs() < 0.001);
}

#[test]
fn the_kept_land_ends_without_a_step_and_takes_little_room() {
    let level = lay_on(&ring(), hills_m).level;
    let heights_m: Vec<f64> = (0..5_000).map(|x_m| level.land().unwrap().height_at(x_m.into(), 37.0)).collect();
    assert!(largest(heights_m.windows(2).map(|pair| pair[1] - pair[0])) < 0.3);
    assert_eq!(heights_m[3_000], heights_m[4_999]);
    assert!(level.to_ron().len() < 200_000, "{} bytes", level.to_ron().len());
}

#[test]
fn moving_a_point_leaves_the_land_where_it_is_and_other_land_makes_other_tiles() {
    let (mut builder, mut level) = (WorldBuilder::default(), lay_on(&ring(), hills_m).level);
    let mut key_of_middle =
        |level: &Level| builder.build(Arc::new(level.clone()), Catalog::builtin()).terrain.key(TileCoord::default());
    let before = key_of_middle(&level);
    level.roads[0].points_mut().unwrap()[0].y_m += 30.0;
    assert_eq!(key_of_middle(&level), before);
    level.set_land(lay_on(&ring(), |_, _| 5.0).level.land().cloned());
    assert_ne!(key_of_middle(&level), before);
}

#[test]
fn a_road_that_keeps_its_heights_has_the_land_brought_to_it() {
    let mut options = sized();
    options.keeps_road_heights = true;
    let level = land::lay(&ring(), &mut heightmap(hills_m), &options, &Cancel::default()).unwrap().level;
    assert_eq!(level.roads, ring().roads);
    let road = world_of(&level).road.clone();
    let under_m = road
        .segments()
        .iter()
        .map(|segment| level.land().unwrap().height_at(segment.near.position.x, segment.near.position.z));
    assert!((under_m.sum::<f64>() / road.length_m()).abs() < 0.2);
}

#[test]
fn level_ground_at_zero_is_the_sea() {
    let laid = lay_on(&ring(), |x_m, _| (0.02 * (x_m + 800.0)).max(0.0));
    let world = world_of(&laid.level);
    assert!(laid.notes.contains(&land::Note::Sea));
    assert_eq!([-900.0, -700.0].map(|x_m| world.terrain.is_water(DVec2::new(x_m, 0.0))), [true, false]);
}
