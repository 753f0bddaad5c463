//! Links each ramp's lip to where a car comes down, so that a jump doesn't break the route.

use glam::{DVec2, DVec3};

use super::{Jump, NavMesh};
use crate::course::collision::Fence;
use crate::course::{Collision, Part};
use crate::maths::{at_height, on_map};

/// The widest gap beyond a lip that a car at any racing speed clears.
const WIDEST_GAP_M: u32 = 12;
/// The furthest that a route will have a car fall.
const DEEPEST_DROP_M: f64 = 10.0;
/// Where across the lip jumps are tried.
const SHARES: [f64; 3] = [0.3, 0.5, 0.7];

pub fn find(mesh: &NavMesh, collision: &Collision) -> Vec<Jump> {
    // A ramp's chunk holds its four sides, and the second is its lip.
    let lips = collision.chunks().iter().filter_map(|chunk| chunk.fences.get(1)).filter(|side| side.part == Part::Ramp);
    let mut jumps: Vec<Jump> =
        lips.flat_map(|lip| SHARES.map(|share| jump(mesh, collision, lip, share))).flatten().collect();
    jumps.sort_by_key(|jump| jump.from.polygon);
    jumps
}

fn jump(mesh: &NavMesh, collision: &Collision, lip: &Fence, share: f64) -> Option<Jump> {
    let ahead: DVec2 = -(lip.ends[1] - lip.ends[0]).perp().normalize_or_zero();
    let edge = at_height(lip.ends[0].lerp(lip.ends[1], share), lip.tops_m[0]);
    let inset_m = mesh.settings.agent_radius_m + 2.0 * mesh.settings.cell_size_m;
    let from = mesh.locate(edge - at_height(ahead * inset_m, 0.0), 0.0)?;
    let runs_on = mesh.reach(from, ahead, 2.0 * inset_m).0 >= 2.0 * inset_m;
    if runs_on || mesh.polygon(from.polygon).part != Part::Ramp {
        return None;
    }
    let to = (0..=WIDEST_GAP_M).find_map(|gap_m| {
        let above = edge + at_height(ahead * (inset_m + f64::from(gap_m)), 0.0);
        let landing = above.with_y(collision.ground(above).height_m);
        let drop_m = edge.y - landing.y;
        mesh.locate(landing, 0.0).filter(|_| (-mesh.settings.step_height_m..=DEEPEST_DROP_M).contains(&drop_m))
    })?;
    let flight_end: DVec3 = at_height(on_map(to.position), edge.y);
    collision.sweep(edge, flight_end, mesh.settings.agent_radius_m).is_none().then_some(Jump { from, to })
}
