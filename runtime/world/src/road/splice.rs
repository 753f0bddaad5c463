//! Makes one road out of stretches of others.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use chicane_formats::{Id, RoadStyle};

use super::{Frame, Piece, Road, Segment, UNIT_CURVE_RADIUS_M};
use crate::maths::{at_height, heading_of, lerp, smoothstep, wrap_angle};

/// A part of a piece that is shorter than this is left out.
const SHORTEST_PART_M: f64 = 1e-6;
/// Where two roads of different widths meet, the narrower is widened over this many segments.
const WIDENING_SEGMENTS: isize = 20;
/// A corner between two roads is rounded over this many segments on each side, if it turns by more than this.
const CORNER_SEGMENTS: isize = 6;
const LEAST_CORNER_RAD: f64 = 0.02;

impl Road {
    /// Each stretch is a road and two distances along it. One that runs down its road is driven in reverse.
    pub(crate) fn spliced(id: Id, stretches: &[(&Road, [f64; 2])], closed: bool) -> Self {
        let mut road = Self { id, closed, ..Self::default() };
        let (mut seams, mut changed) = (Vec::new(), BTreeSet::new());
        for (index, &(source, ends_m)) in stretches.iter().enumerate() {
            let before = index.checked_sub(1).or(closed.then_some(stretches.len() - 1));
            if before.is_some_and(|before| stretches[before].0.id != source.id) {
                seams.push(road.segments.len());
            }
            road.reversed = source.reversed != (ends_m[1] < ends_m[0]);
            road.append_themes(source, ends_m);
            road.append_stretch(source, ends_m, &mut changed);
        }
        road.themes.dedup_by(|later, earlier| later.1 == earlier.1);
        for seam in seams {
            road.ease_seam(seam, &mut changed);
        }
        if closed && changed.contains(&0) && road.is_ring() {
            road.end = road.segments[0].near;
        }
        road.index_pieces();
        road.index_metres();
        road.renew_pieces(changed);
        road
    }

    fn append_themes(&mut self, source: &Road, [from_m, to_m]: [f64; 2]) {
        let within = |start_m: &f64| (from_m.min(to_m)..from_m.max(to_m)).contains(start_m);
        let starts_m = source.themes.iter().map(|(start_m, _)| *start_m).filter(within);
        let mut aheads_m: Vec<f64> = starts_m.map(|start_m| (start_m - from_m).abs()).chain([0.0]).collect();
        aheads_m.sort_by(f64::total_cmp);
        for ahead_m in aheads_m {
            // Just past the change, where rounding can't put it on the wrong side.
            let theme = source.theme_at(from_m + (ahead_m + 0.01).copysign(to_m - from_m)).to;
            self.themes.push((self.length_m + ahead_m, theme.to_owned()));
        }
    }

    fn append_stretch(&mut self, source: &Road, [from_m, to_m]: [f64; 2], changed: &mut BTreeSet<usize>) {
        let (low_m, high_m) = (from_m.min(to_m), from_m.max(to_m));
        let mut parts = Vec::new();
        for (index, piece) in source.pieces.iter().enumerate() {
            let end_m = piece.start_m + piece.length_m;
            if piece.segments.is_empty() && (low_m..=high_m).contains(&end_m) {
                parts.push((index, [0.0, 1.0]));
            } else if high_m.min(end_m) - low_m.max(piece.start_m) > SHORTEST_PART_M {
                let from = ((low_m - piece.start_m) / piece.length_m).max(0.0);
                let to = if high_m >= end_m { 1.0 } else { (high_m - piece.start_m) / piece.length_m };
                parts.push((index, [from, to]));
            }
        }
        if to_m < from_m {
            parts = parts.into_iter().rev().map(|(index, [from, to])| (index, [to, from])).collect();
        }
        for (index, shares) in parts {
            if shares != [0.0, 1.0] {
                changed.insert(self.pieces.len());
            }
            self.append_part(source, index, shares);
        }
    }

