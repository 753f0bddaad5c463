//! Which place on one version of a road is which on another, whatever has happened to its length.

use super::Road;

/// Places are tried this far apart.
const STEP_M: f64 = 20.0;
/// Two roads are the same at a place where they are this close, and point the same way.
const SAME_PLACE_M: f64 = 1.5;
const SAME_WAY: f64 = 0.98;
/// After losing the other road, it is looked for afresh once in this many steps.
const SEARCH_STEPS: usize = 4;

/// Maps distances along one version of a road to distances along another.
#[derive(Clone, Debug, PartialEq)]
pub struct Matching {
    /// Each is a distance on the first and on the second. Both rise, and on a loop they run on for a whole lap.
    knots_m: Vec<[f64; 2]>,
    /// Of each, if they are loops.
    laps_m: Option<[f64; 2]>,
}

impl Matching {
    /// They match where they lie on top of each other and where they share a piece, and evenly in between.
    pub fn new(from: &Road, to: &Road) -> Self {
        let lengths_m = [from.length_m(), to.length_m()];
        let laps_m = (from.is_closed() && to.is_closed()).then_some(lengths_m);
        let mut pairs_m = coincidences_m(from, to);
        pairs_m.extend(from.pieces().iter().filter_map(|piece| Some([piece.start_m, to.piece(piece.id)?.start_m])));
        pairs_m.sort_by(|a, b| a[0].total_cmp(&b[0]));
        if let Some([_, lap_m]) = laps_m {
            // The second road may start elsewhere. The middle pair of all says roughly where.
            let shift_m = |pair: &[f64; 2]| pair[1] - pair[0] * lap_m / lengths_m[0];
            let usual_m = pairs_m.get(pairs_m.len() / 2).map_or(0.0, shift_m);
            for pair in &mut pairs_m {
                pair[1] -= ((shift_m(pair) - usual_m) / lap_m).round() * lap_m;
            }
        }
        let mut knots_m = longest_rising(&pairs_m);
        match (laps_m, knots_m.first().copied()) {
            (Some([from_m, to_m]), Some(first)) => {
                knots_m.retain(|knot| knot[1] < first[1] + to_m);
                knots_m.push([first[0] + from_m, first[1] + to_m]);
            }
            _ => {
                knots_m.insert(0, [0.0; 2]);
                knots_m.push(lengths_m);
            }
        }
        Self { knots_m, laps_m }
    }

    /// The distance along the second road of a place on the first.
    pub fn across_m(&self, distance_m: f64) -> f64 {
        let first_m = self.knots_m[0][0];
        let distance_m =
            self.laps_m.map_or(distance_m, |[lap_m, _]| first_m + (distance_m - first_m).rem_euclid(lap_m));
        let next = self.knots_m.partition_point(|knot| knot[0] <= distance_m).clamp(1, self.knots_m.len() - 1);
        let (before, after) = (self.knots_m[next - 1], self.knots_m[next]);
        let share = ((distance_m - before[0]) / (after[0] - before[0]).max(f64::EPSILON)).clamp(0.0, 1.0);
        let across_m = before[1] + (after[1] - before[1]) * share;
        self.laps_m.map_or(across_m, |[_, lap_m]| across_m.rem_euclid(lap_m))
    }
}

fn coincidences_m(from: &Road, to: &Road) -> Vec<[f64; 2]> {
    let (mut pairs_m, mut last) = (Vec::new(), None);
    for step in 0..(from.length_m() / STEP_M) as usize {
        let distance_m = step as f64 * STEP_M;
        if let Some(same_m) = on_unchanged_piece_m(from, to, distance_m) {
            last = Some(to.index_at(same_m));
            pairs_m.push([distance_m, same_m]);
            continue;
        }
        let frame = from.frame_at(distance_m);
        let near = match last {
            Some(segment) => Some(to.follow(frame.map(), segment)),
            None if step % SEARCH_STEPS == 0 => to.nearest(frame.map()),
            None => None,
        };
        let same = near.filter(|near| {
            let other = to.frame_at(near.distance_m);
            other.map().distance(frame.map()) < SAME_PLACE_M && other.forward().dot(frame.forward()) > SAME_WAY
        });
        last = same.map(|same| same.segment);
        pairs_m.extend(same.map(|same| [distance_m, same.distance_m]));
    }
    pairs_m
}

fn on_unchanged_piece_m(from: &Road, to: &Road, distance_m: f64) -> Option<f64> {
    let old = from.pieces()[..from.pieces().partition_point(|piece| piece.start_m <= distance_m)].last()?;
    let new = to.piece(old.id).filter(|new| new.shape_key == old.shape_key)?;
    Some(new.start_m + distance_m - old.start_m)
}

/// As many of these, in their order, as can be kept with their second figures rising.
fn longest_rising(pairs: &[[f64; 2]]) -> Vec<[f64; 2]> {
    // The last pair of the best run of each length, and the pair before each in its run.
    let (mut ends, mut before): (Vec<usize>, Vec<Option<usize>>) = (Vec::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][1] < pair[1]);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut run: Vec<_> =
        std::iter::successors(ends.last().copied(), |&index| before[index]).map(|index| pairs[index]).collect();
    run.reverse();
    run
}
