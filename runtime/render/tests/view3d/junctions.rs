//! Road networks in 3D. Set `CHICANE_PICTURES` to a folder to keep the pictures.

use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::network::Layout;
use chicane_formats::*;
use chicane_game::Scene;
use chicane_render::view3d::*;
use chicane_render::{Gpu, Quality, Target};
use chicane_world::World;
use chicane_world::maths::{at_height, forward};
use chicane_world::network::{RoadPlace, edit};
use glam::{DVec2, DVec3};

const SIZE_PX: [u32; 2] = [640, 400];

/// A hilly, banked ring with a pit lane, a short cut, and a road that crosses that between two T junctions.
fn level() -> Level {
    let ids = &mut IdSource::seeded(1);
    let mut level = Level::new("Test", Mode::Race, ids);
    level.settings_mut().terrain.hill_height_m = 0.0;
    level.settings_mut().terrain.view_distance_m = 300.0;
    let mut points = Vec::new();
    for step in 0..12 {
        let map = forward((f64::from(step) * 30.0).to_radians()) * 200.0;
        let (id, y_m) = (ids.fresh(), 8.0 + map.x * 0.03);
        points.push(SplinePoint { id, x_m: map.x, y_m, z_m: map.y, left_m: 7.0, right_m: 7.0, bank_deg: 6.0 });
    }
    let mut plan = RoadPlan::from_points(ids.fresh(), points, true);
    (plan.style.left_barrier, plan.style.right_barrier) = (true, true);
    let main = plan.id;
    let at = |distance_m| RoadPlace::new(main, distance_m);
    level.roads.push(plan);

    let world = world_of(&level);
    edit::add_pit_lane(&mut level, world.network(), at(1100.0), 320.0, Side::Left, ids).unwrap();
    let through = [[150.0, 45.0], [0.0, 85.0], [-110.0, 80.0]].map(DVec2::from);
    let cut = edit::add_side_road(&mut level, world.network(), at(260.0), &through, Some(at(900.0)), ids).unwrap();
    let through = [[0.0, 140.0], [0.0, 20.0], [90.0, -90.0]].map(DVec2::from);
    edit::add_side_road(&mut level, world.network(), at(628.0), &through, Some(at(180.0)), ids).unwrap();
    let mut club = Layout::new("Club");
    club.via = vec![cut];
    level.set_layouts(vec![club]);
    level
}

fn world_of(level: &Level) -> Arc<World> {
    World::build(level.clone(), Catalog::builtin())
}

#[test]
fn every_side_road_is_paved_from_its_junctions_on_in_any_layout() {
    let gpu = Gpu::headless().unwrap();
    let (mut renderer, target) = (Renderer3d::new(&gpu), Target::new(&gpu, SIZE_PX));
    let all = world_of(&level());
    let club = all.in_layout("Club").unwrap();
    let roads = all.network().side_roads();
    let mut views = Vec::new();
    for (index, side) in roads.iter().enumerate() {
        views.push((format!("{index}-leaves"), &all, side, side.apart_m[0]));
        views.push((
            format!("{index}-middle"),
            &all,
            side,
            if index == 2 { 115.0 } else { side.road.length_m() / 2.0 },
        ));
        views.push((format!("{index}-joins"), &all, side, side.apart_m[1]));
    }
    views.push(("club-closed".to_owned(), &club, &roads[0], roads[0].apart_m[0]));
    views.push(("club-leaves".to_owned(), &club, &roads[1], roads[1].apart_m[0]));
    views.push(("club-joins".to_owned(), &club, &roads[1], roads[1].apart_m[1]));

    let mut composer = Composer::waiting();
    for (name, world, side, distance_m) in views {
        let place = side.road.frame_at(distance_m);
        let camera =
            Camera::looking_at(place.position + at_height(place.forward() * -32.0, 26.0), place.position, 55.0);
        renderer.draw(&gpu, &target, &composer.frame(world, &Scene::default(), camera, Quality::High), Quality::High);
        let picture = target.read(&gpu).unwrap();
        if let Ok(folder) = std::env::var("CHICANE_PICTURES") {
            picture.save(format!("{folder}/junction-{name}.png")).unwrap();
        }
        let is_asphalt = |point: DVec3| {
            let size = DVec2::from(SIZE_PX.map(f64::from));
            let pixel = (camera.project(point, size.x / size.y).unwrap() * size).as_uvec2();
            let [red, green, ..] = picture[pixel.into()].0;
            red.abs_diff(green) < 12 && red < 130
        };
        let paved = (-10..10).filter(|step| is_asphalt(side.road.frame_at(distance_m + f64::from(*step)).point(1.0)));
        assert!(paved.count() >= 14, "{name}");
    }
}
