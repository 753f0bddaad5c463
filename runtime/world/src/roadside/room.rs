//! How much of the ground beyond an edge is its own: what is nearer to it than to any other edge, and what the
//! road's other stretches leave unused.

use std::cell::OnceCell;

use chicane_formats::Passage;
use glam::DVec2;

use super::plan::Plan;
use crate::maths::{boxes_overlap, enclosing, rounded};
use crate::memo::key_of_bits;
use crate::road::{Frame, Piece, Segment};
use crate::{Network, Road};

/// Pieces are looked for in groups of this many.
const GROUP_PIECES: usize = 32;
/// A road's own segments are tried this many apart. Another road's may lie almost on it, so all of those are.
const OWN_STRIDE: usize = 4;
/// Road that is no more than this many times as far along as it is away has not come round again.
const SAME_STRETCH: f64 = 1.3;
/// Up to this many times, it is the other end of one bend, and no barrier need part the two.
const SAME_BEND: f64 = 2.2;
/// The share of a bend's radius that its inside may take.
const INSIDE_SHARE: f64 = 0.9;
/// The room that each of two stretches leaves to the slope between them, for each metre of height.
const SLOPE_ROOM: f64 = 0.75;
/// How fast the room narrows towards a bridge or a tunnel.
const FUNNEL: f64 = 0.3;

/// Between the backs of two barriers, where one stretch has taken what another leaves.
const SERVICE_GAP_M: f64 = 2.0;

/// A map box round each group of each road's pieces.
pub(super) struct Neighbours(Vec<Vec<[DVec2; 2]>>);

/// The pieces that may take room from one piece.
pub(super) struct Near<'network> {
    own: &'network Road,
    plan: &'network Plan,
    /// Each with its road and its index there.
    pieces: Vec<(&'network Road, usize)>,
    own_key: u64,
}

/// The cross-sections of those pieces.
pub(super) struct Survey<'network> {
    own: &'network Road,
    plan: &'network Plan,
    marks: Vec<Mark<'network>>,
    /// One for each mark.
    spots: Vec<Spot>,
}

/// Enough of a mark to tell quickly that it takes no room.
struct Spot {
    map: DVec2,
    height_m: f64,
    widths_m: [f64; 2],
    is_on_the_ground: bool,
}

struct Mark<'network> {
    segment: &'network Segment,
    right: DVec2,
    /// Whether it is of the road that is being laid out.
    is_own: bool,
    /// How far each of its sides would reach, given the room.
    wanted_m: OnceCell<[f64; 2]>,
}

/// The room beyond one edge.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// What other stretches of the same road leave. It is negative where the edge lies on one.
    pub own_m: f64,
    /// What is left on the inside of a bend, where the ground of its two ends runs together.
    pub bend_m: f64,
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
        plan: &'network Plan,
    ) -> Near<'network> {
        let own = &*network.roads()[road].road;
        let Piece { bounds: [low, high], key: own_key, .. } = own.pieces()[piece];
        let reach_m = plan.most_reach_m(piece);
        let [contested, bounds] =
            [2.0, 1.0 / FUNNEL].map(|reaches| [low - reach_m * reaches, high + reach_m * reaches]);
        let mut pieces = Vec::new();
        for (member, boxes) in network.roads().iter().zip(&self.0) {
            let road = &*member.road;
            let groups = (0..boxes.len()).filter(|group| boxes_overlap(boxes[*group], bounds));
            let near = groups.flat_map(|group| (group * GROUP_PIECES..road.pieces().len()).take(GROUP_PIECES));
            let leaves_the_ground = |piece: &Piece| {
                road.segments()[piece.segments.clone()]
                    .iter()
                    .step_by(OWN_STRIDE)
                    .any(|segment| segment.style.passage != Passage::Ground)
            };
            let matters = |piece: &Piece| {
                boxes_overlap(piece.bounds, contested)
                    || (boxes_overlap(piece.bounds, bounds) && leaves_the_ground(piece))
            };
            pieces.extend(near.filter(|index| matters(&road.pieces()[*index])).map(|index| (road, index)));
        }
        Near { own, plan, pieces, own_key }
    }
}

impl<'network> Near<'network> {
    pub fn key(&self, wanted_key: u64) -> u64 {
        let key = key_of_bits([wanted_key, self.own_key]);
        self.pieces.iter().fold(key, |key, &(road, piece)| {
            let wanted_key = if road.id() == self.own.id() { self.plan.key(piece) } else { 1 };
            key_of_bits([key, road.pieces()[piece].key, wanted_key])
        })
    }

