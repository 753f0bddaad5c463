use std::sync::{Arc, LazyLock, Mutex};

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_game::Scene;
use chicane_render::view3d::*;
use chicane_render::{Gpu, Quality, Target};
use chicane_world::World;
use chicane_world::mesh::Mesh;
use chicane_world::terrain::paint::{Brush, Effect, MapCanvas};
use glam::{DVec2, DVec3, Vec2};
use image::RgbaImage;

const SIZE_PX: [u32; 2] = [320, 180];
const POND: DVec3 = DVec3::new(-32.0, 0.0, -50.0);
const TOWER: DVec3 = DVec3::new(30.0, 0.0, -50.0);
const GRASS: DVec3 = DVec3::new(-18.0, 0.0, -15.0);

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

/// A straight road over a plain, between a pond and a tower.
fn level() -> Level {
    let mut ids = IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Arcade, &mut ids);
    level.settings_mut().terrain.hill_height_m = 0.0;
    let points = [200.0, -900.0].map(|z_m| SplinePoint { id: ids.fresh(), z_m, ..Default::default() });
    level.roads.push(RoadPlan::from_points(ids.fresh(), points.to_vec(), false));
    level.add(Object::prop("tower", Place::Free { x_m: TOWER.x, z_m: TOWER.z }), &mut ids);
    let bare = World::build(level.clone(), Catalog::builtin());
    let pond = Brush::new(Effect::Swatch(SwatchId(7)), 18.0);
    pond.dab(&mut MapCanvas::new(&mut level.tiles, &bare.terrain), DVec2::new(POND.x, POND.z));
    level
}

fn camera() -> Camera {
    Camera::looking_at(DVec3::new(0.0, 30.0, 40.0), DVec3::new(0.0, 5.0, -50.0), 55.0)
}

fn frame_of(level: Level) -> Frame {
    Composer::waiting().frame(&World::build(level, Catalog::builtin()), &Scene::default(), camera(), Quality::High)
}

fn draw(frame: &Frame) -> RgbaImage {
    static RENDERER: LazyLock<Mutex<Renderer3d>> = LazyLock::new(|| Mutex::new(Renderer3d::new(&GPU)));
    let target = Target::new(&GPU, SIZE_PX);
    RENDERER.lock().unwrap().draw(&GPU, &target, frame, Quality::High);
    target.read(&GPU).unwrap()
}

fn pixel_of(camera: &Camera, point: DVec3) -> (u32, u32) {
    let size = DVec2::new(SIZE_PX[0].into(), SIZE_PX[1].into());
    (camera.project(point, size.x / size.y).unwrap() * size).as_uvec2().into()
}

fn difference(a: &RgbaImage, b: &RgbaImage, pixel: (u32, u32)) -> u8 {
    (0..3).map(|channel| a[pixel][channel].abs_diff(b[pixel][channel])).max().unwrap()
}

/// The pixels that clearly differ.
fn changes(a: &RgbaImage, b: &RgbaImage) -> Vec<(u32, u32)> {
    a.enumerate_pixels().map(|(x, y, _)| (x, y)).filter(|pixel| difference(a, b, *pixel) > 5).collect()
}

fn all_near(pixels: &[(u32, u32)], point: DVec3, reach_px: u32) -> bool {
    let (x, y) = pixel_of(&camera(), point);
    pixels.iter().all(|pixel| pixel.0.abs_diff(x) <= reach_px && pixel.1.abs_diff(y) <= reach_px)
}

#[test]
fn ground_road_water_and_sky_have_their_colours() {
    let picture = draw(&frame_of(level()));
    let [grass, road, pond] =
        [GRASS, DVec3::new(0.0, 0.0, -15.0), POND].map(|point| picture[pixel_of(&camera(), point)].0);
    assert!(grass[1] > grass[0] && grass[1] > grass[2] + 40, "{grass:?}");
    assert!(road[0].abs_diff(road[1]) < 12 && road[0] < 130, "{road:?}");
    assert!(pond[2] > pond[0] + 40, "{pond:?}");
    assert!(picture[(5, 0)][0] + 20 < picture[(5, 40)][0], "the sky is deeper towards the zenith");
}

#[test]
fn the_matcap_lights_the_land_and_not_the_sky() {
    let mut moonlit = level();
    moonlit.settings_mut().terrain.matcap = "moonlight".into();
    let (day, night) = (frame_of(level()), draw(&frame_of(moonlit)));
    let (unlit, day) = (draw(&Frame { matcap: None, ..day.clone() }), draw(&day));
    assert!(changes(&day, &night).len() > 25_000, "another matcap relights all the land");
    assert!(changes(&day, &unlit).len() > 200, "without one, faces lose their shading");
    assert_eq!(difference(&day, &night, (5, 40)), 0);
}

