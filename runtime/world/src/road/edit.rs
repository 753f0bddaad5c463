//! Edits that add or remove road pieces. Each re-anchors what stood on those pieces.
//!
//! `road` is the road to edit, main or side, as it was built before the edit. Junctions and the starts of layouts
//! move as props do.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_formats::network::End;
use chicane_formats::{Anchor, Id, IdSource, Level, Object, Place, RoadForm, RoadPlan, SplinePoint};

use super::spline;
use super::{Frame, Road};
use crate::maths::rounded;

/// How far a converted road may stray from its sections, on the map and in height.
const CONVERSION_TOLERANCE_M: f64 = 0.15;
/// Conversion puts points no closer together than this.
const CONVERSION_SHORTEST_M: f64 = 4.0;

/// The point that gives a spline this cross-section.
pub fn point_at(frame: &Frame, id: Id) -> SplinePoint {
    SplinePoint {
        id,
        x_m: rounded(frame.position.x, 2),
        y_m: rounded(frame.position.y, 2),
        z_m: rounded(frame.position.z, 2),
        left_m: rounded(frame.left_m, 2),
        right_m: rounded(frame.right_m, 2),
        bank_deg: rounded(frame.bank_rad.to_degrees(), 2),
    }
}

/// Splits a spline's piece with a new point at `distance_m`, and returns its id. The road keeps its shape.
///
/// Within a corner it makes two corners of the same radius. Where one point can't keep the shape, it adds two.
pub fn insert_point(level: &mut Level, road: &Road, distance_m: f64, ids: &mut IdSource) -> Option<Id> {
    let at = road.anchor_at(distance_m)?;
    let index = road.piece_index(at.piece)?;

    let spline::Split { point, parts } =
        spline::split(level, road, index, at.along * road.pieces()[index].length_m, ids)?;
    let first = road.piece(parts[0].id)?;
    reanchor(level, road, |anchor| {
        let Some(piece) = road.piece(anchor.piece).filter(|piece| parts.iter().any(|part| part.id == piece.id)) else {
            return Some(anchor);
        };
        let along_m = piece.length_m * anchor.along + if piece.id == first.id { 0.0 } else { first.length_m };
        let spline::Part { id, ends_m: [from_m, to_m] } = *parts.iter().rfind(|part| part.ends_m[0] <= along_m)?;
        Some(Anchor { piece: id, along: rounded(((along_m - from_m) / (to_m - from_m)).min(1.0), 5) })
    });
    Some(point)
}

/// Gives the usual curve back to the pieces round a point, where inserting a point had held them to an earlier shape.
pub fn forget_trims_near(level: &mut Level, point: Id) {
    /// A new point trims the pieces this far on each side of it.
    const REACH: usize = 3;
    let Some(plan) = level.road_of_piece(point) else { return };
    let (ids, closed): (Vec<Id>, bool) = (plan.piece_ids().collect(), plan.closed);
    let Some(index) = ids.iter().position(|id| *id == point) else { return };
    for (other, id) in ids.iter().enumerate() {
        let steps = index.abs_diff(other);
        if steps <= REACH || (closed && ids.len() - steps <= REACH) {
            level.change_point_form(*id, |form| form.trim = None);
        }
    }
}

