//! Where a branch leaves its parent or joins it, measured from either road.

use chicane_formats::network::End;
use chicane_formats::{Id, Side};
use chicane_world::Network;
use chicane_world::maths::on_map;
use chicane_world::network::{Mouth, NetworkRoad, RoadPlace};

use super::along::signed_ahead_m;

/// Roads that meet at less than this seem to part, or to flow together. At more, one is a turning off the other.
const GENTLE_DEG: f64 = 25.0;

/// One end of a side road that leads somewhere. The two roads share their surface from its mouth to its nose.
#[derive(Clone, Copy, Debug)]
pub struct Junction<'a> {
    pub(super) branch: &'a NetworkRoad,
    pub(super) parent: &'a NetworkRoad,
    pub(super) mouth: &'a Mouth,
    pub(super) end: End,
}

impl<'a> Junction<'a> {
    /// The junctions of one road, with its parents and with its branches.
    pub fn all_on(network: &'a Network, road: Id) -> impl Iterator<Item = Self> {
        Self::all(network).filter(move |junction| junction.branch.id == road || junction.parent.id == road)
    }

    pub(super) fn all(network: &'a Network) -> impl Iterator<Item = Self> {
        let branches = network.side_roads().iter().filter(|branch| branch.bypass.is_some());
        branches.flat_map(move |branch| End::BOTH.into_iter().filter_map(move |end| Self::at(network, branch, end)))
    }

    pub(super) fn at(network: &'a Network, branch: &'a NetworkRoad, end: End) -> Option<Self> {
        let mouth = branch.mouth(end)?;
        Some(Self { branch, parent: network.get(mouth.parent.road)?, mouth, end })
    }

    /// Whether the roads part or meet at a slight angle, as at a fork.
    pub fn is_gentle(&self) -> bool {
        self.mouth.angle_rad < GENTLE_DEG.to_radians()
    }

    /// How far a place on either road is from the stretch that they share: 0 on it.
    pub fn outside_m(&self, place: RoadPlace) -> f64 {
        let depth_m = self.depth_m(place);
        (-depth_m).max(depth_m - self.length_m()).max(0.0)
    }

    /// A point that is `lateral_m` to the right of a place on either road, as the other road measures it.
    ///
    /// Where the branch has not begun, or has ended, it counts as running on along its parent.
    pub fn across(&self, place: RoadPlace, lateral_m: f64) -> (RoadPlace, f64) {
        let (own, other) = (self.road(place.road), self.other(place.road));
        let level_m = self.distance_m(other.id, self.past_m(place));
        if self.depth_m(place) <= 0.0 {
            return (RoadPlace::new(other.id, level_m), lateral_m);
        }
        let map = on_map(own.road.frame_at(place.distance_m).point(lateral_m));
        let found = other.road.follow(map, other.road.index_at(level_m));
        (RoadPlace::new(other.id, found.distance_m), found.lateral_m)
    }

    /// From the mouth to the nose.
    pub(super) fn length_m(&self) -> f64 {
        let [from_m, to_m] = self.branch.apart_m;
        if self.is_fork() { from_m } else { self.branch.road.length_m() - to_m }
    }

    pub(super) fn is_fork(&self) -> bool {
        self.end == End::Leaves
    }

    /// -1 if the branch is on the left of its parent, and +1 if it is on the right.
    pub(super) fn side(&self) -> f64 {
        if self.mouth.side == Side::Left { -1.0 } else { 1.0 }
    }

    /// How far a place on either road is past the mouth. It is negative before it.
    pub(super) fn past_m(&self, place: RoadPlace) -> f64 {
        let (road, mouth_m) = (&self.road(place.road).road, self.mouth_m(place.road));
        match road.is_closed() {
            true => signed_ahead_m(mouth_m, place.distance_m, road.length_m()),
            false => place.distance_m - mouth_m,
        }
    }

    /// The inverse of [`Self::past_m`] on one of the two roads.
    pub(super) fn distance_m(&self, road: Id, past_m: f64) -> f64 {
        let (segments, distance_m) = (&self.road(road).road, self.mouth_m(road) + past_m);
        if segments.is_closed() { segments.wrap(distance_m) } else { distance_m }
    }

    /// How far a place is from the mouth, towards the nose. It is negative where there is only the parent.
    pub(super) fn depth_m(&self, place: RoadPlace) -> f64 {
        if self.is_fork() { self.past_m(place) } else { -self.past_m(place) }
    }

    /// Where the shared stretch starts on one of the two roads.
    pub(super) fn start_m(&self, road: Id) -> f64 {
        self.distance_m(road, if self.is_fork() { 0.0 } else { -self.length_m() })
    }

    pub(super) fn other(&self, road: Id) -> &'a NetworkRoad {
        if road == self.branch.id { self.parent } else { self.branch }
    }

    fn road(&self, road: Id) -> &'a NetworkRoad {
        if road == self.branch.id { self.branch } else { self.parent }
    }

    fn mouth_m(&self, road: Id) -> f64 {
        match (road == self.branch.id, self.is_fork()) {
            (false, _) => self.mouth.parent.distance_m,
            (true, true) => 0.0,
            (true, false) => self.branch.road.length_m(),
        }
    }
}
