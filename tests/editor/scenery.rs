//! Props that face the road, fences, decals and mirrored prefabs.

use chicane_formats::{Kind, details};
use chicane_world::maths::{forward, on_map, right};
use chicane_world::scenery::PlacedProp;
use egui::{Key, Modifiers};
use glam::DVec2;

use crate::driver::User;
use crate::road::{beside_road, ring};

fn choose(user: &mut User, name: &str) {
    user.set("Search props", name);
    user.click(&format!("{name} in the library"));
}

fn props(user: &User) -> Vec<PlacedProp> {
    user.editor().cx.world().scenery.props().copied().collect()
}

fn spot(user: &User, distance_m: f64, lateral_m: f64) -> DVec2 {
    on_map(user.editor().cx.world().road.frame_at(distance_m).point(lateral_m))
}

#[track_caller]
fn assert_faces_road_at(user: &User, map: DVec2) {
    let road = &user.editor().cx.world().road;
    let prop = props(user).into_iter().find(|prop| prop.map.distance(map) < 1.0).expect("a prop is there");
    let to_road = road.frame_at(road.nearest(map).unwrap().distance_m).map() - map;
    assert!(forward(prop.heading_rad.into()).dot(to_road.normalize()) > 0.99, "{prop:?}");
}

#[test]
fn a_new_stand_lands_under_the_pointer_and_faces_the_road_wherever_it_is_put() {
    let mut user = User::new().editing(ring());
    choose(&mut user, "Covered stand");
    let [left, right, far] =
        [(200.0, -35.0), (400.0, 35.0), (700.0, 100.0)].map(|(at_m, out_m)| spot(&user, at_m, out_m));
    for map in [left, right, far] {
        user.click_at(user.on_map(map));
        assert_faces_road_at(&user, map);
    }

    user.key(Key::Escape);
    let across = spot(&user, 220.0, 40.0);
    user.drag(user.on_map(left), user.on_map(across));
    assert_faces_road_at(&user, across);
}

#[test]
fn a_stand_is_picked_by_its_footprint() {
    let mut user = User::new().editing(ring());
    choose(&mut user, "Open stand");
    user.click_at(beside_road(&user, 200.0, 5.0));
    user.key(Key::Escape);
    let stand = props(&user)[0];
    let heading_rad = f64::from(stand.heading_rad);
    for (away, is_picked) in [(forward(heading_rad), false), (right(heading_rad), true)] {
        user.click_at(user.on_map(stand.map + away * 11.0));
        assert_eq!(user.editor().cx.document.selection.contains(&stand.source), is_picked);
    }
}

#[test]
fn a_drag_with_a_fence_makes_a_fence_that_unpacks_as_it_stands() {
    let mut user = User::new().editing(ring());
    choose(&mut user, "Fence");
    user.drag_through(&[100.0, 250.0, 400.0].map(|at_m| beside_road(&user, at_m, -2.0)));
    let panels = props(&user);
    assert!(panels.len() > 30 && panels.windows(2).all(|pair| (pair[0].map.distance(pair[1].map) - 8.0).abs() < 0.1));
    assert_faces_road_at(&user, panels[9].map);

    user.command("Turn the rule into single props");
    assert_eq!(user.level().objects.len(), panels.len());
    for (now, before) in props(&user).iter().zip(panels) {
        assert!(now.map.distance(before.map) < 0.05 && (now.heading_rad - before.heading_rad).abs() < 0.01);
    }
}

#[test]
fn a_decal_is_placed_on_the_road_and_picked_there() {
    let mut user = User::new().editing(ring());
    choose(&mut user, "Painted logo");
    let map = spot(&user, 200.0, 3.0);
    user.click_at(user.on_map(map));
    let decal = user.editor().cx.world().scenery.decals().chunks().next().unwrap().props[0];
    assert!(props(&user).is_empty() && decal.map.distance(map) < 1.0);
    assert!(*user.level().detail(&details::DECAL, decal.source));

    user.key(Key::Escape);
    user.click_at(user.on_map((0.0, 0.0)));
    user.click_at(user.on_map(map));
    assert!(user.editor().cx.document.selection.contains(&decal.source));
}

#[test]
fn a_mirrored_prefab_unpacks_as_it_stands() {
    let mut user = User::new().editing(ring());
    for (name, at_m, out_m) in [("Pit garage", 200.0, 30.0), ("Floodlight", 230.0, 60.0)] {
        choose(&mut user, name);
        user.click_at(user.on_map(spot(&user, at_m, out_m)));
    }
    user.key(Key::Escape);
    let ids = user.level().objects.ids_where(|object| matches!(object.kind, Kind::Prop(_)));
    user.editor_mut().cx.document.selection = ids.into_iter().collect();
    user.shortcut(Modifiers::COMMAND, Key::G);
    let plain = props(&user);
    assert_faces_road_at(&user, spot(&user, 200.0, 30.0));

    user.click("Mirrored");
    let mirrored = props(&user);
    assert!(mirrored.iter().all(|now| plain.iter().all(|before| now.map.distance(before.map) > 10.0)));
    user.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert_eq!(user.level().objects.len(), 2);
    for (now, before) in props(&user).iter().zip(mirrored) {
        let turn = forward(now.heading_rad.into()).distance(forward(before.heading_rad.into()));
        assert!(now.map.distance(before.map) < 0.1 && turn < 0.01, "{now:?} {before:?}");
    }
}
