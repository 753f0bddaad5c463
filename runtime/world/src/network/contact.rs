//! Finds where a side road lies on an earlier road: at its junctions, and wherever else they cross or touch.

use std::ops::Range;

use chicane_formats::{Anchor, Id};
use glam::{DVec2, DVec3};

use super::Network;
use crate::Road;
use crate::maths::{boxes_overlap, enclosing, on_map};
use crate::memo::key_of_bits;
use crate::road::{Frame, Piece};

/// A side road keeps to an earlier road's surface until it is this far outside it.
pub(super) const TOUCH_M: f64 = 1.5;
/// Roads that are closer in height than this cross on the level. Any farther apart, one passes over the other.
const LEVEL_M: f64 = 2.5;
/// Roads are first compared in blocks of this many segments, and in groups of this many blocks.
const BLOCK_SEGMENTS: usize = 8;
const GROUP_BLOCKS: usize = 32;
/// The most segments of a side road in one contact.
const CONTACT_SEGMENTS: usize = 16;
/// A side road's crown fades out over this many segments after it last touches.
pub(super) const CROWN_SEGMENTS: usize = 10;
/// A contact takes in this many more of the earlier road's segments at each end.
const SPARE_SEGMENTS: isize = 3;

/// A few segments of one road, and those of another that they may share a surface with.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Contact {
    pub own: Range<usize>,
    /// The other road's index in the network.
    pub other: usize,
    pub theirs: Range<usize>,
}

/// A side road's contact, in terms that edits elsewhere leave true.
pub(super) struct Found {
    own: Range<usize>,
    other: Id,
    /// The other road's segments, counted from the one at this anchor.
    origin: Anchor,
    steps: [isize; 2],
}

/// One cross-section of a side road, measured from an earlier road.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Between the two surfaces. It is negative where they overlap.
    pub gap_m: f64,
    /// The earlier road's segments beside its left edge, its middle and its right edge.
    segments: [usize; 3],
    /// The heights of the earlier road's surface, carried on to those three points.
    pub heights_m: DVec3,
    /// How far each of them is outside that surface.
    pub gaps_m: DVec3,
}

/// An unbroken run of cross-sections that touch one earlier road.
pub(super) struct Meeting {
    pub other: usize,
    pub first_frame: usize,
    pub touches: Vec<Touch>,
}

/// A side road, and the pieces of earlier roads that may be near it.
pub(super) struct Search<'a> {
    network: &'a Network,
    side: &'a Road,
    parents: [Option<Id>; 2],
    /// By the index of their road.
    nearby: Vec<(usize, Vec<&'a Piece>)>,
}

/// A few segments, as a ball.
struct Block {
    segment: usize,
    middle: DVec3,
    radius_m: f64,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network, side: &'a Road, parents: [Option<Id>; 2]) -> Self {
        let bounds = side.bounds().map(|[low, high]| [low - TOUCH_M, high + TOUCH_M]);
        let nearby = bounds.into_iter().flat_map(|bounds| network.pieces_within(bounds)).collect();
        Self { network, side, parents, nearby }
    }

    /// A hash of all that it reads but the side road.
    pub fn key(&self) -> u64 {
        let mut key = key_of_bits(self.parents.map(|parent| parent.map_or(u64::MAX, Id::bits)));
        for (index, pieces) in &self.nearby {
            for piece in pieces {
                key = key_of_bits([key, self.network.roads[*index].id.bits(), piece.id.bits(), piece.shape_key]);
            }
        }
        key
    }

    /// The earlier roads that may be met, as indices for [`Self::meetings`].
    pub fn candidates(&self) -> Range<usize> {
        0..self.nearby.len()
    }

    /// Where the side road meets one earlier road, if its cross-sections are at these heights.
    pub fn meetings(&self, candidate: usize, heights: &[DVec3]) -> Vec<Meeting> {
        let (other, pieces) = &self.nearby[candidate];
        let member = &self.network.roads[*other];
        let blocks: Vec<Block> = pieces.iter().flat_map(|piece| Block::all(&member.road, piece)).collect();
        let groups: Vec<_> = blocks.chunks(GROUP_BLOCKS).map(|group| (Block::bounds(group), group)).collect();

        let mut meetings: Vec<Meeting> = Vec::new();
        for (index, frame) in self.side.frames().enumerate() {
            let frame = Frame { position: frame.position.with_y(heights[index].x), ..*frame };
            let under_way = meetings.last_mut().filter(|last| last.first_frame + last.touches.len() == index);
            let last_segment = under_way.as_ref().and_then(|last| last.touches.last()).map(|touch| touch.segments[1]);
            let followed = last_segment.and_then(|hint| Touch::between(&frame, &member.road, hint));
            let touch = followed.or_else(|| Touch::between(&frame, &member.road, nearest_block(&groups, &frame)?));
            match (touch, under_way) {
                (Some(touch), Some(meeting)) => meeting.touches.push(touch),
                (Some(touch), None) => {
                    meetings.push(Meeting { other: *other, first_frame: index, touches: vec![touch] })
                }
                (None, _) => {}
            }
        }
        meetings.retain(|meeting| self.junction_ends(meeting).contains(&true) || meeting.is_on_the_level(heights));
        meetings
    }

    /// From the nose of the side road's first junction to the nose of its second.
    pub fn apart_m(&self, meetings: &[Meeting]) -> [f64; 2] {
        let length_m = self.side.length_m();
        let distance_m = |frame: usize| self.side.segments().get(frame).map_or(length_m, |segment| segment.distance_m);
        let [mut from_m, mut to_m] = [0.0, length_m];
        for meeting in meetings {
            let [leaves, joins] = self.junction_ends(meeting);
            let is_clear = |touch: &Touch| touch.gap_m > 0.0;
            if leaves {
                let clear = meeting.touches.iter().position(is_clear).unwrap_or(meeting.touches.len());
                from_m = distance_m(meeting.first_frame + clear);
            }
            if joins {
                to_m = distance_m(meeting.first_frame + meeting.touches.iter().rposition(is_clear).unwrap_or(0));
            }
        }
        if from_m <= to_m { [from_m, to_m] } else { [length_m / 2.0; 2] }
    }

    /// Whether a meeting is the junction at the side road's start, and whether it is the one at its end.
    fn junction_ends(&self, meeting: &Meeting) -> [bool; 2] {
        let other = Some(self.network.roads[meeting.other].id);
        let reaches_end = meeting.first_frame + meeting.touches.len() > self.side.segments().len();
        [meeting.first_frame == 0 && self.parents[0] == other, reaches_end && self.parents[1] == other]
    }
}

