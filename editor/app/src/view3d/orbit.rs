//! The 3D pane's camera, and how the pointer and the keys move it.

use chicane_formats::limits::COORDINATE_M;
use chicane_render::view3d::Camera;
use chicane_world::maths::{at_height, forward};
use egui::{CursorIcon, Event, Key, PointerButton, Response, Ui, Vec2};
use glam::{DVec2, DVec3};

use crate::Editor;
use crate::terrain::Ground;
use crate::viewport::{SELECT_TOOL, View};

const FOV_DEG: f64 = 50.0;
const DISTANCES_M: (f64, f64) = (3.0, 300_000.0);
/// Just short of straight down, where the camera's heading would be lost.
pub(super) const STEEPEST_RAD: f64 = 1.56;
const TURN_PER_POINT_RAD: f64 = 0.006;
const LEAST_FRAMED_M: f64 = 70.0;
/// Following the road cursor comes in at least this close.
const FOLLOWING_M: f64 = 220.0;
/// Flying covers the camera's distance from its target in about a second, within these speeds.
const FLYING_MPS: (f64, f64) = (25.0, 2_000.0);
const SHIFT_SPEED_UP: f64 = 4.0;
const FLYING_KEYS: [(Key, DVec3); 6] = [
    (Key::D, DVec3::X),
    (Key::A, DVec3::NEG_X),
    (Key::E, DVec3::Y),
    (Key::Q, DVec3::NEG_Y),
    (Key::W, DVec3::Z),
    (Key::S, DVec3::NEG_Z),
];

/// A camera that looks at a place from some way off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub target: DVec3,
    pub heading_rad: f64,
    /// Positive looks down.
    pub pitch_rad: f64,
    pub distance_m: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: DVec3::ZERO, heading_rad: 0.0, pitch_rad: 0.65, distance_m: 300.0 }
    }
}

impl Orbit {
    pub fn camera(&self) -> Camera {
        let sight = at_height(forward(self.heading_rad) * self.pitch_rad.cos(), -self.pitch_rad.sin());
        Camera::looking_at(self.target - sight * self.distance_m, self.target, FOV_DEG)
    }

    /// Swings round the target. It goes no lower than level, unless it is there already.
    pub(super) fn swing(&mut self, points: Vec2) {
        let lowest_rad = self.pitch_rad.min(0.0);
        self.turn(points);
        self.pitch_rad = self.pitch_rad.max(lowest_rad);
    }

    fn turn(&mut self, points: Vec2) {
        self.heading_rad += f64::from(points.x) * TURN_PER_POINT_RAD;
        self.pitch_rad = (self.pitch_rad + f64::from(points.y) * TURN_PER_POINT_RAD).clamp(-STEEPEST_RAD, STEEPEST_RAD);
    }

    /// Turns where it stands.
    fn look(&mut self, points: Vec2) {
        let eye = self.camera().eye;
        self.turn(points / 2.0);
        self.shift(eye - self.camera().eye);
    }

    /// Slides over the land, so that the land follows the pointer.
    fn pan(&mut self, points: Vec2, pane_height: f32) {
        let per_point_m = self.camera().height_seen_m(self.distance_m) / f64::from(pane_height);
        let (ahead, foreshortening) = (forward(self.heading_rad), self.pitch_rad.sin().max(0.4));
        let over_map = ahead * f64::from(points.y) / foreshortening - ahead.perp() * f64::from(points.x);
        self.shift(at_height(over_map * per_point_m, 0.0));
    }

    /// Comes closer to `held`, which keeps its place on the screen.
    fn zoom(&mut self, held: DVec3, factor: f64) {
        let distance_m = (self.distance_m / factor).clamp(DISTANCES_M.0, DISTANCES_M.1);
        self.shift((held - self.target) * (1.0 - distance_m / self.distance_m));
        self.distance_m = distance_m;
    }

    fn shift(&mut self, by: DVec3) {
        self.target = (self.target + by).clamp(DVec3::splat(-COORDINATE_M), DVec3::splat(COORDINATE_M));
    }

    fn frame(&mut self, [low, high]: [DVec2; 2], ground: &Ground, aspect: f64) {
        let (middle, across_m) = (low.midpoint(high), (high - low).max_element().max(LEAST_FRAMED_M));
        self.target = at_height(middle, ground.height_at(middle));
        self.pitch_rad = self.pitch_rad.max(Self::default().pitch_rad);
        self.distance_m = (1.3 * across_m / aspect.min(1.2)).min(DISTANCES_M.1);
    }
}

/// What the camera is doing, and the requests that it last followed.
#[derive(Default)]
pub(super) struct Navigator {
    alt_orbiting: bool,
    /// While the right button is down: the flying keys that are, and whether any has been.
    flying: Option<(Vec<Key>, bool)>,
    framed: u64,
    cursor_moves: u64,
}

