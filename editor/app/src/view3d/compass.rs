//! The corner gizmo: drag it to orbit, or click a direction to look from there.

use std::f64::consts::{FRAC_PI_2, PI};

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::DVec3;

use super::Orbit;
use super::gizmo::AXIS_COLOURS;
use super::orbit::STEEPEST_RAD;
use crate::ui::theme;

const RADIUS: f32 = 33.0;
const KNOB_RADIUS: f32 = 8.0;
/// How far down the camera looks from a side.
const SIDE_PITCH_RAD: f64 = 0.3;

/// A direction, its letter, its name, its colour, and the heading that looks from it. From above, north is up.
const KNOBS: [(DVec3, &str, &str, Color32, f64); 5] = [
    (DVec3::NEG_Z, "N", "the north", AXIS_COLOURS[2], PI),
    (DVec3::X, "E", "the east", AXIS_COLOURS[0], -FRAC_PI_2),
    (DVec3::Z, "S", "the south", AXIS_COLOURS[2], 0.0),
    (DVec3::NEG_X, "W", "the west", AXIS_COLOURS[0], FRAC_PI_2),
    (DVec3::Y, "Y", "above", AXIS_COLOURS[1], 0.0),
];

/// Shows it with its top right at `corner`, and returns the room that it takes.
pub(super) fn show(ui: &mut Ui, orbit: &mut Orbit, corner: Pos2) -> Rect {
    let rect = Align2::RIGHT_TOP.anchor_size(corner, Vec2::splat(2.0 * RADIUS));
    let disc = ui.interact(rect, ui.scope_id().with("compass"), Sense::click_and_drag());
    disc.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Orbit the view"));
    ui.painter().circle_filled(rect.center(), RADIUS, theme::SCRIM);
    let mut pulled = disc.drag_delta();
    disc.on_hover_text(
        "Drag to orbit, or use Alt+drag or the middle button.\nHold the right button and fly with W, A, S, D, Q and E.",
    );

    let [right, up, forward] = orbit.camera().axes();
    let mut knobs = KNOBS;
    knobs.sort_by(|a, b| b.0.dot(forward).total_cmp(&a.0.dot(forward)));
    for (way, letter, name, colour, heading_rad) in knobs {
        let centre = rect.center() + vec2(way.dot(right) as f32, -way.dot(up) as f32) * (RADIUS - KNOB_RADIUS - 2.0);
        let area = Rect::from_center_size(centre, Vec2::splat(2.0 * KNOB_RADIUS));
        let knob = ui.interact(area, ui.scope_id().with(letter), Sense::click_and_drag());
        knob.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Look from {name}")));
        ui.painter().line_segment([rect.center(), centre], Stroke::new(1.5, colour));
        ui.painter().circle_filled(centre, KNOB_RADIUS - 1.0, if knob.hovered() { theme::STRONG } else { colour });
        ui.painter().text(centre, Align2::CENTER_CENTER, letter, theme::bold(9.5), theme::PANEL);
        pulled += knob.drag_delta();
        if knob.clicked() {
            let pitch_rad = if way == DVec3::Y { STEEPEST_RAD } else { SIDE_PITCH_RAD };
            *orbit = Orbit { heading_rad, pitch_rad, ..*orbit };
            ui.ctx().request_repaint();
        }
    }
    if pulled != Vec2::ZERO {
        orbit.swing(pulled * 2.0);
        ui.ctx().request_repaint();
    }
    rect
}
