//! The shapes of walls, ramps and platforms. Drawing, export and collision all start here.

use chicane_formats::{Kind, Object, Place, Platform, Ramp, Wall};
use glam::{DVec2, DVec3};

use crate::maths::{at_height, forward, on_map, right};
use crate::{Pose, Road, World};

/// The longest side of a ramp or platform, however it is scaled.
const LONGEST_SIDE_M: f64 = 2_000.0;
/// A wall follows the ground in steps of this length.
const WALL_STEP_M: f64 = 4.0;
/// A very long wall takes longer steps, to stay within this many.
const MOST_WALL_STEPS: f64 = 20_000.0;
/// How far a structure that stands on the ground reaches into it, so that no gap shows on a slope.
const FOUNDATION_M: f64 = 0.5;
/// A sharp corner's mitre is cut off at this many half-thicknesses.
const LONGEST_MITRE: f64 = 2.0;
/// A wall along the very edge, out to this offset, still stands on the road.
const ON_ROAD_OFFSET: f64 = 1.2;

/// A ramp or a platform.
pub(super) struct Block {
    /// Clockwise on the map: back left, front left, front right, back right.
    pub top: [DVec3; 4],
    pub base_m: f64,
}

/// A wall, as points along the middle of its foot.
pub(super) struct WallLine {
    pub foot: Vec<DVec3>,
    pub height_m: f64,
    pub depth_m: f64,
    pub half_thickness_m: f64,
}

pub(super) enum Structure {
    Block(Block),
    Wall(WallLine),
}

/// The faces of a wall, ramp or platform, anticlockwise from outside. Any other object has none.
pub fn structure_triangles(world: &World, object: &Object) -> Vec<[DVec3; 3]> {
    let quads = match Structure::of(world, object) {
        Some(Structure::Block(block)) => block.quads(),
        Some(Structure::Wall(wall)) => wall.quads(),
        None => Vec::new(),
    };
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, c, b], [a, d, c]]);
    triangles.filter(|[a, b, c]| (*b - *a).cross(*c - *a) != DVec3::ZERO).collect()
}

/// The corners round the top of a wall, ramp or platform. Any other object has none.
pub fn structure_outline(world: &World, object: &Object) -> Vec<DVec3> {
    match Structure::of(world, object) {
        Some(Structure::Block(block)) => block.top.to_vec(),
        Some(Structure::Wall(wall)) => {
            let sections = wall.sections();
            sections.iter().map(|section| section[1]).chain(sections.iter().rev().map(|section| section[2])).collect()
        }
        None => Vec::new(),
    }
}

/// The points along the middle of a wall's foot, and its height and thickness.
pub(crate) fn wall_line(world: &World, object: &Object) -> Option<(Vec<DVec3>, [f64; 2])> {
    let Structure::Wall(wall) = Structure::of(world, object)? else { return None };
    Some((wall.foot, [wall.height_m, 2.0 * wall.half_thickness_m]))
}

/// A map box that holds a wall, ramp or platform. Unlike its shape, this makes no land, so it is quick anywhere.
pub fn structure_bounds(world: &World, object: &Object) -> Option<[DVec2; 2]> {
    let reach_m = match &object.kind {
        Kind::Ramp(Ramp { length_m, width_m, .. }) | Kind::Platform(Platform { length_m, width_m, .. }) => {
            DVec2::new(*length_m, *width_m).length() / 2.0
        }
        Kind::Wall(wall) => {
            let farthest_m = wall.points.iter().map(|&point| DVec2::from(point).length()).fold(0.0, f64::max);
            farthest_m + LONGEST_MITRE * wall.thickness_m / 2.0
        }
        _ => return None,
    };
    let middle = match object.place {
        Place::Free { x_m, z_m } => DVec2::new(x_m, z_m),
        Place::Road { offset, .. } => {
            let frame = world.network().built().frame_of(object.place.anchor()?)?;
            on_map(frame.point(frame.lateral_m(offset)))
        }
        Place::Tile { .. } => return None,
    };
    Some([-reach_m, reach_m].map(|shift_m| middle + shift_m * object.scale))
}

impl Structure {
    pub fn of(world: &World, object: &Object) -> Option<Self> {
        let pose = world.pose_of(object)?;
        Some(match &object.kind {
            Kind::Ramp(ramp) => {
                Self::Block(Block::new(world, object, pose, [ramp.length_m, ramp.width_m], [0.0, ramp.height_m]))
            }
            Kind::Platform(top) => {
                Self::Block(Block::new(world, object, pose, [top.length_m, top.width_m], [top.height_m; 2]))
            }
            Kind::Wall(wall) => Self::Wall(WallLine::new(world, object, pose, wall)),
            _ => return None,
        })
    }
}

fn foundation_m(object: &Object) -> f64 {
    if object.lift_m > 0.0 { 0.0 } else { FOUNDATION_M }
}

/// The height of the road or land at `map`, as seen from an object. One on a bridge stays on the bridge.
fn footing_m(world: &World, object: &Object, map: DVec2, segment: &mut Option<usize>) -> f64 {
    let road = anchored_road(world, object);
    let on_road = segment.map(|last| road.follow(map, last)).inspect(|near| *segment = Some(near.segment));
    let on_road = on_road.filter(|near| near.offset.abs() <= ON_ROAD_OFFSET);
    let height_m = on_road.map(|near| road.frame_at(near.distance_m).point(near.lateral_m).y);
    height_m.unwrap_or_else(|| world.terrain.height_at(map)) + object.lift_m
}

