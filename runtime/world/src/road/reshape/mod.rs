//! Edits that reshape a spline: typed figures, commands on a stretch or a whole lap, and stamps.
//!
//! `road` is the road to edit, as it was built before the edit. A stretch is the ids of its points, in driving order.

mod figures;
mod lap;
mod stamp;
mod stretch;

use std::sync::Arc;

use chicane_formats::{Id, Level, SplinePoint};
use glam::DVec2;

pub use self::figures::Figure;
pub use self::lap::{reverse, scale_to_length, stretch_to_length};
pub use self::stamp::Stamp;
pub use self::stretch::{bank_by_curvature, even_out_grade, mirror, smooth, straighten, stretch_of};
use super::Road;
use crate::maths::rounded;

/// Why a road was not reshaped. The level is then unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReshapeError {
    /// It is made of sections, or has no length.
    #[error("only a spline can be reshaped: convert the sections first")]
    NotASpline,
    /// The piece is shorter than this many metres.
    #[error("it needs a piece at least {0:.0} m long")]
    NoRoom(f64),
    /// Moving the chosen points gets no nearer than this many metres.
    #[error("moving those points can bring it no nearer than {0:.0} m")]
    OutOfReach(f64),
    /// A road can't be driven from its other end.
    #[error("{0} has a finish of its own, so no lap could start on it")]
    OneWay(String),
}

/// The road as the level now has it.
fn rebuilt(level: &Level, road: &Road) -> Option<Arc<Road>> {
    let plan = level.road_by_id(road.id())?;
    if level.road().is_some_and(|main| main.id == plan.id) {
        return Some(Arc::new(Road::of_plan_in(level, plan)));
    }
    crate::Network::of_roads(level).road(plan.id).cloned()
}

fn points_of<'level>(level: &'level mut Level, road: &Road) -> Option<&'level mut Vec<SplinePoint>> {
    level.road_by_id_mut(road.id())?.points_mut()
}

fn change_point(level: &mut Level, road: &Road, point: Id, change: impl FnOnce(&mut SplinePoint)) {
    if let Some((points, index)) = points_of(level, road).zip(road.piece_index(point)) {
        change(&mut points[index]);
    }
}

fn map_of(point: &SplinePoint) -> DVec2 {
    DVec2::new(point.x_m, point.z_m)
}

fn move_to(point: &mut SplinePoint, map: DVec2) {
    (point.x_m, point.z_m) = (rounded(map.x, 3), rounded(map.y, 3));
}

/// Makes a point's own direction and trim suit a road that bends the other way.
fn mirror_form(level: &mut Level, point: Id, axis_deg: f64) {
    level.change_point_form(point, |form| {
        form.heading_deg =
            form.heading_deg.map(|heading_deg| rounded((2.0 * axis_deg - heading_deg).rem_euclid(360.0), 3));
        if let Some(trim) = &mut form.trim {
            trim.turn_deg = -trim.turn_deg;
            trim.pulls = trim.pulls.map(|[ahead, right]| [ahead, -right]);
            trim.rises = trim.rises.map(|[height, left, right, bank]| [height, right, left, -bank]);
        }
    });
}

fn swap_sides(point: &mut SplinePoint) {
    (point.left_m, point.right_m, point.bank_deg) = (point.right_m, point.left_m, 0.0 - point.bank_deg);
}
