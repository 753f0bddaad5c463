//! Counting, renaming and removing the art that details name.

use chicane_formats::details::{self, Owner};
use chicane_formats::{IdSource, Kind, Object, Place, Wall};
use chicane_pipeline::usage::{count_uses, remove_asset, rename_uses};

use crate::levels::spline;

#[test]
fn pictures_and_barrier_models_are_counted_renamed_and_removed_with_their_asset() {
    let mut level = spline(&[(0.0, 0.0), (0.0, -200.0)], false);
    let road = Owner::Road(level.roads[0].id);
    let wall = Object::new(Kind::Wall(Wall::default()), Place::Free { x_m: 50.0, z_m: 0.0 });
    let wall = level.add(wall, &mut IdSource::seeded(3));
    let plain = level.clone();
    level.change_paintwork(road, |paint| {
        (paint.road_picture, paint.kerb_picture) = (Some("old".into()), Some("old".into()))
    });
    level.change_roadside(road, 1, |side| side.barrier_model = Some("old".into()));
    level.set_detail(&details::WALL_MODEL, wall, "old".into());
    assert_eq!([count_uses(&level, "old"), count_uses(&plain, "")], [4, 0]);

    rename_uses(&mut level, "old", "new");
    assert_eq!([count_uses(&level, "old"), count_uses(&level, "new")], [0, 4]);
    remove_asset(&mut level, "new");
    assert_eq!(level, plain);
}
