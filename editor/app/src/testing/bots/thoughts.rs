//! Draws what a bot is thinking, and the line that the ace plans.

use chicane_core::Context;
use chicane_core::ui::legend::Legend;
use chicane_core::ui::theme;
use chicane_core::view::{Overlay, SpeedLine};
use chicane_game::race::{Doing, Ray, Seen, Thought};
use chicane_world::maths::{at_height, forward};
use egui::{Align2, Color32};
use glam::DVec3;

use super::watch::Watched;

const RAY: Color32 = theme::STRONG;
const ROUTE_POINT: Color32 = theme::SPAN;
const WORLD_POINT: Color32 = theme::INFO;
const AIM: Color32 = theme::GOOD;
const OFFSET: Color32 = theme::WARNING;
const AVOIDANCE: Color32 = theme::MARKER;
/// Points are named beside themselves once a metre is this long on the screen, so that colour isn't the only clue.
const NAMED_POINTS_PER_M: f64 = 2.0;

pub(super) fn paint(watched: &Watched<'_>, overlay: &mut Overlay<'_>) {
    let Some(thought) = watched.race.thought(watched.recording.venue(), watched.index) else { return };
    let car = watched.car();
    paint_cars(watched, overlay);

    let mut keys = Vec::new();
    if let Some(ray) = &thought.ray {
        keys.push((RAY, "Ray".to_owned()));
        keys.push(paint_ray(ray, overlay));
    }
    paint_steering(&thought, car.pose.position, overlay);
    for &(colour, name) in steering_keys(watched.is_learner()) {
        keys.push((colour, name.to_owned()));
    }
    overlay.legend(Legend::Keys { title: format!("{}: {}", car.name, activity(&thought)), keys });
}

/// Each car in its team's colour, and a ring round the watched one with a tick the way that it faces.
fn paint_cars(watched: &Watched<'_>, overlay: &Overlay<'_>) {
    let radius_m = watched.recording.venue().world.level.settings.car.radius_m;
    let cars = watched.cars();
    for car in &cars {
        let colour = watched.race.team_scores()[usize::from(car.team)].colour;
        let radius = (radius_m / overlay.view.metres_per_point(car.pose.position)).max(3.5);
        overlay.dot(car.pose.position, radius as f32, theme::colour(colour));
    }
    let pose = cars[watched.index].pose;
    let ring_m = radius_m.max(11.0 * overlay.view.metres_per_point(pose.position));
    overlay.ring(pose.position, ring_m, (2.0, theme::ACCENT));
    let ahead = at_height(forward(pose.heading_rad), 0.0) * ring_m;
    overlay.bold_path([pose.position + ahead, pose.position + ahead * 1.5], (2.0, theme::ACCENT));
}

fn steering_keys(is_learner: bool) -> &'static [(Color32, &'static str)] {
    if is_learner {
        &[
            (ROUTE_POINT, "R  Route point"),
            (WORLD_POINT, "W  World point"),
            (AIM, "A  Aim"),
            (OFFSET, "Offset (arrow)"),
            (AVOIDANCE, "P  Passing point"),
        ]
    } else {
        &[(ROUTE_POINT, "R  Racing line"), (AIM, "A  Aim"), (AVOIDANCE, "P  Passing point")]
    }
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
        if let Some(world_point) = thought.world_point {
            overlay.path([world_point, unshifted], (1.0, ROUTE_POINT));
        }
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
        if let Some(point) = point {
            lettered_dot(overlay, point, colour, letter);
        }
    }
}

fn lettered_dot(overlay: &Overlay<'_>, point: DVec3, colour: Color32, letter: &str) {
    let is_close = overlay.view.metres_per_point(point) * NAMED_POINTS_PER_M < 1.0;
    overlay.dot(point, if is_close { 6.0 } else { 3.0 }, colour);
    if is_close && let Some(screen) = overlay.on_screen(point) {
        overlay.painter.text(screen, Align2::CENTER_CENTER, letter, theme::bold(8.5), theme::PANEL);
    }
}

/// The ace's planned line, coloured by speed.
pub(super) fn paint_line(cx: &Context, overlay: &mut Overlay<'_>) {
    let Some(track) = cx.derived.venue(cx.raced()).ok().and_then(|venue| venue.track) else { return };
    let line = track.line();
    let slowest_mps = line.speeds_mps.iter().copied().reduce(f64::min).unwrap_or_default();
    let fastest_mps = line.speeds_mps.iter().copied().reduce(f64::max).unwrap_or_default();
    let places = line.path.points();
    let returns_to_start = track.is_loop() && !places.is_empty();
    let speed_line = SpeedLine {
        points: places.len() + usize::from(returns_to_start),
        point: &|index| (places[index % places.len()], line.speeds_mps[index % places.len()]),
        range_mps: [slowest_mps, fastest_mps],
        opacity: 1.0,
    };
    let unit = cx.preferences.preview.unit;
    if let Some((position, speed_mps)) = speed_line.paint(overlay) {
        overlay.label(position, format!("Plans {:.0} {}", unit.of_mps(speed_mps), unit.label()));
    }
    let title = format!("Ace's plan, {}", unit.label());
    overlay.legend(Legend::Ramp { title, range: unit.of_mps(slowest_mps)..=unit.of_mps(fastest_mps) });
}
