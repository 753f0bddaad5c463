//! Draws what a race makes of the markers: each car's place on the grid, and the gates in their order.

use chicane_core::Context;
use chicane_core::context::ToolGroup;
use chicane_core::ui::theme;
use chicane_core::view::outline::beside;
use chicane_core::view::{Overlay, paint_tag};
use chicane_world::Pose;
use chicane_world::course::{Course, Gate, grid_slots};
use egui::{Shape, Stroke};

const SLOT_HALF_WIDTH_M: f64 = 1.2;
const SLOT_HALF_LENGTH_M: f64 = 2.0;
/// Slots show once a screen point covers less than this.
const SLOT_ZOOM_M: f64 = 0.6;
/// How far a gate's arrow reaches.
const ARROW_POINTS: f64 = 16.0;
/// How far a gate's name stands from its post.
const NAME_GAP_POINTS: f64 = 12.0;

pub(super) fn paint(course: &Course, cx: &Context, overlay: &Overlay<'_>) {
    let is_at_work = cx.tools.kind().group == ToolGroup::Course;
    if overlay.view.is_map() || is_at_work {
        for slot in grid_slots(cx.raced(), cx.level().settings.race.racers) {
            paint_slot(overlay, slot);
        }
    }
    let mut number = 0;
    for (index, gate) in course.gates.iter().enumerate() {
        if index > 0 && gate.source.is_some() {
            number += 1;
        }
        let is_hidden = gate.source.is_some_and(|id| cx.visibility.is_hidden(id));
        let is_selected = gate.source.is_some_and(|id| cx.document.selection.contains(&id));
        if is_hidden || !(is_at_work || is_selected) {
            continue;
        }
        let name = match gate.source {
            _ if index == 0 => "Start".to_owned(),
            Some(_) => number.to_string(),
            None if index + 1 == course.gates.len() && !course.world.road.is_closed() => "Finish".to_owned(),
            None => "Auto".to_owned(),
        };
        paint_gate(overlay, gate, &name);
    }
}

/// It is open at the back, as on a real grid.
fn paint_slot(overlay: &Overlay<'_>, slot: Pose) {
    if overlay.view.metres_per_point(slot.position) < SLOT_ZOOM_M {
        let corners = [
            beside(slot, -SLOT_HALF_WIDTH_M, -SLOT_HALF_LENGTH_M),
            beside(slot, -SLOT_HALF_WIDTH_M, SLOT_HALF_LENGTH_M),
            beside(slot, SLOT_HALF_WIDTH_M, SLOT_HALF_LENGTH_M),
            beside(slot, SLOT_HALF_WIDTH_M, -SLOT_HALF_LENGTH_M),
        ];
        overlay.path(corners, (1.5, theme::MARKER));
    }
}

fn paint_gate(overlay: &Overlay<'_>, gate: &Gate, name: &str) {
    let pose = Pose { position: gate.position, heading_rad: gate.heading_rad };
    let point_m = overlay.view.metres_per_point(gate.position);
    // The designer's own gates are drawn with the other objects.
    if gate.source.is_none()
        && let [Some(left), Some(right)] = gate.posts().map(|post| overlay.on_screen(post))
    {
        overlay.painter.extend(Shape::dashed_line(&[left, right], Stroke::new(1.5, theme::MARKER), 4.0, 3.0));
    }
    let arrow_m = ARROW_POINTS * point_m;
    if gate.one_way && gate.half_width_m > arrow_m / 2.0 {
        overlay.arrow(gate.position, beside(pose, 0.0, arrow_m), (1.5, theme::MARKER));
    }
    let gap_m = (NAME_GAP_POINTS + 2.5 * name.len() as f64) * point_m;
    if let Some(screen) = overlay.on_screen(beside(pose, gate.half_width_m + gap_m, 0.0)) {
        paint_tag(&overlay.painter, screen, name, theme::MARKER);
    }
}