/// Removes sections or points. What stood on them moves to the road that takes their place, and
/// goes with them only when no road is left.
///
/// [`network::edit::remove_pieces`](crate::network::edit::remove_pieces) also says which side roads lost a junction.
pub fn remove_pieces(level: &mut Level, road: &Road, doomed: &BTreeSet<Id>) {
    for (end, piece) in End::BOTH.into_iter().zip([road.pieces().first(), road.pieces().last()]) {
        if piece.is_some_and(|piece| doomed.contains(&piece.id)) {
            let_go(level, road.id(), end, None);
        }
    }
    for piece in road.pieces().iter().filter(|piece| doomed.contains(&piece.id)) {
        if level.point_form(piece.id).trim.is_some() {
            forget_trims_near(level, piece.id);
        }
    }
    let Some(plan) = plan_of(level, road) else { return };
    let is_spline = matches!(plan.form, RoadForm::Spline(_));
    match &mut plan.form {
        RoadForm::Sections(sections) => Arc::make_mut(sections).retain(|section| !doomed.contains(&section.id)),
        RoadForm::Spline(points) => Arc::make_mut(points).retain(|point| !doomed.contains(&point.id)),
    }
    plan.closed &= !is_spline || plan.points().len() >= 3;
    let plan = plan.clone();
    let after = Road::of_plan_in(level, &plan);
    level.drop_orphaned_details();

    let pieces = road.pieces();
    let kept: Vec<usize> = (0..pieces.len()).filter(|&index| !doomed.contains(&pieces[index].id)).collect();
    reanchor(level, road, |anchor| {
        let Some(index) = road.piece_index(anchor.piece) else { return Some(anchor) };
        let slot = kept.partition_point(|&kept_index| kept_index <= index);
        let wrapped = kept.last().filter(|_| after.is_closed());
        let Some(&heir) = slot.checked_sub(1).map(|before| &kept[before]).or(wrapped) else {
            return after.anchor_at(0.0);
        };
        let next = kept.get(slot).or(kept.first().filter(|_| after.is_closed())).copied();
        if heir == index && (!is_spline || next.unwrap_or(pieces.len()) % pieces.len() == (index + 1) % pieces.len()) {
            return Some(anchor);
        }
        // The heir now reaches to the next kept piece, and anchors keep their share of that way.
        let from_heir_m = |distance_m: f64| match distance_m - pieces[heir].start_m {
            ahead_m if ahead_m < 0.0 => ahead_m + road.length_m(),
            ahead_m => ahead_m,
        };
        let way_m = from_heir_m(next.map_or(road.length_m(), |next| pieces[next].start_m));
        let along = from_heir_m(road.distance_of(anchor)?) / way_m.max(f64::EPSILON);
        Some(Anchor { piece: pieces[heir].id, along: rounded(along.clamp(0.0, 1.0), 5) })
    });
}

/// Replaces sections with a spline of the same shape. Everything anchored keeps its place.
pub fn convert_to_spline(level: &mut Level, road: &Road, ids: &mut IdSource) {
    let Some(plan) = plan_of(level, road).filter(|plan| matches!(plan.form, RoadForm::Sections(_))) else { return };
    let starts = road.pieces().iter().filter(|piece| !piece.segments.is_empty()).map(|piece| (piece.start_m, piece.id));
    let mut stations: Vec<(f64, Id)> = starts.collect();
    if !road.is_empty() {
        stations.push((road.length_m(), ids.fresh()));
    }
    // A sections road wraps without meeting its own start, so a closed spline would add a piece.
    plan.closed = false;
    let frame_at = |distance_m: f64| if distance_m < road.length_m() { road.frame_at(distance_m) } else { road.end };
    let spline = loop {
        let points = stations.iter().map(|&(distance_m, id)| point_at(&frame_at(distance_m), id));
        plan.form = RoadForm::Spline(Arc::new(points.collect()));
        let spline = Road::of_plan(plan);
        let splits = stations.windows(2).zip(spline.pieces()).filter_map(|(ends, piece)| {
            let (start_m, length_m) = (ends[0].0, ends[1].0 - ends[0].0);
            let strays = (1..8).map(|eighth| f64::from(eighth) / 8.0).any(|along| {
                let edges = spline.frame_on(piece, along).edges();
                let mut pairs = edges.into_iter().zip(frame_at(start_m + length_m * along).edges());
                pairs.any(|(new, old)| new.distance(old) > CONVERSION_TOLERANCE_M)
            });
            (strays && length_m >= 2.0 * CONVERSION_SHORTEST_M).then_some(start_m + length_m / 2.0)
        });
        let splits: Vec<(f64, Id)> = splits.map(|distance_m| (distance_m, ids.fresh())).collect();
        if splits.is_empty() {
            break spline;
        }
        stations.extend(splits);
        stations.sort_by(|a, b| a.0.total_cmp(&b.0));
    };
    level.drop_orphaned_details();
    reanchor(level, road, |anchor| {
        let Some(distance_m) = road.distance_of(anchor).filter(|_| !spline.is_empty()) else { return Some(anchor) };
        let after = stations.partition_point(|station| station.0 <= distance_m).clamp(1, stations.len() - 1);
        let ((start_m, piece), (end_m, _)) = (stations[after - 1], stations[after]);
        Some(Anchor { piece, along: rounded(((distance_m - start_m) / (end_m - start_m)).clamp(0.0, 1.0), 5) })
    });
}

