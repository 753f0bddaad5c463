//! Draws what a race makes of the markers: each car's place on the grid, and the gates in their order.

use chicane_formats::Mode;
use chicane_world::Pose;
use chicane_world::course::{Gate, grid_slots};
use egui::{Shape, Stroke};

use crate::Editor;
use crate::ui::theme;
use crate::viewport::outline::beside;
use crate::viewport::{Overlay, ToolGroup, paint_tag};

/// A grid slot's half-width and half-length.
const SLOT_M: (f64, f64) = (1.2, 2.0);
/// Slots show once a screen point covers less than this.
const SLOT_ZOOM_M: f64 = 0.6;
/// In screen points: how far a gate's arrow reaches, and how far its number stands from its post.
const ARROW: f64 = 16.0;
const NUMBER_GAP: f64 = 12.0;

pub fn paint(editor: &Editor, overlay: &Overlay<'_>) {
    let Some(course) = editor.nav.course().filter(|_| editor.level().mode == Mode::Race) else { return };
    let is_at_work = editor.tools.kind().group == ToolGroup::Course;
    if overlay.view.is_map() || is_at_work {
        slots(overlay, &grid_slots(editor.world(), editor.level().settings.race.racers));
    }
    let mut number = 0;
    for (index, gate) in course.gates.iter().enumerate() {
        number += usize::from(index > 0 && gate.source.is_some());
        let is_selected = gate.source.is_some_and(|id| editor.document.selection.contains(&id));
        if gate.source.is_some_and(|id| editor.select.is_hidden(id)) || !(is_at_work || is_selected) {
            continue;
        }
        let name = match gate.source {
            _ if index == 0 => "Start".to_owned(),
            Some(_) => number.to_string(),
            None if index + 1 == course.gates.len() && !course.world.road.is_closed() => "Finish".to_owned(),
            None => "Auto".to_owned(),
        };
        self::gate(overlay, gate, &name);
    }
}

/// Each slot is open at the back, as on a real grid.
fn slots(overlay: &Overlay<'_>, slots: &[Pose]) {
    let (across_m, ahead_m) = SLOT_M;
    for &slot in slots.iter().filter(|slot| overlay.view.metres_per_point(slot.position) < SLOT_ZOOM_M) {
        let corners = [(-across_m, -ahead_m), (-across_m, ahead_m), (across_m, ahead_m), (across_m, -ahead_m)];
        overlay.path(corners.map(|(right_m, ahead_m)| beside(slot, right_m, ahead_m)), (1.5, theme::MARKER));
    }
}

fn gate(overlay: &Overlay<'_>, gate: &Gate, name: &str) {
    let pose = Pose { position: gate.position, heading_rad: gate.heading_rad };
    let point_m = overlay.view.metres_per_point(gate.position);
    // The designer's own gates are drawn with the other objects.
    if let (None, [Some(left), Some(right)]) = (gate.source, gate.posts().map(|post| overlay.on_screen(post))) {
        overlay.painter.extend(Shape::dashed_line(&[left, right], Stroke::new(1.5, theme::MARKER), 4.0, 3.0));
    }
    if gate.one_way && gate.half_width_m > ARROW * point_m / 2.0 {
        overlay.arrow(gate.position, beside(pose, 0.0, ARROW * point_m), (1.5, theme::MARKER));
    }
    let gap_m = (NUMBER_GAP + 2.5 * name.len() as f64) * point_m;
    if let Some(screen) = overlay.on_screen(beside(pose, gate.half_width_m + gap_m, 0.0)) {
        paint_tag(&overlay.painter, screen, name, theme::MARKER);
    }
}
