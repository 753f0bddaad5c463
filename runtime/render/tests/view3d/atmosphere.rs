//! The hour and the weather, in both views.

use std::sync::LazyLock;

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_game::Scene;
use chicane_render::view3d::{Camera, Composer, Renderer3d};
use chicane_render::{Gpu, Quality, RetroRenderer, Target};
use chicane_world::World;
use glam::{DVec2, DVec3};
use image::RgbaImage;

const SIZE_PX: [u32; 2] = [480, 270];

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

/// A road that runs north from the origin over a plain.
fn level(hour: f64, weather: Weather) -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Arcade, &mut ids);
    level.settings_mut().terrain.hill_height_m = 0.0;
    let points = [0.0, -900.0].map(|z_m| SplinePoint { id: ids.fresh(), z_m, ..Default::default() });
    level.roads.push(RoadPlan::from_points(ids.fresh(), points.to_vec(), false));
    level.set_detail(&details::HOUR, level.id, Some(hour));
    level.set_detail(&details::WEATHER, level.id, weather);
    level
}

fn with_prop(mut level: Level, asset: &str, x_m: f64) -> Level {
    level.add(Object::prop(asset, Place::Free { x_m, z_m: -130.0 }), &mut IdSource::seeded(2));
    level
}

fn brightness(picture: &RgbaImage, place: DVec2) -> f64 {
    let pixel = picture[(place * DVec2::new(SIZE_PX[0].into(), SIZE_PX[1].into())).as_uvec2().into()];
    pixel.0[..3].iter().map(|&level| f64::from(level)).sum::<f64>() / 3.0
}

/// How bright the ground is at some places, seen from above. A car stands at z = -100 if asked for.
fn ground<const COUNT: usize>(level: Level, has_car: bool, places: [[f64; 2]; COUNT]) -> [f64; COUNT] {
    let camera = Camera::looking_at(DVec3::new(0.0, 110.0, -90.0), DVec3::new(0.0, 0.0, -120.0), 55.0);
    seen_by(camera, level, has_car, places.map(|[x_m, z_m]| DVec3::new(x_m, 0.0, z_m)))
}

fn seen_by<const COUNT: usize>(camera: Camera, level: Level, has_car: bool, places: [DVec3; COUNT]) -> [f64; COUNT] {
    let world = World::build(level, Catalog::builtin());
    let scene = if has_car { Scene::at_distance(&world, 100.0) } else { Scene::default() };
    let (mut composer, target) = (Composer::waiting(), Target::new(&GPU, SIZE_PX));
    let frame = composer.frame(&world, &scene, camera, Quality::High);
    Renderer3d::new(&GPU).draw_in(&GPU, &target, &frame, composer.atmosphere(), Quality::High);
    let picture = target.read(&GPU).unwrap();
    places.map(|place| brightness(&picture, camera.project(place, 16.0 / 9.0).unwrap()))
}

fn retro<const COUNT: usize>(level: Level, places: [[f64; 2]; COUNT]) -> [f64; COUNT] {
    let (world, target) = (World::build(level, Catalog::builtin()), Target::new(&GPU, SIZE_PX));
    RetroRenderer::new(&GPU).draw(&GPU, &target, &world, &Scene::at_distance(&world, 100.0));
    let picture = target.read(&GPU).unwrap();
    places.map(|place| brightness(&picture, place.into()))
}

#[test]
fn a_shadow_falls_west_in_the_morning_and_east_in_the_evening() {
    let beside = [[27.0, -134.0], [53.0, -134.0]];
    let shaded = |hour: f64| {
        let [bare, towered] = [level(hour, Weather::Clear), with_prop(level(hour, Weather::Clear), "tower", 40.0)]
            .map(|level| ground(level, false, beside));
        [0, 1].map(|side| towered[side] < 0.85 * bare[side])
    };
    assert_eq!([8.0, 12.0, 16.0].map(shaded), [[true, false], [false, false], [false, true]]);
}

#[test]
fn a_headlight_lights_the_road_ahead_and_only_at_night() {
    let places = [[1.0, -118.0], [1.0, -82.0]];
    let [[dark_ahead, dark_behind], [ahead, behind]] =
        [false, true].map(|has_car| ground(level(0.0, Weather::Clear), has_car, places));
    assert!(ahead > 2.5 * dark_ahead && behind == dark_behind, "{ahead} {dark_ahead} {behind} {dark_behind}");
    assert_eq!(ground(level(12.0, Weather::Clear), true, places), ground(level(12.0, Weather::Clear), false, places));

    let [night, noon] = [0.0, 12.0].map(|hour| retro(level(hour, Weather::Clear), [[0.5, 0.7], [0.03, 0.62]]));
    assert!(night[0] > 0.7 * noon[0] && night[1] < 0.4 * noon[1], "{night:?} {noon:?}");
}

#[test]
fn a_headlight_leaves_a_tunnels_roof_almost_as_dark_as_it_was() {
    let mut tunnel = level(0.0, Weather::Clear);
    tunnel.roads[0].style.passage = Passage::Tunnel;
    let camera = Camera::looking_at(DVec3::new(0.0, 4.0, -104.0), DVec3::new(0.0, 4.0, -120.0), 70.0);
    let places = [0.0, chicane_world::mesh::TUNNEL_HEIGHT_M].map(|y_m| DVec3::new(1.0, y_m, -116.0));
    let [without, with] = [false, true].map(|has_car| seen_by(camera, tunnel.clone(), has_car, places));
    let [road, roof] = [0, 1].map(|place| with[place] / without[place] - 1.0);
    assert!(road > 0.2 && roof < road / 2.0, "{without:?} {with:?}");
}

#[test]
fn a_lamp_lights_the_ground_round_it() {
    let places = [[-36.0, -126.0], [40.0, -126.0]];
    let [dark, lit] = [level(23.0, Weather::Clear), with_prop(level(23.0, Weather::Clear), "lamp", -40.0)]
        .map(|level| ground(level, false, places));
    assert!(lit[0] > 2.5 * dark[0] && lit[1] == dark[1], "{dark:?} {lit:?}");
}

#[test]
fn snow_whitens_the_land_and_rain_darkens_the_road() {
    let [clear, rain, snow] = [Weather::Clear, Weather::Rain, Weather::Snow]
        .map(|weather| ground(level(12.0, weather), false, [[-30.0, -120.0], [1.0, -120.0]]));
    assert!(snow[0] > 1.4 * clear[0] && rain[1] < 0.8 * clear[1], "{clear:?} {rain:?} {snow:?}");
    let [clear, snow] = [Weather::Clear, Weather::Snow].map(|weather| retro(level(12.0, weather), [[0.03, 0.62]])[0]);
    assert!(snow > 1.3 * clear, "{clear} {snow}");
}