/// The built road that an object is anchored to, or else the main one.
fn anchored_road<'world>(world: &'world World, object: &Object) -> &'world Road {
    let built = world.network().built();
    &object.place.anchor().and_then(|anchor| built.road_of_piece(anchor.piece)).unwrap_or(built.main()).road
}

/// The road segment that an object is anchored to.
fn anchored_segment(world: &World, object: &Object) -> Option<usize> {
    let Place::Road { offset, .. } = object.place else { return None };
    let road = anchored_road(world, object);
    let distance_m = road.distance_of(object.place.anchor()?)?;
    (offset.abs() <= ON_ROAD_OFFSET).then(|| road.index_at(distance_m))
}

impl Block {
    fn new(world: &World, object: &Object, pose: Pose, size_m: [f64; 2], heights_m: [f64; 2]) -> Self {
        let [length_m, width_m] = size_m.map(|side_m| (side_m * object.scale).min(LONGEST_SIDE_M));
        let (ahead, across) = (forward(pose.heading_rad) * length_m / 2.0, right(pose.heading_rad) * width_m / 2.0);
        let middle = on_map(pose.position);
        let corners = [-ahead - across, ahead - across, ahead + across, -ahead + across].map(|way| middle + way);
        let footing_at = |map| footing_m(world, object, map, &mut anchored_segment(world, object));
        let [mut back_m, front_m] = heights_m.map(|height_m| pose.position.y + height_m * object.scale);
        if heights_m[0] == 0.0 {
            // A ramp's foot meets the ground, so that it can be driven onto on a slope too.
            back_m = footing_at(middle - ahead).min(front_m);
        }
        let lowest_m = corners.map(footing_at).into_iter().fold(back_m.min(pose.position.y), f64::min);
        let base_m = if object.lift_m > 0.0 { back_m.min(pose.position.y) } else { lowest_m - FOUNDATION_M };
        let tops_m = [back_m, front_m, front_m, back_m];
        Self { top: std::array::from_fn(|corner| at_height(corners[corner], tops_m[corner])), base_m }
    }

    /// Each is clockwise from outside.
    fn quads(&self) -> Vec<[DVec3; 4]> {
        let (top, base) = (self.top, self.top.map(|corner| corner.with_y(self.base_m)));
        let sides = (0..4).map(|side| [top[side], base[side], base[(side + 1) % 4], top[(side + 1) % 4]]);
        sides.chain([top, [base[3], base[2], base[1], base[0]]]).collect()
    }
}

impl WallLine {
    fn new(world: &World, object: &Object, pose: Pose, wall: &Wall) -> Self {
        let (ahead, across) = (forward(pose.heading_rad) * object.scale, right(pose.heading_rad) * object.scale);
        let corners = wall.points.iter().map(|point| on_map(pose.position) + across * point.0 + ahead * point.1);
        let mut corners: Vec<DVec2> = corners.collect();
        corners.dedup_by(|a, b| a.distance(*b) < 1e-3);
        let length_m: f64 = corners.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let step_m = WALL_STEP_M.max(length_m / MOST_WALL_STEPS);
        let steps = corners.windows(2).flat_map(|pair| {
            let count = (pair[0].distance(pair[1]) / step_m).ceil();
            (0..count as usize).map(move |step| pair[0].lerp(pair[1], step as f64 / count))
        });
        let mut segment = anchored_segment(world, object);
        let foot = steps.chain(corners.last().copied());
        Self {
            foot: foot.map(|map| at_height(map, footing_m(world, object, map, &mut segment))).collect(),
            height_m: wall.height_m * object.scale,
            depth_m: foundation_m(object),
            half_thickness_m: wall.thickness_m * object.scale / 2.0,
        }
    }

    /// The cut through each point of the foot: bottom left, top left, top right, bottom right.
    fn sections(&self) -> Vec<[DVec3; 4]> {
        let rights: Vec<DVec2> =
            self.foot.windows(2).map(|pair| on_map(pair[1] - pair[0]).normalize_or_zero().perp()).collect();
        let Some(last) = rights.len().checked_sub(1) else { return Vec::new() };
        let sections = self.foot.iter().enumerate().map(|(index, &foot)| {
            let (before, after) = (rights[index.saturating_sub(1)], rights[index.min(last)]);
            let mitre = (before + after).normalize_or(after);
            let across = at_height(mitre * self.half_thickness_m / mitre.dot(after).max(1.0 / LONGEST_MITRE), 0.0);
            let (bottom, top) = (foot - DVec3::Y * self.depth_m, foot + DVec3::Y * self.height_m);
            [bottom - across, top - across, top + across, bottom + across]
        });
        sections.collect()
    }

    /// Each is clockwise from outside.
    fn quads(&self) -> Vec<[DVec3; 4]> {
        let sections = self.sections();
        let (Some(&first), Some(&[a, b, c, d])) = (sections.first(), sections.last()) else { return Vec::new() };
        let sides = sections.windows(2).flat_map(|pair| {
            (0..4).map(|side| [pair[0][side], pair[1][side], pair[1][(side + 1) % 4], pair[0][(side + 1) % 4]])
        });
        sides.chain([first, [d, c, b, a]]).collect()
    }
}