    fn append_part(&mut self, source: &Road, index: usize, [from, to]: [f64; 2]) {
        let piece = &source.pieces[index];
        let count = ((to - from).abs() * piece.segments.len() as f64).ceil() as usize;
        let length_m = (to - from).abs() * piece.length_m;
        let frame_at = |row: usize| {
            let frame = source.frame_on(piece, lerp(from, to, row as f64 / count as f64));
            if to < from { turned_round(frame) } else { frame }
        };
        let first = self.segments.len();
        for row in 0..count {
            let middle = lerp(from, to, (row as f64 + 0.5) / count as f64) * piece.segments.len() as f64;
            let original = &source.segments[piece.segments.start + (middle as usize).min(piece.segments.len() - 1)];
            self.segments.push(Segment {
                near: frame_at(row),
                distance_m: self.length_m + length_m * row as f64 / count as f64,
                length_m: length_m / count as f64,
                curve: if to < from { -original.curve } else { original.curve },
                piece: self.pieces.len() as u32,
                style: if to < from { sides_swapped(original.style) } else { original.style },
            });
        }
        if count > 0 {
            self.end = frame_at(count);
        }
        self.covers.push([from, to].map(|share| source.anchor_on(index, share).along));
        self.pieces.push(Piece { segments: first..first + count, start_m: self.length_m, length_m, ..piece.clone() });
        self.length_m += length_m;
    }

    /// Takes out the step in width, and the corner, where the segment at `seam` starts another road.
    fn ease_seam(&mut self, seam: usize, changed: &mut BTreeSet<usize>) {
        let Some(last) = self.segments.get(seam).and_then(|_| self.neighbour(seam, -1)) else { return };
        let (before, after) = (self.segments[last].near, self.segments[seam].near);
        for step in -WIDENING_SEGMENTS..WIDENING_SEGMENTS {
            let Some(index) = self.neighbour(seam, step) else { continue };
            let (own, other) = if step < 0 { (before, after) } else { (after, before) };
            let share = 1.0 - smoothstep(0.5, WIDENING_SEGMENTS as f64 - 1.0, (step as f64 + 0.5).abs());
            let segment = &mut self.segments[index];
            segment.near.left_m += (other.left_m - own.left_m).max(0.0) * share;
            segment.near.right_m += (other.right_m - own.right_m).max(0.0) * share;
            changed.insert(segment.piece as usize);
        }
        let usual_turn_rad = self.segments[last].curve * self.segments[last].length_m / UNIT_CURVE_RADIUS_M;
        if wrap_angle(after.heading_rad - before.heading_rad - usual_turn_rad).abs() > LEAST_CORNER_RAD {
            self.round_corner(seam);
        }
    }

    fn round_corner(&mut self, seam: usize) {
        let steps = -CORNER_SEGMENTS..=CORNER_SEGMENTS;
        let Some(window) = steps.map(|step| self.neighbour(seam, step)).collect::<Option<Vec<usize>>>() else { return };
        let [start, corner, end] = [window[0], seam, window[window.len() - 1]].map(|index| self.segments[index].near);
        for step in 1..window.len() {
            let share = step as f64 / (window.len() - 1) as f64;
            let (from, to) = (start.map().lerp(corner.map(), share), corner.map().lerp(end.map(), share));
            let frame = &mut self.segments[window[step]].near;
            if step + 1 < window.len() {
                frame.position = at_height(from.lerp(to, share), frame.position.y);
                frame.heading_rad = heading_of(to - from);
                frame.bank_rad = lerp(start.bank_rad, end.bank_rad, share);
            }
            let heading_rad = frame.heading_rad;
            let earlier = &mut self.segments[window[step - 1]];
            earlier.curve = wrap_angle(heading_rad - earlier.near.heading_rad) / earlier.length_m * UNIT_CURVE_RADIUS_M;
        }
    }
}

fn turned_round(frame: Frame) -> Frame {
    Frame {
        heading_rad: wrap_angle(frame.heading_rad + PI),
        left_m: frame.right_m,
        right_m: frame.left_m,
        bank_rad: -frame.bank_rad,
        ..frame
    }
}

fn sides_swapped(style: RoadStyle) -> RoadStyle {
    RoadStyle { left_barrier: style.right_barrier, right_barrier: style.left_barrier, ..style }
}