    pub fn survey(&self) -> Survey<'network> {
        let mut marks = Vec::new();
        for &(road, piece) in &self.pieces {
            let is_own = road.id() == self.own.id();
            let segments = road.segments()[road.pieces()[piece].segments.clone()].iter().step_by(if is_own {
                OWN_STRIDE
            } else {
                1
            });
            marks.extend(segments.map(|segment| Mark {
                segment,
                right: segment.near.right(),
                is_own,
                wanted_m: OnceCell::new(),
            }));
        }
        let spots = marks.iter().map(|Mark { segment, .. }| Spot {
            map: segment.near.map(),
            height_m: segment.near.position.y,
            widths_m: [segment.near.left_m, segment.near.right_m],
            is_on_the_ground: segment.style.passage == Passage::Ground,
        });
        Survey { own: self.own, plan: self.plan, spots: spots.collect(), marks }
    }
}

impl Survey<'_> {
    /// Beyond the left edge and the right of a cross-section, `distance_m` along the road, up to `most_m`.
    pub fn rooms(&self, frame: &Frame, distance_m: f64, most_m: [f64; 2]) -> [Room; 2] {
        let mut rooms = most_m.map(|most_m| Room { own_m: most_m, bend_m: most_m, others_m: most_m });
        let right = frame.right();
        let reach_m = (most_m[0] + frame.left_m).max(most_m[1] + frame.right_m) / INSIDE_SHARE;
        let (narrow_m, wide_m) = (frame.left_m.min(frame.right_m), frame.left_m.max(frame.right_m));
        // `midway_m` at its least, with no division.
        let may_take_room = |spot: &Spot| {
            let (away, [left_m, right_m]) = (spot.map - frame.map(), spot.widths_m);
            let extra_m = (left_m.max(right_m) - narrow_m).max(wide_m - left_m.min(right_m));
            let within_m = reach_m + SLOPE_ROOM * (spot.height_m - frame.position.y).abs();
            !spot.is_on_the_ground
                || away.length_squared() - extra_m * extra_m <= 2.0 * (away.dot(right).abs() + extra_m) * within_m
        };
        for (mark, _) in self.marks.iter().zip(&self.spots).filter(|(_, spot)| may_take_room(spot)) {
            let (other, is_own) = (mark.segment, mark.is_own);
            let away = other.near.map() - frame.map();
            let gap_m = away.length();
            let [is_same_stretch, is_same_bend] = [SAME_STRETCH, SAME_BEND]
                .map(|times| is_own && self.apart_m(distance_m, other.distance_m) < times * gap_m + 1.0);
            for (room, (outward, width_m)) in rooms.iter_mut().zip([(-right, frame.left_m), (right, frame.right_m)]) {
                let room_m = match (other.style.passage, is_same_stretch) {
                    (Passage::Ground, true) if gap_m < 2.0 => continue,
                    (Passage::Ground, true) => midway_m(away, outward, 0.0) * INSIDE_SHARE - width_m,
                    (Passage::Ground, false) => {
                        let side = usize::from((outward * width_m - away).dot(mark.right) > 0.0);
                        let other_width_m = [other.near.left_m, other.near.right_m][side];
                        let slope_m = SLOPE_ROOM * (other.near.position.y - frame.position.y).abs();
                        let half_m = midway_m(away, outward, other_width_m - width_m) - width_m;
                        let half_m = (half_m - slope_m).max(half_m.min(0.0));
                        if is_own && !is_same_bend && 0.0 < half_m && half_m < room.own_m {
                            let used_m = other_width_m + self.wanted_m(mark)[side] + SERVICE_GAP_M + 2.0 * slope_m;
                            half_m.max(until_circle_m(away, outward, used_m) - width_m)
                        } else {
                            half_m
                        }
                    }
                    (_, true) => FUNNEL * (gap_m - OWN_STRIDE as f64).max(0.0),
                    (_, false) => continue,
                };
                let least_m = match (is_own, is_same_bend && other.style.passage == Passage::Ground) {
                    (true, true) => &mut room.bend_m,
                    (true, false) => &mut room.own_m,
                    (false, _) => &mut room.others_m,
                };
                *least_m = least_m.min(room_m);
            }
        }
        rooms
    }

    fn wanted_m(&self, mark: &Mark<'_>) -> [f64; 2] {
        let piece = mark.segment.piece as usize;
        let along_m = mark.segment.distance_m - self.own.pieces()[piece].start_m;
        // Rounded, so that an edit far away can't change the last bits.
        *mark.wanted_m.get_or_init(|| self.plan.at(piece, rounded(along_m, 2)).0.map(|flank| flank.reach_m))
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

/// How far `outward` a place can be before it is within `radius_m` of one that is `away`.
fn until_circle_m(away: DVec2, outward: DVec2, radius_m: f64) -> f64 {
    let aside_m = away.perp_dot(outward);
    let inside_m2 = radius_m * radius_m - aside_m * aside_m;
    if inside_m2 > 0.0 { away.dot(outward) - inside_m2.sqrt() } else { f64::INFINITY }
}
