//! The player's speed through the run, filled in from below.

use chicane_core::ui::theme;
use chicane_formats::replay::{POSE_TICKS, RecordedPose};
use chicane_game::replay::Recording;
use egui::{Align2, Mesh, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::ruler::Ruler;

/// With no more room than this, in points, the graph is left out.
const LEAST_HEIGHT: f32 = 8.0;
/// The top of the graph is never a lower speed than this.
const LEAST_TOP_MPS: f32 = 10.0;

pub(super) fn paint(painter: &Painter, ruler: &Ruler, rect: Rect, recording: &Recording) {
    let Some(poses) = recording.poses().first() else { return };
    if rect.height() <= LEAST_HEIGHT {
        return;
    }
    let line = line_of(poses, *recording.ticks().start(), ruler, rect);
    painter.add(fill_under(&line, rect.bottom()));
    painter.line(line, Stroke::new(1.2, theme::INFO));
    let corner = rect.right_bottom() - vec2(6.0, 4.0);
    painter.text(corner, Align2::RIGHT_BOTTOM, "Speed", theme::regular(theme::SMALL_SIZE), theme::SUBDUED);
}

fn line_of(poses: &[RecordedPose], first_tick: u64, ruler: &Ruler, rect: Rect) -> Vec<Pos2> {
    let most_points = (rect.width() as usize / 2).max(1);
    let stride = poses.len() / most_points + 1;
    let speeds_mps = poses.iter().step_by(stride).map(|pose| pose.speed_mps.abs());
    let top_mps = speeds_mps.fold(LEAST_TOP_MPS, f32::max);

    let mut line = Vec::with_capacity(most_points);
    for (index, pose) in poses.iter().enumerate().step_by(stride) {
        let x = ruler.x_of(first_tick + index as u64 * POSE_TICKS);
        let height = pose.speed_mps.abs() / top_mps * (rect.height() - 4.0);
        line.push(pos2(x, rect.bottom() - 2.0 - height));
    }
    line
}

fn fill_under(line: &[Pos2], bottom: f32) -> Mesh {
    let mut fill = Mesh::default();
    for &point in line {
        let top = fill.vertices.len() as u32;
        fill.colored_vertex(point, theme::INFO.gamma_multiply(0.3));
        fill.colored_vertex(pos2(point.x, bottom), theme::INFO.gamma_multiply(0.04));
        if top > 0 {
            fill.add_triangle(top - 2, top - 1, top);
            fill.add_triangle(top - 1, top, top + 1);
        }
    }
    fill
}
