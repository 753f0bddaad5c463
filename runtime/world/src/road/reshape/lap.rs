//! Commands on a whole lap, which take its side roads and all that stands by them along.

use std::collections::{BTreeMap, BTreeSet};

use chicane_formats::circuit::{PointForm, Trim};
use chicane_formats::details::{self, Owner};
use chicane_formats::network::End;
use chicane_formats::{Anchor, Id, Kind, Level, Object, Place, RoadPlan, Side};
use glam::DVec2;

use super::{ReshapeError, map_of, move_to, swap_sides};
use crate::maths::{rounded, wrap_angle};
use crate::road::Road;
use crate::road::edit::reanchor;

fn check_spline(level: &Level, road: &Road) -> Result<(), ReshapeError> {
    let is_spline = level.road().is_some_and(|plan| !plan.points().is_empty());
    if is_spline && !road.is_empty() { Ok(()) } else { Err(ReshapeError::NotASpline) }
}

/// Scales every road's plan, radii included, until the main road has this length. Widths and heights stay as they are.
pub fn scale_to_length(level: &mut Level, road: &Road, length_m: f64) -> Result<(), ReshapeError> {
    check_spline(level, road)?;
    let centre = road.bounds().map_or(DVec2::ZERO, |[low, high]| low.midpoint(high));
    let (before, mut scale) = (level.clone(), length_m / road.length_m());
    // An arc that nobody gave a radius doesn't grow past a limit, so the first scale may be a little out.
    for _ in 0..3 {
        level.clone_from(&before);
        scale_roads(level, centre, scale);
        scale *= length_m / Road::of_plan_in(level, &level.roads[0]).length_m();
    }
    for id in level.objects.ids_where(|object| matches!(object.place, Place::Free { .. })) {
        change_object(level, id, |object| {
            if let Place::Free { x_m, z_m } = &mut object.place {
                let map = centre + (DVec2::new(*x_m, *z_m) - centre) * scale;
                (*x_m, *z_m) = (rounded(map.x, 2), rounded(map.y, 2));
            }
        });
    }
    Ok(())
}

fn scale_roads(level: &mut Level, centre: DVec2, scale: f64) {
    let mut ids = Vec::new();
    for point in level.roads.iter_mut().filter_map(RoadPlan::points_mut).flatten() {
        move_to(point, centre + (map_of(point) - centre) * scale);
        ids.push(point.id);
    }
    for id in ids {
        level.change_point_form(id, |form| {
            form.radius_m = rounded(form.radius_m * scale, 3);
            form.eases_m = form.eases_m.map(|ease_m| rounded(ease_m * scale, 3));
        });
    }
}

/// Moves some points of the main road together, away from the others or towards them, until it has this length.
///
/// The other points and every radius stay as they are.
pub fn stretch_to_length(
    level: &mut Level,
    road: &Road,
    moved: &BTreeSet<Id>,
    length_m: f64,
) -> Result<(), ReshapeError> {
    const ROUNDS: usize = 30;
    const CLOSE_ENOUGH_M: f64 = 0.01;
    check_spline(level, road)?;
    let shifted = |shift: DVec2| {
        let mut plan = level.roads[0].clone();
        for point in plan.points_mut().into_iter().flatten().filter(|point| moved.contains(&point.id)) {
            move_to(point, map_of(point) + shift);
        }
        plan
    };
    let length_at = |shift: DVec2| Road::of_plan_in(level, &shifted(shift)).length_m();
    let way = way_out(&level.roads[0], moved);
    let (mut shift_m, mut nearest_m) = (0.0, road.length_m());
    for _ in 0..ROUNDS {
        let reached_m = length_at(way * shift_m);
        if (reached_m - length_m).abs() < CLOSE_ENOUGH_M {
            level.roads[0] = shifted(way * shift_m);
            return Ok(());
        }
        if (reached_m - length_m).abs() < (nearest_m - length_m).abs() {
            nearest_m = reached_m;
        }
        let gain = length_at(way * (shift_m + 1.0)) - reached_m;
        if gain < 0.05 {
            break;
        }
        shift_m += (length_m - reached_m) / gain;
    }
    Err(ReshapeError::OutOfReach(nearest_m))
}

/// The direction in which the lines that join the moved points to the others grow the fastest.
fn way_out(plan: &RoadPlan, moved: &BTreeSet<Id>) -> DVec2 {
    let points = plan.points();
    let mut way = DVec2::ZERO;
    for (from, to) in points.iter().zip(points.iter().skip(1).chain(points.first().filter(|_| plan.closed))) {
        let pull = f64::from(moved.contains(&to.id)) - f64::from(moved.contains(&from.id));
        way += (map_of(to) - map_of(from)).normalize_or_zero() * pull;
    }
    way.normalize_or_zero()
}

