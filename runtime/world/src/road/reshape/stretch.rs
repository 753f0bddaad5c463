//! Commands on a stretch of a spline. Its first and last points stay where they are.

use std::collections::BTreeSet;

use chicane_formats::circuit::{PointForm, Trim};
use chicane_formats::{Id, IdSource, Level};
use glam::DVec2;

use super::{change_point, map_of, mirror_form, move_to, rebuilt, swap_sides};
use crate::maths::{heading_of, lerp, rounded};
use crate::road::edit::insert_point;
use crate::road::{Road, UNIT_CURVE_RADIUS_M};

/// The points of the shortest stretch that holds the chosen ones. On a loop it may run over the lap line.
pub fn stretch_of(road: &Road, chosen: &BTreeSet<usize>) -> Vec<Id> {
    let (pieces, chosen): (_, Vec<usize>) = (road.pieces(), chosen.iter().copied().collect());
    let previous = |place: usize| chosen[(place + chosen.len() - 1) % chosen.len()];
    let gap_before_m = |place: &usize| road.wrap(pieces[chosen[*place]].start_m - pieces[previous(*place)].start_m);
    let places = 0..if road.is_closed() && chosen.len() < pieces.len() { chosen.len() } else { chosen.len().min(1) };
    let Some(place) = places.max_by(|a, b| gap_before_m(a).total_cmp(&gap_before_m(b))) else { return Vec::new() };
    let (first, last) = (chosen[place], previous(place));
    (0..=(last + pieces.len() - first) % pieces.len()).map(|step| pieces[(first + step) % pieces.len()].id).collect()
}

/// Each point's place on the map, and its share of the way along the stretch.
fn stations(level: &Level, road: &Road, stretch: &[Id]) -> Vec<(DVec2, f64)> {
    let points = level.road_by_id(road.id()).map_or(&[][..], |plan| plan.points());
    let (mut stations, mut along_m) = (Vec::new(), 0.0);
    for index in stretch.iter().filter_map(|id| road.piece_index(*id)).filter(|index| *index < points.len()) {
        stations.push((map_of(&points[index]), along_m));
        along_m += road.pieces()[index].length_m;
    }
    let length_m = stations.last().map_or(0.0, |(_, along_m)| *along_m).max(f64::EPSILON);
    stations.into_iter().map(|(map, along_m)| (map, along_m / length_m)).collect()
}

/// Makes it one straight.
pub fn straighten(level: &mut Level, road: &Road, stretch: &[Id]) {
    let stations = stations(level, road, stretch);
    let [(from, _), .., (to, _)] = stations[..] else { return };
    for (index, (&id, (_, share))) in stretch.iter().zip(&stations).enumerate() {
        let (is_first, is_last) = (index == 0, index + 1 == stretch.len());
        if !is_first && !is_last {
            change_point(level, road, id, |point| move_to(point, from.lerp(to, *share)));
            level.change_point_form(id, |form| *form = PointForm::default());
        }
        level.change_point_form(id, |form| (form.is_straight, form.heading_deg) = (form.is_straight || !is_last, None));
    }
}

/// Takes out wobbles, on the map and in height, without shrinking its bends. Each use smooths it further.
pub fn smooth(level: &mut Level, road: &Road, stretch: &[Id]) {
    /// Taubin's two steps: towards the neighbours, and then a little further back.
    const STEPS: [f64; 2] = [0.5, -0.53];
    const ROUNDS: usize = 4;
    let stations = stations(level, road, stretch);
    let height_m = |id: &Id| road.piece(*id).map_or(0.0, |piece| road.frame_on(piece, 0.0).position.y);
    let mut places: Vec<_> = stations.iter().zip(stretch).map(|((map, _), id)| map.extend(height_m(id))).collect();
    for step in STEPS.repeat(ROUNDS) {
        let before = places.clone();
        for index in 1..places.len().saturating_sub(1) {
            let [from, at, to] = [index - 1, index, index + 1].map(|index| stations[index].1);
            let between = before[index - 1].lerp(before[index + 1], (at - from) / (to - from).max(f64::EPSILON));
            places[index] = before[index].lerp(between, step);
        }
    }
    for (&id, place) in stretch.iter().zip(&places).take(places.len().saturating_sub(1)).skip(1) {
        change_point(level, road, id, |point| {
            move_to(point, place.truncate());
            point.y_m = rounded(place.z, 2);
        });
        level.change_point_form(id, |form| (form.heading_deg, form.trim) = (None, None));
    }
}

