use chicane_formats::{Level, SwatchId, TileCoord};
use chicane_world::terrain::paint::*;
use glam::DVec2;

use crate::levels::*;

const FIELD: SwatchId = SwatchId(9);
const MIDDLE: DVec2 = DVec2::new(64.0, 64.0);

fn strong(effect: Effect, radius_m: f64) -> Brush {
    Brush { strength: 1.0, ..Brush::new(effect, radius_m) }
}

fn on_canvas<T>(level: &mut Level, work: impl FnOnce(&mut MapCanvas) -> T) -> T {
    let world = world_of(level);
    work(&mut MapCanvas::new(&mut level.tiles, &world.terrain))
}

#[test]
fn a_fast_stroke_leaves_no_gap_across_tile_borders() {
    let (mut level, from, to) = (plain(), DVec2::new(-300.0, -170.0), DVec2::new(310.0, 200.0));
    paint(&mut level, Brush::new(Effect::Swatch(FIELD), 0.1), from, to);
    paint(&mut level, strong(Effect::Raise, 20.0), from, to);
    let terrain = &world_of(&level).terrain;
    for map in (50..950).map(|step| from.lerp(to, f64::from(step) / 1000.0)) {
        assert_eq!(terrain.swatch_at(map), FIELD);
        assert!((terrain.height_at(map) - 6.1).abs() < 0.4, "{} at {map}", terrain.height_at(map));
    }
}

#[test]
fn erasing_everything_stores_no_tiles() {
    let mut level = Level::default();
    for effect in [Effect::Swatch(FIELD), Effect::Shade(10), Effect::Lower] {
        paint(&mut level, strong(effect, 15.0), DVec2::ZERO, MIDDLE);
    }
    assert_eq!(level.tiles.len(), 4);
    paint(&mut level, Brush { falloff: 0.0, ..strong(Effect::Erase, 25.0) }, DVec2::ZERO, MIDDLE);
    assert!(level.tiles.is_empty());
}

#[test]
fn flattening_levels_hills_and_smoothing_lowers_a_spike() {
    let mut level = Level::default();
    paint(&mut level, Brush { falloff: 0.2, ..strong(Effect::Flatten { height_m: 12.0 }, 40.0) }, MIDDLE, MIDDLE);
    let height_at = |level: &Level, map: DVec2| world_of(level).terrain.height_at(map);
    assert!([MIDDLE, MIDDLE + 15.0].iter().all(|map| (height_at(&level, *map) - 12.0).abs() < 0.01));
    (0..20).for_each(|_| paint(&mut level, strong(Effect::Raise, 5.0), MIDDLE, MIDDLE));
    let spike_m = height_at(&level, MIDDLE) - 12.0;
    paint(&mut level, strong(Effect::Smooth, 15.0), MIDDLE, MIDDLE);
    assert!(spike_m > 5.0 && height_at(&level, MIDDLE) - 12.0 < spike_m / 2.0);
}

#[test]
fn picking_gives_what_was_painted() {
    let mut level = plain();
    paint(&mut level, strong(Effect::Swatch(FIELD), 15.0), MIDDLE, MIDDLE);
    paint(&mut level, strong(Effect::Shade(33), 15.0), MIDDLE, MIDDLE);
    assert_eq!(on_canvas(&mut level, |canvas| pick(canvas, MIDDLE)), Some((FIELD, 33)));
}

#[test]
fn a_mask_keeps_paint_to_its_heights_and_slopes() {
    let mut level = plain();
    (0..10).for_each(|_| paint(&mut level, strong(Effect::Raise, 30.0), MIDDLE, MIDDLE));
    let (top, side, foot) = (MIDDLE + 1.0, MIDDLE + DVec2::new(20.0, 1.0), MIDDLE + DVec2::new(40.0, 1.0));
    let painted_with = |heights_m: [f64; 2], slopes_deg: [f64; 2]| {
        let (mut level, mask) = (level.clone(), Some(Mask { heights_m, slopes_deg }));
        paint(&mut level, Brush { mask, ..strong(Effect::Swatch(FIELD), 60.0) }, MIDDLE, MIDDLE);
        [top, side, foot].map(|map| world_of(&level).terrain.swatch_at(map) == FIELD)
    };
    assert_eq!(painted_with([15.0, 99.0], [0.0, 90.0]), [true, false, false]);
    assert_eq!(painted_with([-99.0, 99.0], [30.0, 90.0]), [false, true, false]);
}

#[test]
fn a_fill_stops_at_other_swatches() {
    let (mut level, apart) = (plain(), MIDDLE + 100.0);
    paint(&mut level, strong(Effect::Swatch(FIELD), 15.0), -MIDDLE, MIDDLE);
    paint(&mut level, strong(Effect::Swatch(FIELD), 15.0), apart, apart);
    on_canvas(&mut level, |canvas| fill(canvas, MIDDLE, Some(SwatchId(10))));
    let terrain = &world_of(&level).terrain;
    assert_eq!([-MIDDLE, apart].map(|map| terrain.swatch_at(map)), [SwatchId(10), FIELD]);
    assert_ne!(terrain.swatch_at(MIDDLE + 50.0), SwatchId(10));
}

#[test]
fn a_mirrored_stamp_swaps_east_and_west() {
    let mut level = plain();
    paint(&mut level, strong(Effect::Raise, 20.0), DVec2::new(20.0, 30.0), DVec2::new(50.0, 90.0));
    paint(&mut level, strong(Effect::Swatch(FIELD), 9.0), DVec2::new(20.0, 30.0), DVec2::new(120.0, 40.0));
    on_canvas(&mut level, |canvas| {
        Stamp::copy(canvas, TileCoord::default()).press(canvas, TileCoord { x: 3, z: 0 }, true)
    });
    let terrain = &world_of(&level).terrain;
    for map in
        (0..1600).map(|index| DVec2::new(f64::from(index % 40) * 3.13 + 0.37, f64::from(index / 40) * 3.07 + 0.114))
    {
        let mirrored = map.with_x(512.0 - map.x);
        assert!((terrain.height_at(map) - terrain.height_at(mirrored)).abs() < 1e-6);
        assert_eq!(terrain.swatch_at(map) == FIELD, terrain.swatch_at(mirrored) == FIELD);
    }
}

#[test]
fn paint_that_comes_near_a_road_meets_its_edge_and_does_not_cross_it() {
    let mut level = road_through(&[[0.0, 0.0, 0.0], [300.0, 0.0, 110.0]]);
    let road = world_of(&level).road.clone();
    let beside = |distance_m: f64, out_m: f64| {
        let frame = road.frame_at(distance_m);
        frame.map() + frame.right() * (frame.lateral_m(out_m.signum()) + out_m)
    };
    paint(&mut level, strong(Effect::Swatch(FIELD), 10.0), beside(50.0, 12.0), beside(250.0, 12.0));
    let terrain = &world_of(&level).terrain;
    for distance_m in (120..480).map(|step| f64::from(step) / 2.0) {
        assert_eq!(
            [0.05, 1.0, 2.0].map(|out_m| terrain.swatch_at(beside(distance_m, out_m))),
            [FIELD; 3],
            "at {distance_m} m"
        );
        assert_ne!(terrain.swatch_at(beside(distance_m, -0.05)), FIELD);
    }
}
