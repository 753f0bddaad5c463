//! How a tester's note looks, and where it is on today's level.

use chicane_core::Context;
use chicane_core::ui::theme;
use chicane_formats::Place;
use chicane_formats::replay::{Note, NoteStatus};
use chicane_world::World;
use chicane_world::maths::{at_height, on_map};
use egui::Color32;
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

/// How much of the map is shown round a note.
const VIEW_M: f64 = 120.0;

/// The icon and the colour of a note with this status.
pub fn look_of(status: NoteStatus) -> (Icon, Color32) {
    match status {
        NoteStatus::Open => (Icon::MessageSquare, theme::ACCENT),
        NoteStatus::Fixed => (Icon::Wrench, theme::INFO),
        NoteStatus::Verified => (Icon::Check, theme::GOOD),
    }
}

/// On its piece of road, or on the ground where it was if that is gone. A note on a tile has no place in the world.
pub fn position_of(note: &Note, world: &World) -> Option<DVec3> {
    let frame = note.place.anchor().and_then(|anchor| world.network().built().frame_of(anchor));
    match (note.place, frame) {
        (Place::Tile { .. }, _) => None,
        (Place::Road { offset, .. }, Some(frame)) => Some(frame.point(frame.lateral_m(offset))),
        _ => {
            let map = DVec2::from(note.map_m);
            Some(at_height(map, world.terrain.height_at(map)))
        }
    }
}

/// Selects a note, and has the views show its place.
pub fn select(cx: &mut Context, note: &Note) {
    cx.notebook.selected = Some(note.id);
    if let Some(position) = position_of(note, cx.world()) {
        let map = on_map(position);
        cx.frame([map - VIEW_M, map + VIEW_M]);
    }
}
