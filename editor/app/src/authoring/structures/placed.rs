//! The object that a click or a drag of a placing tool makes.

use chicane_formats::{Checkpoint, Kind, Object, Place, Platform, Ramp, StartGrid, Tunable};
use chicane_world::World;
use chicane_world::maths::{forward, heading_of, rounded};
use glam::DVec2;

use super::Structures;
use super::standing::{new_object, on_road, onto_platform, platform_above_m, usual_heading_rad};

/// A ramp whose lip comes this close to a platform takes that platform's height.
const LIP_REACH_M: f64 = 1.5;
/// It takes no notice of a platform that rises less than this above its foot.
const LEAST_RISE_M: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placed {
    Ramp,
    Platform,
    Checkpoint,
    StartGrid,
    Block,
}

impl Placed {
    /// What a click at `from` makes, or a drag from there.
    pub fn object(self, structures: &Structures, world: &World, from: DVec2, to: Option<DVec2>) -> Object {
        let heading_rad = match to {
            Some(to) => heading_of(to - from),
            None => usual_heading_rad(world, from),
        };
        let middle = to.map_or(from, |to| from.midpoint(to));
        let dragged_m = to.map(|to| rounded(from.distance(to), 1));
        match self {
            Self::Ramp => {
                let length_m = dragged_m.unwrap_or(structures.next_ramp.length_m);
                ramp(world, Ramp { length_m, ..structures.next_ramp }, middle, heading_rad)
            }
            Self::Platform => {
                let length_m = dragged_m.unwrap_or(structures.next_platform.length_m);
                let platform = in_range(Platform { length_m, ..structures.next_platform });
                new_object(world, Kind::Platform(platform), middle, heading_rad)
            }
            Self::Checkpoint => {
                let checkpoint = checkpoint(world, middle, heading_rad, dragged_m);
                onto_platform(world, checkpoint, middle)
            }
            Self::StartGrid => {
                let grid = across_road(world, Kind::StartGrid(StartGrid::default()), from, heading_rad);
                onto_platform(world, grid, from)
            }
            Self::Block => {
                let map = to.unwrap_or(from);
                let block = new_object(world, Kind::Block, map, usual_heading_rad(world, map));
                onto_platform(world, block, map)
            }
        }
    }
}

fn in_range<T: Tunable>(mut figures: T) -> T {
    figures.clamp_to_ranges();
    figures
}

fn ramp(world: &World, ramp: Ramp, middle: DVec2, heading_rad: f64) -> Object {
    let mut object = new_object(world, Kind::Ramp(in_range(ramp)), middle, heading_rad);
    let foot = middle - forward(heading_rad) * ramp.length_m / 2.0;
    object.lift_m = platform_above_m(world, &object, foot).unwrap_or(0.0);

    let beyond_lip = middle + forward(heading_rad) * (ramp.length_m / 2.0 + LIP_REACH_M);
    if let Some(height_m) = platform_above_m(world, &object, beyond_lip)
        && height_m > LEAST_RISE_M
    {
        object.kind = Kind::Ramp(in_range(Ramp { height_m, ..ramp }));
    }
    in_range(object)
}

/// On the road's centre line and square to it, if `map` is on the road.
fn across_road(world: &World, kind: Kind, map: DVec2, heading_rad: f64) -> Object {
    match on_road(world, map).and_then(|(road, near)| road.anchor_at(near.distance_m)) {
        Some(anchor) => Object::new(kind, Place::by_road(anchor, 0.0)),
        None => new_object(world, kind, map, heading_rad),
    }
}

/// With a width, `heading_rad` runs from one post to the other.
fn checkpoint(world: &World, middle: DVec2, heading_rad: f64, width_m: Option<f64>) -> Object {
    let order = next_order(world);
    let kind = |width_m| Kind::Checkpoint(in_range(Checkpoint { order, width_m, ..Checkpoint::default() }));
    let Some(width_m) = width_m else { return across_road(world, kind(0.0), middle, heading_rad) };

    let through = -forward(heading_rad).perp();
    let is_with_road = through.dot(forward(usual_heading_rad(world, middle))) >= 0.0;
    let ahead = if is_with_road { through } else { -through };
    new_object(world, kind(width_m.max(1.0)), middle, heading_of(ahead))
}

/// Without a road to put them in order, checkpoints are passed in the order that they were placed.
fn next_order(world: &World) -> u32 {
    if !world.road.is_empty() {
        return 0;
    }
    let orders = world.objects.markers().filter_map(|object| match object.kind {
        Kind::Checkpoint(checkpoint) => Some(checkpoint.order),
        _ => None,
    });
    orders.max().map_or(1, |last| last + 1)
}
