//! Feeds a view's pointer to the tool in use, and draws the overlays and the tool strip over it.

use chicane_world::maths::at_height;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Response, Sense, Ui, UiBuilder};
use glam::DVec3;

use crate::context::{Context, Press, SELECT_TOOL};
use crate::selecting::context_menu;
use crate::subject::Others;
use crate::ui::{theme, widgets};
use crate::view::{Overlay, Phase, Pointer, View};

/// A press that moves less than this is a click.
const CLICK_REACH: f32 = 4.0;

/// Runs the tools in a view. Call it after drawing the world, with the view's click-and-drag `response`.
///
/// While `navigating`, the pointer moves the camera or a gizmo, and starts nothing.
pub fn interact(
    ui: &mut Ui,
    cx: &mut Context,
    others: &mut Others<'_>,
    response: &Response,
    view: &dyn View,
    navigating: bool,
) {
    if !cx.command(cx.tools.kind().id).is_enabled() {
        cx.use_tool(SELECT_TOOL);
    }
    if !cx.tools.is_pressed() {
        cx.tools.hover.take_if(|(hovered, _)| *hovered == response.id);
    }
    // What the tool last found under the pointer no longer holds, and neither does its hint.
    if navigating && response.hovered() && !others.is_tool_midway(cx) {
        cx.tools.restart();
    }
    Feed { cx, others, view, response }.run(ui, navigating);

    let has_pointer = cx.tools.hover.is_some_and(|(hovered, _)| hovered == response.id);
    paint_overlays(ui, cx, others, view, has_pointer);
    tool_strip(ui, cx, view.rect());
    if others.tool(cx).is_some_and(|tool| tool.has_menu()) {
        response.context_menu(|ui| context_menu(ui, cx));
    }
}

/// One view's pointer, on its way to the tool.
struct Feed<'a, 'others> {
    cx: &'a mut Context,
    others: &'a mut Others<'others>,
    view: &'a dyn View,
    response: &'a Response,
}

impl Feed<'_, '_> {
    fn run(&mut self, ui: &Ui, navigating: bool) {
        let response = self.response;
        let is_free = !navigating && !ui.ctx().any_popup_open();
        let is_over = is_free && (response.hovered() || response.is_pointer_button_down_on());
        self.buttons(ui, is_over);

        let (latest, modifiers) = ui.input(|input| (input.pointer.latest_pos(), input.modifiers));
        let Some(screen) = latest else { return };
        if self.is_pressed() {
            self.send(Phase::Drag, screen, modifiers);
        } else if is_over && !self.cx.tools.is_pressed() {
            self.send(Phase::Hover, screen, modifiers);
        }
        if response.double_clicked() && !navigating {
            self.send(Phase::DoubleClick, screen, modifiers);
        }
        if response.secondary_clicked() && !navigating {
            self.send(Phase::SecondaryClick, screen, modifiers);
        }
        let is_released_here = response.contains_pointer() && ui.input(|input| input.pointer.any_released());
        if is_released_here && egui::DragAndDrop::has_any_payload(ui.ctx()) {
            self.with_pointer(screen, modifiers, |cx, others, pointer| others.dropped_on_view(cx, response, pointer));
        }
    }

    fn is_pressed(&self) -> bool {
        self.cx.tools.press.as_ref().is_some_and(|press| press.view == self.response.id)
    }

    /// Reads the raw events, because a slow frame can hold a whole click or drag.
    fn buttons(&mut self, ui: &Ui, is_over: bool) {
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } = event else {
                continue;
            };
            if pressed && is_over && self.view.rect().contains(pos) {
                self.cx.document.end_tweak();
                self.cx.tools.press = Some(Press { view: self.response.id, origin: pos, moved: false });
                self.send(Phase::Press, pos, modifiers);
            } else if !pressed && self.is_pressed() {
                self.send(Phase::Drag, pos, modifiers);
                self.send(Phase::Release, pos, modifiers);
                self.cx.tools.press = None;
                ui.ctx().request_repaint();
            }
        }
    }

    fn send(&mut self, phase: Phase, screen: Pos2, modifiers: Modifiers) {
        self.with_pointer(screen, modifiers, |cx, others, pointer| {
            if let Some(mut tool) = others.tool(cx) {
                tool.pointer(cx, phase, pointer);
            }
        });
    }

    fn with_pointer(
        &mut self,
        screen: Pos2,
        modifiers: Modifiers,
        act: impl FnOnce(&mut Context, &mut Others<'_>, &Pointer<'_>),
    ) {
        let mut moved = false;
        if let Some(press) = &mut self.cx.tools.press {
            press.moved |= press.origin.distance(screen) > CLICK_REACH;
            moved = press.moved;
        }
        let Some(ground) = self.ground_at(screen) else { return };
        self.cx.tools.hover = Some((self.response.id, ground));
        let handles = self.others.handles(self.cx);
        let pointer = Pointer { screen, ground, modifiers, moved, view: self.view, handles: &handles };
        act(self.cx, self.others, &pointer);
    }

    fn ground_at(&self, screen: Pos2) -> Option<DVec3> {
        let tools = &self.cx.tools;
        // A drag that ends in the sky must still end.
        let last = tools.ground_under_pointer().or(tools.is_pressed().then_some(DVec3::ZERO));
        // The map shows no heights, and asking for one would remake the land under the pointer at every step of a drag.
        let keeps_height = self.view.is_map() && self.cx.document.in_gesture();
        let ground = match last {
            Some(last) if keeps_height => self.view.on_plane(screen, last.y).map(|map| at_height(map, last.y)),
            _ => self.view.ground_at(screen, self.cx.world()),
        };
        ground.or(last)
    }
}

fn paint_overlays(ui: &Ui, cx: &Context, others: &mut Others<'_>, view: &dyn View, has_pointer: bool) {
    let mut overlay = Overlay::new(ui.painter_at(view.rect()), view);
    overlay.has_pointer = has_pointer;
    overlay.handles = others.handles(cx);
    others.overlay(cx, &mut overlay);
    if let Some(tool) = others.tool(cx) {
        tool.overlay(cx, &mut overlay);
        if has_pointer {
            ui.ctx().set_cursor_icon(tool.cursor());
        }
    }
    overlay.finish();
}

fn tool_strip(ui: &mut Ui, cx: &mut Context, view: Rect) {
    let tools = cx.tools_in(cx.tools.kind().group);
    if tools.len() > 1 {
        floating_controls(ui, "tool strip", view.shrink(theme::SPACE), |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
            for tool in tools {
                tool.icon_button(ui, cx);
            }
        });
    }
}

/// Controls at the top left of `room`, over a view, which keep the pointer from reaching it.
pub fn floating_controls(ui: &mut Ui, name: &str, room: Rect, controls: impl FnOnce(&mut Ui)) {
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(room));
    ui.scope_builder(UiBuilder::new().sense(Sense::click_and_drag()), |ui| widgets::floating().show(ui, controls));
}
