//! Gives the roads' points the heights of their profiles, and adds points where those alone would miss them.

use chicane_formats::{IdSource, Level};

use super::Note;
use super::profile::Profile;
use super::roads::Roads;
use crate::maths::rounded;
use crate::road::{Piece, edit};
use crate::{Cancel, Cancelled, Road};

/// How far a road may stray from its profile.
const TOLERANCE_M: f64 = 0.3;
/// No added point is nearer than this to another.
const SHORTEST_PIECE_M: f64 = 15.0;
/// A piece with a tighter crest or dip than this needs a point, however near it keeps to its profile.
const TIGHTEST_M: f64 = 330.0;
/// A piece is compared with its profile about this often.
const STEP_M: f64 = 5.0;
const MOST_ADDED_POINTS: usize = 1_500;
/// Each round can halve every piece.
const MOST_ROUNDS: usize = 16;

pub(super) fn take(
    level: &mut Level,
    roads: &mut Roads,
    profiles: &[Profile],
    ids: &mut IdSource,
    notes: &mut Vec<Note>,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    if level.road().is_some_and(|plan| !plan.sections().is_empty()) {
        let network = roads.build(level);
        edit::convert_to_spline(level, &network.main().road, ids);
        notes.push(Note::MadeSpline);
    }
    let (mut added, mut stray_m) = (0, 0.0_f64);
    for profile in profiles {
        for round in 0..=MOST_ROUNDS {
            let Some(road) = roads.build(level).road(profile.road).cloned() else { break };
            set_heights(level, &road, profile);
            let misses = misses(level, &road, profile);
            if misses.is_empty() || added == MOST_ADDED_POINTS || round == MOST_ROUNDS {
                stray_m = misses.first().map_or(stray_m, |worst| stray_m.max(worst.stray_m));
                break;
            }
            for miss in misses.iter().take(MOST_ADDED_POINTS - added) {
                cancel.check()?;
                let Some(road) = roads.build(level).road(profile.road).cloned() else { break };
                added += usize::from(edit::insert_point(level, &road, miss.distance_m, ids).is_some());
            }
        }
    }
    notes.extend((added > 0).then_some(Note::AddedPoints(added)));
    notes.extend((stray_m > TOLERANCE_M).then_some(Note::Coarse(stray_m)));
    Ok(())
}

fn set_heights(level: &mut Level, road: &Road, profile: &Profile) {
    let Some(points) = level.road_by_id_mut(profile.road).and_then(|plan| plan.points_mut()) else { return };
    for (point, piece) in points.iter_mut().zip(road.pieces()) {
        point.y_m = rounded(profile.height_at(piece.start_m), 2);
    }
    // A trim holds the slope that the road had when a point was inserted.
    for piece in road.pieces() {
        level.change_point_form(piece.id, |form| {
            for [height, ..] in form.trim.iter_mut().flat_map(|trim| &mut trim.rises) {
                *height = 0.0;
            }
        });
    }
}

/// A place that needs a point.
struct Miss {
    distance_m: f64,
    stray_m: f64,
}

/// One for each piece that strays too far and has room for a point, the worst first. `built` gives the distances.
fn misses(level: &Level, built: &Road, profile: &Profile) -> Vec<Miss> {
    // Without its junctions, which bend a side road's ends whatever its points say.
    let own = level.road_by_id(profile.road).map(|plan| Road::of_plan_in(level, plan)).unwrap_or_default();
    let pieces = built.pieces().iter().zip(own.pieces()).filter(|(piece, _)| piece.length_m >= 2.0 * SHORTEST_PIECE_M);
    let mut misses: Vec<Miss> = pieces
        .filter_map(|(piece, own_piece)| miss_on(piece, |along| own.frame_on(own_piece, along).position.y, profile))
        .collect();
    misses.sort_by(|a, b| b.stray_m.total_cmp(&a.stray_m));
    misses
}

fn miss_on(piece: &Piece, height_m: impl Fn(f64) -> f64, profile: &Profile) -> Option<Miss> {
    let steps = (piece.length_m / STEP_M).floor();
    let step_m = piece.length_m / steps;
    let heights_m: Vec<f64> = (0..=steps as usize).map(|step| height_m(step as f64 / steps)).collect();
    let is_tight =
        heights_m.windows(3).any(|run| (run[0] - 2.0 * run[1] + run[2]).abs() > step_m * step_m / TIGHTEST_M);

    let stray_at = |step: usize| (heights_m[step] - profile.height_at(piece.start_m + step as f64 * step_m)).abs();
    let worst = (0..heights_m.len()).max_by(|&a, &b| stray_at(a).total_cmp(&stray_at(b)))?;
    let margin_m = SHORTEST_PIECE_M.max(piece.length_m / 4.0);
    let along_m =
        turning_point_m(piece, profile).unwrap_or((worst as f64 * step_m).clamp(margin_m, piece.length_m - margin_m));
    (is_tight || stray_at(worst) > TOLERANCE_M)
        .then(|| Miss { distance_m: piece.start_m + along_m, stray_m: stray_at(worst) })
}

/// The top of a crest or the bottom of a dip, nearest the piece's middle. A spline's height turns only at a point.
fn turning_point_m(piece: &Piece, profile: &Profile) -> Option<f64> {
    let climb_m = |along_m: f64| {
        profile.height_at(piece.start_m + along_m + STEP_M) - profile.height_at(piece.start_m + along_m - STEP_M)
    };
    let places_m = (SHORTEST_PIECE_M as u32..(piece.length_m - SHORTEST_PIECE_M) as u32).map(f64::from);
    let from_middle_m = |along_m: &f64| (along_m - piece.length_m / 2.0).abs();
    places_m
        .filter(|&along_m| climb_m(along_m) * climb_m(along_m + 1.0) < 0.0)
        .min_by(|a, b| from_middle_m(a).total_cmp(&from_middle_m(b)))
}