#[test]
fn water_moves_and_nothing_else_does() {
    let frame = frame_of(level());
    let moved = changes(&draw(&frame), &draw(&Frame { time_s: 1.5, ..frame }));
    assert!(moved.len() > 150 && all_near(&moved, POND, 55), "{}", moved.len());
}

#[test]
fn fog_leaves_near_land_clear_and_turns_far_land_into_exactly_the_sky() {
    let frame = frame_of(level());
    let (foggy, clear) = (draw(&frame), draw(&Frame { fog: None, ..frame.clone() }));
    assert_eq!(difference(&foggy, &clear, pixel_of(&camera(), GRASS)), 0);
    assert!(difference(&foggy, &clear, pixel_of(&camera(), DVec3::new(100.0, 0.0, -800.0))) > 50);

    let thick = Frame { fog: Some(Fog { start_m: 0.0, end_m: 10.0, measure: FogMeasure::FromEye }), ..frame };
    let empty = Frame { meshes: Vec::new(), instances: Vec::new(), ..thick.clone() };
    assert_eq!(changes(&draw(&thick), &draw(&empty)), []);
}

#[test]
fn a_tower_casts_a_shadow_and_open_ground_stays_bright() {
    let frame = frame_of(level());
    let (shadowed, flat) = (draw(&frame), draw(&Frame { shadows: None, ..frame }));
    let darker: Vec<_> =
        changes(&shadowed, &flat).into_iter().filter(|at| shadowed[*at][1] + 20 < flat[*at][1]).collect();
    assert!(darker.len() > 40 && all_near(&darker, TOWER, 50), "{}", darker.len());
}

#[test]
fn fxaa_softens_a_slanted_edge() {
    let mut mesh = Mesh::default();
    mesh.polygon(&[GRASS, TOWER, POND], chicane_assets::material_uv("black", 0.0));
    let world = World::build(level(), Catalog::builtin());
    let frame = Frame::new(&world, Camera { lens: Lens::Orthographic { height_m: 60.0 }, ..camera() });
    let picture = draw(&Frame { meshes: vec![PlacedMesh::new(mesh.key(), Arc::new(mesh))], ..frame });
    // Left aliased, every pixel would be either the black or the sky.
    assert!(picture.pixels().filter(|pixel| (60..200).contains(&pixel[1])).count() > 100);
}

#[test]
fn a_bend_moves_an_object_to_where_its_formula_says() {
    let (frame, bend) = (frame_of(level()), Bend { start_m: 10.0, end_m: 90.0, amount_m: 20.0 });
    let bare = Frame { meshes: Vec::new(), instances: Vec::new(), fog: None, bend: Some(bend), ..frame };
    let block = Instance::new(bare.catalog.resolve("block"), TOWER, 0.0, 1.0);
    let drawn = changes(&draw(&bare), &draw(&Frame { instances: vec![block], ..bare.clone() }));
    assert!(!drawn.is_empty() && all_near(&drawn, bend.applied_to(TOWER), 5) && !all_near(&drawn, TOWER, 8));
}

#[test]
fn a_mirrored_mesh_shows_its_pond_on_the_other_side() {
    let mut frame = Frame { instances: Vec::new(), ..frame_of(level()) };
    frame.meshes.iter_mut().for_each(|mesh| mesh.mirrored = true);
    let pond = draw(&frame)[pixel_of(&camera(), POND.with_x(-POND.x))];
    assert!(pond[2] > pond[0] + 40 && pond[0] < 160, "{pond:?}");
}

#[test]
fn a_wipe_clears_the_mist_along_its_trail_and_not_elsewhere() {
    let frame = frame_of(level());
    let wipe = Wipe { from: Vec2::new(0.1, 0.8), to: Vec2::new(0.5, 0.8), radius: 0.1, strength: 1.0 };
    let (clear, wiped) = (draw(&frame), draw(&Frame { mist: Some(Mist { amount: 1.0, trail: vec![wipe] }), ..frame }));
    assert!((32..160).all(|x| difference(&clear, &wiped, (x, 144)) <= 1));
    assert!([(280, 144), (60, 100)].iter().all(|pixel| difference(&clear, &wiped, *pixel) > 40));
}

#[test]
fn every_camera_but_the_bonnet_shows_the_car() {
    let world = World::build(level(), Catalog::builtin());
    let (mut view, target) = (View3d::for_stills(&GPU), Target::new(&GPU, SIZE_PX));
    for mode in [CameraMode::Chase, CameraMode::Trackside, CameraMode::Overhead] {
        view.camera_mode = mode;
        let [with, without] = [1.0, 0.0].map(|opacity| {
            let mut scene = Scene::at_distance(&world, 300.0);
            scene.actors[0].opacity = opacity;
            view.draw(&GPU, &target, &world, &scene);
            target.read(&GPU).unwrap()
        });
        assert!(changes(&with, &without).len() > 30, "{mode:?}");
    }
}

