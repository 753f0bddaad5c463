//! The line that stands for an object in a view. It is both what is drawn and what is clicked.

use chicane_formats::details::Owner;
use chicane_formats::{Kind, Object, Side};
use chicane_world::maths::{at_height, forward, gap_to_box, on_map, right};
use chicane_world::road::Frame;
use chicane_world::{Pose, Road, World};
use egui::Color32;
use glam::DVec3;
use lucide_icons::Icon;

use super::{View, placement};
use crate::document::Document;
use crate::roads;
use crate::ui::theme;

/// How long a straight part of a curved line is on the screen.
const STEP_POINTS: f64 = 6.0;
/// Between a span's line and what it gives the road.
const ROADSIDE_GAP_POINTS: f64 = 3.0;
/// The width of a gate that has no road to span.
const USUAL_GATE_M: f64 = 20.0;

/// The road's cross-sections over a stretch, a few screen points apart, with their distances.
pub fn frames_along(view: &dyn View, road: &Road, start_m: f64, length_m: f64) -> Vec<(f64, Frame)> {
    let mut frames = Vec::new();
    let mut gone_m = 0.0_f64;
    loop {
        let distance_m = road.confine(start_m + gone_m.min(length_m));
        let frame = road.frame_at(distance_m);
        frames.push((distance_m, frame));
        if gone_m >= length_m {
            return frames;
        }
        // Out of sight, a step can be most of the way back to the view.
        let away_m = gap_to_box(frame.map(), view.visible());
        let seen_step_m = view.metres_per_point(frame.position) * STEP_POINTS;
        gone_m += seen_step_m.max(away_m / 4.0).max(1.0);
    }
}

/// An object's icon and colour, in views and lists alike.
pub fn look(kind: &Kind) -> (Icon, Color32) {
    match kind {
        Kind::Prop(_) => (Icon::TreePine, theme::SCATTER),
        Kind::Prefab(_) => (Icon::Boxes, theme::SCATTER),
        Kind::Scatter(_) => (Icon::Trees, theme::SCATTER),
        Kind::Span(_) => (Icon::MoveHorizontal, theme::SPAN),
        Kind::Wall(_) => (Icon::BrickWall, theme::STRUCTURE),
        Kind::Ramp(_) => (Icon::TriangleRight, theme::STRUCTURE),
        Kind::Platform(_) => (Icon::RectangleHorizontal, theme::STRUCTURE),
        Kind::StartGrid(_) => (Icon::Grid2x2, theme::MARKER),
        Kind::Checkpoint(_) => (Icon::FlagTriangleRight, theme::MARKER),
        Kind::Block => (Icon::Box, theme::MARKER),
        Kind::BotOffset(_) => (Icon::MoveUpRight, theme::WARNING),
        Kind::Flight(_) => (Icon::CircleDot, theme::MARKER),
    }
}

/// The point `right_m` and `ahead_m` from a pose.
pub fn beside(pose: Pose, right_m: f64, ahead_m: f64) -> DVec3 {
    let shift = right(pose.heading_rad) * right_m + forward(pose.heading_rad) * ahead_m;
    pose.position + at_height(shift, 0.0)
}

/// The line along which a span or a scatter rule shows: just outside the road's edge.
pub fn stretch_point(view: &dyn View, object: &Object, frame: &Frame) -> DVec3 {
    let point_m = view.metres_per_point(frame.position);
    // Rules and spans take turns in a few lanes, so that those on one stretch don't hide each other.
    let lane = (object.id.bits() % 3) as f64;
    let (side, points) = match &object.kind {
        Kind::Scatter(rule) => (if rule.side == Side::Right { 1.0 } else { -1.0 }, 16.0 + 5.0 * lane),
        _ => (1.0, 5.0 + 4.0 * lane),
    };
    frame.point(frame.lateral_m(side) + side * points * point_m)
}

/// Whether an object is a span that gives a side of its road something. It then shows as that, and needs no line.
pub fn is_roadside(world: &World, object: &Object) -> bool {
    matches!(object.kind, Kind::Span(_))
        && world.level.roadsides(Owner::Object(object.id)).iter().any(|side| !side.is_unset())
}

