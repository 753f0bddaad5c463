//! A balloon flight, by the pictures that it draws.

use chicane_assets::Catalog;
use chicane_formats::*;
use chicane_game::balloon::Flight;
use chicane_game::{Input, Rules, Scene, Setup, StartPlace, Venue};
use chicane_render::view3d::*;
use chicane_render::{Gpu, Quality, Target};
use chicane_world::World;
use chicane_world::flight::Plane;
use chicane_world::flight::edit::add_tile;
use glam::DVec2;
use image::RgbaImage;

const SIDE_PX: u32 = 400;

struct Viewer {
    gpu: Gpu,
    view: View3d,
    venue: Venue,
    flight: Flight,
}

impl Viewer {
    /// Over one tile, with a hill and towers that overhang its near edge, and these markers.
    fn over(markers: &[(FlightKind, f64, f64)]) -> Self {
        let ids = &mut IdSource::seeded(1);
        let mut level = Level::new("Test", Mode::Balloon, ids);
        let tile = add_tile(&mut level, ids);
        std::sync::Arc::make_mut(&mut level.flight_tiles[0].paint).raise_cm[30][4] = 6_000;
        for x_m in [-50.0, 45.0] {
            level.add(Object { scale: 3.0, ..Object::prop("tower", Place::Tile { tile, x_m, z_m: 64.0 }) }, ids);
        }
        for &(kind, x_m, z_m) in markers {
            level.add(
                Object::new(Kind::Flight(FlightMarker { kind, asset: None }), Place::Tile { tile, x_m, z_m }),
                ids,
            );
        }
        let (venue, gpu) = (Venue::from(World::build(level, Catalog::builtin())), Gpu::headless().unwrap());
        let flight = Flight::start(&venue, &Setup { place: StartPlace::Tile(tile), ..Setup::default() }).unwrap();
        let mut view = View3d::for_stills(&gpu);
        view.quality.pinned = Some(Quality::Medium);
        Self { gpu, view, venue, flight }
    }

    fn play(&mut self, ticks: u32, input: Input) -> Scene {
        (0..ticks).for_each(|_| self.flight.step(&self.venue, Some(input), &mut Vec::new()));
        self.flight.scene(&self.venue, 1.0)
    }

    fn draw(&mut self, scene: &Scene) -> RgbaImage {
        let target = Target::new(&self.gpu, [SIDE_PX; 2]);
        self.view.draw(&self.gpu, &target, &self.venue.world, scene);
        target.read(&self.gpu).unwrap()
    }
}

/// The middles of the pixels that differ by more than rounding.
fn changes(a: &RgbaImage, b: &RgbaImage) -> Vec<DVec2> {
    let changed = a
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| (0..3).any(|channel| pixel[channel].abs_diff(b[(x, y)][channel]) > 2));
    changed.map(|(x, y, _)| DVec2::new(x.into(), y.into()) + 0.5).collect()
}

