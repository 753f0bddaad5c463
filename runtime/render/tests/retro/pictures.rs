use std::sync::{Arc, LazyLock, Mutex};

use chicane_assets::Catalog;
use chicane_formats::{
    Anchor, Checkpoint, Colour, IdSource, Kind, Level, Object, Passage, Place, Platform, Ramp, Scatter, Span, Surface,
    SwatchId, Wall, WeightedProp,
};
use chicane_game::{Actor, Scene};
use chicane_render::{Gpu, RetroRenderer, Target};
use chicane_world::World;
use chicane_world::terrain::paint::{Brush, Effect, MapCanvas};
use image::RgbaImage;

use crate::level_of;

const SIZE_PX: [u32; 2] = [800, 450];
const STRAIGHT: [f64; 5] = [0.0, 200.0, 0.0, 0.0, 0.0];

pub fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

pub fn draw(name: &str, world: &World, scene: &Scene) -> RgbaImage {
    draw_sized(name, world, scene, SIZE_PX)
}

fn draw_sized(name: &str, world: &World, scene: &Scene, size_px: [u32; 2]) -> RgbaImage {
    static SHARED: LazyLock<Mutex<(RetroRenderer, Gpu)>> = LazyLock::new(|| {
        let gpu = Gpu::headless().unwrap();
        Mutex::new((RetroRenderer::new(&gpu), gpu))
    });
    let (renderer, gpu) = &mut *SHARED.lock().unwrap();
    let target = Target::new(gpu, size_px);
    renderer.draw(gpu, &target, world, scene);
    let picture = target.read(gpu).unwrap();
    if let Ok(folder) = std::env::var("CHICANE_PICTURES") {
        picture.save(format!("{folder}/retro-{name}.png")).unwrap();
    }
    picture
}

fn draw_at(name: &str, level: &Level, distance_m: f64) -> RgbaImage {
    let world = world_of(level);
    draw(name, &world, &Scene::at_distance(&world, distance_m))
}

fn anchor(level: &Level, piece: usize, along: f64) -> Anchor {
    Anchor { piece: level.roads[0].sections()[piece].id, along }
}

pub fn with(level: &Level, kind: Kind, place: Place) -> Level {
    let mut level = level.clone();
    level.add(Object::new(kind, place), &mut IdSource::seeded(3));
    level
}

/// The rows in which two pictures differ.
pub fn changed_rows(a: &RgbaImage, b: &RgbaImage) -> Vec<usize> {
    let row_bytes = SIZE_PX[0] as usize * 4;
    let rows = a.chunks(row_bytes).zip(b.chunks(row_bytes)).enumerate();
    rows.filter(|(_, (a, b))| a != b).map(|(row, _)| row).collect()
}

pub fn flat_straight() -> Level {
    let mut level = level_of(&[STRAIGHT; 3]);
    level.settings_mut().terrain.hill_height_m = 0.0;
    level
}

pub fn is_turf(pixel: &image::Rgba<u8>) -> bool {
    pixel[1] > pixel[0].saturating_add(30) && pixel[1] > pixel[2].saturating_add(30)
}

/// The lowest row of a column that shows turf.
fn lowest_turf(picture: &RgbaImage, x: u32) -> Option<u32> {
    (0..picture.height()).rfind(|&y| is_turf(picture.get_pixel(x, y)))
}

fn avenue() -> Level {
    let level = level_of(&[STRAIGHT, [50.0, 100.0, 50.0, 3.0, 12.0], [50.0, 100.0, 50.0, -3.0, -12.0]]);
    let props = ["palm", "palm-tall", "bush"].map(|id| WeightedProp { asset: id.into(), weight: 1.0 }).into();
    let rule = Scatter { end: anchor(&level, 2, 1.0), props, spacing_m: 12.0, ..Scatter::default() };
    with(&level, Kind::Scatter(rule), Place::by_road(anchor(&level, 0, 0.0), 0.0))
}