/// Makes every road run the other way. All that stands by them stays where it is.
pub fn reverse(level: &mut Level, road: &Road) -> Result<(), ReshapeError> {
    check_spline(level, road)?;
    let is_fork = |plan: &&RoadPlan| {
        let [leaves, joins] = End::BOTH.map(|end| level.junction(plan.id, end).is_some());
        leaves && !joins && !road.is_closed()
    };
    if let Some(fork) = level.side_roads().iter().find(is_fork) {
        return Err(ReshapeError::OneWay(level.road_label(fork.id)));
    }
    // Each piece becomes that of the point that it led to.
    let mut heirs = BTreeMap::new();
    for index in 0..level.roads.len() {
        let plan = level.roads[index].clone();
        let ids: Vec<Id> = plan.piece_ids().collect();
        heirs.extend(
            ids.iter().zip(ids.iter().skip(1).chain(ids.first().filter(|_| plan.closed))).map(|(a, b)| (*a, *b)),
        );
        reverse_forms(level, &ids);
        reverse_road(level, index);
    }
    reanchor(level, road, |anchor| match heirs.get(&anchor.piece) {
        Some(&piece) => Some(Anchor { piece, along: rounded(1.0 - anchor.along, 5) }),
        None => Some(Anchor { along: 0.0, ..anchor }),
    });
    let last_order = level.objects.iter().filter_map(order_of).max().unwrap_or(0);
    for id in level.objects.ids_where(|object| matches!(object.place, Place::Road { .. })) {
        level.carry_object(id, |level| turn_round(level, id));
    }
    for id in level.objects.ids_where(|object| matches!(object.kind, Kind::Checkpoint(_) | Kind::StartGrid(_))) {
        change_object(level, id, |marker| {
            if let Kind::Checkpoint(checkpoint) = &mut marker.kind {
                checkpoint.order = last_order - checkpoint.order;
            }
            if matches!(marker.place, Place::Free { .. }) {
                turn_about(marker);
            }
        });
    }
    Ok(())
}

fn order_of(object: &Object) -> Option<u32> {
    if let Kind::Checkpoint(checkpoint) = object.kind { Some(checkpoint.order) } else { None }
}

fn reverse_forms(level: &mut Level, ids: &[Id]) {
    let forms: Vec<PointForm> = ids.iter().map(|id| level.point_form(*id)).collect();
    for (index, id) in ids.iter().enumerate() {
        let (own, before) = (forms[index], forms[(index + ids.len() - 1) % ids.len()]);
        level.change_point_form(*id, |form| {
            form.eases_m.reverse();
            form.is_straight = before.is_straight;
            form.heading_deg = own.heading_deg.map(|heading_deg| rounded((heading_deg + 180.0).rem_euclid(360.0), 3));
            form.trim = own
                .trim
                .or(before.trim)
                .map(|_| {
                    let mut trim = before.trim.unwrap_or_default();
                    let at_point = own.trim.unwrap_or_default();
                    (trim.turn_deg, trim.is_smooth) = (at_point.turn_deg, at_point.is_smooth);
                    trim.speeds.reverse();
                    trim.bank_holds.reverse();
                    trim.pulls = [1, 0].map(|end| trim.pulls[end].map(|pull| 0.0 - pull));
                    trim.rises = [1, 0]
                        .map(|end| trim.rises[end])
                        .map(|[height, left, right, bank]| [0.0 - height, 0.0 - right, 0.0 - left, bank]);
                    trim
                })
                .filter(|trim| *trim != Trim::default());
        });
    }
}

fn reverse_road(level: &mut Level, index: usize) {
    let plan = &mut level.roads[index];
    let (id, closed) = (plan.id, plan.closed);
    std::mem::swap(&mut plan.style.left_barrier, &mut plan.style.right_barrier);
    if let Some(points) = plan.points_mut() {
        // A lap still starts at its first point.
        points[usize::from(closed)..].reverse();
        points.iter_mut().for_each(swap_sides);
    }
    swap_roadsides(level, Owner::Road(id));
    let [leaves, joins] = End::BOTH.map(|end| level.junction(id, end));
    for (end, mut junction) in End::BOTH.into_iter().zip([joins, leaves]).filter(|_| index > 0) {
        if let Some(junction) = &mut junction {
            junction.side = other_side(junction.side);
        }
        level.set_junction(id, end, junction);
    }
}

fn turn_round(level: &mut Level, id: Id) {
    let faces_road = *level.detail(&details::FACES_ROAD, id);
    let Some(object) = level.objects.get_mut(id) else { return };
    let Place::Road { piece, along, offset } = object.place else { return };
    let start = Anchor { piece, along };
    let start = object.kind.end_mut().map_or(start, |end| std::mem::replace(end, start));
    object.place = Place::by_road(start, 0.0 - offset);
    match &mut object.kind {
        Kind::Span(span) => {
            std::mem::swap(&mut span.left_barrier, &mut span.right_barrier);
            swap_roadsides(level, Owner::Object(id));
        }
        Kind::Scatter(rule) => rule.side = other_side(rule.side),

        // These face the way that cars go.
        Kind::Checkpoint(_) | Kind::StartGrid(_) => {}
        _ if faces_road => {}
        _ => turn_about(object),
    }
}

fn turn_about(object: &mut Object) {
    object.yaw_deg = rounded(wrap_angle((object.yaw_deg + 180.0).to_radians()).to_degrees(), 1);
}

fn swap_roadsides(level: &mut Level, owner: Owner) {
    let [left, right] = level.roadsides(owner).map(Clone::clone);
    for (side, mut other) in [right, left].into_iter().enumerate() {
        other.depths.reverse();
        level.change_roadside(owner, side, |roadside| *roadside = other);
    }
    level.change_paintwork(owner, |paint| std::mem::swap(&mut paint.left_kerb, &mut paint.right_kerb));
}

fn other_side(side: Side) -> Side {
    match side {
        Side::Left => Side::Right,
        Side::Right => Side::Left,
        Side::Both => Side::Both,
    }
}

fn change_object(level: &mut Level, id: Id, change: impl FnOnce(&mut Object)) {
    level.carry_object(id, |level| {
        if let Some(object) = level.objects.get_mut(id) {
            change(object);
        }
    });
}
