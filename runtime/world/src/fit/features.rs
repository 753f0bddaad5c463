//! Gives the main road what its file says of each stretch: bridges, tunnels and the names of corners.

use chicane_formats::{IdSource, Level, Passage, details};

use super::laps::{Name, Stretch};
use super::{Change, bridges};
use crate::Road;
use crate::road::UNIT_CURVE_RADIUS_M;

/// Anything shorter is a culvert or a footbridge overhead.
const SHORTEST_PASSAGE_M: f64 = 12.0;
/// A name that has more than this share of the road is the whole track's.
const MOST_NAMED_SHARE: f64 = 0.3;
/// A stretch that turns less is a straight.
const LEAST_TURN_RAD: f64 = 0.35;

/// The layer at a share of the road's length.
pub(super) fn layer_at(stretches: &[Stretch], share: f64) -> i32 {
    stretches.iter().find(|stretch| covers(stretch.shares, share)).map_or(0, |stretch| stretch.layer)
}

fn covers([from, to]: [f64; 2], share: f64) -> bool {
    (share - from).rem_euclid(1.0) <= if to < from { to - from + 1.0 } else { to - from }
}

/// Each run of stretches that have the same `key`, with its first.
fn runs<'all, K: PartialEq>(stretches: &'all [Stretch], key: fn(&'all Stretch) -> K) -> Vec<(&'all Stretch, [f64; 2])> {
    let mut runs: Vec<(&Stretch, [f64; 2])> = Vec::new();
    for stretch in stretches {
        match runs.last_mut() {
            Some((first, shares)) if key(first) == key(stretch) => shares[1] = stretch.shares[1],
            _ => runs.push((stretch, stretch.shares)),
        }
    }
    runs
}

/// `crossings` are the bridges that carry the road over itself, which stand in for what is tagged there.
pub(super) fn add_passages(
    level: &mut Level,
    road: &Road,
    stretches: &[Stretch],
    crossings: &[[f64; 2]],
    changes: &mut Vec<Change>,
    ids: &mut IdSource,
) {
    const UNDER_M: f64 = 30.0;
    let frame_at = |share: f64| road.frame_at(road.confine(share * road.length_m()));
    for (&Stretch { passage, .. }, shares @ [from, to]) in runs(stretches, |stretch| stretch.passage) {
        let length_m = (to - from) * road.length_m();
        let is_at_crossing = |&crossing: &[f64; 2]| {
            let middle = frame_at(crossing[0] + (crossing[1] - crossing[0]).rem_euclid(1.0) / 2.0).map();
            let is_under = frame_at(from.midpoint(to)).map().distance(middle) < UNDER_M + length_m / 2.0;
            is_under || covers(crossing, from) || covers(shares, crossing[0])
        };
        if passage != Passage::Ground && length_m >= SHORTEST_PASSAGE_M && !crossings.iter().any(is_at_crossing) {
            bridges::add_span(level, road, shares, passage, ids);
            let distance_m = road.confine(from * road.length_m());
            changes.push(Change::PassageKept { at: frame_at(from).map(), distance_m, length_m, passage });
        }
    }
}

/// Names the piece that starts nearest to each named corner's tightest place, or to a named straight's middle.
pub(super) fn add_names(level: &mut Level, road: &Road, stretches: &[Stretch]) {
    let runs = runs(stretches, |stretch| &stretch.name);
    let mut shares_by_name = std::collections::BTreeMap::<&str, f64>::new();
    for (stretch, [from, to]) in &runs {
        *shares_by_name.entry(&stretch.name).or_default() += to - from;
    }
    for (Stretch { name, .. }, shares) in runs {
        let says = Name::new(name);
        if name.is_empty() || shares_by_name[name.as_str()] > MOST_NAMED_SHARE || says.is_of_whole_circuit() {
            continue;
        }
        let [from_m, to_m] = shares.map(|share| share * road.length_m());
        let segments = (0..(to_m - from_m) as u32)
            .map(|step| &road.segments()[road.index_at(road.confine(from_m + f64::from(step)))]);
        let turn_rad: f64 = segments.clone().map(|segment| segment.curve.abs() / UNIT_CURVE_RADIUS_M).sum();
        let apex =
            segments.max_by(|a, b| a.curve.abs().total_cmp(&b.curve.abs())).filter(|_| turn_rad > LEAST_TURN_RAD);
        let place_m = apex.map_or(road.confine(from_m.midpoint(to_m)), |apex| apex.distance_m);
        let (index, pieces) = (road.segments()[road.index_at(place_m)].piece as usize, road.pieces());
        let is_next_nearer = apex.is_some() && place_m - pieces[index].start_m > pieces[index].length_m / 2.0;
        let piece = pieces[(index + usize::from(is_next_nearer)) % pieces.len()].id;
        if level.detail(&details::PIECE_NAME, piece).is_empty() {
            level.set_detail(&details::PIECE_NAME, piece, name.clone());
        }
    }
}