/// The same as [`stretch_point`], but a span that gives one side something runs along the outside of that.
pub fn point_beside(world: &World, view: &dyn View, object: &Object, distance_m: f64) -> DVec3 {
    let road = roads::of_object(world, object);
    let (frame, sides) = (road.frame_at(distance_m), world.level.roadsides(Owner::Object(object.id)));
    let slab = world.roadsides().slab_at(road.id(), road.index_at(distance_m));
    let (Some(side), Some(slab)) = (sides.iter().rposition(|side| !side.is_unset()), slab) else {
        return stretch_point(view, object, &frame);
    };
    let (flank, own) = (&slab.ends[0].flanks[side], sides[side]);
    let is_kerb_alone = own.kerb.is_some() && own.barrier.is_none() && own.bands_m()[1..] == [None; 4];
    let out_m = if is_kerb_alone { flank.edges_m[0] } else { flank.reach_m }
        + ROADSIDE_GAP_POINTS * view.metres_per_point(frame.position);
    let sign = if side == 0 { -1.0 } else { 1.0 };
    frame.point(frame.lateral_m(sign) + sign * out_m)
}

/// An object's line: one point for a prop or a marker, and nothing where it isn't shown.
pub fn of(document: &Document, view: &dyn View, object: &Object) -> Vec<DVec3> {
    let world = document.world();
    let road = roads::of_object(world, object);
    if let Some(stretch) = road.stretch_of(object) {
        let frames = frames_along(view, road, stretch.start_m, stretch.length_m);
        return frames.iter().map(|(distance_m, _)| point_beside(world, view, object, *distance_m)).collect();
    }
    let Some(pose) = placement::pose(document, object) else { return Vec::new() };
    let scaled = |(right_m, ahead_m): (f64, f64)| beside(pose, right_m * object.scale, ahead_m * object.scale);
    match &object.kind {
        Kind::Wall(wall) => {
            let on_ground = |point: DVec3| point.with_y(world.terrain.height_at(on_map(point)) + object.lift_m);
            wall.points.iter().map(|&point| on_ground(scaled(point))).collect()
        }
        Kind::Ramp(ramp) => slab(pose, object.scale, ramp.width_m, ramp.length_m, [0.0, ramp.height_m]),
        Kind::Platform(platform) => {
            slab(pose, object.scale, platform.width_m, platform.length_m, [platform.height_m; 2])
        }
        Kind::Checkpoint(checkpoint) => gate(world, object, pose, checkpoint.width_m),
        Kind::StartGrid(_) => gate(world, object, pose, 0.0),
        _ => vec![pose.position],
    }
}

/// The closed line round the top of a ramp or a platform, whose near and far ends have these heights.
fn slab(pose: Pose, scale: f64, width_m: f64, length_m: f64, [near_m, far_m]: [f64; 2]) -> Vec<DVec3> {
    let corner = |right_m: f64, ahead_m: f64, up_m: f64| {
        beside(pose, right_m * scale, ahead_m * scale) + DVec3::Y * up_m * scale
    };
    let half_width_m = width_m / 2.0;
    let half_length_m = length_m / 2.0;
    let near_left = corner(-half_width_m, -half_length_m, near_m);
    let near_right = corner(half_width_m, -half_length_m, near_m);
    let far_right = corner(half_width_m, half_length_m, far_m);
    let far_left = corner(-half_width_m, half_length_m, far_m);
    vec![near_left, near_right, far_right, far_left, near_left]
}

/// The two ends of a gate. One whose `width_m` is 0 spans the road that it is on.
fn gate(world: &World, object: &Object, pose: Pose, width_m: f64) -> Vec<DVec3> {
    let spans_road = width_m == 0.0;
    if spans_road
        && let Some(anchor) = object.place.anchor()
        && let Some(frame) = world.network().frame_of(anchor)
    {
        return frame.edges().to_vec();
    }
    let width_m = if spans_road { USUAL_GATE_M } else { width_m };
    vec![beside(pose, -width_m / 2.0, 0.0), beside(pose, width_m / 2.0, 0.0)]
}
