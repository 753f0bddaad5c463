//! Using blocks against the other team.

use super::{ObstacleKind, View};

/// How far ahead a bot sees a loose block, and how far it will go out of its way for one.
const FETCH_S: f64 = 2.0;
const FETCH_ASIDE_M: f64 = 5.0;
/// A rival that is this far behind has to swerve, and has the time to.
const DROP_GAP_S: std::ops::Range<f64> = 0.7..3.0;
/// A block is only in the way if it is dropped near the racing line.
const DROP_ASIDE_M: f64 = 2.0;

/// The lane that leads through a loose block, if there is a rival to use it on.
pub(super) fn lane_to_block_m(view: &View) -> Option<f64> {
    if view.finished || view.side.is_some() || view.blocks.is_carried_by(view.index) {
        return None;
    }
    let reach_m = view.car.speed_mps() * FETCH_S;
    let mut near = view.blocks.loose().filter(|place| {
        let [left_m, right_m] = view.line().room_m(place.index, 0.0);
        (0.0..reach_m).contains(&view.line().path.gap_m(view.place.distance_m, place.distance_m))
            && (left_m.max(-FETCH_ASIDE_M)..right_m.min(FETCH_ASIDE_M)).contains(&place.lateral_m)
    });
    near.next().filter(|_| rivals_behind_m(view).next().is_some()).map(|place| place.lateral_m)
}

pub(super) fn should_drop_block(view: &View) -> bool {
    let speed_mps = view.car.speed_mps();
    view.blocks.is_carried_by(view.index)
        && view.side.is_none()
        && view.place.lateral_m.abs() < DROP_ASIDE_M
        && rivals_behind_m(view).any(|behind_m| DROP_GAP_S.contains(&(behind_m / speed_mps)))
}

/// How far behind each car of the other team is. Negative for one that is ahead.
fn rivals_behind_m(view: &View) -> impl Iterator<Item = f64> {
    let rivals = view.obstacles.iter();
    let rivals = rivals.filter(|other| matches!(other.kind, ObstacleKind::Racer { team, .. } if team != view.team));
    rivals.map(|rival| view.line().path.gap_m(rival.place.distance_m, view.place.distance_m))
}