#[test]
fn the_road_and_the_land_take_their_themes_colours() {
    let level = flat_straight();
    let span = Span { end: anchor(&level, 2, 1.0), theme: Some("desert".into()), ..Span::default() };
    let level = with(&level, Kind::Span(span), Place::by_road(anchor(&level, 1, 0.0), 0.0));
    for (theme, distance_m) in [("coast", 100.0), ("desert", 350.0)] {
        let (picture, theme) = (draw_at(theme, &level, distance_m), world_of(&level).theme(theme).clone());
        for (x, colours) in [(5, theme.ground), (400, theme.road)] {
            let pixel = picture.get_pixel(x, 290);
            assert!((0..3).all(|channel| pixel[channel].abs_diff(colours[0].0[channel]) < 20), "{pixel:?} at {x}");
        }
    }
}

#[test]
fn a_treetop_shows_over_a_crest_and_its_trunk_does_not() {
    let level = level_of(&[[0.0, 60.0, 0.0, 0.0, 9.0], [0.0, 60.0, 0.0, 0.0, -9.0], STRAIGHT]);
    let tree = Kind::Prop(chicane_formats::Prop { asset: "palm-tall".into() });
    let planted = with(&level, tree, Place::by_road(anchor(&level, 1, 0.6), 1.2));
    let rows = changed_rows(&draw_at("crest", &level, 10.0), &draw_at("crest-tree", &planted, 10.0));
    // The crest is higher than the eye, so it stands above the middle of the screen.
    assert!(rows.len() > 10 && rows.iter().all(|&row| row < SIZE_PX[1] as usize / 2), "{rows:?}");
}

#[test]
fn everything_that_a_road_can_carry_shows() {
    let level = avenue();
    let span = |edit: fn(&mut Span)| {
        let mut span = Span { end: anchor(&level, 1, 0.6), ..Span::default() };
        edit(&mut span);
        Kind::Span(span)
    };
    let kinds = [
        ("dirt", span(|span| span.surface = Some(Surface::Dirt))),
        ("ice", span(|span| span.surface = Some(Surface::Ice))),
        ("boost", span(|span| span.surface = Some(Surface::Boost))),
        ("lanes", span(|span| (span.lanes, span.kerbs) = (Some(2), Some(false)))),
        ("barriers", span(|span| (span.left_barrier, span.right_barrier) = (Some(true), Some(true)))),
        ("bridge", span(|span| span.passage = Some(Passage::Bridge))),
        ("tunnel", span(|span| span.passage = Some(Passage::Tunnel))),
        ("checkpoint", Kind::Checkpoint(Checkpoint::default())),
        ("wall", Kind::Wall(Wall { points: vec![(-9.0, 0.0), (-3.0, 0.0), (-3.0, 20.0)], ..Wall::default() })),
        ("ramp", Kind::Ramp(Ramp::default())),
        ("platform", Kind::Platform(Platform { length_m: 10.0, ..Platform::default() })),
    ];
    let (plain, place) = (draw_at("avenue", &level, 138.0), Place::by_road(anchor(&level, 0, 0.75), 0.0));
    for (name, kind) in kinds {
        assert!(changed_rows(&plain, &draw_at(name, &with(&level, kind, place), 138.0)).len() > 20, "{name}");
    }
    let house = Kind::Prop(chicane_formats::Prop { asset: "house".into() });
    let built = with(&level, house, Place::Free { x_m: 18.0, z_m: -155.0 });
    assert!(changed_rows(&plain, &draw_at("free-prop", &built, 138.0)).len() > 20);
}

#[test]
fn water_painted_beside_the_road_shows_on_that_side_alone() {
    const WATER: SwatchId = SwatchId(7);
    let mut level = flat_straight();
    let dry = world_of(&level);
    let lake = Brush::new(Effect::Swatch(WATER), 100.0);
    lake.dab(&mut MapCanvas::new(&mut level.tiles, &dry.terrain), (-120.0, -130.0).into());
    let picture = draw_at("shore", &level, 100.0);
    let is_blue = [5, SIZE_PX[0] - 5].map(|x| picture.get_pixel(x, 260)).map(|pixel| pixel[2] > pixel[1]);
    assert_eq!(is_blue, [true, false]);
}

