//! Feeds a view's pointer to the tool in use, and draws the overlays and the tool strip over it.

use chicane_world::maths::at_height;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Response, Sense, Ui, UiBuilder};

use super::tool::Press;
use super::{Overlay, Phase, Pointer, SELECT_TOOL, ToolKind, View};
use crate::Editor;
use crate::feature::FEATURES;
use crate::shell::command::Command;
use crate::ui::{theme, widgets};

/// A press that moves less than this is a click.
const CLICK_REACH: f32 = 4.0;

/// Runs the tools in a view. Call it after drawing the world, with the view's click-and-drag `response`.
///
/// While `navigating`, the pointer moves the camera or a gizmo, and starts nothing.
pub fn interact(ui: &mut Ui, editor: &mut Editor, response: &Response, view: &dyn View, navigating: bool) {
    if !(editor.tools.kind().available)(editor) {
        ToolKind::named(SELECT_TOOL).choose(editor);
    }
    let is_free = !navigating && !ui.ctx().any_popup_open();
    let is_over = is_free && (response.hovered() || response.is_pointer_button_down_on());
    if !editor.tools.is_pressed() {
        editor.tools.hover = editor.tools.hover.filter(|hover| hover.0 != response.id);
    }
    // What the tool last found under the pointer no longer holds, and neither does its hint.
    if navigating && response.hovered() && !editor.tools.is_midway() {
        editor.tools.restart();
    }
    let mut feed = Feed { editor, view, id: response.id };
    feed.buttons(ui, is_over);

    let (latest, modifiers) = ui.input(|input| (input.pointer.latest_pos(), input.modifiers));
    if let Some(screen) = latest {
        if feed.is_pressed() {
            feed.send(Phase::Drag, screen, modifiers);
        } else if is_over && !feed.editor.tools.is_pressed() {
            feed.send(Phase::Hover, screen, modifiers);
        }
        for (happened, phase) in
            [(response.double_clicked(), Phase::DoubleClick), (response.secondary_clicked(), Phase::SecondaryClick)]
        {
            if happened && !navigating {
                feed.send(phase, screen, modifiers);
            }
        }
        if let Some(dragged) = response.dnd_release_payload::<crate::scenery::DraggedAsset>() {
            feed.with_pointer(screen, modifiers, |editor, pointer| {
                crate::scenery::drop_prop(editor, &dragged, pointer)
            });
        }
    }

    let has_pointer = editor.tools.hover.is_some_and(|hover| hover.0 == response.id);
    paint_overlays(ui, editor, view, has_pointer);
    tool_strip(ui, editor, view.rect());
    if editor.tools.tool.as_ref().is_some_and(|tool| tool.has_menu()) {
        response.context_menu(|ui| crate::select::context_menu(ui, editor));
    }
}

struct Feed<'a> {
    editor: &'a mut Editor,
    view: &'a dyn View,
    id: egui::Id,
}

impl Feed<'_> {
    fn is_pressed(&self) -> bool {
        self.editor.tools.press.as_ref().is_some_and(|press| press.view == self.id)
    }

    /// Reads the raw events, because a slow frame can hold a whole click or drag.
    fn buttons(&mut self, ui: &Ui, is_over: bool) {
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } = event else {
                continue;
            };
            if pressed && is_over && self.view.rect().contains(pos) {
                self.editor.document.end_tweak();
                self.editor.tools.press = Some(Press { view: self.id, origin: pos, moved: false });
                self.send(Phase::Press, pos, modifiers);
            } else if !pressed && self.is_pressed() {
                self.send(Phase::Drag, pos, modifiers);
                self.send(Phase::Release, pos, modifiers);
                self.editor.tools.press = None;
                ui.ctx().request_repaint();
            }
        }
    }

    fn send(&mut self, phase: Phase, screen: Pos2, modifiers: Modifiers) {
        self.with_pointer(screen, modifiers, |editor, pointer| {
            // The tool borrows the whole editor, so it is lifted out. It may be replaced meanwhile.
            if let Some(mut tool) = editor.tools.tool.take() {
                tool.pointer(phase, pointer, editor);
                editor.tools.tool.get_or_insert(tool);
            }
        });
    }

    fn with_pointer(&mut self, screen: Pos2, modifiers: Modifiers, act: impl FnOnce(&mut Editor, &Pointer<'_>)) {
        let Self { editor, view, id } = self;
        let moved = editor.tools.press.as_mut().is_some_and(|press| {
            press.moved |= press.origin.distance(screen) > CLICK_REACH;
            press.moved
        });
        // A drag that ends in the sky must still end.
        let last_ground = editor.tools.ground_under_pointer().or(editor.tools.is_pressed().then(Default::default));
        // The map shows no heights, and asking for one would remake the land under the pointer at every step of a drag.
        let ground = match last_ground.filter(|_| view.is_map() && editor.document.in_gesture()) {
            Some(last) => view.on_plane(screen, last.y).map(|map| at_height(map, last.y)),
            None => view.ground_at(screen, editor.world()),
        };
        if let Some(ground) = ground.or(last_ground) {
            editor.tools.hover = Some((*id, ground));
            act(editor, &Pointer { screen, ground, modifiers, moved, view: *view });
        }
    }
}

fn paint_overlays(ui: &Ui, editor: &Editor, view: &dyn View, has_pointer: bool) {
    let mut overlay = Overlay::new(ui.painter_at(view.rect()), view);
    overlay.has_pointer = has_pointer;
    FEATURES.iter().for_each(|feature| (feature.overlay)(editor, &mut overlay));
    if let Some(tool) = &editor.tools.tool {
        tool.overlay(editor, &mut overlay);
        if has_pointer {
            ui.ctx().set_cursor_icon(tool.cursor());
        }
    }
    overlay.finish();
}

fn tool_strip(ui: &mut Ui, editor: &mut Editor, view: Rect) {
    let tools: Vec<&ToolKind> = editor.tools.kind().group.tools(editor).collect();
    if tools.len() > 1 {
        floating_controls(ui, "tool strip", view.shrink(theme::SPACE), |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
            tools.into_iter().for_each(|tool| Command::Use(tool).icon_button(ui, editor));
        });
    }
}

/// Controls at the top left of `room`, over a view, which keep the pointer from reaching it.
pub fn floating_controls(ui: &mut Ui, name: &str, room: Rect, controls: impl FnOnce(&mut Ui)) {
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(room));
    ui.scope_builder(UiBuilder::new().sense(Sense::click_and_drag()), |ui| widgets::floating().show(ui, controls));
}