/// Gives it one grade from end to end.
pub fn even_out_grade(level: &mut Level, road: &Road, stretch: &[Id]) {
    let stations = stations(level, road, stretch);
    let height_m = |id: Option<&Id>| Some(road.frame_on(road.piece(*id?)?, 0.0).position.y);
    let Some((from_m, to_m)) = height_m(stretch.first()).zip(height_m(stretch.last())) else { return };
    for (&id, (_, share)) in stretch.iter().zip(stations) {
        change_point(level, road, id, |point| point.y_m = rounded(lerp(from_m, to_m, share), 3));
        change_trim(level, id, |trim| trim.rises = trim.rises.map(|[_, left, right, bank]| [0.0, left, right, bank]));
    }
}

/// Banks each point into its bend: by `most_deg` at the tightest, and by less in step with the curvature.
///
/// A long straight beside a banked corner gains a level point, so that only its end leans.
pub fn bank_by_curvature(level: &mut Level, road: &Road, stretch: &[Id], most_deg: f64, ids: &mut IdSource) {
    /// A stretch with no bend as tight as this is taken for straight.
    const WIDEST_RADIUS_M: f64 = 1_000.0;
    let before = level.clone();
    let curve_at = |id: &Id| {
        let segment = road.piece(*id).and_then(|piece| road.segments().get(piece.segments.start));
        segment.map_or(0.0, |segment| segment.curve)
    };
    let tightest = stretch.iter().map(|id| curve_at(id).abs()).fold(UNIT_CURVE_RADIUS_M / WIDEST_RADIUS_M, f64::max);
    for id in stretch {
        change_point(level, road, *id, |point| point.bank_deg = rounded(most_deg * curve_at(id) / tightest, 1));
        forget_bank_trim(level, *id);
    }
    for station_m in level_stations_m(level, road, stretch) {
        let Some(road) = rebuilt(level, road) else { return };
        if let Some(id) = insert_point(level, &road, station_m, ids) {
            let Some(road) = rebuilt(level, &road) else { return };
            change_point(level, &road, id, |point| point.bank_deg = 0.0);
        }
    }
    for id in level.road_by_id(road.id()).map_or_else(Vec::new, |plan| plan.piece_ids().collect()) {
        if road.piece(id).is_none() || before.point_form(id).trim != level.point_form(id).trim {
            forget_bank_trim(level, id);
        }
    }
}

/// The distances at which the straights beside a stretch's banked corners should be level again.
fn level_stations_m(level: &Level, road: &Road, stretch: &[Id]) -> Vec<f64> {
    /// The length of straight over which a corner's bank runs out.
    const RUN_OUT_M: f64 = 50.0;
    let (pieces, points) = (road.pieces(), level.road_by_id(road.id()).map_or(&[][..], |plan| plan.points()));
    let mut stations_m = Vec::new();
    for (index, point) in points.iter().enumerate().filter(|(_, point)| point.bank_deg != 0.0) {
        let Some(corner) = road.corner(point.id).filter(|_| stretch.contains(&point.id)) else { continue };
        let previous = pieces[(index + pieces.len() - 1) % pieces.len()].id;
        for (straight, way) in [(previous, -1.0), (point.id, 1.0)] {
            if road.straight_m(straight).is_some_and(|length_m| length_m > 3.0 * RUN_OUT_M) {
                stations_m.push(road.confine(pieces[index].start_m + way * (corner.length_m() / 2.0 + RUN_OUT_M)));
            }
        }
    }
    stations_m
}

/// Flips it over the line between its ends, so that each left becomes a right.
pub fn mirror(level: &mut Level, road: &Road, stretch: &[Id]) {
    let stations = stations(level, road, stretch);
    let [(from, _), .., (to, _)] = stations[..] else { return };
    let across = (to - from).normalize_or(DVec2::X).perp();
    for (&id, (map, _)) in stretch.iter().zip(&stations) {
        change_point(level, road, id, |point| {
            move_to(point, *map - across * 2.0 * (*map - from).dot(across));
            swap_sides(point);
        });
        mirror_form(level, id, heading_of(to - from).to_degrees());
    }
}

fn forget_bank_trim(level: &mut Level, point: Id) {
    change_trim(level, point, |trim| {
        trim.rises = trim.rises.map(|[height, left, right, _]| [height, left, right, 0.0]);
        trim.bank_holds = [0.0; 2];
    });
}

/// Changes a point's trim if it has one, and takes away one that is left with no effect.
fn change_trim(level: &mut Level, point: Id, change: impl FnOnce(&mut Trim)) {
    level.change_point_form(point, |form| {
        if let Some(trim) = &mut form.trim {
            change(trim);
        }
        form.trim.take_if(|trim| *trim == Trim::default());
    });
}
