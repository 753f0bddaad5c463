//! Lays a side road on the surface of each road that it meets, and eases it back to its own height and bank.

use glam::DVec3;

use super::contact::{CROWN_SEGMENTS, Meeting, Search};
use crate::Road;
use crate::maths::smoothstep;

/// The least and the most road over which a side road eases to its own height and bank, where it has the room.
const EASE_M: [f64; 2] = [40.0, 200.0];
/// Between those, it takes enough to keep crests and dips no tighter than this.
const VERTICAL_RADIUS_M: f64 = 1_000.0;

/// The side road at its final heights, and where it meets earlier roads.
pub(super) fn fitted(laid: &Road, search: &Search<'_>) -> (Road, Vec<Meeting>) {
    let own = laid.frames().map(|frame| DVec3::new(frame.position.y, libm::tan(frame.bank_rad), 0.0));
    let mut heights: Vec<DVec3> = own.collect();
    let distances_m: Vec<f64> = laid.segments().iter().map(|each| each.distance_m).chain([laid.length_m()]).collect();

    let mut by_road = Vec::new();
    for candidate in search.candidates() {
        let meetings = search.meetings(candidate, &heights);
        if !meetings.is_empty() {
            fit_to(&meetings, &distances_m, &mut heights);
            by_road.push(meetings);
        }
    }
    // Where it meets two roads at once, the earlier has the last word.
    for meetings in by_road.iter().rev().skip(1) {
        fit_to(meetings, &distances_m, &mut heights);
    }
    (laid.with_heights(&heights), by_road.into_iter().flatten().collect())
}

/// `heights` holds each cross-section's height, tilt and crown. `meetings` are with one road, and in order.
fn fit_to(meetings: &[Meeting], distances_m: &[f64], heights: &mut [DVec3]) {
    let mut shifts = vec![DVec3::ZERO; heights.len()];
    for meeting in meetings {
        for (frame, touch) in (meeting.first_frame..).zip(&meeting.touches) {
            shifts[frame] = touch.wanted - heights[frame];
        }
    }
    let last_frame = |meeting: &Meeting| meeting.first_frame + meeting.touches.len() - 1;
    for (index, meeting) in meetings.iter().enumerate() {
        let (first, last) = (meeting.first_frame, last_frame(meeting));
        let before = index.checked_sub(1).map_or(0, |before| last_frame(&meetings[before]));
        let after = meetings.get(index + 1).map_or(heights.len() - 1, |next| next.first_frame);
        let behind: Vec<usize> = (before..=first).rev().collect();
        let ahead: Vec<usize> = (last..=after).collect();
        ease_out(&behind, last.min(first + 1), distances_m, &mut shifts);
        ease_out(&ahead, first.max(last.saturating_sub(1)), distances_m, &mut shifts);
    }
    for (height, shift) in heights.iter_mut().zip(shifts) {
        *height += shift;
    }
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
