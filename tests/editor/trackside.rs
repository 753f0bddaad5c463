//! Kerbs, run-off and barriers: by hand, and by dressing.

use chicane_formats::circuit::Barrier;
use chicane_formats::{IdSource, Level, Mode};
use chicane_pipeline::templates;
use chicane_world::roadside::Flank;
use egui::{Key, Pos2};

use crate::driver::User;

fn starter() -> Level {
    templates::level(Mode::Race, "Starter", &mut IdSource::seeded(1))
}

/// `out_m` beyond the road's left edge.
fn on_the_left(user: &User, distance_m: f64, out_m: f64) -> Pos2 {
    let frame = user.editor().cx.world().road.frame_at(distance_m);
    user.on_map(frame.map() - frame.right() * (frame.left_m + out_m))
}

fn left_flank(user: &User, distance_m: f64) -> Flank {
    let world = user.editor().cx.world();
    let slab = world.roadsides().slab_at(world.road.id(), world.road.index_at(distance_m));
    slab.map(|slab| slab.ends[0].flanks[0]).unwrap_or_default()
}

#[test]
fn a_gravel_trap_is_dragged_out_picked_by_its_ground_and_widened() {
    let mut user = User::new().editing(starter());
    user.key(Key::Y);
    user.choose("Lays", "Gravel trap");
    let path = [(100.0, 2.0), (170.0, 15.0), (250.0, 30.0)].map(|(at_m, out_m)| on_the_left(&user, at_m, out_m));
    user.drag_through(&path);
    let gravel_m = |user: &User, at_m: f64| left_flank(user, at_m).edges_m[3];
    assert!((gravel_m(&user, 175.0) - 30.0).abs() < 2.0, "{:?}", left_flank(&user, 175.0));
    assert!(gravel_m(&user, 90.0) == 0.0 && (0.1..25.0).contains(&gravel_m(&user, 110.0)));

    let span = user.editor().cx.document.selection.clone();
    user.key(Key::V);
    user.key(Key::Escape);
    assert!(user.editor().cx.document.selection.is_empty());
    user.click_at(on_the_left(&user, 175.0, 20.0));
    assert_eq!(user.editor().cx.document.selection, span);

    user.drag(on_the_left(&user, 175.0, gravel_m(&user, 175.0)), on_the_left(&user, 175.0, 50.0));
    assert!((gravel_m(&user, 175.0) - 50.0).abs() < 2.0, "{:?}", left_flank(&user, 175.0));
    user.set("Gravel", "40");
    user.choose("Barrier", "Tyre wall");
    let flank = left_flank(&user, 175.0);
    assert_eq!((flank.barrier_m, flank.fencing.unwrap().profile), (40.0, Barrier::Tyres));
}

#[test]
fn dressing_is_one_step_and_can_be_taken_away() {
    let mut user = User::new().editing(starter());
    let bare = user.level();
    user.command("Dress the circuit");
    user.choose("Style", "Street circuit");
    user.click("Dress");
    user.settle();
    assert!(user.level().objects.len() > bare.objects.len() + 50 && left_flank(&user, 175.0).fencing.is_some());
    let dressed = user.level();
    user.undo();
    assert!(user.level() == bare);
    user.command("Redo");
    assert!(user.level() == dressed);
    user.command("Remove the dressing");
    assert_eq!(user.level().objects.len(), bare.objects.len());
}