#[test]
fn a_live_composer_settles_on_the_frame_that_a_waiting_one_gives() {
    let (world, mut composer) = (World::build(level(), Catalog::builtin()), Composer::default());
    let keys = |frame: Frame| frame.meshes.iter().map(|mesh| mesh.key).collect::<Vec<_>>();
    let frame = loop {
        let frame = composer.frame(&world, &Scene::default(), camera(), Quality::High);
        if composer.is_settled() {
            break frame;
        }
    };
    assert_eq!(keys(frame), keys(frame_of(level())));
}

#[test]
fn a_level_with_no_road_draws_at_any_size() {
    let world = World::build(Arc::new(Level::default()), Catalog::builtin());
    let mut view = View3d::for_stills(&GPU);
    for size_px in [[1, 1], [300, 7]] {
        let target = Target::new(&GPU, size_px);
        view.draw(&GPU, &target, &world, &Scene::default());
        assert!(target.read(&GPU).unwrap().pixels().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn kerbs_take_the_colour_of_the_theme() {
    let mut blue = level();
    let theme = Catalog::builtin().themes()[0].clone();
    blue.themes.push(Theme { kerb: [theme.kerb[0], Colour([20, 40, 250])], ..theme });
    let reds = |level: Level| {
        let picture = draw(&Frame { instances: Vec::new(), ..frame_of(level) });
        picture.pixels().filter(|pixel| pixel[0] > 170 && pixel[1] < 90).count()
    };
    assert!(reds(level()) > 30);
    assert_eq!(reds(blue), 0);
}

#[test]
fn a_hidden_prop_is_left_out() {
    let (world, mut composer) = (World::build(level(), Catalog::builtin()), Composer::waiting());
    let has_tower = |frame: Frame| frame.instances.iter().any(|each| each.asset == world.catalog.resolve("tower"));
    assert!(has_tower(composer.frame(&world, &Scene::default(), camera(), Quality::High)));
    composer.hidden.extend(world.level.objects.iter().map(|object| object.id));
    assert!(!has_tower(composer.frame(&world, &Scene::default(), camera(), Quality::High)));
}

#[test]
fn every_quality_shows_the_same_scene() {
    let (frame, mut renderer, target) = (frame_of(level()), Renderer3d::new(&GPU), Target::new(&GPU, SIZE_PX));
    let (best, grass) = (draw(&frame), pixel_of(&camera(), GRASS));
    for quality in Quality::ALL {
        renderer.draw(&GPU, &target, &frame, quality);
        let picture = target.read(&GPU).unwrap();
        assert!(difference(&best, &picture, grass) <= 3 && changes(&best, &picture).len() < 10_000, "{quality:?}");
    }
}

#[test]
fn a_structure_is_meshed_only_while_it_is_in_sight() {
    let (mut built, far) = (level(), DVec3::X * 20_000.0);
    let place = Place::Free { x_m: far.x, z_m: far.z };
    built.add(Object::new(Kind::Platform(Platform::default()), place), &mut IdSource::seeded(4));
    let worlds = [level(), built].map(|level| World::build(level, Catalog::builtin()));
    let mut composers = [(); 2].map(|()| Composer::waiting());
    for (shift, more) in [(DVec3::ZERO, 0), (far, 1), (DVec3::ZERO, 0)] {
        let camera = Camera { eye: camera().eye + shift, target: camera().target + shift, ..camera() };
        let [bare, built] = [0, 1]
            .map(|each| composers[each].frame(&worlds[each], &Scene::default(), camera, Quality::Lowest).meshes.len());
        assert_eq!(built - bare, more);
    }
}

#[test]
fn a_gantry_marks_the_finish_of_a_stage_and_of_an_open_race() {
    let finishes_m = |mode, ends_at_goal| {
        let mut level = Level { mode, ..level() };
        level.settings_mut().stage.ends_at_goal = ends_at_goal;
        let camera = Camera::looking_at(DVec3::new(0.0, 10.0, -800.0), DVec3::new(0.0, 0.0, -850.0), 55.0);
        let world = World::build(level, Catalog::builtin());
        let frame = Composer::default().frame(&world, &Scene::default(), camera, Quality::Lowest);
        let gantries = frame.instances.iter().filter(|each| each.asset == world.catalog.resolve("gantry"));
        gantries.map(|gantry| gantry.position.z.round()).filter(|z_m| *z_m < 0.0).collect::<Vec<_>>()
    };
    assert_eq!(finishes_m(Mode::Arcade, false), [0.0; 0]);
    assert_eq!(finishes_m(Mode::Arcade, true), [-860.0]);
    assert_eq!(finishes_m(Mode::Race, false), [-895.0]);
}

#[test]
fn a_decal_lies_on_the_road_and_is_shadowed_with_it() {
    let (mut painted, ids) = (level(), &mut IdSource::seeded(5));
    let spot = DVec3::new(0.0, 0.0, -20.0);
    painted.add(Object { scale: 3.0, ..Object::prop("road-arrow", Place::Free { x_m: spot.x, z_m: spot.z }) }, ids);
    let (bare, sunlit) = (draw(&frame_of(level())), draw(&frame_of(painted.clone())));
    let changed = changes(&bare, &sunlit);
    assert!(changed.len() > 60 && all_near(&changed, spot, 20), "{}", changed.len());

    // It floats towards the sun, so that only its shadow is on the arrow.
    painted.add(Object { lift_m: 40.0, ..Object::prop("mesa", Place::Free { x_m: -29.0, z_m: 5.0 }) }, ids);
    let (shadowed, pixel) = (draw(&frame_of(painted)), pixel_of(&camera(), spot));
    assert!(
        sunlit[pixel][0] > 200 && (110..sunlit[pixel][0] - 40).contains(&shadowed[pixel][0]),
        "{:?}",
        shadowed[pixel]
    );
}

#[test]
fn a_levels_own_pictures_cover_its_road_and_its_kerbs() {
    let mut painted = level();
    let road = details::Owner::Road(painted.roads[0].id);
    let colours = [("tarmac", "#f0f"), ("stones", "#0ff")];
    painted.assets =
        colours.map(|(id, _)| CustomAsset { id: id.into(), path: format!("{id}.svg"), ..Default::default() }).into();
    let catalog = Catalog::with_custom(&painted.assets, &|path| {
        let (_, colour) = colours.iter().find(|(id, _)| path.starts_with(id)).unwrap();
        Ok(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="{colour}" d="M0 0H1V1H0Z"/></svg>"#
        )
        .into())
    });
    painted.change_paintwork(road, |paint| {
        (paint.road_picture, paint.kerb_picture) = (Some("tarmac".into()), Some("stones".into()))
    });
    painted.change_roadside(road, 1, |side| (side.kerb, side.kerb_m) = (Some(circuit::Kerb::Raised), Some(4.0)));
    let world = World::build(painted, catalog);
    let edge_m = world.road.frame_at(200.0).right_m;
    let frame = Composer::waiting().frame(&world, &Scene::default(), camera(), Quality::High);
    let (mut renderer, target) = (Renderer3d::new(&GPU), Target::new(&GPU, SIZE_PX));
    for quality in [Quality::High, Quality::Lowest] {
        renderer.draw(&GPU, &target, &frame, quality);
        let picture = target.read(&GPU).unwrap();
        let [road, kerb] = [0.0, edge_m + 2.0].map(|x_m| picture[pixel_of(&camera(), DVec3::new(x_m, 0.0, -15.0))].0);
        assert!(road[0] > 170 && road[1] < 60 && kerb[0] < 60 && kerb[1] > 170, "{road:?} {kerb:?}");
    }
}

#[test]
fn start_lights_come_on_one_by_one_and_go_out_at_the_start() {
    let mut race = Level { mode: Mode::Race, ..level() };
    race.add(Object::prop("start-lights", Place::Free { x_m: 20.0, z_m: 150.0 }), &mut IdSource::seeded(6));
    let world = World::build(race, Catalog::builtin());
    let camera = Camera::looking_at(DVec3::new(0.0, 5.0, 215.0), DVec3::new(0.0, 5.0, 150.0), 55.0);
    let red = chicane_assets::material_uv("tail-light", 0.2);
    let lit_corners = |time_s, speed_mps| {
        let mut scene = Scene { time_s, ..Scene::at_distance(&world, 0.0) };
        scene.actors[0].speed_mps = speed_mps;
        let frame = Composer::waiting().frame(&world, &scene, camera, Quality::Lowest);
        frame.meshes.iter().flat_map(|placed| &placed.mesh.model.uvs).filter(|uv| **uv == red).count()
    };
    // A lamp has twelve corners, and both the gantry and the prop have lamps.
    let lit = [0.1, 0.6, 1.1, 1.6, 2.1, 2.99, 3.0].map(|time_s| lit_corners(time_s, 0.0));
    assert_eq!(lit, [0, 1, 2, 3, 4, 5, 0].map(|lamps| lamps * 24));
    assert_eq!(lit_corners(2.0, 30.0), 0);
}