impl Block {
    fn all<'road>(road: &'road Road, piece: &'road Piece) -> impl Iterator<Item = Self> + 'road {
        piece.segments.clone().step_by(BLOCK_SEGMENTS).map(move |first| {
            let segments = &road.segments()[first..piece.segments.end.min(first + BLOCK_SEGMENTS)];
            let widest_m = segments.iter().map(|each| each.near.left_m.max(each.near.right_m)).fold(0.0, f64::max);
            let middle = &segments[segments.len() / 2];
            let radius_m = widest_m + middle.length_m * (segments.len() / 2 + 1) as f64;
            Self { segment: first + segments.len() / 2, middle: middle.near.position, radius_m }
        })
    }

    fn bounds(blocks: &[Self]) -> [DVec2; 2] {
        let boxes = blocks.iter().map(|block| [-1.0, 1.0].map(|way| on_map(block.middle) + way * block.radius_m));
        enclosing(boxes).unwrap_or_default()
    }
}

/// A segment of the nearest block that a cross-section may touch. Height counts, to tell a bridge from the road below.
fn nearest_block(groups: &[([DVec2; 2], &[Block])], frame: &Frame) -> Option<usize> {
    let reach_m = frame.left_m.max(frame.right_m) + TOUCH_M;
    let bounds = [frame.map() - reach_m, frame.map() + reach_m];
    let blocks = groups.iter().filter(|(group, _)| boxes_overlap(*group, bounds)).flat_map(|(_, blocks)| *blocks);
    let in_reach = blocks.filter(|block| on_map(block.middle).distance(frame.map()) <= block.radius_m + reach_m);
    let gap = |block: &Block| ((block.middle - frame.position) * DVec3::new(1.0, 3.0, 1.0)).length_squared();
    in_reach.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|block| block.segment)
}

impl Touch {
    fn between(frame: &Frame, other: &Road, hint: usize) -> Option<Self> {
        let centre = other.beside(on_map(frame.point((frame.right_m - frame.left_m) / 2.0)), hint);
        if centre.gap_m() > frame.left_m.max(frame.right_m) + TOUCH_M {
            return None;
        }
        let [left, right] = frame.edges().map(|edge| other.beside(on_map(edge), centre.segment));
        let (mut to_left_m, mut to_right_m, mut past_end_m) = (f64::INFINITY, f64::INFINITY, f64::INFINITY);
        for probe in [left, centre, right] {
            to_left_m = to_left_m.min(probe.edges_m[0] - probe.lateral_m);
            to_right_m = to_right_m.min(probe.lateral_m - probe.edges_m[1]);
            past_end_m = past_end_m.min(probe.past_end_m);
        }
        let aside_m = to_left_m.max(to_right_m);
        let gap_m = if past_end_m > 1e-6 { aside_m.max(past_end_m) } else { aside_m };
        let probes = [left, centre, right];
        (gap_m < TOUCH_M).then(|| Self {
            gap_m,
            segments: probes.map(|probe| probe.segment),
            heights_m: probes.map(|probe| probe.height_m).into(),
            gaps_m: probes.map(|probe| probe.gap_m()).into(),
        })
    }
}

