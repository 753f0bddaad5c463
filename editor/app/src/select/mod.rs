//! Selecting things, and what can be done to any selection.

mod clipboard;
mod outliner;
mod overlay;
mod pick;
mod tool;
pub mod transform;

use std::collections::BTreeSet;

use chicane_formats::{Id, Kind, Object, Place, TILE_CELLS};
use chicane_world::World;
use chicane_world::maths::{enclosing, on_map};
use chicane_world::road::edit::remove_pieces;
use egui::{Key, Modifiers, Ui, ViewportCommand};
use glam::DVec2;
use lucide_icons::Icon;

pub use self::clipboard::paste;
pub use self::pick::{Hit, pick};
pub use self::tool::SelectTool;
use crate::Editor;
use crate::document::Selection;
use crate::feature::Feature;
use crate::shell::command::{Action, CTRL, Command, Menu, plain, with};
use crate::viewport::{SELECT_TOOL, ToolGroup, ToolKind, placement};

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("edit.cut", "Cut", Icon::Scissors, cut)
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::X)])
            .enabled(has_selection),
        Action::new("edit.copy", "Copy", Icon::Copy, clipboard::copy)
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::C)])
            .enabled(has_selection),
        Action::new("edit.paste", "Paste", Icon::ClipboardPaste, |editor| {
            editor.ctx.send_viewport_cmd(ViewportCommand::RequestPaste)
        })
        .menu(Menu::Edit, 1)
        .keys(&[with(CTRL, Key::V)]),
        Action::new("edit.duplicate", "Duplicate", Icon::CopyPlus, clipboard::duplicate)
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::D)])
            .enabled(has_selection),
        Action::new("edit.delete", "Delete", Icon::Trash, |editor| delete(editor, "Delete"))
            .menu(Menu::Edit, 1)
            .keys(&[plain(Key::Delete), plain(Key::Backspace)])
            .enabled(has_selection),
        Action::new("edit.select_all", "Select all", Icon::BoxSelect, select_all)
            .menu(Menu::Edit, 2)
            .keys(&[with(CTRL, Key::A)]),
        Action::new("edit.hide", "Hide the selection", Icon::EyeOff, |editor| {
            editor.select.hidden.append(&mut editor.document.selection)
        })
        .menu(Menu::Edit, 2)
        .keys(&[plain(Key::H)])
        .enabled(has_selection),
        Action::new("edit.show_all", "Show and unlock all", Icon::Eye, show_all)
            .menu(Menu::Edit, 2)
            .keys(&[with(Modifiers::SHIFT, Key::H)])
            .enabled(|editor| !editor.select.hidden.is_empty() || !editor.select.locked.is_empty()),
        Action::new("view.frame", "Frame the selection", Icon::Focus, frame_selection)
            .menu(Menu::View, 1)
            .keys(&[plain(Key::F)]),
        Action::new("view.frame_level", "Frame the whole level", Icon::Scan, frame_level)
            .menu(Menu::View, 1)
            .keys(&[plain(Key::Home)]),
        Action::new("view.snap", "Snap to grid", Icon::Magnet, |editor| editor.preferences.snap ^= true)
            .menu(Menu::View, 2)
            .checked(|editor| editor.preferences.snap),
    ],
    panes: &[outliner::PANE],
    tools: &[ToolKind {
        id: SELECT_TOOL,
        label: "Select",
        icon: Icon::MousePointer2,
        group: ToolGroup::Select,
        keys: &[plain(Key::V)],
        available: |_| true,
        make: || Box::<SelectTool>::default(),
        settings: None,
    }],
    update: transform::nudge,
    level_opened: |editor| editor.select = State::default(),
    overlay: overlay::paint,
    ..Feature::NONE
};

/// Hiding and locking are aids to editing: the level doesn't store them, and the game ignores them.
#[derive(Default)]
pub struct State {
    hidden: BTreeSet<Id>,
    locked: BTreeSet<Id>,
    outliner: outliner::Outliner,
    /// Whether an arrow key has gone down since the keys were last busy elsewhere.
    may_nudge: bool,
}

impl State {
    pub fn hidden(&self) -> &BTreeSet<Id> {
        &self.hidden
    }

    pub fn is_hidden(&self, id: Id) -> bool {
        self.hidden.contains(&id)
    }

    pub fn can_pick(&self, id: Id) -> bool {
        !self.is_hidden(id) && !self.locked.contains(&id)
    }
}

pub fn has_selection(editor: &Editor) -> bool {
    !editor.document.selection.is_empty()
}

