use chicane_formats::{Level, Passage};
use chicane_world::World;
use chicane_world::mesh::{Mesh, road_mesh, road_mesh_key, start_line};

use crate::levels::*;

fn piece_mesh(world: &World, piece: usize) -> Mesh {
    road_mesh(world, world.road.pieces()[piece].segments.clone())
}

fn piece_key(world: &World, piece: usize) -> u64 {
    road_mesh_key(world, world.road.pieces()[piece].segments.clone())
}

fn straight() -> Level {
    road_through(&(0..12).map(|index| [f64::from(index) * 100.0, 20.0, 0.0]).collect::<Vec<_>>())
}

#[test]
fn a_road_faces_up_and_covers_its_width() {
    let mesh = piece_mesh(&world_of(&straight()), 3);
    let surface = mesh.triangles().filter(|corners| corners.iter().all(|corner| corner.y == 20.0));
    let area_m2: f64 = surface.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert!((area_m2 - 100.0 * 20.0).abs() < 0.1, "{area_m2}");
}

#[test]
fn reshaping_early_road_leaves_a_late_piece_and_its_key_as_they_were() {
    let mut level = straight();
    let before = world_of(&level);
    level.roads[0].points_mut().unwrap()[1].z_m += 33.0;
    let after = world_of(&level);
    assert_ne!(piece_key(&before, 1), piece_key(&after, 1));
    assert_eq!(piece_key(&before, 8), piece_key(&after, 8));
    assert_eq!(piece_mesh(&before, 8), piece_mesh(&after, 8));
}

#[test]
fn piers_reach_the_ground_but_keep_off_a_road_below() {
    let places = [[-150.0, 0.0, 0.0], [150.0, 0.0, 0.0], [150.0, 8.0, 150.0], [0.0, 14.0, 100.0], [0.0, 14.0, -100.0]];
    let mut level = road_through(&places);
    set_passage(&mut level, 3, Passage::Bridge);
    let world = world_of(&level);
    let feet: Vec<_> = piece_mesh(&world, 3).triangles().flatten().filter(|corner| corner.y < 10.0).collect();
    assert!(!feet.is_empty());
    for foot in feet.into_iter().map(chicane_world::maths::on_map) {
        assert!(world.terrain.road_heights_at(foot, 0.0).all(|road_m| road_m > 10.0), "a pier at {foot}");
    }
}

#[test]
fn no_other_face_of_a_bridge_lies_on_the_inside_of_its_rails() {
    let mut level = straight();
    set_passage(&mut level, 3, Passage::Bridge);
    let mesh = piece_mesh(&world_of(&level), 3);
    let on_edge = mesh.triangles().filter(|corners| corners.iter().all(|corner| (corner.z - 10.0).abs() < 1e-3));
    let area_m2: f64 = on_edge.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
    assert!((area_m2 - 100.0).abs() < 0.1, "100 m of rail, 1 m high, has {area_m2} m²");
}

#[test]
fn a_portal_goes_when_the_tunnel_is_carried_on_into_the_next_piece() {
    let mut level = straight();
    set_passage(&mut level, 3, Passage::Tunnel);
    let short = world_of(&level);
    set_passage(&mut level, 4, Passage::Tunnel);
    let long = world_of(&level);
    assert_ne!(piece_key(&short, 3), piece_key(&long, 3));
    assert!(piece_mesh(&long, 3).triangles().count() < piece_mesh(&short, 3).triangles().count());
}

#[test]
fn a_level_without_a_road_has_empty_meshes() {
    let world = world_of(&Level::default());
    assert_eq!(start_line(&world).triangles().count() + road_mesh(&world, 0..0).triangles().count(), 0);
}
