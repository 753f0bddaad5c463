//! Moves the selection by the arrow keys.

use chicane_core::Context;
use chicane_core::selecting::transform::shift;
use egui::{Event, InputState, Key};
use glam::DVec2;

const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

#[derive(Default)]
pub(super) struct Nudger {
    /// Whether an arrow key has gone down since the keys were last busy elsewhere.
    is_armed: bool,
}

impl Nudger {
    /// The arrow keys move the selection by a metre, or by ten with Shift. With Alt they raise and lower it.
    pub fn update(&mut self, cx: &mut Context) {
        if !keys_are_free(cx) {
            self.is_armed = false;
        } else if cx.egui.input(|input| input.events.iter().any(is_fresh_press)) {
            self.is_armed = true;
        }
        if self.is_armed {
            nudge(cx);
        }
    }
}

fn keys_are_free(cx: &Context) -> bool {
    let widget_has_keys = cx.egui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
    cx.is_editing() && !cx.keys_captured && !widget_has_keys && !cx.document.in_gesture()
}

/// A key that is still held from driving repeats, and that must not move anything.
fn is_fresh_press(event: &Event) -> bool {
    matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if ARROWS.contains(key))
}

fn nudge(cx: &mut Context) {
    let presses = cx.egui.input(arrow_presses);
    let modifiers = cx.egui.input(|input| input.modifiers);
    if presses == DVec2::ZERO || modifiers.command {
        return;
    }
    let step_m = if modifiers.shift { 10.0 } else { 1.0 };
    let by = presses * step_m;
    cx.document.edit("Nudge", |edit| {
        if modifiers.alt {
            shift(edit, DVec2::ZERO, -by.y);
        } else {
            shift(edit, by, 0.0);
        }
    });
}

/// This frame's presses, as steps to the right and down.
fn arrow_presses(input: &InputState) -> DVec2 {
    let presses = |key: Key| input.num_presses(key) as f64;
    let right = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    let down = presses(Key::ArrowDown) - presses(Key::ArrowUp);
    DVec2::new(right, down)
}
