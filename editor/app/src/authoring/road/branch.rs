//! The road tool's part in side roads: dragging one out from an edge, adding to it, and ending it on a road.

use chicane_core::document::{Edit, Selection, road_edits};
use chicane_core::selecting::highlight::diamond;
use chicane_core::ui::theme;
use chicane_core::view::{Leg, Overlay, Pointer};
use chicane_core::{Context, roads};
use chicane_formats::{Id, RoadPlan, SplinePoint, details};
use chicane_world::World;
use chicane_world::maths::{at_height, lerp, rounded};
use chicane_world::network::edit::{EditError, add_side_road, end_on_road};
use chicane_world::network::{NetworkRoad, RoadPlace};
use glam::{DVec2, DVec3};

/// A road's edge is the outer part of its surface, from this share of the way out from the centre line.
const EDGE_SHARE: f64 = 0.6;
/// On a wide road it is no more than this many points of the screen.
const EDGE_POINTS: f64 = 10.0;
/// A side road ends on a road that the pointer is within this many points of.
const JOIN_SLACK_POINTS: f64 = 3.0;

/// One step in drawing a side road.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    /// A new one runs from a road to a place on the map.
    Start { from: RoadPlace, map: DVec2 },
    /// A new one runs straight across from road to road.
    Link { from: RoadPlace, to: RoadPlace },
    /// One with a free end gains a point.
    Extend { road: Id, map: DVec2 },
    /// One with a free end joins a road.
    Join { road: Id, at: RoadPlace },
}

/// The edge of the road at `place`, if the pointer is on that rather than on its middle.
pub(super) fn edge_under(world: &World, place: RoadPlace, pointer: &Pointer<'_>) -> Option<DVec3> {
    let frame = world.network().frame_at(place)?;
    let lateral_m = (pointer.map() - frame.map()).dot(frame.right());
    let edge_m = frame.lateral_m(lateral_m.signum());
    let band_m = EDGE_POINTS * pointer.view.metres_per_point(frame.position);
    let inner_m = (edge_m.abs() * EDGE_SHARE).max(edge_m.abs() - band_m);
    (lateral_m.abs() >= inner_m).then(|| frame.point(edge_m))
}

/// The side road that is being drawn: one whose free last point is all that is selected.
pub(super) fn unfinished(cx: &Context) -> Option<&NetworkRoad> {
    let selection = &cx.document.selection;
    let point = *selection.first().filter(|_| selection.len() == 1)?;
    let is_free_end =
        |side: &&NetworkRoad| side.joins.is_none() && side.road.pieces().last().is_some_and(|last| last.id == point);
    cx.world().network().side_roads().iter().find(is_free_end)
}

impl Step {
    /// What a drag out from an edge makes. `None` until it has left the road.
    pub fn dragged_out(world: &World, from: RoadPlace, map: DVec2) -> Option<Self> {
        let is_on_a_road =
            |map: DVec2| roads::nearest(world, map).filter(|(road, near)| roads::is_on(road, near, map, 0.0));
        let Some((road, near)) = is_on_a_road(map) else { return Some(Self::Start { from, map }) };
        let half_way = world.network().frame_at(from)?.map().midpoint(map);
        let to = RoadPlace::new(road.id(), near.distance_m);
        is_on_a_road(half_way).is_none().then_some(Self::Link { from, to })
    }

    /// What a click does to the side road that is being drawn.
    pub fn next(world: &World, road: Id, map: DVec2, pointer: &Pointer<'_>) -> Self {
        let slack_m = JOIN_SLACK_POINTS * pointer.view.metres_per_point(pointer.ground);
        match roads::other_under(world, road, pointer.map(), slack_m) {
            Some(at) => Self::Join { road, at },
            None => Self::Extend { road, map },
        }
    }

