//! Picking things in a view, and what any subject may do with the selection.

pub mod highlight;
mod pick;
mod tool;
pub mod transform;

use chicane_formats::{Id, Object, Place, TILE_CELLS};
use chicane_world::maths::{enclosing, on_map};
use chicane_world::network::RoadPlace;
use egui::Ui;
use glam::DVec2;

pub use self::pick::{Hit, pick, pick_road};
pub use self::tool::SelectTool;
use crate::Context;
use crate::document::{Document, Selection};
use crate::roads;
use crate::view::placement;

/// Half the side of what is framed of a level that has nothing in it.
const EMPTY_LEVEL_M: f64 = 400.0;
const CLIPBOARD_COMMANDS: [&str; 5] = ["edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"];
/// Listed only while they can run.
const OCCASIONAL_COMMANDS: [&str; 6] =
    ["road.start_here", "road.pit_lane", "scenery.unpack", "play.from_here", "edit.hide", "view.frame"];

/// Whether any object or piece is selected.
pub fn has_selection(cx: &Context) -> bool {
    !cx.document.selection.is_empty()
}

/// The rows of the menu that a right click opens.
pub fn context_menu(ui: &mut Ui, cx: &mut Context) {
    ui.set_min_width(200.0);
    for id in CLIPBOARD_COMMANDS {
        cx.command(id).menu_item(ui, cx);
    }
    ui.separator();
    for id in OCCASIONAL_COMMANDS {
        let command = cx.command(id);
        if command.is_enabled() {
            command.menu_item(ui, cx);
        }
    }
}

/// Selects one object, piece or side road, and brings the road cursor to it.
pub fn select_only(cx: &mut Context, id: Id) {
    let world = cx.world().clone();
    let place = world.level.objects.get(id).map(|object| object.place);
    let road = roads::of_piece(&world, id);
    let piece_start = road.piece(id).map(|piece| RoadPlace::new(road.id(), piece.start_m));
    let start = piece_start.or(roads::side_road(&world, id).map(|_| RoadPlace::new(id, 0.0)));
    if place.is_none() && start.is_none() {
        return;
    }
    cx.document.selection = Selection::from([id]);
    if let Some(Place::Tile { tile, .. }) = place
        && world.level.flight_tiles.iter().any(|other| other.id == tile)
    {
        cx.document.shown_tile = Some(tile);
    }
    let anchored_at = place.and_then(|place| world.network().place_of(place.anchor()?));
    if let Some(at) = anchored_at.or(start) {
        cx.cursor.put_at(at);
    }
}

/// Has the views show the selection, or the whole level if there is none.
pub fn frame_selection(cx: &mut Context) {
    let document = &cx.document;
    let mut boxes: Vec<_> = document.selected_objects().filter_map(|object| bounds_of(document, object)).collect();
    for member in document.selected_roads() {
        let pieces = member.road.pieces().iter();
        let is_whole = document.selection.contains(&member.id);
        boxes.extend(
            pieces.filter(|piece| is_whole || document.selection.contains(&piece.id)).map(|piece| piece.bounds),
        );
    }
    match enclosing(boxes) {
        Some(bounds) => cx.frame(bounds),
        None => frame_level(cx),
    }
}

/// Has the views show every road, or a balloon level's tile.
pub fn frame_level(cx: &mut Context) {
    let world = cx.world();
    let around_origin = |half_m: f64| [DVec2::splat(-half_m), DVec2::splat(half_m)];
    if cx.mode().has_tiles() {
        let tile_m = world.level.settings.terrain.cell_size_m * TILE_CELLS as f64;
        return cx.frame(around_origin(tile_m * 0.6));
    }
    let arena = || {
        let objects = world.objects.structures().chain(world.objects.markers());
        enclosing(objects.filter_map(|object| bounds_of(&cx.document, object)))
    };
    let bounds = world.network().bounds().or_else(arena);
    cx.frame(bounds.unwrap_or(around_origin(EMPTY_LEVEL_M)));
}

fn bounds_of(document: &Document, object: &Object) -> Option<[DVec2; 2]> {
    let road = roads::of_object(document.world(), object);
    match road.stretch_of(object) {
        Some(stretch) => enclosing(stretch.parts().map(|(piece, ..)| road.pieces()[piece].bounds)),
        None => placement::pose(document, object).map(|pose| [on_map(pose.position); 2]),
    }
}
