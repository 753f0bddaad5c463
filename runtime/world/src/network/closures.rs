//! The barriers that shut a layout's closed mouths. Each carries an open road's edge on across a closed road.

use chicane_formats::Side;
use glam::DVec3;

use super::mouth::sign_of;
use super::polygon::remainder;
use super::{Mouth, Network, NetworkRoad, RoadPlace};
use crate::Road;

/// Where a lap turns off its parent, the barrier leads in from the far edge over this many times the gap.
const LEAD_IN: f64 = 4.0;
/// The parent is looked at this far to each side of a junction, to see whether it is closed there.
const PROBE_M: f64 = 0.5;

impl Network {
    pub(super) fn find_closures(&self) -> Vec<[DVec3; 2]> {
        let mut lines = Vec::new();
        for (index, member) in self.built().roads.iter().enumerate() {
            self.close_edges(index, &mut lines);
            lines.extend(member.leaves.and_then(|mouth| self.lead_in(member, mouth, 1.0)));
            lines.extend(member.joins.and_then(|mouth| self.lead_in(member, mouth, -1.0)));
        }
        lines
    }

    fn is_open(&self, road: &Road, segment: usize) -> bool {
        self.place_of(road.middle_of(segment)).is_some()
    }

    /// Adds the parts of a built road's edges that lie on closed roads and on no open one.
    fn close_edges(&self, index: usize, lines: &mut Vec<[DVec3; 2]>) {
        let built = self.built();
        let (member, road) = (&built.roads[index], &built.roads[index].road);
        for segments in built.shared_segments(member.id) {
            for (segment, overlap) in segments.clone().zip(built.overlaps(index, segments)) {
                let Some(overlap) = overlap.filter(|_| self.is_open(road, segment)) else { continue };
                for side in (0..2).filter(|side| !is_way_in(member, segment, *side)) {
                    let mut clear = overlap.kept_edge(side);
                    clear.extend(remainder(overlap.edge_outside(side, |other, at| self.is_open(other, at))));
                    let [near, far] = [&road.segments()[segment].near, road.far(segment)].map(|end| end.edges()[side]);
                    lines.extend(remainder(clear).into_iter().map(|shares| shares.map(|share| near.lerp(far, share))));
                }
            }
        }
    }

    /// Where the parent is closed beyond a junction, the line from its far edge to the corner of the side road.
    /// `ahead` is 1 at the side road's start, and -1 at its end.
    fn lead_in(&self, side: &NetworkRoad, mouth: Mouth, ahead: f64) -> Option<[DVec3; 2]> {
        let built = self.built();
        let is_open = |shift_m: f64| {
            let anchor = built.anchor_at(RoadPlace::new(mouth.parent.road, mouth.parent.distance_m + shift_m));
            anchor.and_then(|anchor| self.place_of(anchor)).is_some()
        };
        let end_m = if ahead > 0.0 { 0.0 } else { side.road.length_m() };
        if !self.is_open(&side.road, side.road.index_at(end_m)) || is_open(ahead * PROBE_M) {
            return None;
        }
        let (parent, far_side) = (built.road(mouth.parent.road)?, usize::from(mouth.side == Side::Left));
        let corner = side.road.frame_at(end_m).edges()[far_side];
        let near = parent.follow(crate::maths::on_map(corner), parent.index_at(mouth.parent.distance_m));
        let gap_m = (parent.frame_at(near.distance_m).lateral_m(-sign_of(mouth.side)) - near.lateral_m).abs();
        let back_m = gap_m * LEAD_IN * libm::cos(mouth.angle_rad);
        Some([parent.frame_at(near.distance_m - ahead * back_m).edges()[far_side], corner])
    }
}

/// Whether this is a side road's outer edge within a junction, which cars cross to get on or off it.
fn is_way_in(member: &NetworkRoad, segment: usize, side: usize) -> bool {
    let distance_m = member.road.segments()[segment].distance_m;
    let is_outer = |mouth: Option<Mouth>| mouth.is_some_and(|mouth| usize::from(mouth.side == Side::Right) == side);
    (distance_m < member.apart_m[0] && is_outer(member.leaves))
        || (distance_m >= member.apart_m[1] && is_outer(member.joins))
}
