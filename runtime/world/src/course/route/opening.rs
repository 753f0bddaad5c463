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
/// A point this close to a gate is on it.
const ON_LINE_M: f64 = 1e-6;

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

    /// The links that leave it backwards, each with the polygon that it leaves.
    pub fn backward_exits(&self, mesh: &NavMesh) -> impl Iterator<Item = (u32, Link)> {
        self.exits(mesh, -1.0)
    }

    /// The links that come to it from beyond, each with the polygon that it leaves.
    pub fn backward_entries(&self, mesh: &NavMesh) -> impl Iterator<Item = (u32, Link)> {
        self.exits(mesh, 1.0).flat_map(|(inside, exit)| {
            let links = mesh.polygons[exit.to as usize].links.iter();
            links.filter(move |link| link.to == inside).map(move |link| (exit.to, *link))
        })
    }

    /// The links out of its polygons that are ahead of a one-way gate (+1) or behind it (-1).
    fn exits(&self, mesh: &NavMesh, side: f64) -> impl Iterator<Item = (u32, Link)> {
        let links = self
            .polygons
            .iter()
            .flat_map(|&from| mesh.polygons[from as usize].links.iter().map(move |link| (from, *link)));
        let outward = links.filter(|(_, link)| !self.polygons.contains(&link.to));
        outward.filter(move |(_, link)| {
            self.one_way.is_some_and(|(middle, ahead)| {
                let [a_m, b_m] = link.ends.map(|end| (end - middle).dot(ahead) * side);
                // One that lies along the gate counts by where it leads.
                let leads_there = (link.ends[1] - link.ends[0]).perp().dot(ahead) * side < 0.0;
                if a_m.abs().max(b_m.abs()) < ON_LINE_M { leads_there } else { a_m.min(b_m) > -ON_LINE_M }
            })
        })
    }
}
