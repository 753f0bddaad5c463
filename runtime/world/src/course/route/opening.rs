//! The parts of a gate that lie on the navmesh.

use glam::DVec2;

use super::Gate;
use crate::course::{Link, NavMesh, Spot};
use crate::maths::{forward, on_map, right};

/// The most openings of one gate that a route tries.
const MOST_OPENINGS: usize = 4;
/// A gate reaches the mesh this far above or below it, so that one on the ground serves a platform too.
const HEIGHT_REACH_M: f64 = 3.0;
/// A route keeps this far from the posts of a gate that doesn't span the road, where there is room.
const POST_GAP_M: f64 = 1.5;

/// An unbroken stretch of a gate.
pub struct Opening {
    left: Spot,
    across: DVec2,
    pub width_m: f64,
    polygons: Vec<u32>,
    /// The gate's middle and heading, if it is passed one way only.
    one_way: Option<(DVec2, DVec2)>,
    inset_m: f64,
}

/// The widest first.
pub fn openings(mesh: &NavMesh, gate: &Gate) -> Vec<Opening> {
    let ([left, _], across, width_m) = (gate.posts(), right(gate.heading_rad), 2.0 * gate.half_width_m);
    let one_way = gate.one_way.then(|| (on_map(gate.position), forward(gate.heading_rad)));
    let (mut found, mut along_m) = (Vec::new(), 0.0);
    while along_m <= width_m {
        let rise_m = |spot: &Spot| (spot.position.y - gate.position.y).abs();
        let spots = mesh.spots_near(on_map(left) + across * along_m, 0.0);
        // Only from the middle's height: further out, a banked road or a hillside may be far above or below it.
        let reach_m = HEIGHT_REACH_M + (along_m - gate.half_width_m).abs() * 0.1;
        if let Some(spot) = spots.filter(|spot| rise_m(spot) <= reach_m).min_by(|a, b| rise_m(a).total_cmp(&rise_m(b)))
        {
            let (back_m, left) = mesh.reach(spot, -across, along_m);
            let mut polygons = Vec::new();
            let (open_m, _) =
                mesh.reach_through(left, across, width_m - along_m + back_m, |index| polygons.push(index));
            let inset_m = if gate.spans_road { 0.01 } else { POST_GAP_M };
            found.push(Opening {
                left,
                across,
                width_m: open_m,
                polygons,
                one_way,
                inset_m: inset_m.min(open_m / 2.0),
            });
            along_m += (open_m - back_m).max(0.0);
        }
        along_m += mesh.settings.cell_size_m / 2.0;
    }
    found.sort_by(|a, b| b.width_m.total_cmp(&a.width_m));
    found.truncate(MOST_OPENINGS);
    found
}

impl Opening {
    /// The ends of the part that a route may use.
    pub fn ends(&self) -> [DVec2; 2] {
        [self.inset_m, self.width_m - self.inset_m].map(|along_m| self.left.map() + self.across * along_m)
    }

    pub fn middle(&self, mesh: &NavMesh) -> Spot {
        mesh.reach(self.left, self.across, self.width_m / 2.0).1
    }

    /// The spot at a place along it.
    pub fn spot(&self, mesh: &NavMesh, map: DVec2) -> Spot {
        mesh.reach(self.left, self.across, (map - self.left.map()).dot(self.across)).1
    }

    /// Whether taking a link would be leaving it backwards.
    pub fn bars_leaving(&self, from: u32, link: &Link) -> bool {
        self.polygons.contains(&from) && !self.polygons.contains(&link.to) && self.is_on_side(link, -1.0)
    }

    /// Whether taking a link would be arriving from beyond it.
    pub fn bars_arriving(&self, from: u32, link: &Link) -> bool {
        self.polygons.contains(&link.to) && !self.polygons.contains(&from) && self.is_on_side(link, 1.0)
    }

    /// Whether a link is ahead of the gate (+1) or behind it (-1). One that lies along it counts by where it leads.
    fn is_on_side(&self, link: &Link, side: f64) -> bool {
        self.one_way.is_some_and(|(middle, ahead)| {
            let [a_m, b_m] = link.ends.map(|end| (end - middle).dot(ahead) * side);
            let leads_back = (link.ends[1] - link.ends[0]).perp().dot(ahead) > 0.0;
            if a_m.abs().max(b_m.abs()) < 1e-6 { leads_back } else { a_m.min(b_m) > -1e-6 }
        })
    }
}