#[test]
fn a_banked_road_has_one_edge_higher_than_the_other() {
    let [level, banked] = [0.0, 15.0].map(|bank_deg| {
        let mut level = flat_straight();
        level.roads[0].sections_mut().unwrap()[1].bank_deg = bank_deg;
        let picture = draw_at(&format!("bank-{bank_deg}"), &level, 300.0);
        [5, SIZE_PX[0] - 6].map(|x| lowest_turf(&picture, x).unwrap())
    });
    assert!(level[0].abs_diff(level[1]) <= 1, "{level:?}");
    assert!(banked[0] + 60 < banked[1], "{banked:?}");
}

#[test]
fn a_hill_beside_the_road_stands_against_the_sky_and_hides_what_is_behind_it() {
    let mut level = flat_straight();
    level.settings_mut().terrain.road_falloff_m = 10.0;
    let house = Kind::Prop(chicane_formats::Prop { asset: "house".into() });
    let with_house = |level: &Level| with(level, house.clone(), Place::Free { x_m: -100.0, z_m: -220.0 });
    let flat = draw_at("no-hill", &level, 100.0);
    assert!(!changed_rows(&flat, &draw_at("no-hill-house", &with_house(&level), 100.0)).is_empty());

    for tile in world_of(&level).terrain.tiles_in([(-70.0, -170.0).into(), (-30.0, -130.0).into()]) {
        let mut paint = chicane_formats::MapTile::default();
        // Only the tile's southern half, so that the house stays on the plain.
        paint.raise_cm[16..].fill([2_500; chicane_formats::TILE_CELLS]);
        level.tiles.insert(tile, Arc::new(paint));
    }
    let hilly = draw_at("hill", &level, 100.0);
    let shows_turf = |picture: &RgbaImage, x| (120..200).any(|y| is_turf(picture.get_pixel(x, y)));
    assert_eq!([&flat, &hilly].map(|picture| shows_turf(picture, 100)), [false, true]);
    assert!(changed_rows(&hilly, &draw_at("hill-house", &with_house(&level), 100.0)).is_empty());
}

#[test]
fn a_tall_picture_is_filled_and_shows_as_much_to_the_sides_as_a_square_one() {
    let world = world_of(&flat_straight());
    let scene = Scene::at_distance(&world, 100.0);
    let [square, tall] =
        [400, 900].map(|height_px| draw_sized(&format!("{height_px}-high"), &world, &scene, [400, height_px]));
    let turf = [&square, &tall].map(|picture| picture.pixels().filter(|pixel| is_turf(pixel)).count());
    assert!(turf[0].abs_diff(turf[1]) < turf[0] / 20, "{turf:?}");
    assert!(tall.pixels().all(|pixel| pixel.0[..3] != [0; 3]));
}

#[test]
fn two_way_road_has_a_yellow_line_and_its_oncoming_cars_have_headlamps() {
    let count = |picture: &RgbaImage, colour: [u8; 3]| {
        picture.pixels().filter(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) < 12)).count()
    };
    let level = flat_straight();
    let span = Span { end: anchor(&level, 2, 1.0), ..Span::default() };
    let mut level = with(&level, Kind::Span(span), Place::by_road(anchor(&level, 0, 0.0), 0.0));
    let [one_way, two_way] = [(0, 0.0), (1, std::f64::consts::PI)].map(|(lanes, heading_rad)| {
        let span = level.objects.iter().next().unwrap().id;
        level.set_detail(&chicane_formats::details::ONCOMING_LANES, span, lanes);
        let world = world_of(&level);
        let mut scene = Scene::at_distance(&world, 100.0);
        let mut car = chicane_game::Actor::on_road(&world, world.catalog.resolve("saloon"), 104.0, -6.5);
        car.pose.heading_rad = heading_rad;
        scene.actors.push(car);
        let picture = draw(&format!("oncoming-{lanes}"), &world, &scene);
        [[255, 204, 51], [255, 250, 209]].map(|colour| count(&picture, colour))
    });
    assert!(two_way[0] > one_way[0] + 200 && two_way[1] > one_way[1] + 40, "{one_way:?} {two_way:?}");
}

