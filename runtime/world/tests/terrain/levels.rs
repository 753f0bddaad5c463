//! Levels to test on.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_world::terrain::paint::{Brush, Effect, MapCanvas, Stroke};
use chicane_world::{Random, World, maths};
use glam::DVec2;

pub fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

/// An open spline through these places, each as x, height and z.
pub fn road_through(places: &[[f64; 3]]) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Race, &mut ids);
    let points =
        places.iter().map(|&[x_m, y_m, z_m]| SplinePoint { id: ids.fresh(), x_m, y_m, z_m, ..Default::default() });
    let points = points.collect();
    level.roads.push(RoadPlan::from_points(ids.fresh(), points, false));
    level
}

/// Level, dry ground at height 0, with no road.
pub fn plain() -> Level {
    let mut level = Level::default();
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

/// Makes the piece at this index a bridge or a tunnel.
pub fn set_passage(level: &mut Level, piece: usize, passage: Passage) {
    let piece = level.roads[0].points()[piece].id;
    let span = Span { end: Anchor { piece, along: 1.0 }, passage: Some(passage), ..Span::default() };
    let place = Place::by_road(Anchor { piece, along: 0.0 }, 0.0);
    level.add(Object::new(Kind::Span(span), place), &mut IdSource::seeded(piece.bits()));
}

pub fn paint(level: &mut Level, brush: Brush, from: DVec2, to: DVec2) {
    let world = world_of(level);
    let mut canvas = MapCanvas::new(&mut level.tiles, &world.terrain);
    Stroke::begin(brush, &mut canvas, from).move_to(&mut canvas, to);
}

/// A stroke of any brush, near the road.
pub fn paint_at_random(level: &mut Level, random: &mut Random) {
    let points = level.roads[0].points();
    let point = points[random.below(points.len())];
    let [from, to] =
        [(); 2].map(|()| DVec2::new(point.x_m + random.between(-60.0, 60.0), point.z_m + random.between(-60.0, 60.0)));
    let effects = [
        Effect::Raise,
        Effect::Raise,
        Effect::Lower,
        Effect::Smooth,
        Effect::Erase,
        Effect::Flatten { height_m: 40.0 },
        Effect::Shade(200),
        Effect::Swatch(SwatchId(9)),
    ];
    let brush = Brush { strength: 1.0, ..Brush::new(effects[random.below(effects.len())], random.between(8.0, 50.0)) };
    paint(level, brush, from, to);
}

/// A steep, banked road that may cross itself, with a bridge and a tunnel, on painted land of any kind.
pub fn random_level(random: &mut Random) -> Level {
    let (mut map, mut heading_rad, mut height_m) = (DVec2::splat(random.between(-500.0, 500.0)), 0.0, 0.0);
    let places = [(); 7].map(|()| {
        let step_m = random.between(25.0, 110.0);
        heading_rad += random.between(-1.9, 1.9);
        map += maths::forward(heading_rad) * step_m;
        height_m += step_m * random.between(-0.25, 0.25);
        [map.x, height_m, map.y]
    });
    let mut level = road_through(&places);
    for point in level.roads[0].points_mut().unwrap() {
        (point.left_m, point.right_m) = (random.between(2.0, 14.0), random.between(2.0, 14.0));
        point.bank_deg = random.between(-30.0, 30.0);
    }
    set_passage(&mut level, 1, Passage::Bridge);
    set_passage(&mut level, 4, Passage::Tunnel);
    level.settings_mut().terrain = TerrainSettings {
        cell_size_m: [2.0, 3.3, 4.0, 4.0, 8.0, 32.0][random.below(6)],
        seed: random.below(1000) as u32,
        hill_height_m: random.between(0.0, 120.0),
        hill_spacing_m: random.between(40.0, 400.0),
        water_level_m: random.between(-30.0, 20.0),
        road_margin_m: random.between(0.0, 10.0),
        road_falloff_m: random.between(1.0, 60.0),
        ..TerrainSettings::default()
    };
    (0..3).for_each(|_| paint_at_random(&mut level, random));
    level
}