/// What lists call an object: its own name, or else what it is.
pub fn name_of(world: &World, object: &Object) -> String {
    let asset_name = |id: &str| world.catalog.find(id).map_or(id.to_owned(), |asset| world.catalog[asset].name.clone());
    match &object.kind {
        _ if !object.name.is_empty() => object.name.clone(),
        Kind::Prop(prop) => asset_name(&prop.asset),
        Kind::Scatter(rule) if !rule.props.is_empty() => {
            rule.props.iter().map(|choice| asset_name(&choice.asset)).collect::<Vec<_>>().join(", ")
        }
        Kind::Span(span) => crate::road::describe_span(world, span),
        Kind::Prefab(instance) => {
            let prefab = world.level.prefabs.iter().find(|prefab| prefab.id == instance.prefab);
            prefab.map_or("Missing prefab".to_owned(), |prefab| prefab.name.clone())
        }
        kind => kind.label().to_owned(),
    }
}

pub fn context_menu(ui: &mut Ui, editor: &mut Editor) {
    ui.set_min_width(200.0);
    ["edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"]
        .into_iter()
        .for_each(|id| Command::named(id).menu_item(ui, editor));
    ui.separator();
    let others = ["view.frame", "edit.hide", "scenery.unpack", "road.start_here", "play.from_here"];
    for command in Command::all().filter(|command| others.contains(&command.id())) {
        if command.is_enabled(editor) {
            command.menu_item(ui, editor);
        }
    }
}

fn cut(editor: &mut Editor) {
    clipboard::copy(editor);
    delete(editor, "Cut");
}

fn delete(editor: &mut Editor, label: &str) {
    editor.cancel_gesture();
    editor.document.edit(label, |edit| {
        let pieces: Selection =
            std::mem::take(edit.selection).into_iter().filter(|&id| edit.level.objects.remove(id).is_none()).collect();
        if !pieces.is_empty() {
            remove_pieces(edit.level, &edit.before.road, &pieces);
        }
    });
}

fn select_all(editor: &mut Editor) {
    let (level, tile) = (editor.level(), editor.document.shown_tile);
    let shown = level
        .objects
        .iter()
        .filter(|object| !matches!(object.place, Place::Tile { tile: other, .. } if Some(other) != tile));
    let ids = shown.map(|object| object.id).chain(level.roads.iter().flat_map(|road| road.piece_ids()));
    editor.document.selection = ids.filter(|&id| editor.select.can_pick(id)).collect();
}

fn show_all(editor: &mut Editor) {
    editor.select.hidden.clear();
    editor.select.locked.clear();
}

fn bounds_of(editor: &Editor, object: &Object) -> Option<[DVec2; 2]> {
    let road = &editor.world().road;
    match road.stretch_of(object) {
        Some(stretch) => enclosing(stretch.parts().map(|(piece, ..)| road.pieces()[piece].bounds)),
        None => placement::pose(&editor.document, object).map(|pose| [on_map(pose.position); 2]),
    }
}

fn frame_selection(editor: &mut Editor) {
    let document = &editor.document;
    let pieces = document.selected_pieces().into_iter().map(|piece| document.world().road.pieces()[piece].bounds);
    match enclosing(pieces.chain(document.selected_objects().filter_map(|object| bounds_of(editor, object)))) {
        Some(bounds) => editor.frame(bounds),
        None => frame_level(editor),
    }
}

pub fn frame_level(editor: &mut Editor) {
    const EMPTY_LEVEL_M: f64 = 400.0;
    let world = editor.world();
    let structures = || {
        enclosing(
            world.objects.structures().chain(world.objects.markers()).filter_map(|object| bounds_of(editor, object)),
        )
    };
    let (bounds, half_m) = match editor.is_driving_level() {
        true => (world.road.bounds().or_else(structures), EMPTY_LEVEL_M),
        false => (None, world.level.settings.terrain.cell_size_m * TILE_CELLS as f64 * 0.6),
    };
    editor.frame(bounds.unwrap_or([DVec2::splat(-half_m), DVec2::splat(half_m)]));
}

/// Selects one object or piece, and brings the road cursor to it.
pub fn select_only(editor: &mut Editor, id: Id) {
    let world = editor.world().clone();
    let place = world.level.objects.get(id).map(|object| object.place);
    if place.is_none() && world.road.piece(id).is_none() {
        return;
    }
    editor.document.selection = Selection::from([id]);
    if let Some(Place::Tile { tile, .. }) = place
        && world.level.flight_tiles.iter().any(|other| other.id == tile)
    {
        editor.document.shown_tile = Some(tile);
    }
    let distance_m = place.and_then(|place| world.road.distance_of(place.anchor()?));
    if let Some(distance_m) = distance_m.or(world.road.piece(id).map(|piece| piece.start_m)) {
        editor.cursor.distance_m = distance_m;
    }
}
