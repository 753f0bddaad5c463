//! Finding a place on the mesh, and looking across it.

use glam::{DVec2, DVec3, IVec2};

use super::{Barred, Link, NavMesh, Spot, gap_to};
use crate::course::collision::squares_over;
use crate::maths::{at_height, on_map};

/// A polygon further above or below than this is another storey.
const STOREY_M: f64 = 2.0;
/// Points closer than this are the same.
pub const SAME_M: f64 = 1e-6;
/// A straight line is followed across no more polygons than this.
const MOST_CROSSINGS: usize = 4_096;

impl NavMesh {
    /// The nearest point of the mesh on the same storey, if there is one `within_m` on the map.
    pub fn locate(&self, position: DVec3, within_m: f64) -> Option<Spot> {
        let same_storey = |spot: &Spot| {
            let [low_m, high_m] = self.polygon(spot.polygon).heights_m;
            (low_m - STOREY_M..=high_m + STOREY_M).contains(&position.y)
        };
        let spots = self.spots_near(on_map(position), within_m).filter(same_storey);
        // Corners give only a rough height, so a small difference in it counts for nothing.
        let gap_m = |spot: &Spot| {
            spot.map().distance(on_map(position)) + ((spot.position.y - position.y).abs() - STOREY_M / 2.0).max(0.0)
        };
        spots.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
    }

    /// The nearest point of each polygon that comes `within_m` of a place on the map, on every storey.
    pub(in crate::course) fn spots_near(&self, map: DVec2, within_m: f64) -> impl Iterator<Item = Spot> {
        let within_m = within_m + SAME_M;
        let coords = squares_over([map - within_m, map + within_m], self.tile_size_m);
        let polygons =
            coords.filter_map(|coord| self.tile_index(coord)).flat_map(|tile| self.tiles[tile].polygons.clone());
        polygons.filter_map(move |polygon| {
            let nearest = self.polygon(polygon).nearest(map);
            (nearest.distance_squared(map) <= within_m * within_m).then(|| self.spot(polygon, nearest))
        })
    }

    /// How far the mesh runs from `from` in a unit `direction`, up to `most_m`, and the spot where it ends.
    pub fn reach(&self, from: Spot, direction: DVec2, most_m: f64) -> (f64, Spot) {
        self.reach_through(from, direction, most_m, |_| {})
    }

    /// Which polygons a car can get to from `from`, by index.
    pub fn reachable_from(&self, from: Spot) -> Vec<bool> {
        self.flood(from.polygon, None, &Barred::default())
    }

    /// Floods out from a polygon, until it has reached `until`.
    pub(in crate::course) fn flood(&self, from: u32, until: Option<u32>, barred: &Barred) -> Vec<bool> {
        let mut reached = vec![false; self.polygons.len()];
        reached[from as usize] = true;
        let mut open = std::collections::VecDeque::from([from]);
        while let Some(index) = open.pop_front().filter(|index| Some(*index) != until) {
            let links = self.polygon(index).links.iter().filter(|link| !barred.bars(index, link));
            let next = links.map(|link| link.to).chain(self.jumps_from(index).map(|jump| jump.to.polygon));
            open.extend(next.filter(|&next| !std::mem::replace(&mut reached[next as usize], true)));
        }
        reached
    }

    /// As [`Self::reach`], telling `visit` each polygon on the way.
    pub(in crate::course) fn reach_through(
        &self,
        from: Spot,
        direction: DVec2,
        most_m: f64,
        mut visit: impl FnMut(u32),
    ) -> (f64, Spot) {
        let (start, mut index, mut gone_m) = (from.map(), from.polygon, 0.0);
        for _ in 0..MOST_CROSSINGS {
            visit(index);
            let polygon = self.polygon(index);
            let exits_m = polygon.edges().filter_map(|[a, b]| {
                let (edge, outward) = (on_map(b - a), -on_map(b - a).perp_dot(direction));
                (outward > SAME_M).then(|| edge.perp_dot(start - on_map(a)) / outward)
            });
            gone_m = exits_m.fold(most_m, f64::min).max(gone_m);
            let leads_on = |link: &&Link| {
                (link.ends[1] - link.ends[0]).perp_dot(direction) < -SAME_M
                    && gap_to(link.ends, start + direction * gone_m) < SAME_M
            };
            match polygon.links.iter().find(leads_on) {
                Some(link) if gone_m < most_m => index = link.to,
                _ => break,
            }
        }
        (gone_m, self.spot(index, start + direction * gone_m))
    }

    pub(in crate::course) fn spot(&self, polygon: u32, map: DVec2) -> Spot {
        Spot { polygon, position: at_height(map, self.polygon(polygon).height_at(map)) }
    }

    pub(super) fn tile_index(&self, coord: IVec2) -> Option<usize> {
        self.tiles.binary_search_by_key(&(coord.x, coord.y), |tile| (tile.coord.x, tile.coord.y)).ok()
    }
}
