//! The notes on the map.

use chicane_core::notebook::Notebook;
use chicane_core::view::Overlay;
use chicane_world::World;

use crate::testing::note_places::{look_of, position_of};

const HOVER_POINTS: f32 = 12.0;

pub(super) fn show_notes(notebook: &Notebook, world: &World, overlay: &mut Overlay<'_>) {
    let pointer = if overlay.has_pointer { overlay.painter.ctx().pointer_hover_pos() } else { None };
    for note in notebook.notes() {
        let Some(position) = position_of(note, world) else { continue };
        let (icon, colour) = look_of(note.status);
        overlay.badge(position, icon, colour);
        let is_hovered = match (overlay.on_screen(position), pointer) {
            (Some(badge), Some(pointer)) => badge.distance(pointer) < HOVER_POINTS,
            _ => false,
        };
        if is_hovered || notebook.selected == Some(note.id) {
            overlay.label(position, &note.text);
        }
    }
}
