//! The corner gizmo: drag it to orbit, or click a direction to look from there.

use std::f64::consts::{FRAC_PI_2, PI};

use chicane_core::ui::theme;
use egui::{Align2, Color32, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::DVec3;

use super::Orbit;
use super::gizmo::AXIS_COLOURS;
use super::orbit::STEEPEST_RAD;

const RADIUS: f32 = 33.0;
const KNOB_RADIUS: f32 = 8.0;
/// How far a knob is from the middle when its direction lies across the screen.
const ARM: f32 = RADIUS - KNOB_RADIUS - 2.0;
/// How far down the camera looks from a side.
const SIDE_PITCH_RAD: f64 = 0.3;

/// A direction to look from.
struct Knob {
    way: DVec3,
    letter: &'static str,
    name: &'static str,
    colour: Color32,
    /// The heading that looks from it. From above, north is up.
    heading_rad: f64,
}

const KNOBS: [Knob; 5] = [
    Knob { way: DVec3::NEG_Z, letter: "N", name: "the north", colour: AXIS_COLOURS[2], heading_rad: PI },
    Knob { way: DVec3::X, letter: "E", name: "the east", colour: AXIS_COLOURS[0], heading_rad: -FRAC_PI_2 },
    Knob { way: DVec3::Z, letter: "S", name: "the south", colour: AXIS_COLOURS[2], heading_rad: 0.0 },
    Knob { way: DVec3::NEG_X, letter: "W", name: "the west", colour: AXIS_COLOURS[0], heading_rad: FRAC_PI_2 },
    Knob { way: DVec3::Y, letter: "Y", name: "above", colour: AXIS_COLOURS[1], heading_rad: 0.0 },
];

/// Shows it with its top right at `corner`, and returns the room that it takes.
pub(super) fn show(orbit: &mut Orbit, ui: &mut Ui, corner: Pos2) -> Rect {
    let rect = Align2::RIGHT_TOP.anchor_size(corner, Vec2::splat(2.0 * RADIUS));
    let disc = ui.interact(rect, ui.scope_id().with("compass"), Sense::click_and_drag());
    disc.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Orbit the view"));
    ui.painter().circle_filled(rect.center(), RADIUS, theme::SCRIM);
    let mut pulled = disc.drag_delta();
    disc.on_hover_text(
        "Drag to orbit, or use Alt+drag or the middle button.\nHold the right button and fly with W, A, S, D, Q and E.",
    );

    let [right, up, forward] = orbit.camera().axes();
    let mut farthest_first = KNOBS;
    farthest_first.sort_by(|a, b| b.way.dot(forward).total_cmp(&a.way.dot(forward)));
    for knob in farthest_first {
        let arm = vec2(knob.way.dot(right) as f32, -knob.way.dot(up) as f32) * ARM;
        let response = knob.show(ui, rect.center(), arm);
        pulled += response.drag_delta();
        if response.clicked() {
            orbit.heading_rad = knob.heading_rad;
            orbit.pitch_rad = if knob.way == DVec3::Y { STEEPEST_RAD } else { SIDE_PITCH_RAD };
            ui.ctx().request_repaint();
        }
    }
    if pulled != Vec2::ZERO {
        orbit.swing(pulled * 2.0);
        ui.ctx().request_repaint();
    }
    rect
}

impl Knob {
    fn show(&self, ui: &Ui, hub: Pos2, arm: Vec2) -> Response {
        let centre = hub + arm;
        let area = Rect::from_center_size(centre, Vec2::splat(2.0 * KNOB_RADIUS));
        let response = ui.interact(area, ui.scope_id().with(self.letter), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Look from {}", self.name)));
        let fill = if response.hovered() { theme::STRONG } else { self.colour };
        let painter = ui.painter();
        painter.line_segment([hub, centre], Stroke::new(1.5, self.colour));
        painter.circle_filled(centre, KNOB_RADIUS - 1.0, fill);
        painter.text(centre, Align2::CENTER_CENTER, self.letter, theme::bold(9.5), theme::PANEL);
        response
    }
}
