//! From a place on the map to a place on the road.

use glam::DVec2;

use super::Road;

/// A place measured from the road.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RoadPosition {
    /// An index into [`Road::segments`], to give to [`Road::follow`] next time.
    pub segment: usize,
    /// Along the centre line, from the start of the road.
    pub distance_m: f64,
    /// To the right of the centre line.
    pub lateral_m: f64,
    /// The same, where -1 and +1 are the edges.
    pub offset: f64,
}

impl Road {
    /// The closest place on the centre line. A moving car should use [`Self::follow`], which a bridge can't confuse.
    pub fn nearest(&self, map: DVec2) -> Option<RoadPosition> {
        let gap_to = |[low, high]: [DVec2; 2]| map.distance_squared(map.clamp(low, high));
        let pieces = self.pieces.iter().filter(|piece| !piece.segments.is_empty());
        let likely = pieces.clone().min_by(|a, b| gap_to(a.bounds).total_cmp(&gap_to(b.bounds)))?;
        let mut best = (f64::INFINITY, 0);
        for piece in std::iter::once(likely).chain(pieces) {
            if gap_to(piece.bounds) >= best.0 {
                continue;
            }
            for index in piece.segments.clone() {
                let gap = self.squared_gap(index, map);
                if gap < best.0 {
                    best = (gap, index);
                }
            }
        }
        Some(self.position_on(best.1, map))
    }

    /// The place on the centre line that is reached by sliding from `last_segment` for as long as it gets closer.
    pub fn follow(&self, map: DVec2, last_segment: usize) -> RoadPosition {
        let count = self.segments.len();
        if count == 0 {
            return RoadPosition::default();
        }
        let mut index = last_segment.min(count - 1);
        let mut gap = self.squared_gap(index, map);
        for (step, end) in [(1, count - 1), (count - 1, 0)] {
            while self.closed || index != end {
                let next = (index + step) % count;
                let next_gap = self.squared_gap(next, map);
                if next_gap >= gap || next_gap.is_nan() {
                    break;
                }
                (index, gap) = (next, next_gap);
            }
        }
        self.position_on(index, map)
    }

    /// The share of a segment at which it comes closest to `map`, and the vector from there to `map`.
    fn project(&self, index: usize, map: DVec2) -> (f64, DVec2) {
        let near = self.segments[index].near.map();
        let span = self.far(index).map() - near;
        let share = ((map - near).dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
        (share, map - near - span * share)
    }

    fn squared_gap(&self, index: usize, map: DVec2) -> f64 {
        self.project(index, map).1.length_squared()
    }

    fn position_on(&self, index: usize, map: DVec2) -> RoadPosition {
        let (segment, (share, away)) = (&self.segments[index], self.project(index, map));
        let frame = segment.near.towards(self.far(index), share);
        let lateral_m = away.dot(frame.right());
        let distance_m = segment.distance_m + segment.length_m * share;
        RoadPosition { segment: index, distance_m, lateral_m, offset: frame.offset(lateral_m) }
    }
}
