//! How far out from an edge the ground is nearer to that edge than to any other.

use chicane_formats::Passage;
use glam::DVec2;

use crate::maths::{boxes_overlap, enclosing};
use crate::memo::key_of_bits;
use crate::road::{Frame, Piece, Segment};
use crate::{Network, Road};

/// Pieces are looked for in groups of this many.
const GROUP_PIECES: usize = 32;
/// A road's own segments are tried this many apart. Another road's may lie almost on it, so all of those are.
const OWN_STRIDE: usize = 4;
/// Road that is no more than this many times as far along as it is away has not come round again.
const SAME_STRETCH: f64 = 1.3;
/// The share of a bend's radius that its inside may take.
const INSIDE_SHARE: f64 = 0.9;
/// The room that each of two stretches leaves to the slope between them, for each metre of height.
const SLOPE_ROOM: f64 = 0.75;
/// How fast the room narrows towards a bridge or a tunnel.
const FUNNEL: f64 = 0.3;

/// A map box round each group of each road's pieces.
pub(super) struct Neighbours(Vec<Vec<[DVec2; 2]>>);

/// The pieces that may take room from one piece.
pub(super) struct Near<'network> {
    own: &'network Road,
    pieces: Vec<(&'network Road, &'network Piece)>,
    own_key: u64,
}

/// The cross-sections of those pieces, each with its unit vector to the right and whether it is of the same road.
pub(super) struct Survey<'network> {
    own: &'network Road,
    marks: Vec<(&'network Segment, DVec2, bool)>,
}

/// The room beyond one edge.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// What the same road leaves. It is negative where the edge lies on that.
    pub own_m: f64,
    /// What other roads leave.
    pub others_m: f64,
}

impl Neighbours {
    pub fn new(network: &Network) -> Self {
        let groups = |road: &Road| {
            let groups = road.pieces().chunks(GROUP_PIECES);
            groups.filter_map(|group| enclosing(group.iter().map(|piece| piece.bounds))).collect()
        };
        Self(network.roads().iter().map(|member| groups(&member.road)).collect())
    }

    pub fn near<'network>(
        &self,
        network: &'network Network,
        road: usize,
        piece: usize,
        reach_m: f64,
    ) -> Near<'network> {
        let own = &*network.roads()[road].road;
        let Piece { bounds: [low, high], key: own_key, .. } = own.pieces()[piece];
        let bounds = [low - reach_m / FUNNEL, high + reach_m / FUNNEL];
        let mut pieces = Vec::new();
        for (member, boxes) in network.roads().iter().zip(&self.0) {
            let groups = member.road.pieces().chunks(GROUP_PIECES).zip(boxes);
            let near = groups.filter(|(_, group)| boxes_overlap(**group, bounds)).flat_map(|(pieces, _)| pieces);
            pieces.extend(near.filter(|piece| boxes_overlap(piece.bounds, bounds)).map(|piece| (&*member.road, piece)));
        }
        Near { own, pieces, own_key }
    }
}

impl<'network> Near<'network> {
    pub fn key(&self, wanted_key: u64) -> u64 {
        let key = key_of_bits([wanted_key, self.own_key]);
        self.pieces
            .iter()
            .fold(key, |key, (road, piece)| key_of_bits([key, piece.key, u64::from(road.id() == self.own.id())]))
    }

    pub fn survey(&self) -> Survey<'network> {
        let mut marks = Vec::new();
        for (road, piece) in &self.pieces {
            let is_own = road.id() == self.own.id();
            let segments = road.segments()[piece.segments.clone()].iter().step_by(if is_own { OWN_STRIDE } else { 1 });
            marks.extend(segments.map(|segment| (segment, segment.near.right(), is_own)));
        }
        Survey { own: self.own, marks }
    }
}

impl Survey<'_> {
    /// Beyond the left edge and the right of a cross-section, `distance_m` along the road.
    pub fn rooms(&self, frame: &Frame, distance_m: f64) -> [Room; 2] {
        let mut rooms = [Room { own_m: f64::INFINITY, others_m: f64::INFINITY }; 2];
        let right = frame.right();
        for &(other, other_right, is_own) in &self.marks {
            let away = other.near.map() - frame.map();
            let gap_m = away.length();
            let is_same_stretch = is_own && self.apart_m(distance_m, other.distance_m) < SAME_STRETCH * gap_m + 1.0;
            for (room, (outward, width_m)) in rooms.iter_mut().zip([(-right, frame.left_m), (right, frame.right_m)]) {
                let room_m = match (other.style.passage, is_same_stretch) {
                    (Passage::Ground, true) if gap_m < 2.0 => continue,
                    (Passage::Ground, true) => midway_m(away, outward, 0.0) * INSIDE_SHARE - width_m,
                    (Passage::Ground, false) => {
                        let faces_right = (outward * width_m - away).dot(other_right) > 0.0;
                        let extra_m = if faces_right { other.near.right_m } else { other.near.left_m } - width_m;
                        let room_m = midway_m(away, outward, extra_m) - width_m;
                        (room_m - SLOPE_ROOM * (other.near.position.y - frame.position.y).abs()).max(room_m.min(0.0))
                    }
                    (_, true) => FUNNEL * (gap_m - OWN_STRIDE as f64).max(0.0),
                    (_, false) => continue,
                };
                let least_m = if is_own { &mut room.own_m } else { &mut room.others_m };
                *least_m = least_m.min(room_m);
            }
        }
        rooms
    }

    fn apart_m(&self, one_m: f64, other_m: f64) -> f64 {
        let apart_m = (one_m - other_m).abs();
        if self.own.is_closed() { apart_m.min(self.own.length_m() - apart_m) } else { apart_m }
    }
}

/// How far `outward` a place can be before it is nearer to the edge of a road that is `away`, and `extra_m` wider.
fn midway_m(away: DVec2, outward: DVec2, extra_m: f64) -> f64 {
    let closing_m = away.dot(outward) + extra_m;
    if closing_m > 1e-3 { (away.length_squared() - extra_m * extra_m) / (2.0 * closing_m) } else { f64::INFINITY }
}
