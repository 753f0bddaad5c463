//! Where the boxes of a pit lane are.

use chicane_formats::network::Role;
use chicane_formats::{Id, Side, details};

use super::mouth::sign_of;
use crate::{Pose, World};

/// The speed limit of a new pit lane: 80 km/h.
pub(crate) const PIT_LIMIT_MPS: f64 = 22.222;

/// From one box to the next, where the lane has the room.
const BOX_PITCH_M: f64 = 12.0;
/// The boxes take no more than this share of the lane between its noses.
const BOXED_SHARE: f64 = 0.7;
/// From the middle of a box to the lane's outer edge.
const BOX_INSET_M: f64 = 2.2;

/// The place where one car stops in a pit lane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PitBox {
    /// Along the pit lane, as it is driven.
    pub distance_m: f64,
    /// To the right of the lane's centre line. Boxes are on the side away from the parent.
    pub lateral_m: f64,
    /// From the middle of this box to the middle of the next.
    pub length_m: f64,
    /// Its middle, facing along the lane.
    pub pose: Pose,
}

impl World {
    /// The boxes of an open pit lane, in driving order. Any other road has none.
    pub fn pit_boxes(&self, road: Id) -> Vec<PitBox> {
        let Some(lane) = self.network().get(road).filter(|lane| lane.role == Some(Role::Pit)) else {
            return Vec::new();
        };
        let count = match *self.level.detail(&details::PIT_BOXES, road) {
            0 => self.level.settings.race.racers,
            count => count,
        };
        let [from_m, to_m] = lane.apart_m;
        let length_m = BOX_PITCH_M.min((to_m - from_m) * BOXED_SHARE / f64::from(count));
        let sign = sign_of(lane.leaves.or(lane.joins).map_or(Side::Right, |mouth| mouth.side));
        let boxes = (0..count).map(|index| {
            let distance_m = from_m.midpoint(to_m) + (f64::from(index) - f64::from(count - 1) / 2.0) * length_m;
            let frame = lane.road.frame_at(distance_m);
            let lateral_m = sign * (frame.lateral_m(sign).abs() - BOX_INSET_M).max(0.0);
            let pose = Pose { position: frame.point(lateral_m), heading_rad: frame.heading_rad };
            PitBox { distance_m, lateral_m, length_m, pose }
        });
        boxes.collect()
    }
}