fn middle(pixels: &[DVec2]) -> DVec2 {
    let corners = pixels.iter().map(|&pixel| [pixel; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap();
    corners[0].midpoint(corners[1])
}

#[test]
fn in_the_debug_view_each_disc_lies_within_a_pixel_of_its_object() {
    let mut viewer = Viewer::over(&[(FlightKind::Can, -21.3, 10.0), (FlightKind::DropZone, 17.0, -40.6)]);
    viewer.view.camera_mode = CameraMode::Overhead;
    let scene = viewer.play(40, Input::new(0.0, 0.0, 0.3));
    let (world, discs) = (viewer.venue.world.clone(), scene.flight.as_ref().unwrap().discs.clone());
    let camera = flight_camera(CameraMode::Overhead, &world, scene.flight.as_ref().unwrap());
    let mut bare = Scene { actors: Vec::new(), ..scene.clone() };
    bare.flight.as_mut().unwrap().discs.clear();
    let land = viewer.draw(&bare);
    let ahead_m = 0.0..110.0;
    let actors = scene.actors.iter().filter(|actor| ahead_m.contains(&-actor.pose.position.z));
    let in_sight: Vec<_> = discs.iter().filter(|disc| ahead_m.contains(&disc.centre.y)).zip(actors).collect();
    assert_eq!(in_sight.len(), 3);
    for (&disc, &actor) in in_sight {
        let object_px = middle(&changes(&land, &viewer.draw(&Scene { actors: vec![actor], ..bare.clone() })));
        let mut outlined = bare.clone();
        outlined.flight.as_mut().unwrap().discs.push(disc);
        let disc_px = middle(&changes(&land, &viewer.draw(&outlined)));
        assert!(object_px.distance(disc_px) <= 1.0, "{disc:?}: {object_px} and {disc_px}");
        let under_object = Plane::of(&world.level).to_game(camera.ray(object_px / f64::from(SIDE_PX), 1.0).0);
        assert!(under_object.distance(disc.centre) <= camera.height_seen_m(1.0) / f64::from(SIDE_PX));
    }
}

#[test]
fn a_wipe_clears_the_mist_along_its_trail_and_nowhere_else() {
    let mut viewer = Viewer::over(&[(FlightKind::Cloud, 0.0, 50.0)]);
    let mut input = Input::default();
    viewer.play(50, input);
    input.wipe = Some([50, 200]);
    viewer.play(1, input);
    input.wipe = Some([130, 200]);
    let mut scene = viewer.play(1, input);
    let wiped = viewer.draw(&scene);
    scene.flight.as_mut().unwrap().wipes.clear();
    let misted = viewer.draw(&scene);
    scene.flight.as_mut().unwrap().mist = 0.0;
    let clear = viewer.draw(&scene);

    let from_trail = |pixel: DVec2| {
        let place = pixel / f64::from(SIDE_PX) * 255.0;
        place.distance(DVec2::new(place.x.clamp(50.0, 130.0), 200.0)) / 255.0
    };
    let on_trail = |pixels: Vec<DVec2>| pixels.into_iter().filter(|&pixel| from_trail(pixel) < 0.04).count();
    assert!(on_trail(changes(&misted, &clear)) > 4_000);
    assert_eq!(on_trail(changes(&wiped, &clear)), 0);
    assert!(changes(&wiped, &misted).into_iter().all(|pixel| from_trail(pixel) < 0.13));
}

#[test]
fn no_tile_pops_into_sight_or_out_of_it() {
    let mut viewer = Viewer::over(&[(FlightKind::Obstacle, 25.0, 63.0)]);
    let far_m = |scene: &Scene| scene.flight.as_ref().unwrap().tiles.last().unwrap().ahead_m;
    let mut before = viewer.play(0, Input::default());
    let arrived = loop {
        let scene = viewer.play(1, Input::default());
        if far_m(&scene) > far_m(&before) {
            break scene;
        }
        before = scene;
    };
    for mode in CameraMode::ALL {
        viewer.view.camera_mode = mode;
        let mut without_newest = arrived.clone();
        without_newest.flight.as_mut().unwrap().tiles.pop();
        without_newest.actors.retain(|actor| -actor.pose.position.z < far_m(&arrived) - 64.0);
        assert_eq!(changes(&viewer.draw(&arrived), &viewer.draw(&without_newest)), [], "{mode:?}");
        let mut without_oldest = before.clone();
        without_oldest.flight.as_mut().unwrap().tiles.remove(0);
        assert!(changes(&viewer.draw(&before), &viewer.draw(&without_oldest)).is_empty(), "{mode:?}");
    }
}

#[test]
fn a_crowded_tile_under_a_far_horizon_keeps_its_nearest_props_within_a_limit() {
    const PROPS: usize = 6_000;
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Balloon, ids);
    level.settings_mut().horizon.fog_end_m = 1_000.0;
    let tile = add_tile(&mut level, ids);
    for _ in 0..PROPS {
        level.add(Object::prop("tower", Place::Tile { tile, x_m: 0.0, z_m: 0.0 }), ids);
    }
    let venue = Venue::from(World::build(level, Catalog::builtin()));
    let scene = Flight::start(&venue, &Setup::default()).unwrap().scene(&venue, 1.0);
    let camera = flight_camera(CameraMode::Chase, &venue.world, scene.flight.as_ref().unwrap());
    let frame = Composer::default().frame(&venue.world, &scene, camera, Quality::High);
    assert!(frame.meshes.len() * PROPS > 1_000_000 && frame.instances.len() < 600_000);
    let near = |place: glam::DVec3| place.with_y(0.0).length() < 400.0;
    let near_tiles = frame.meshes.iter().filter(|mesh| near(mesh.shift)).count();
    let towers = frame.instances.iter().filter(|each| each.asset == venue.world.catalog.resolve("tower"));
    assert_eq!(towers.filter(|tower| near(tower.position)).count(), near_tiles * PROPS);
}
