//! Draws what a bot is thinking, and the line that the ace plans.

use chicane_game::race::{Doing, Ray, Seen, Thought};
use chicane_world::maths::{at_height, forward};
use egui::Color32;
use glam::DVec3;

use super::watch::Watched;
use crate::Editor;
use crate::playtest::SpeedLine;
use crate::preview::venue;
use crate::ui::legend::Legend;
use crate::ui::theme;
use crate::viewport::Overlay;

const RAY: Color32 = theme::STRONG;
const ROUTE_POINT: Color32 = theme::SPAN;
const WORLD_POINT: Color32 = theme::INFO;
const AIM: Color32 = theme::GOOD;
const OFFSET: Color32 = theme::WARNING;
const AVOIDANCE: Color32 = theme::MARKER;
/// Points are named beside themselves once a metre is this long on the screen, so that colour isn't the only clue.
const NAMED_POINTS_PER_M: f64 = 2.0;

pub(super) fn paint(watched: &Watched<'_>, overlay: &mut Overlay<'_>) {
    let (venue, car) = (watched.recording.venue(), watched.car());
    let Some(thought) = watched.race.thought(venue, watched.index) else { return };
    let (position, radius_m) = (car.pose.position, venue.world.level.settings.car.radius_m);
    for other in watched.cars() {
        let team = watched.race.team_scores()[usize::from(other.team)].colour;
        let radius = (radius_m / overlay.view.metres_per_point(other.pose.position)).max(3.5);
        overlay.dot(other.pose.position, radius as f32, theme::colour(team));
    }
    let ring_m = radius_m.max(11.0 * overlay.view.metres_per_point(position));
    overlay.ring(position, ring_m, (2.0, theme::ACCENT));
    let ahead = at_height(forward(car.pose.heading_rad), 0.0) * ring_m;
    overlay.bold_path([position + ahead, position + ahead * 1.5], (2.0, theme::ACCENT));

    let mut keys = Vec::new();
    if let Some(ray) = &thought.ray {
        keys.extend([(RAY, "Ray".to_owned()), paint_ray(ray, overlay)]);
    }
    paint_steering(&thought, position, overlay);
    let is_learner = watched.race.learnt(watched.index).is_some();
    let parts = [
        (ROUTE_POINT, if is_learner { "R  Route point" } else { "R  Racing line" }, true),
        (WORLD_POINT, "W  World point", is_learner),
        (AIM, "A  Aim", true),
        (OFFSET, "Offset (arrow)", is_learner),
        (AVOIDANCE, "P  Passing point", true),
    ];
    keys.extend(parts.into_iter().filter(|part| part.2).map(|(colour, name, _)| (colour, name.to_owned())));
    overlay.legend(Legend::Keys { title: format!("{}: {}", car.name, activity(&thought)), keys });
}

fn activity(thought: &Thought) -> &'static str {
    match thought.doing {
        Doing::Racing if thought.avoidance.is_some() => "passing",
        Doing::Racing => "racing",
        Doing::BackingOut => "backing out",
        Doing::Rejoining => "rejoining",
    }
}

/// Returns the legend's line for what it hit.
fn paint_ray(ray: &Ray, overlay: &Overlay<'_>) -> (Color32, String) {
    overlay.bold_path([ray.from, ray.hit.map_or(ray.to, |hit| hit.point)], (1.5, RAY));
    let Some(hit) = ray.hit else { return (theme::SUBDUED, "Sees nothing".to_owned()) };
    let (colour, what) = match hit.seen {
        Seen::Wall => (theme::ERROR, "a wall"),
        Seen::Edge => (theme::ERROR, "an edge"),
        Seen::Ramp => (theme::STRUCTURE, "a ramp"),
    };
    overlay.path([hit.point, ray.to], (1.0, RAY.gamma_multiply(0.35)));
    overlay.dot(hit.point, 4.5, colour);
    (colour, format!("Sees {what} at {:.0} m", hit.distance_m))
}

fn paint_steering(thought: &Thought, car: DVec3, overlay: &Overlay<'_>) {
    if let Some(aim) = thought.aim {
        let unshifted = aim - at_height(thought.offset.unwrap_or_default(), 0.0);
        overlay.path(thought.world_point.into_iter().chain([unshifted]), (1.0, ROUTE_POINT));
        overlay.bold_path([car, aim], (1.5, AIM));
        overlay.arrow(unshifted, aim, (2.0, OFFSET));
    }
    if let Some(pass) = thought.avoidance {
        overlay.ring(pass.obstacle, pass.obstacle.distance(pass.point), (1.0, AVOIDANCE));
        overlay.path([pass.obstacle, pass.point], (1.0, AVOIDANCE));
    }
    let points = [
        (thought.world_point, WORLD_POINT, "W"),
        (thought.route_point, ROUTE_POINT, "R"),
        (thought.avoidance.map(|pass| pass.point), AVOIDANCE, "P"),
        (thought.aim, AIM, "A"),
    ];
    for (point, colour, letter) in points {
        point.into_iter().for_each(|point| lettered_dot(overlay, point, colour, letter));
    }
}

fn lettered_dot(overlay: &Overlay<'_>, point: DVec3, colour: Color32, letter: &str) {
    let is_close = overlay.view.metres_per_point(point) * NAMED_POINTS_PER_M < 1.0;
    overlay.dot(point, if is_close { 6.0 } else { 3.0 }, colour);
    if let Some(screen) = overlay.on_screen(point).filter(|_| is_close) {
        overlay.painter.text(screen, egui::Align2::CENTER_CENTER, letter, theme::bold(8.5), theme::PANEL);
    }
}

pub(super) fn paint_line(editor: &Editor, overlay: &mut Overlay<'_>) {
    let Some(track) = venue::latest(editor).ok().and_then(|venue| venue.track) else { return };
    let (line, unit) = (track.line(), editor.preferences.preview.unit);
    let range_mps = [f64::min, f64::max].map(|pick| line.speeds_mps.iter().copied().reduce(pick).unwrap_or_default());
    let places = line.path.points();
    let point = &|index: usize| (places[index % places.len()], line.speeds_mps[index % places.len()]);
    let points = places.len() + usize::from(track.is_loop() && !places.is_empty());
    if let Some((position, speed_mps)) = (SpeedLine { points, point, range_mps, opacity: 1.0 }).paint(overlay) {
        overlay.label(position, format!("Plans {:.0} {}", unit.of_mps(speed_mps), unit.label()));
    }
    let title = format!("Ace's plan, {}", unit.label());
    overlay.legend(Legend::Ramp { title, range: unit.of_mps(range_mps[0])..=unit.of_mps(range_mps[1]) });
}
