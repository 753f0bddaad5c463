//! Selecting things, and what can be done to any selection.

mod clipboard;
mod nudge;
mod outliner;

use chicane_core::context::{Home, Menu, SELECT_TOOL, ToolGroup};
use chicane_core::document::Selection;
use chicane_core::selecting::{SelectTool, frame_level, frame_selection, has_selection, highlight};
use chicane_core::subject::{Action, CTRL, Pane, ToolKind, plain, with};
use chicane_core::view::Overlay;
use chicane_core::{Context, Request, Subject};
use chicane_formats::{Id, Object, Place};
use chicane_world::network::edit::remove_pieces;
use egui::{Key, Modifiers, Ui, ViewportCommand};
use lucide_icons::Icon;

use self::nudge::Nudger;
use self::outliner::Outliner;

/// The Edit menu's commands, the outliner and the select tool.
#[derive(Default)]
pub struct Select {
    outliner: Outliner,
    nudger: Nudger,
}

impl Subject for Select {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("edit.cut", "Cut", Icon::Scissors, |_, cx| cut(cx))
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::X)])
            .enabled(|_, cx| has_selection(cx)),
        Action::new("edit.copy", "Copy", Icon::Copy, |_, cx| clipboard::copy(cx))
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::C)])
            .enabled(|_, cx| has_selection(cx)),
        Action::new("edit.paste", "Paste", Icon::ClipboardPaste, |_, cx| ask_for_paste(cx))
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::V)]),
        Action::new("edit.duplicate", "Duplicate", Icon::CopyPlus, |_, cx| clipboard::duplicate(cx))
            .menu(Menu::Edit, 1)
            .keys(&[with(CTRL, Key::D)])
            .enabled(|_, cx| has_selection(cx)),
        Action::new("edit.delete", "Delete", Icon::Trash, |_, cx| delete(cx, "Delete"))
            .menu(Menu::Edit, 1)
            .keys(&[plain(Key::Delete), plain(Key::Backspace)])
            .enabled(|_, cx| has_selection(cx)),
        Action::new("edit.select_all", "Select all", Icon::BoxSelect, |_, cx| select_all(cx))
            .menu(Menu::Edit, 2)
            .keys(&[with(CTRL, Key::A)]),
        Action::new("edit.hide", "Hide the selection", Icon::EyeOff, |_, cx| hide_selection(cx))
            .menu(Menu::Edit, 2)
            .keys(&[plain(Key::H)])
            .enabled(|_, cx| has_selection(cx)),
        Action::new("edit.show_all", "Show and unlock all", Icon::Eye, |_, cx| show_all(cx))
            .menu(Menu::Edit, 2)
            .keys(&[with(Modifiers::SHIFT, Key::H)])
            .enabled(|_, cx| !cx.visibility.hidden.is_empty() || !cx.visibility.locked.is_empty()),
        Action::new("view.frame", "Frame the selection", Icon::Focus, |_, cx| frame_selection(cx))
            .menu(Menu::View, 1)
            .keys(&[plain(Key::F)]),
        Action::new("view.frame_level", "Frame the whole level", Icon::Scan, |_, cx| frame_level(cx))
            .menu(Menu::View, 1)
            .keys(&[plain(Key::Home)]),
        Action::new("view.snap", "Snap to grid", Icon::Magnet, |_, cx| cx.preferences.snap = !cx.preferences.snap)
            .menu(Menu::View, 2)
            .checked(|_, cx| cx.preferences.snap),
    ];
    const PANES: &'static [Pane<Self>] =
        &[Pane::new("outliner", "Outliner", Icon::ListTree, Home::UpperLeft, Self::show_outliner)];
    const TOOLS: &'static [ToolKind<Self>] = &[ToolKind {
        id: SELECT_TOOL,
        label: "Select",
        icon: Icon::MousePointer2,
        group: ToolGroup::Select,
        keys: &[plain(Key::V)],
        available: |_| true,
        make: || Box::<SelectTool>::default(),
        settings: None,
    }];

    fn update(&mut self, cx: &mut Context) {
        self.nudger.update(cx);
    }

    fn level_opened(&mut self, cx: &mut Context) {
        *self = Self::default();
        frame_level(cx);
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        let Request::Paste(text) = request else { return Some(request) };
        clipboard::paste(cx, &text);
        None
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        highlight::paint(cx, overlay);
    }
}

impl Select {
    fn show_outliner(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.outliner.show(ui, cx);
    }
}

fn cut(cx: &mut Context) {
    clipboard::copy(cx);
    delete(cx, "Cut");
}

/// The clipboard's text comes back in a later frame, as a [`Request::Paste`].
fn ask_for_paste(cx: &Context) {
    cx.egui.send_viewport_cmd(ViewportCommand::RequestPaste);
}

fn delete(cx: &mut Context, label: &str) {
    cx.cancel_gesture();
    cx.document.edit(label, |edit| {
        let mut pieces = Selection::new();
        for id in std::mem::take(edit.selection) {
            let was_object = edit.level.objects.remove(id).is_some();
            if let Some(side_road) = edit.level.road_by_id(id) {
                pieces.extend(side_road.piece_ids());
            } else if !was_object {
                pieces.insert(id);
            }
        }
        if !pieces.is_empty() {
            // The document tells the user of each side road that this costs a junction.
            remove_pieces(edit.level, edit.before.network(), &pieces);
        }
    });
}

fn select_all(cx: &mut Context) {
    let level = cx.level();
    let objects = level.objects.iter().filter(|object| is_in_views(object, cx.document.shown_tile));
    let pieces = level.roads.iter().flat_map(|road| road.piece_ids());
    let ids = objects.map(|object| object.id).chain(pieces);
    cx.document.selection = ids.filter(|&id| cx.visibility.can_pick(id)).collect();
}

/// False for what stands on a balloon tile other than the one on show.
fn is_in_views(object: &Object, shown_tile: Option<Id>) -> bool {
    match object.place {
        Place::Tile { tile, .. } => Some(tile) == shown_tile,
        Place::Road { .. } | Place::Free { .. } => true,
    }
}

/// What is hidden is no longer selected.
fn hide_selection(cx: &mut Context) {
    for id in std::mem::take(&mut cx.document.selection) {
        match cx.document.level().road_by_id(id) {
            Some(side_road) => cx.visibility.hidden.extend(side_road.piece_ids()),
            None => cx.visibility.hidden.extend([id]),
        }
    }
}

fn show_all(cx: &mut Context) {
    cx.visibility.hidden.clear();
    cx.visibility.locked.clear();
}
