use chicane_game::Scene;
use chicane_world::World;
use chicane_world::course::Gate;
use chicane_world::maths::on_map;
use chicane_world::network::Network;
use egui::{Align2, Color32, Stroke, Vec2, vec2};
use glam::DVec2;

use super::canvas::{ALARM, Canvas, FAINT, GOLD, INK};
use chicane_kit::theme;

const SIDE: f32 = 92.0;
const PADDING: f32 = 10.0;
const POINTS: u32 = 160;
/// A side road gets a point for this much of its length.
const SIDE_STEP_M: f64 = 15.0;

/// The lap and its open side roads from above, in the top right corner.
#[derive(Default)]
pub struct Minimap {
    road_keys: Vec<u64>,
    /// The lap's first.
    outlines: Vec<Vec<DVec2>>,
}

impl Minimap {
    /// The scene's first `racers` actors get a dot, and so does any ghost.
    pub fn paint(&mut self, canvas: &Canvas, world: &World, scene: &Scene, racers: usize) {
        let network = world.network();
        let Some([low, high]) = network.bounds() else { return };
        self.trace(network);
        let plate = canvas.plate(Align2::RIGHT_TOP, Vec2::splat(SIDE), Vec2::ZERO).shrink(PADDING * canvas.scale);
        let middle = (low + high) / 2.0;
        let side_m = (high - low).max_element().max(1.0);
        let place = |map: DVec2| {
            let share = ((map - middle) / side_m).as_vec2();
            plate.clamp(plate.center() + vec2(share.x, share.y) * plate.width())
        };
        // A layout may start anywhere.
        let own_start = world.level.chosen_layout().and_then(|_| Gate::start_line(world));
        let start = own_start.map_or(world.road.frame_at(0.0).map(), |gate| on_map(gate.position));
        canvas.painter.circle_filled(place(start), 3.0 * canvas.scale, INK);
        for (member, outline) in network.roads().iter().zip(&self.outlines).rev() {
            let mut line: Vec<_> = outline.iter().copied().map(place).collect();
            // Points that almost coincide make egui's joins spike.
            line.dedup_by(|next, last| next.distance(*last) < 1.5);
            let (width, colour) = match member.role {
                None => (2.0, FAINT),
                Some(_) if member.is_raced() => (1.2, GOLD),
                Some(_) => (1.0, FAINT.gamma_multiply(0.4)),
            };
            canvas.painter.line(line, Stroke::new(width * canvas.scale, colour));
        }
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

    /// Makes the outlines again, if a road has changed.
    fn trace(&mut self, network: &Network) {
        let keys = network.roads().iter().map(|member| member.road.key());
        if keys.clone().eq(self.road_keys.iter().copied()) {
            return;
        }
        self.road_keys = keys.collect();
        self.outlines.clear();
        for member in network.roads() {
            let (road, length_m) = (&member.road, member.road.length_m());
            let legs = if member.role.is_none() { POINTS } else { ((length_m / SIDE_STEP_M) as u32).clamp(2, POINTS) };
            let stride = road.segments().len().div_ceil(legs as usize).max(1);
            let points = road.segments().iter().step_by(stride).map(|segment| segment.near.map());
            self.outlines.push(points.chain([road.frame_at(length_m).map()]).collect());
        }
    }
}
