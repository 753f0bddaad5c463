//! The navmesh as engines join one: by whole shared edges.
//!
//! Where two tiles meet, one polygon's edge may open onto several others. So each edge is cut wherever a link ends.

use chicane_world::course::{NavMesh, Polygon};
use chicane_world::maths::on_map;
use glam::{DVec2, DVec3};

/// Places on the map that are this close are one.
const SAME_M: f64 = 0.005;

/// Anticlockwise from above. Polygons that are linked have the very same corners along their link.
pub(super) fn triangles(mesh: &NavMesh) -> Vec<[DVec3; 3]> {
    let mut outlines: Vec<Vec<DVec3>> = mesh.polygons.iter().map(|polygon| polygon.corners.clone()).collect();
    let links = || {
        mesh.polygons
            .iter()
            .enumerate()
            .flat_map(|(index, polygon)| polygon.links.iter().map(move |link| ([index, link.to as usize], link.ends)))
    };
    for (pair, ends) in links() {
        for (polygon, end) in pair.into_iter().flat_map(|polygon| ends.map(|end| (polygon, end))) {
            cut_at(&mut outlines[polygon], end);
        }
    }
    let mut corners = Corners::of(&outlines);
    for (pair, ends) in links() {
        for end in ends {
            let [first, second] = pair.map(|polygon| corners.first[polygon] + nearest_corner(&outlines[polygon], end));
            corners.join(first, second);
        }
    }
    let mut triangles = Vec::new();
    for (index, (polygon, outline)) in mesh.polygons.iter().zip(&outlines).enumerate() {
        let outline: Vec<DVec3> =
            (0..outline.len()).map(|corner| corners.position(corners.first[index] + corner)).collect();
        triangles.extend(fan(polygon, &outline).filter(|[a, b, c]| a != b && b != c && c != a));
    }
    triangles
}

fn nearest_corner(outline: &[DVec3], map: DVec2) -> usize {
    let gap = |corner: &usize| on_map(outline[*corner]).distance_squared(map);
    (0..outline.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
}

/// Gives an outline a corner at a place on it, unless it has one.
fn cut_at(outline: &mut Vec<DVec3>, map: DVec2) {
    if on_map(outline[nearest_corner(outline, map)]).distance(map) < SAME_M {
        return;
    }
    let on_edges = (0..outline.len()).map(|edge| {
        let (from, to) = (outline[edge], outline[(edge + 1) % outline.len()]);
        let way = on_map(to - from);
        (edge, from.lerp(to, ((map - on_map(from)).dot(way) / way.length_squared().max(f64::EPSILON)).clamp(0.0, 1.0)))
    });
    if let Some((edge, point)) = on_edges.min_by(|a, b| on_map(a.1).distance(map).total_cmp(&on_map(b.1).distance(map)))
    {
        outline.insert(edge + 1, point);
    }
}

/// From its first corner, or from its middle where that would make a triangle of three corners in a row.
fn fan<'outline>(polygon: &Polygon, outline: &'outline [DVec3]) -> impl Iterator<Item = [DVec3; 3]> + 'outline {
    let is_flat = |pair: &[DVec3]| on_map(pair[0] - outline[0]).perp_dot(on_map(pair[1] - outline[0])).abs() < SAME_M;
    let middle = polygon.corners.iter().sum::<DVec3>() / polygon.corners.len() as f64;
    let hub = if outline[1..].windows(2).any(is_flat) { middle } else { outline[0] };
    // Polygons run clockwise on the map, and glTF's faces run the other way.
    (0..outline.len()).map(move |corner| [hub, outline[(corner + 1) % outline.len()], outline[corner]])
}

/// Every corner of every outline, in sets that are to be one vertex.
struct Corners {
    positions: Vec<DVec3>,
    /// The number of each outline's first corner.
    first: Vec<usize>,
    /// A corner of the same set with a number that is no higher. The lowest stands for the set.
    leaders: Vec<usize>,
}

impl Corners {
    fn of(outlines: &[Vec<DVec3>]) -> Self {
        let first =
            outlines.iter().scan(0, |count, outline| Some(std::mem::replace(count, *count + outline.len()))).collect();
        let positions = outlines.concat();
        Self { leaders: (0..positions.len()).collect(), positions, first }
    }

    fn leader(&self, mut corner: usize) -> usize {
        while self.leaders[corner] != corner {
            corner = self.leaders[corner];
        }
        corner
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.leaders[first.max(second)] = first.min(second);
    }

    fn position(&self, corner: usize) -> DVec3 {
        self.positions[self.leader(corner)]
    }
}
