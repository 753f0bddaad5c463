use chicane_game::Scene;
use chicane_world::Road;
use chicane_world::maths::on_map;
use egui::{Align2, Color32, Stroke, Vec2, vec2};
use glam::DVec2;

use super::canvas::{ALARM, Canvas, FAINT, INK};
use chicane_kit::theme;

const SIDE: f32 = 92.0;
const PADDING: f32 = 10.0;
const POINTS: u32 = 160;

/// The road from above, in the top right corner.
#[derive(Default)]
pub struct Minimap {
    road_key: u64,
    outline: Vec<DVec2>,
}

impl Minimap {
    /// The scene's first `racers` actors get a dot, and so does any ghost.
    pub fn paint(&mut self, canvas: &Canvas, road: &Road, scene: &Scene, racers: usize) {
        let Some([low, high]) = road.bounds() else { return };
        if self.road_key != road.key() {
            let step_m = road.length_m() / f64::from(POINTS);
            self.outline = (0..=POINTS).map(|point| road.frame_at(f64::from(point) * step_m).map()).collect();
            self.road_key = road.key();
        }
        let plate = canvas.plate(Align2::RIGHT_TOP, Vec2::splat(SIDE), Vec2::ZERO).shrink(PADDING * canvas.scale);
        let middle = (low + high) / 2.0;
        let side_m = (high - low).max_element().max(1.0);
        let place = |map: DVec2| {
            let share = ((map - middle) / side_m).as_vec2();
            plate.clamp(plate.center() + vec2(share.x, share.y) * plate.width())
        };
        let mut line: Vec<_> = self.outline.iter().copied().map(place).collect();
        // Points that almost coincide make egui's joins spike.
        line.dedup_by(|next, last| next.distance(*last) < 1.5);
        if let Some(&start) = line.first() {
            canvas.painter.circle_filled(start, 3.0 * canvas.scale, INK);
        }
        canvas.painter.line(line, Stroke::new(2.0 * canvas.scale, FAINT));
        for (index, actor) in scene.actors.iter().enumerate().rev() {
            let tint = actor.tint.map(theme::colour);
            let is_ghost = actor.opacity < 1.0;
            let (radius, colour, rim) = if index == scene.focus {
                (4.0, tint.unwrap_or(ALARM), INK)
            } else if index < racers {
                (2.8, tint.unwrap_or(INK), Color32::BLACK)
            } else if is_ghost {
                (2.8, Color32::TRANSPARENT, INK)
            } else {
                continue;
            };
            let dot = place(on_map(actor.pose.position));
            canvas.painter.circle(dot, radius * canvas.scale, colour, Stroke::new(1.2 * canvas.scale, rim));
        }
    }
}