/// Moves the camera. Returns whether the pointer is busy with that.
pub(super) fn navigate(ui: &Ui, editor: &mut Editor, response: &Response) -> bool {
    follow_requests(editor, response.rect.aspect_ratio().into());
    let flew = fly(ui, editor, response);
    let (modifiers, pulled, is_held) =
        ui.input(|input| (input.modifiers, input.pointer.delta(), input.pointer.primary_down()));
    // On something that can be moved, Alt+drag raises it instead.
    let has_hold = editor.tools.kind().id == SELECT_TOOL && editor.document.in_gesture();
    if modifiers.alt && response.drag_started_by(PointerButton::Primary) && !has_hold {
        editor.cancel_gesture();
        editor.view3d.navigator.alt_orbiting = true;
    }
    editor.view3d.navigator.alt_orbiting &= is_held;

    let holds_space = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
    let orbiting = editor.view3d.navigator.alt_orbiting || response.dragged_by(PointerButton::Middle);
    let looking = response.dragged_by(PointerButton::Secondary);
    let orbit = &mut editor.view3d.orbit;
    if (holds_space && response.dragged()) || (orbiting && modifiers.shift) {
        orbit.pan(pulled, response.rect.height());
    } else if orbiting {
        orbit.swing(pulled);
    } else if looking {
        orbit.look(pulled);
    }
    if let Some(pointer) = response.hover_pos() {
        scroll(ui, editor, pointer, response.rect.height());
    }
    if orbiting || looking {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    orbiting || looking || holds_space || flew
}

fn follow_requests(editor: &mut Editor, aspect: f64) {
    let world = editor.world().clone();
    let super::State { orbit, navigator, .. } = &mut editor.view3d;
    let cursor_moved = std::mem::replace(&mut navigator.cursor_moves, editor.cursor.moves) != editor.cursor.moves;
    if std::mem::replace(&mut navigator.framed, editor.framing.requests) != editor.framing.requests {
        orbit.frame(editor.framing.bounds, &Ground::of(&editor.document), aspect);
    } else if cursor_moved && !world.road.is_empty() {
        orbit.target = world.road.frame_at(editor.cursor.distance_m).position;
        orbit.distance_m = orbit.distance_m.min(FOLLOWING_M);
    }
}

fn scroll(ui: &Ui, editor: &mut Editor, pointer: egui::Pos2, pane_height: f32) {
    let (scroll, pinch, source) =
        ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.scroll_source()));
    let is_trackpad = source == Some(egui::MouseWheelSource::Trackpad);
    if is_trackpad {
        editor.view3d.orbit.pan(scroll, pane_height);
    }
    let factor = f64::from(pinch * if is_trackpad { 1.0 } else { (scroll.y / 250.0).exp() });
    if factor != 1.0 {
        let held = super::view(editor).and_then(|view| view.ground_at(pointer, editor.world()));
        let orbit = &mut editor.view3d.orbit;
        orbit.zoom(held.unwrap_or(orbit.target), factor);
    }
}

/// Flies by the keys while the right button is down. Returns whether they have been used since it went down.
fn fly(ui: &Ui, editor: &mut Editor, response: &Response) -> bool {
    let is_down = ui.input(|input| input.pointer.secondary_down() && input.focused);
    let super::State { orbit, navigator, .. } = &mut editor.view3d;
    if is_down && response.is_pointer_button_down_on() && navigator.flying.is_none() && !editor.keys_captured {
        (navigator.flying, editor.keys_captured) = (Some(Default::default()), true);
    }
    let Some((held, flew)) = &mut navigator.flying else { return false };
    let (events, frame_s, hurries) =
        ui.input(|input| (input.events.clone(), input.stable_dt.min(0.1), input.modifiers.shift));
    for event in events {
        // By their place on the keyboard, whatever its layout.
        if let Event::Key { key, physical_key, pressed, .. } = event {
            held.retain(|other| *other != physical_key.unwrap_or(key));
            held.extend(pressed.then_some(physical_key.unwrap_or(key)));
        }
    }
    let way: DVec3 = FLYING_KEYS.iter().filter(|(key, _)| held.contains(key)).map(|(_, way)| way).sum();
    if way != DVec3::ZERO {
        let [right, _, ahead] = orbit.camera().axes();
        let speed_mps = orbit.distance_m.clamp(FLYING_MPS.0, FLYING_MPS.1) * if hurries { SHIFT_SPEED_UP } else { 1.0 };
        orbit.shift((right * way.x + DVec3::Y * way.y + ahead * way.z) * speed_mps * f64::from(frame_s));
        *flew = true;
        ui.ctx().request_repaint();
    }
    let flew = *flew;
    if !is_down {
        (navigator.flying, editor.keys_captured) = (None, false);
    }
    flew
}
