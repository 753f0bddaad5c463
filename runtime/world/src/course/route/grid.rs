//! The start line, and the slots behind it.

use chicane_formats::{Anchor, Kind, Object, Place, StartGrid, limits};
use glam::DVec3;

use crate::maths::{at_height, forward, on_map, right};
use crate::{Pose, World};

/// From the line back to the first row.
const POLE_GAP_M: f64 = 4.0;
/// A slot keeps this far from the road's edge, beyond the agent's radius.
const EDGE_GAP_M: f64 = 1.0;
/// The room between two cars side by side, at the least.
const SIDE_GAP_M: f64 = 0.2;
/// The room between one car's tail and the next one's nose, at the least.
const NOSE_GAP_M: f64 = 1.0;
/// The width of the road is read this often along the grid.
const WIDTH_STEP_M: f64 = 4.0;
/// An open road's own start leaves room behind it for this many cars, at the least.
const USUAL_RACERS: u32 = 8;

/// Where a race starts.
pub(super) struct Start<'world> {
    pub object: Option<&'world Object>,
    pub line: Line,
    layout: StartGrid,
}

pub(super) enum Line {
    OnRoad { distance_m: f64, offset: f64 },
    Free(Pose),
}

impl<'world> Start<'world> {
    /// The chosen layout's own start, or else the level's first start grid, or else the start of its road.
    pub fn of(world: &'world World) -> Option<Self> {
        let road = &world.road;
        let placed = world.objects.markers().find_map(|object| Self::of_grid(world, object));
        let own_start = world.level.chosen_layout().and_then(|layout| layout.start);
        if let Some(distance_m) = own_start.and_then(|anchor| distance_level_with_m(world, anchor)) {
            let layout = placed.map(|start| start.layout).unwrap_or_default();
            return Some(Self { object: None, line: Line::OnRoad { distance_m, offset: 0.0 }, layout });
        }
        // The grid of an open road is at the wrong end for a run in reverse.
        let placed = placed.filter(|_| road.is_closed() || !road.is_reversed());
        placed.or_else(|| (!road.is_empty()).then(|| Self::automatic(world)))
    }

    fn of_grid(world: &World, object: &'world Object) -> Option<Self> {
        let Kind::StartGrid(layout) = object.kind else { return None };
        let line = match object.place {
            Place::Road { offset, .. } if offset.abs() <= 1.0 => Line::OnRoad {
                distance_m: distance_level_with_m(world, object.place.anchor()?)?,
                offset: if world.road.is_reversed() { -offset } else { offset },
            },
            _ => Line::Free(as_driven(world, world.pose_of(object)?)),
        };
        Some(Self { object: Some(object), line, layout })
    }

    fn automatic(world: &World) -> Self {
        let (layout, road) = (StartGrid::default(), &world.road);
        let columns = layout.columns.clamp(1, most_columns(world, room_across_m(world, 0.0)));
        let rows = world.level.settings.race.racers.max(USUAL_RACERS).div_ceil(columns);
        let room_m = (POLE_GAP_M + f64::from(rows) * layout.row_gap_m).min(road.length_m() / 2.0);
        let line = Line::OnRoad { distance_m: if road.is_closed() { 0.0 } else { room_m }, offset: 0.0 };
        Self { object: None, line, layout }
    }

    /// From the outer edge of one column of cars to that of the other, and a little more.
    pub fn width_m(&self) -> f64 {
        f64::from(self.layout.columns + 1) * self.layout.column_gap_m
    }

    /// The first `count` slots of a grid that is arranged for `racers`.
    fn slots(&self, world: &World, racers: u32, count: u32) -> Vec<Pose> {
        let layout = match self.line {
            Line::OnRoad { distance_m, .. } => fitted(world, self.layout, distance_m, racers),
            Line::Free(_) => StartGrid { columns: self.layout.columns.max(1), ..self.layout },
        };
        (0..count).map(|index| self.slot(world, layout, index)).collect()
    }