#[test]
fn a_tunnel_hides_the_sky() {
    let mut level = avenue();
    level.roads[0].style.passage = Passage::Tunnel;
    let picture = draw_at("inside-tunnel", &level, 230.0);
    assert!((0..SIZE_PX[0]).step_by(10).all(|x| picture.get_pixel(x, 60)[2] < 170));
}

#[test]
fn a_race_car_is_painted_in_its_teams_colour() {
    let world = world_of(&avenue());
    let car = Actor::on_road(&world, world.catalog.resolve("racer"), 1.0, 0.0);
    let lorry = Actor::on_road(&world, world.catalog.resolve("lorry"), 14.0, 5.0);
    let ghost = Actor { opacity: 0.5, ..Actor::on_road(&world, car.asset, 4.0, -3.0) };
    let greens = [None, Some(Colour([0, 255, 0]))].map(|tint| {
        let scene = Scene { actors: vec![Actor { tint, ..car }, lorry, ghost], ..Scene::default() };
        draw("team", &world, &scene).pixels().filter(|pixel| pixel[0] < 10 && pixel[1] > 180 && pixel[2] < 10).count()
    });
    assert!(greens[0] == 0 && greens[1] > 500, "{greens:?}");
}

#[test]
fn a_level_with_no_road_shows_its_sky() {
    let picture = draw("empty", &world_of(&Level::default()), &Scene::default());
    assert!(picture.get_pixel(0, 0)[2] > 150);
}

#[test]
fn a_decal_lies_flat_on_the_road_ahead() {
    let level = flat_straight();
    let place = Place::by_road(anchor(&level, 0, 0.56), 0.0);
    let [bare, logo, board] = [None, Some("road-logo"), Some("billboard-surf")].map(|asset| match asset {
        Some(asset) => draw_at(asset, &with(&level, Object::prop(asset, place).kind, place), 100.0),
        None => draw_at("unpainted", &level, 100.0),
    });
    let (flat, upright) = (changed_rows(&bare, &logo), changed_rows(&bare, &board));
    let horizon = SIZE_PX[1] as usize / 2;
    assert!(flat.len() > 8 && flat[0] > horizon && upright[0] < horizon, "{flat:?}");
}

#[test]
fn a_stand_that_faces_the_road_never_hides_it() {
    let level = flat_straight();
    let place = Place::by_road(anchor(&level, 0, 0.7), 1.1);
    let mut built = with(&level, Object::prop("stand-covered", place).kind, place);
    let end_on = draw_at("stand-end-on", &built, 100.0);
    built.set_detail(&chicane_formats::details::FACES_ROAD, built.objects.ids_where(|_| true)[0], true);
    assert_eq!(changed_rows(&end_on, &draw_at("stand-facing", &built, 100.0)), [0; 0]);
}

#[test]
fn loading_art_submits_nothing_so_that_a_window_can_be_resized_meanwhile() {
    let gpu = Gpu::headless().unwrap();
    let next_number = || -> u64 {
        format!("{:?}", gpu.queue.submit([])).replace(|letter: char| !letter.is_ascii_digit(), "").parse().unwrap()
    };
    let world =
        World::build(Level::new("Test", chicane_formats::Mode::Arcade, &mut IdSource::seeded(1)), Catalog::builtin());
    let before = next_number();
    RetroRenderer::new(&gpu).prepare(&gpu, &world);
    assert_eq!(next_number(), before + 1);
}