    /// A side road that is finished is selected whole, and otherwise its last point is.
    pub fn apply(self, edit: &mut Edit<'_>) -> Result<(), EditError> {
        let network = edit.before.network();
        let selected = match self {
            Self::Start { from, map } => {
                let road = add_side_road(edit.level, network, from, &[map], None, edit.ids)?;
                adopt(edit, road);
                points_of(edit, road)?.last().ok_or(EditError::NoSuchRoad)?.id
            }
            Self::Link { from, to } => {
                let ends = network.frame_at(from).zip(network.frame_at(to));
                let half_way = ends.map(|(start, end)| start.map().midpoint(end.map())).ok_or(EditError::NoSuchRoad)?;
                let road = add_side_road(edit.level, network, from, &[half_way], Some(to), edit.ids)?;
                adopt(edit, road);
                road
            }
            Self::Extend { road, map } => {
                let id = edit.ids.fresh();
                let points = points_of(edit, road)?;
                let last = *points.last().ok_or(EditError::NoSuchRoad)?;
                points.push(SplinePoint { id, x_m: map.x, z_m: map.y, bank_deg: 0.0, ..last });
                id
            }
            Self::Join { road, at } => {
                end_on_road(edit.level, network, road, at, edit.ids)?;
                spread_the_climb(points_of(edit, road)?);
                road
            }
        };
        *edit.selection = Selection::from([selected]);
        Ok(())
    }

    /// Shows where a click would take the side road.
    pub fn paint(self, world: &World, overlay: &Overlay<'_>) {
        let (Self::Extend { road, .. } | Self::Join { road, .. }) = self else { return };
        let side = roads::with_id(world, road);
        let from = side.frame_at(side.length_m()).position;
        match self {
            Self::Join { at, .. } => {
                let to = world.network().frame_at(at).unwrap_or_default().position;
                overlay.bold_path([from, to], (1.5, theme::ACCENT));
                overlay.label(to, format!("Join {}", world.level.road_label(at.road)));
                diamond(overlay, to, 7.0, theme::ACCENT);
            }
            Self::Extend { map, .. } => {
                let to = at_height(map, from.y);
                overlay.bold_path([from, to], (1.5, theme::ACCENT));
                overlay.label(to, last_leg(world, road).map(|leg| leg.describe(map)).unwrap_or_default());
                overlay.dot(to, 4.5, theme::ACCENT);
            }
            Self::Start { .. } | Self::Link { .. } => {}
        }
    }
}

/// What every side road that is drawn by hand starts with.
fn adopt(edit: &mut Edit<'_>, road: Id) {
    edit.level.set_detail(&details::FAITHFUL, road, true);
    road_edits::open_in_layout(edit, road);
}

/// The leg from a side road's last point.
pub(super) fn last_leg(world: &World, road: Id) -> Option<Leg> {
    Leg::after(world.level.road_by_id(road)?.points().iter().rev())
}

fn points_of<'a>(edit: &'a mut Edit<'_>, road: Id) -> Result<&'a mut Vec<SplinePoint>, EditError> {
    edit.level.road_by_id_mut(road).and_then(RoadPlan::points_mut).ok_or(EditError::NoSuchRoad)
}

/// Points that are still as level as they were drawn share the climb to the road that they have just joined.
fn spread_the_climb(points: &mut [SplinePoint]) {
    let [first, between @ .., last] = points else { return };
    if between.iter().any(|point| point.y_m != first.y_m) {
        return;
    }
    let map_of = |point: &SplinePoint| DVec2::new(point.x_m, point.z_m);
    let (mut previous, mut length_m, mut alongs_m) = (map_of(first), 0.0, Vec::new());
    for point in between.iter().chain([&*last]) {
        length_m += previous.distance(map_of(point));
        alongs_m.push(length_m);
        previous = map_of(point);
    }
    for (point, along_m) in between.iter_mut().zip(alongs_m) {
        point.y_m = rounded(lerp(first.y_m, last.y_m, along_m / length_m.max(f64::EPSILON)), 2);
    }
}
