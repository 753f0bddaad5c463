//! The map that ends a run on a level that forks, with the way that was taken drawn along it.

use chicane_formats::{Id, Level};
use chicane_game::arcade::{Arcade, Ending};
use chicane_world::network::Way;
use chicane_world::{Network, World};
use egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};
use glam::DVec2;

use super::canvas::{ALARM, Canvas, GOLD, INK};

const SIZE: egui::Vec2 = vec2(300.0, 196.0);
/// Puts it just under the banner.
const DROP: f32 = 90.0;
const PADDING: f32 = 16.0;
const CAPTION: f32 = 20.0;
const POINTS: u32 = 120;
const TRACING_S: f64 = 1.5;
const LONGEST_CAPTION: usize = 48;
const NOT_TAKEN: Color32 = Color32::from_rgb(0x66, 0x6c, 0x8c);

/// Paints nothing on a level with only one way. The way is traced over the first moments of `since_s`, from the end of the run.
pub(super) fn paint(canvas: &Canvas, world: &World, arcade: &Arcade, since_s: Option<f64>) {
    let network = world.network();
    if !network.side_roads().iter().any(|member| member.is_raced()) {
        return;
    }
    let plate = canvas.plate(Align2::CENTER_CENTER, SIZE, vec2(0.0, DROP));
    // A second coat, since the car is behind it.
    canvas.plate(Align2::CENTER_CENTER, SIZE, vec2(0.0, DROP));
    let mut room = plate.shrink(PADDING * canvas.scale);
    room.max.y -= CAPTION * canvas.scale;
    let chart = Chart::fitting(network, room);
    for member in network.roads().iter().filter(|member| member.role.is_none() || member.is_raced()) {
        let line = chart.line(member.road.length_m(), |distance_m| member.road.frame_at(distance_m).map());
        if let Some(&end) = line.last().filter(|_| member.joins.is_none() && !member.road.is_closed()) {
            canvas.painter.circle_filled(end, 4.0 * canvas.scale, NOT_TAKEN);
        }
        canvas.painter.line(line, Stroke::new(2.5 * canvas.scale, NOT_TAKEN));
    }

    let way = network.way_via(arcade.roads_taken()).unwrap_or_else(|| network.main_way());
    let traced = since_s.map_or(1.0, |since_s| (since_s / TRACING_S).min(1.0));
    let map_at = |distance_m: f64| network.frame_at(way.place_at(distance_m)).unwrap_or_default().map();
    let line = chart.line(driven_m(world, arcade, &way) * traced, map_at);
    let ends = line.first().copied().zip(line.last().copied());
    canvas.painter.line(line, Stroke::new(4.0 * canvas.scale, GOLD));
    if let Some((start, car)) = ends {
        canvas.painter.circle_filled(start, 4.0 * canvas.scale, INK);
        canvas.painter.circle(car, 5.0 * canvas.scale, ALARM, Stroke::new(1.5 * canvas.scale, INK));
    }
    let caption = caption(&world.level, world.road.id(), arcade.roads_taken());
    canvas.text(canvas.at(plate.center_bottom(), 0.0, -PADDING), Align2::CENTER_CENTER, caption, 12.0, INK);
}

/// How much of `way` the run covered.
fn driven_m(world: &World, arcade: &Arcade, way: &Way) -> f64 {
    match arcade.ending() {
        Some(Ending::Finished) => way.length_m(),
        _ => way.distance_of(arcade.place(world)).unwrap_or(way.length_m()),
    }
}

/// The names of the roads that were taken. If they are too long, the last ones.
fn caption(level: &Level, main: Id, taken: &[Id]) -> String {
    let roads = if taken.is_empty() { &[main][..] } else { taken };
    let names: Vec<String> = roads.iter().map(|road| level.road_label(*road)).collect();
    let whole = format!("By {}", names.join(", then "));
    match whole.chars().count().saturating_sub(LONGEST_CAPTION) {
        0 => whole,
        excess => format!("…{}", whole.chars().skip(excess + 1).collect::<String>()),
    }
}

/// Puts places on the map into a box on the screen. A level that runs north and south is laid on its side.
struct Chart {
    middle: DVec2,
    centre: Pos2,
    points_per_m: f64,
    is_turned: bool,
}

impl Chart {
    fn fitting(network: &Network, room: Rect) -> Self {
        let [low, high] = network.bounds().unwrap_or_default();
        let size_m = (high - low).max(DVec2::ONE);
        let is_turned = size_m.y > size_m.x;
        let points_per_m =
            f64::min(f64::from(room.width()) / size_m.max_element(), f64::from(room.height()) / size_m.min_element());
        Self { middle: low.midpoint(high), centre: room.center(), points_per_m, is_turned }
    }

    fn line(&self, length_m: f64, map_at: impl Fn(f64) -> DVec2) -> Vec<Pos2> {
        let mut line = Vec::new();
        for point in 0..=POINTS {
            let away = (map_at(length_m * f64::from(point) / f64::from(POINTS)) - self.middle) * self.points_per_m;
            let away = if self.is_turned { away.perp() } else { away }.as_vec2();
            line.push(self.centre + vec2(away.x, away.y));
        }
        // Points that almost coincide make egui's joins spike.
        line.dedup_by(|next, last| next.distance(*last) < 1.5);
        line
    }
}
