//! How the pointer, the keys and the rest of the editor move the 3D pane's camera.

use chicane_core::Context;
use chicane_core::context::SELECT_TOOL;
use chicane_core::view::{Ground, View};
use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Response, Ui};
use glam::DVec3;

use super::{Orbit, View3d};

/// Following the road cursor comes in at least this close.
const FOLLOWING_M: f64 = 220.0;
/// Flying covers the camera's distance from its target in about a second, within these speeds.
const SLOWEST_MPS: f64 = 25.0;
const FASTEST_MPS: f64 = 2_000.0;
const SHIFT_SPEED_UP: f64 = 4.0;
/// Each key, and the way that it flies: x is to the right, y is up and z is ahead.
const FLYING_KEYS: [(Key, DVec3); 6] = [
    (Key::D, DVec3::X),
    (Key::A, DVec3::NEG_X),
    (Key::E, DVec3::Y),
    (Key::Q, DVec3::NEG_Y),
    (Key::W, DVec3::Z),
    (Key::S, DVec3::NEG_Z),
];

/// What the camera is doing, and the requests that it last followed.
#[derive(Default)]
pub(super) struct Navigator {
    alt_orbiting: bool,
    flight: Option<Flight>,
    framed: u64,
    cursor_moves: u64,
}

/// Lasts while the right button is down.
#[derive(Default)]
struct Flight {
    held_keys: Vec<Key>,
    has_moved: bool,
}

impl View3d {
    /// Moves the camera. Returns whether the pointer is busy with that.
    pub(super) fn navigate(&mut self, ui: &Ui, cx: &mut Context, response: &Response) -> bool {
        self.navigator.follow_requests(&mut self.orbit, cx, response.rect.aspect_ratio().into());
        let has_flown = self.navigator.fly(&mut self.orbit, ui, cx, response);
        self.navigator.watch_for_alt_drag(ui, cx, response);

        let holds_space = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
        let holds_shift = ui.input(|input| input.modifiers.shift);
        let orbiting = self.navigator.alt_orbiting || response.dragged_by(PointerButton::Middle);
        let looking = response.dragged_by(PointerButton::Secondary);
        let pulled = ui.input(|input| input.pointer.delta());
        if (holds_space && response.dragged()) || (orbiting && holds_shift) {
            self.orbit.pan(pulled, response.rect.height());
        } else if orbiting {
            self.orbit.swing(pulled);
        } else if looking {
            self.orbit.look(pulled);
        }
        if let Some(pointer) = response.hover_pos() {
            self.scroll(ui, cx, pointer, response.rect.height());
        }
        if orbiting || looking {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        orbiting || looking || holds_space || has_flown
    }

    /// Two fingers on a touchpad pan. A wheel or a pinch zooms.
    fn scroll(&mut self, ui: &Ui, cx: &Context, pointer: Pos2, pane_height: f32) {
        let scrolled = ui.input(|input| input.smooth_scroll_delta());
        let mut zoom = ui.input(|input| input.zoom_delta());
        if cx.preferences.scrolling.pans(ui) {
            self.orbit.pan(scrolled, pane_height);
        } else {
            zoom *= (scrolled.y / 250.0).exp();
        }
        if zoom != 1.0 {
            let ground = self.view(&cx.document).and_then(|view| view.ground_at(pointer, cx.world()));
            self.orbit.zoom(ground.unwrap_or(self.orbit.target), zoom.into());
        }
    }
}

impl Navigator {
    /// Shows what the views were asked to frame, or else the place that the road cursor has moved to.
    fn follow_requests(&mut self, orbit: &mut Orbit, cx: &Context, aspect: f64) {
        let road = cx.cursor_road();
        if self.framed != cx.framing.requests {
            orbit.frame(cx.framing.bounds, &Ground::of(&cx.document), aspect);
        } else if self.cursor_moves != cx.cursor.moves && !road.is_empty() {
            orbit.target = road.frame_at(cx.cursor.distance_m).position;
            orbit.distance_m = orbit.distance_m.min(FOLLOWING_M);
        }
        self.framed = cx.framing.requests;
        self.cursor_moves = cx.cursor.moves;
    }

    fn watch_for_alt_drag(&mut self, ui: &Ui, cx: &mut Context, response: &Response) {
        let starts = ui.input(|input| input.modifiers.alt) && response.drag_started_by(PointerButton::Primary);
        // On something that can be moved, Alt+drag raises it instead.
        let has_hold = cx.tools.kind().id == SELECT_TOOL && cx.document.in_gesture();
        if starts && !has_hold {
            cx.cancel_gesture();
            self.alt_orbiting = true;
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.alt_orbiting = false;
        }
    }

    /// Flies by the keys while the right button is down. Returns whether they have been used since it went down.
    fn fly(&mut self, orbit: &mut Orbit, ui: &Ui, cx: &mut Context, response: &Response) -> bool {
        let is_down = ui.input(|input| input.pointer.secondary_down() && input.focused);
        if is_down && response.is_pointer_button_down_on() && self.flight.is_none() && !cx.keys_captured {
            self.flight = Some(Flight::default());
            cx.keys_captured = true;
        }
        let Some(flight) = &mut self.flight else { return false };
        ui.input(|input| flight.read_keys(&input.events));
        flight.advance(orbit, ui);
        let has_moved = flight.has_moved;
        if !is_down {
            self.flight = None;
            cx.keys_captured = false;
        }
        has_moved
    }
}

impl Flight {
    fn read_keys(&mut self, events: &[Event]) {
        for event in events {
            let Event::Key { key, physical_key, pressed, .. } = *event else { continue };
            // By their place on the keyboard, whatever its layout.
            let key = physical_key.unwrap_or(key);
            self.held_keys.retain(|held| *held != key);
            if pressed {
                self.held_keys.push(key);
            }
        }
    }

    fn advance(&mut self, orbit: &mut Orbit, ui: &Ui) {
        let mut way = DVec3::ZERO;
        for (key, own_way) in FLYING_KEYS {
            if self.held_keys.contains(&key) {
                way += own_way;
            }
        }
        if way == DVec3::ZERO {
            return;
        }
        let mut speed_mps = orbit.distance_m.clamp(SLOWEST_MPS, FASTEST_MPS);
        if ui.input(|input| input.modifiers.shift) {
            speed_mps *= SHIFT_SPEED_UP;
        }
        let frame_s = ui.input(|input| input.stable_dt.min(0.1));
        let [right, _, ahead] = orbit.camera().axes();
        let velocity_mps = (right * way.x + DVec3::Y * way.y + ahead * way.z) * speed_mps;
        orbit.shift(velocity_mps * f64::from(frame_s));
        self.has_moved = true;
        ui.ctx().request_repaint();
    }
}