impl Meeting {
    fn is_on_the_level(&self, heights: &[DVec3]) -> bool {
        let mut pairs = self.touches.iter().zip(&heights[self.first_frame..]);
        pairs.any(|(touch, own)| touch.gap_m < 0.0 && (touch.heights_m.y - own.x).abs() < LEVEL_M)
    }

    /// Covers each of the side road's segments that has a touching cross-section at either end, or a crown.
    pub fn contacts(&self, network: &Network, side: &Road) -> Vec<Found> {
        let other = &network.roads[self.other].road;
        let count = other.segments().len() as isize;
        let end = side.segments().len().min(self.first_frame + self.touches.len() + CROWN_SEGMENTS);
        let mut contacts = Vec::new();
        for first in (self.first_frame.saturating_sub(CROWN_SEGMENTS)..end).step_by(CONTACT_SEGMENTS) {
            let own = first..end.min(first + CONTACT_SEGMENTS);
            let touch_at = |frame: usize| frame.saturating_sub(self.first_frame).min(self.touches.len() - 1);
            let touches = &self.touches[touch_at(own.start)..=touch_at(own.end)];
            let origin = touches[0].segments[1];
            let mut steps = [0, 0];
            for segment in touches.iter().flat_map(|touch| touch.segments) {
                let step = segment as isize - origin as isize;
                let step = if other.is_ring() { (step + count / 2).rem_euclid(count) - count / 2 } else { step };
                steps = [steps[0].min(step), steps[1].max(step)];
            }
            let steps = [steps[0] - SPARE_SEGMENTS, steps[1] + SPARE_SEGMENTS];
            contacts.push(Found { own, other: other.id(), origin: other.middle_of(origin), steps });
        }
        contacts
    }
}

impl Network {
    /// Tells the last road, and each road that it meets, about the other.
    pub(super) fn connect_newest(&mut self, contacts: &[Found]) {
        let newest = self.roads.len() - 1;
        for found in contacts {
            let Some(other) = self.index_of(found.other) else { continue };
            for theirs in found.ranges_on(&self.roads[other].road) {
                self.roads[newest].contacts.push(Contact { own: found.own.clone(), other, theirs: theirs.clone() });
                self.roads[other].contacts.push(Contact { own: theirs, other: newest, theirs: found.own.clone() });
            }
        }
    }

    /// Places on other roads, close to where they may share a surface with a segment of `road`.
    pub(crate) fn sharers(&self, road: Id, segment: usize) -> impl Iterator<Item = Anchor> {
        let contacts = self.get(road).into_iter().flat_map(|member| &member.contacts);
        contacts.filter(move |contact| contact.own.contains(&segment)).flat_map(|Contact { other, theirs, .. }| {
            let other = &self.roads[*other].road;
            [theirs.start.midpoint(theirs.end - 1), theirs.start, theirs.end - 1].map(|at| other.middle_of(at))
        })
    }

    /// The distances along the main road at which each run of shared surface has its middle, in order.
    pub(crate) fn meetings_along_main_m(&self) -> Vec<f64> {
        let mut distances_m = Vec::new();
        for member in &self.built().roads {
            for contact in &member.contacts {
                let middle = member.road.middle_of(contact.own.start + contact.own.len() / 2);
                distances_m.extend(self.main().road.distance_of(middle));
            }
        }
        distances_m.sort_by(f64::total_cmp);
        distances_m
    }
}

impl Found {
    /// One range, or two where it runs on past the start of a ring.
    fn ranges_on(&self, road: &Road) -> Vec<Range<usize>> {
        let Some(origin) = road.distance_of(self.origin).map(|distance_m| road.index_at(distance_m)) else {
            return Vec::new();
        };
        let count = road.segments().len() as isize;
        let laps: &[isize] = if road.is_ring() { &[-1, 0, 1] } else { &[0] };
        let ranges = laps.iter().map(|lap| {
            let [first, last] = self.steps.map(|step| origin as isize + step + lap * count);
            first.clamp(0, count) as usize..(last + 1).clamp(0, count) as usize
        });
        ranges.filter(|range| !range.is_empty()).collect()
    }
}
