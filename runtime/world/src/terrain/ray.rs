use glam::{DVec2, DVec3};

use crate::maths::on_map;

/// Halvings that place a ray's hit, once a step has crossed the ground.
const RAY_REFINEMENTS: usize = 24;

/// Where a ray first comes down on a surface of cells `cell_m` across, within `reach_m`.
pub fn cast_ray(
    origin: DVec3,
    direction: DVec3,
    reach_m: f64,
    cell_m: f64,
    height_at: impl Fn(DVec2) -> f64,
) -> Option<DVec3> {
    /// A step covers this share of the height above the ground, which only a cliff can outrun.
    const STEP_SHARE: f64 = 0.3;
    /// Far away, where a cell is less than a pixel, steps grow with the distance.
    const LEAST_STEP_SHARE: f64 = 0.002;
    let direction = direction.try_normalize().filter(|_| origin.is_finite())?;
    let gap_m = |along_m: f64| {
        let point = origin + direction * along_m;
        point.y - height_at(on_map(point))
    };
    let (mut above_m, mut last_gap_m) = (0.0, gap_m(0.0));
    let mut below_m = loop {
        let step_m = (last_gap_m.abs() * STEP_SHARE).max(cell_m / 2.0).max(above_m * LEAST_STEP_SHARE);
        let next_m = (above_m + step_m).min(reach_m);
        let next_gap_m = gap_m(next_m);
        if last_gap_m >= 0.0 && next_gap_m < 0.0 {
            break next_m;
        }
        if next_m >= reach_m {
            return None;
        }
        (above_m, last_gap_m) = (next_m, next_gap_m);
    };
    for _ in 0..RAY_REFINEMENTS {
        let middle_m = (above_m + below_m) / 2.0;
        *if gap_m(middle_m) < 0.0 { &mut below_m } else { &mut above_m } = middle_m;
    }
    Some(origin + direction * above_m)
}