    fn slot(&self, world: &World, layout: StartGrid, index: u32) -> Pose {
        let (columns, gap_m) = (layout.columns, layout.column_gap_m);
        let back_m = POLE_GAP_M + f64::from(index / columns) * layout.row_gap_m;
        let half_width_m = f64::from(columns - 1) * gap_m / 2.0;
        let across_m = f64::from(index % columns) * gap_m - half_width_m;
        match self.line {
            Line::OnRoad { distance_m, offset } => {
                let (road, frame) = (&world.road, world.road.frame_at(distance_m - back_m));
                let inset_m = half_width_m + world.level.settings.nav.agent_radius_m + EDGE_GAP_M;
                let (low_m, high_m) = (inset_m - frame.left_m, frame.right_m - inset_m);
                let middle_m =
                    if low_m < high_m { frame.lateral_m(offset).clamp(low_m, high_m) } else { low_m.midpoint(high_m) };
                let overhang_m = if road.is_closed() { 0.0 } else { (back_m - distance_m).max(0.0) };
                let lift = DVec3::Y * self.object.map_or(0.0, |object| object.lift_m);
                let position = frame.point(middle_m + across_m) - at_height(frame.forward() * overhang_m, 0.0) + lift;
                Pose { position, heading_rad: frame.heading_rad }
            }
            Line::Free(Pose { position, heading_rad }) => {
                let map = on_map(position) + right(heading_rad) * across_m - forward(heading_rad) * back_m;
                let lifted = self.object.is_some_and(|object| object.lift_m != 0.0);
                Pose {
                    position: at_height(map, if lifted { position.y } else { world.terrain.height_at(map) }),
                    heading_rad,
                }
            }
        }
    }
}

/// How far along the world's own road an anchor is. For one on another road, it is the nearest place.
fn distance_level_with_m(world: &World, anchor: Anchor) -> Option<f64> {
    let nearest = || world.road.nearest(world.network().built().frame_of(anchor)?.map());
    world.road.distance_of(anchor).or_else(|| nearest().map(|near| near.distance_m))
}

/// A marker's pose, turned round in a reverse layout.
pub(super) fn as_driven(world: &World, pose: Pose) -> Pose {
    if world.road.is_reversed() { Pose { heading_rad: pose.heading_rad + std::f64::consts::PI, ..pose } } else { pose }
}

/// The width within which the middles of cars can stand.
fn room_across_m(world: &World, distance_m: f64) -> f64 {
    let frame = world.road.frame_at(distance_m);
    (frame.left_m + frame.right_m - 2.0 * (world.level.settings.nav.agent_radius_m + EDGE_GAP_M)).max(0.0)
}

fn most_columns(world: &World, across_m: f64) -> u32 {
    1 + (across_m / (2.0 * world.level.settings.car.radius_m + SIDE_GAP_M)) as u32
}

/// `layout`, changed as far as `racers` need: fewer columns on a narrow road, and closer rows or more columns on a short one.
fn fitted(world: &World, layout: StartGrid, distance_m: f64, racers: u32) -> StartGrid {
    let (road, settings) = (&world.road, &world.level.settings);
    let road_behind_m = if road.is_closed() { road.length_m() / 2.0 } else { distance_m };
    let behind_m = (road_behind_m - POLE_GAP_M - settings.nav.agent_radius_m - EDGE_GAP_M).max(0.0);
    let closest_rows_m = layout.row_gap_m.min(2.0 * settings.car.radius_m + NOSE_GAP_M);
    let needed_columns = racers.div_ceil(1 + (behind_m / closest_rows_m) as u32);
    let gaps = |columns: u32| f64::from(racers.div_ceil(columns).max(1) - 1);

    let (mut across_m, mut back_m) = (room_across_m(world, distance_m), 0.0);
    let columns = loop {
        let columns = layout.columns.max(needed_columns).clamp(1, most_columns(world, across_m));
        if back_m > POLE_GAP_M + behind_m.min(gaps(columns) * layout.row_gap_m) {
            break columns;
        }
        across_m = across_m.min(room_across_m(world, distance_m - back_m));
        back_m += WIDTH_STEP_M;
    };
    StartGrid {
        columns,
        column_gap_m: layout.column_gap_m.min(across_m / f64::from(columns.max(2) - 1)),
        row_gap_m: (behind_m / gaps(columns).max(1.0)).clamp(closest_rows_m, layout.row_gap_m),
    }
}

/// A slot for every car that a race can have, arranged for the level's own number.
pub(in crate::course) fn all_slots(world: &World) -> Vec<Pose> {
    Start::of(world).map_or_else(Vec::new, |start| start.slots(world, world.level.settings.race.racers, limits::RACERS))
}

/// Where a race of `count` cars starts, pole first. Empty with neither a road nor a start grid.
pub fn grid_slots(world: &World, count: u32) -> Vec<Pose> {
    Start::of(world).map_or_else(Vec::new, |start| start.slots(world, count, count))
}

/// Where they would start if the grid stood in the middle of the road, `distance_m` along it.
pub fn grid_slots_on_road(world: &World, distance_m: f64, count: u32) -> Vec<Pose> {
    let layout = Start::of(world).map(|start| start.layout).unwrap_or_default();
    let start = Start { object: None, line: Line::OnRoad { distance_m, offset: 0.0 }, layout };
    start.slots(world, count, count)
}
