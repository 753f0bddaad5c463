//! The handles that move, rotate and scale the selection in the 3D pane.

mod drag;
mod part;

use chicane_core::Context;
use chicane_core::context::SELECT_TOOL;
use chicane_core::ui::theme;
use chicane_core::view::paint_tag;
use egui::{Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Response, Ui, vec2};

use self::drag::Drag;
use self::part::Part;
use super::SpaceView;
use super::transform::Pivot;

/// X, Y and Z. Each arrow has its letter too.
pub(super) const AXIS_COLOURS: [Color32; 3] = [theme::ERROR, theme::SCATTER, theme::INFO];
/// The gizmo's radius on the screen.
const SIZE: f64 = 68.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Default)]
pub(super) struct Gizmo {
    pub mode: Mode,
    /// The part that is held, or under the pointer.
    hot: Option<Part>,
    drag: Option<Drag>,
}

impl Gizmo {
    /// Drags the handles. Returns whether the pointer is on one, so that the tool must leave it alone.
    pub fn interact(
        &mut self,
        ui: &Ui,
        cx: &mut Context,
        response: &Response,
        view: &SpaceView,
        navigating: bool,
    ) -> bool {
        let is_free = !navigating && !ui.ctx().any_popup_open();
        let is_over = is_free && (response.hovered() || response.is_pointer_button_down_on());
        let pivot = if is_over { shown_pivot(cx) } else { None };
        if !cx.document.in_gesture() {
            self.drag = None;
        }
        let was_held = self.read_buttons(ui, cx, pivot, view);

        let latest = ui.input(|input| input.pointer.latest_pos());
        if let Some(drag) = &mut self.drag {
            if let Some(screen) = latest {
                drag.follow(cx, view, screen, ui.input(|input| input.modifiers));
            }
            self.hot = Some(drag.part);
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else {
            self.hot = latest.and_then(|screen| Part::at(screen, self.mode, &pivot?, view));
            if self.hot.is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
        }
        was_held || self.hot.is_some()
    }

    /// Starts and ends drags. Returns whether a handle was held at any time in this frame.
    fn read_buttons(&mut self, ui: &Ui, cx: &mut Context, pivot: Option<Pivot>, view: &SpaceView) -> bool {
        let mut was_held = self.drag.is_some();
        // The raw events, because a slow frame can hold a whole drag.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                    self.drag = pivot.and_then(|pivot| self.grab(pos, pivot, view));
                    if let Some(drag) = &self.drag {
                        cx.document.begin(drag.part.label());
                        was_held = true;
                    }
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers } => {
                    if let Some(mut drag) = self.drag.take() {
                        drag.follow(cx, view, pos, modifiers);
                        cx.document.commit();
                    }
                }
                Event::WindowFocused(false) if self.drag.is_some() => {
                    self.drag = None;
                    cx.cancel_gesture();
                }
                _ => {}
            }
        }
        was_held
    }

    fn grab(&self, screen: Pos2, pivot: Pivot, view: &SpaceView) -> Option<Drag> {
        let part = Part::at(screen, self.mode, &pivot, view)?;
        Some(Drag::new(part, pivot, screen))
    }

    pub fn paint(&self, painter: &Painter, cx: &Context, view: &SpaceView) {
        let Some(pivot) = shown_pivot(cx) else { return };
        for part in Part::all(self.mode, &pivot) {
            part.paint(painter, &pivot, view, self.hot == Some(part));
        }
        if let Some(drag) = &self.drag
            && !drag.readout.is_empty()
            && let Some(pointer) = painter.ctx().pointer_latest_pos()
        {
            paint_tag(painter, pointer - vec2(0.0, 22.0), &drag.readout, theme::STRONG);
        }
    }
}

/// A gizmo shows only while the select tool is in use, and at rest.
fn shown_pivot(cx: &Context) -> Option<Pivot> {
    if cx.tools.kind().id != SELECT_TOOL || cx.tools.is_pressed() {
        return None;
    }
    Pivot::of(&cx.document)
}
