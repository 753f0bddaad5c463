//! Lays a side road on the surface of each road that it meets, and eases it back to its own height and bank.
//!
//! Each cross-section's figures are kept together as a vector: its height (x), its tilt (y) and its crown (z).

use std::collections::BTreeSet;

use glam::DVec3;

use super::contact::{CROWN_SEGMENTS, Meeting, Search, TOUCH_M};
use crate::Road;
use crate::maths::smoothstep;

/// The least and the most road over which a side road eases to its own height and bank, where it has the room.
const EASE_M: [f64; 2] = [40.0, 200.0];
/// Between those, it takes enough to keep crests and dips no tighter than this.
const VERTICAL_RADIUS_M: f64 = 1_000.0;
/// Where a side road touches two roads at once, one that is this far from a point has half the say of one under it.
const HALF_SAY_M: f64 = 1.0;
/// A handover from one road to another is smoothed over this many cross-sections each way, and as many times.
const HANDOVER_FRAMES: usize = 8;

/// The side road at its final heights, and where it meets earlier roads.
pub(super) fn fitted(laid: &Road, search: &Search<'_>) -> (Road, Vec<Meeting>) {
    let own = laid.frames().map(|frame| DVec3::new(frame.position.y, libm::tan(frame.bank_rad), 0.0));
    let own: Vec<DVec3> = own.collect();
    let distances_m: Vec<f64> = laid.segments().iter().map(|each| each.distance_m).chain([laid.length_m()]).collect();

    // Whether it crosses a road on the level depends on how the roads before that one have moved it.
    let (mut heights, mut meetings) = (own.clone(), Vec::new());
    for candidate in search.candidates() {
        let found = search.meetings(candidate, &heights);
        if !found.is_empty() {
            meetings.extend(found);
            heights = eased(&own, &wanted(laid, &meetings), &distances_m);
        }
    }
    (laid.with_heights(&heights), meetings)
}

/// For each cross-section that touches another road, the figures that put it on that road's surface.
fn wanted(laid: &Road, meetings: &[Meeting]) -> Vec<Option<DVec3>> {
    // For the left edge, the middle and the right edge: the weighted heights, and the weights.
    let mut sums = vec![[DVec3::ZERO; 2]; laid.segments().len() + 1];
    for meeting in meetings {
        for ([heights_m, weights], touch) in sums[meeting.first_frame..].iter_mut().zip(&meeting.touches) {
            let hold = (1.0 - smoothstep(0.0, TOUCH_M, touch.gap_m)).max(1e-9);
            let far = touch.gaps_m / HALF_SAY_M;
            let weight = hold / (1.0 + far * far);
            *heights_m += weight * touch.heights_m;
            *weights += weight;
        }
    }
    let figures = laid.frames().zip(sums).map(|(frame, [heights_m, weights])| {
        let [left_m, middle_m, right_m] = (weights.x > 0.0).then(|| heights_m / weights)?.to_array();
        let tilt = (left_m - right_m) / (frame.left_m + frame.right_m);
        Some(DVec3::new(left_m - tilt * frame.left_m, tilt, middle_m - left_m.midpoint(right_m)))
    });
    let mut figures: Vec<Option<DVec3>> = figures.collect();
    smooth_handovers(meetings, &mut figures);
    figures
}

/// Takes out the kink where a side road that lies on one road starts or stops touching another.
fn smooth_handovers(meetings: &[Meeting], figures: &mut [Option<DVec3>]) {
    let mut frames = BTreeSet::new();
    for meeting in meetings {
        let (first, end) = (meeting.first_frame, meeting.first_frame + meeting.touches.len());
        for outside in first.checked_sub(1).into_iter().chain([end]) {
            if figures.get(outside).is_some_and(Option::is_some) {
                let last = (outside + HANDOVER_FRAMES).min(figures.len() - 2);
                frames.extend(outside.saturating_sub(HANDOVER_FRAMES).max(1)..=last);
            }
        }
    }
    for _ in 0..HANDOVER_FRAMES {
        for &frame in &frames {
            if let [Some(before), Some(here), Some(after)] = figures[frame - 1..=frame + 1] {
                figures[frame] = Some((before + 2.0 * here + after) / 4.0);
            }
        }
    }
}

/// The wanted figures where there are any, easing to the road's own between them.
fn eased(own: &[DVec3], wanted: &[Option<DVec3>], distances_m: &[f64]) -> Vec<DVec3> {
    let mut shifts = vec![DVec3::ZERO; own.len()];
    // The first and the last cross-section of each run that has wanted figures.
    let mut runs: Vec<[usize; 2]> = Vec::new();
    for (frame, wanted) in wanted.iter().enumerate() {
        let Some(wanted) = wanted else { continue };
        shifts[frame] = *wanted - own[frame];
        match runs.last_mut().filter(|[_, last]| last + 1 == frame) {
            Some([_, last]) => *last = frame,
            None => runs.push([frame; 2]),
        }
    }
    for (index, &[first, last]) in runs.iter().enumerate() {
        let before = index.checked_sub(1).map_or(0, |before| runs[before][1]);
        let after = runs.get(index + 1).map_or(own.len() - 1, |next| next[0]);
        let behind: Vec<usize> = (before..=first).rev().collect();
        let ahead: Vec<usize> = (last..=after).collect();
        ease_out(&behind, last.min(first + 1), distances_m, &mut shifts);
        ease_out(&ahead, first.max(last.saturating_sub(1)), distances_m, &mut shifts);
    }
    own.iter().zip(shifts).map(|(own, shift)| *own + shift).collect()
}

/// Carries the shift at the first of `frames` on at the rate that it has from `inner`, and fades it out by the last.
fn ease_out(frames: &[usize], inner: usize, distances_m: &[f64], shifts: &mut [DVec3]) {
    let edge = frames[0];
    let from_edge_m = |frame: usize| (distances_m[frame] - distances_m[edge]).abs();
    let (shift, crown_m) = (shifts[edge].with_z(0.0), shifts[edge].z);
    let rate = (shift - shifts[inner].with_z(0.0)) / from_edge_m(inner).max(0.1);
    let wanted_m = (6.0 * shift.x.abs() * VERTICAL_RADIUS_M).sqrt().clamp(EASE_M[0], EASE_M[1]);
    let ease_m = wanted_m.min(from_edge_m(frames[frames.len() - 1]));
    for &frame in frames[1..].iter().take_while(|frame| from_edge_m(**frame) < ease_m) {
        let share = from_edge_m(frame) / ease_m;
        let rest = (1.0 - share) * (1.0 - share);
        shifts[frame] += shift * rest * (1.0 + 2.0 * share) + rate * ease_m * share * rest;
    }
    let crowned = CROWN_SEGMENTS.min(frames.len() - 1);
    for step in 1..crowned {
        shifts[frames[step]].z += crown_m * (1.0 - smoothstep(0.0, crowned as f64, step as f64));
    }
}
