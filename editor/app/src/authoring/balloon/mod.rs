//! Editing a balloon level's tile set.

mod ground;
mod markers;
mod strip;

use chicane_core::context::{Home, Menu};
use chicane_core::inspect::settings_section;
use chicane_core::subject::{Action, Pane, ToolKind};
use chicane_core::view::{MapView, Overlay};
use chicane_core::{Context, Subject};
use chicane_formats::Id;
use chicane_world::flight::edit as tiles;
use egui::{Painter, Ui};
use lucide_icons::Icon;

/// The Level menu's group.
const GROUP: u8 = 5;
const ADD_TILE: &str = "tile.add";
const DUPLICATE_TILE: &str = "tile.duplicate";
const DELETE_TILE: &str = "tile.delete";
const TILES_PANE: &str = "tiles";

/// The pictures of a flight's tiles, and what the marker tool is set to.
#[derive(Default)]
pub struct Balloon {
    pictures: ground::TilePictures,
    marker: markers::Choice,
    /// The tile that the strip last brought into view.
    scrolled_to: Option<Id>,
}

impl Subject for Balloon {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(ADD_TILE, "Add a tile", Icon::Plus, |_, cx| add_tile(cx))
            .menu(Menu::Level, GROUP)
            .enabled(|_, cx| cx.mode().has_tiles()),
        Action::new(DUPLICATE_TILE, "Duplicate the tile", Icon::Copy, |_, cx| duplicate_tile(cx))
            .menu(Menu::Level, GROUP)
            .enabled(|_, cx| shows_tile(cx)),
        Action::new(DELETE_TILE, "Delete the tile", Icon::Trash2, |_, cx| delete_tile(cx))
            .menu(Menu::Level, GROUP)
            .enabled(|_, cx| shows_tile(cx)),
    ];

    const PANES: &'static [Pane<Self>] = &[Pane::new(TILES_PANE, "Tiles", Icon::LayoutGrid, Home::Bottom, strip::show)
        .available(|cx| cx.mode().has_tiles())];

    const TOOLS: &'static [ToolKind<Self>] = &[markers::TOOL];

    fn level_opened(&mut self, cx: &mut Context) {
        if cx.mode().has_tiles() {
            cx.reveal(TILES_PANE);
        }
    }

    fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView) {
        if let Some(tile) = cx.document.flown_tile() {
            ground::paint_tiles(&mut self.pictures, cx.world(), tile, painter, view);
            ground::paint_flight_path(cx.level(), painter, view);
        }
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        markers::paint(cx, overlay);
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        if cx.mode().has_tiles() {
            settings_section(ui, cx, "Flight rules", |settings| &mut settings.balloon);
            settings_section(ui, cx, "Bend and fog", |settings| &mut settings.horizon);
        }
    }
}

fn shows_tile(cx: &Context) -> bool {
    cx.document.flown_tile().is_some()
}

fn show_tile(cx: &mut Context, tile: Id) {
    cx.document.end_tweak();
    cx.cancel_gesture();
    cx.document.shown_tile = Some(tile);
    cx.document.selection.clear();
}

fn add_tile(cx: &mut Context) {
    if let Some(added) = cx.document.edit("Add a tile", |edit| tiles::add_tile(edit.level, edit.ids)) {
        show_tile(cx, added);
    }
}

fn duplicate_tile(cx: &mut Context) {
    let Some(shown) = cx.document.shown_tile else { return };
    let copy = cx.document.edit("Duplicate the tile", |edit| tiles::duplicate_tile(edit.level, shown, edit.ids));
    if let Some(copy) = copy.flatten() {
        show_tile(cx, copy);
    }
}

fn delete_tile(cx: &mut Context) {
    let Some(shown) = cx.document.shown_tile else { return };
    cx.document.edit("Delete the tile", |edit| tiles::remove_tile(edit.level, shown));
}