/// The side road that `road` was built from, or else the main road.
fn plan_of<'level>(level: &'level mut Level, road: &Road) -> Option<&'level mut RoadPlan> {
    let index = level.roads.iter().position(|plan| plan.id == road.id()).unwrap_or(0);
    level.roads.get_mut(index)
}

/// Takes away a junction, and leaves the side road's end at `place`: the parent's cross-section that held it.
pub(crate) fn let_go(level: &mut Level, road: Id, end: End, place: Option<Frame>) {
    if level.junction(road, end).is_none() {
        return;
    }
    level.set_junction(road, end, None);
    let Some(points) = level.road_by_id_mut(road).and_then(RoadPlan::points_mut) else { return };
    let held = if end == End::Leaves { points.first_mut() } else { points.last_mut() };
    if let Some((held, place)) = held.zip(place) {
        *held = SplinePoint { left_m: held.left_m, right_m: held.right_m, ..point_at(&place, held.id) };
    }
}

/// Passes every anchor through `moved`. Where that gives `None`, an object is removed and a junction lets go.
pub(super) fn reanchor(level: &mut Level, road: &Road, moved: impl Fn(Anchor) -> Option<Anchor>) {
    reanchor_junctions(level, road, &moved);
    let mut layouts = level.layouts().to_vec();
    for layout in &mut layouts {
        layout.start = layout.start.and_then(&moved);
    }
    level.set_layouts(layouts);
    reanchor_objects(level, &moved);
}

fn reanchor_junctions(level: &mut Level, road: &Road, moved: &impl Fn(Anchor) -> Option<Anchor>) {
    let side_roads: Vec<Id> = level.side_roads().iter().map(|plan| plan.id).collect();
    for side_road in side_roads {
        for end in End::BOTH {
            let Some(mut junction) = level.junction(side_road, end) else { continue };
            match moved(junction.anchor) {
                Some(anchor) => {
                    junction.anchor = anchor;
                    level.set_junction(side_road, end, Some(junction));
                }
                None => let_go(level, side_road, end, road.frame_of(junction.anchor)),
            }
        }
    }
}

fn reanchor_objects(level: &mut Level, moved: &impl Fn(Anchor) -> Option<Anchor>) {
    let reanchored = |object: &Object| -> Option<(Place, Option<Anchor>)> {
        let Place::Road { piece, along, offset } = object.place else { return Some((object.place, None)) };
        let end = match object.kind.end() {
            Some(end) => Some(moved(end)?),
            None => None,
        };
        Some((Place::by_road(moved(Anchor { piece, along })?, offset), end))
    };
    for object in level.objects.clone().iter() {
        match reanchored(object) {
            None => drop(level.objects.remove(object.id)),
            Some((place, end)) if (place, end) != (object.place, object.kind.end()) => {
                let mut object = Object { place, ..object.clone() };
                if let (Some(old), Some(new)) = (object.kind.end_mut(), end) {
                    *old = new;
                }
                level.carry_object(object.id, |level| level.objects.insert(object));
            }
            Some(_) => {}
        }
    }
}
