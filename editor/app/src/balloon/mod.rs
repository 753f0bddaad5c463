//! Editing a balloon level's tile set.

mod ground;
mod markers;
mod strip;

use chicane_formats::{FlightKind, Id};
use chicane_world::flight::edit;
use lucide_icons::Icon;

use crate::Editor;
use crate::feature::Feature;
use crate::inspector::settings_section;
use crate::shell::command::{Action, Menu};
use crate::shell::dock;

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("tile.add", "Add a tile", Icon::Plus, add_tile).menu(Menu::Level, 5).enabled(is_flown),
        Action::new("tile.duplicate", "Duplicate the tile", Icon::Copy, duplicate_tile)
            .menu(Menu::Level, 5)
            .enabled(has_tile),
        Action::new("tile.delete", "Delete the tile", Icon::Trash2, delete_tile).menu(Menu::Level, 5).enabled(has_tile),
    ],
    panes: &[strip::PANE],
    tools: &[markers::TOOL],
    level_opened: |editor| {
        if is_flown(editor) {
            dock::reveal(editor, strip::PANE.id);
        }
    },
    underlay: ground::paint,
    overlay: markers::paint,
    inspect_level: |ui, editor| {
        if is_flown(editor) {
            settings_section(ui, editor, "Flight rules", |settings| &mut settings.balloon);
            settings_section(ui, editor, "Bend and fog", |settings| &mut settings.horizon);
        }
    },
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    pictures: ground::Pictures,
    marker: markers::Choice,
    /// The tile that the strip last brought into view.
    scrolled_to: Option<Id>,
}

pub fn icon_of(kind: FlightKind) -> Icon {
    match kind {
        FlightKind::Can => Icon::Cylinder,
        FlightKind::DropZone => Icon::Target,
        FlightKind::Cloud => Icon::Cloud,
        FlightKind::Obstacle => Icon::TriangleAlert,
        FlightKind::Magnet => Icon::Magnet,
        FlightKind::Shield => Icon::Shield,
        FlightKind::DoubleScore => Icon::ChevronsUp,
    }
}

fn is_flown(editor: &Editor) -> bool {
    !editor.is_driving_level()
}

fn has_tile(editor: &Editor) -> bool {
    is_flown(editor) && editor.document.shown_tile.is_some()
}

fn show_tile(editor: &mut Editor, tile: Id) {
    editor.document.end_tweak();
    editor.cancel_gesture();
    editor.document.shown_tile = Some(tile);
    editor.document.selection.clear();
}

fn add_tile(editor: &mut Editor) {
    let added = editor.document.edit("Add a tile", |change| edit::add_tile(change.level, change.ids));
    added.into_iter().for_each(|tile| show_tile(editor, tile));
}

fn duplicate_tile(editor: &mut Editor) {
    let shown = editor.document.shown_tile;
    let copy =
        editor.document.edit("Duplicate the tile", |change| edit::duplicate_tile(change.level, shown?, change.ids));
    copy.flatten().into_iter().for_each(|tile| show_tile(editor, tile));
}

fn delete_tile(editor: &mut Editor) {
    let shown = editor.document.shown_tile;
    editor.document.edit("Delete the tile", |change| shown.map(|tile| edit::remove_tile(change.level, tile)));
}
