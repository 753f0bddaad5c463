//! The geometry that parts are made from.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

/// Bare triangles, before they are placed and painted.
#[derive(Default)]
pub(super) struct Solid {
    pub points: Vec<Vec3>,
    pub triangles: Vec<[usize; 3]>,
}

impl Solid {
    /// A closed skin over rings of equally many points, each of which is convex or a single point repeated.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let mut solid = Self::walls(rings, |_| true);
        let sides = rings.first().map_or(0, Vec::len);
        let last = solid.points.len() - sides;
        solid.add_fan((0..sides).rev());
        solid.add_fan(last..last + sides);
        // Turning it out here lets a part list its rings, and their points, in either direction.
        if solid.signed_volume() < 0.0 {
            solid.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        solid
    }

    /// The chosen sides of a skin, without its ends.
    pub fn walls(rings: &[Vec<Vec3>], has_side: impl Fn(usize) -> bool) -> Self {
        let mut solid = Self { points: rings.concat(), triangles: Vec::new() };
        let sides = rings.first().map_or(0, Vec::len);
        for ring in 1..rings.len() {
            let (below, above) = ((ring - 1) * sides, ring * sides);
            for side in (0..sides).filter(|&side| has_side(side)) {
                let next = (side + 1) % sides;
                solid.add_fan([below + side, below + next, above + next, above + side]);
            }
        }
        solid
    }

    /// A polygon, seen from the side where its points run counter-clockwise.
    pub fn face(points: Vec<Vec3>) -> Self {
        let corners = 0..points.len();
        let mut solid = Self { points, triangles: Vec::new() };
        solid.add_fan(corners);
        solid
    }

    /// Gives every triangle a back.
    pub fn two_sided(mut self) -> Self {
        let backs: Vec<_> = self.triangles.iter().map(|&[a, b, c]| [c, b, a]).collect();
        self.triangles.extend(backs);
        self
    }

    /// Triangles with no area, as at the tip of a cone, are left out.
    fn add_fan(&mut self, corners: impl IntoIterator<Item = usize>) {
        let corners: Vec<_> = corners.into_iter().collect();
        for edge in corners.windows(2).skip(1) {
            let triangle = [corners[0], edge[0], edge[1]];
            let [a, b, c] = triangle.map(|corner| self.points[corner]);
            if (b - a).cross(c - a).length() > 1e-6 {
                self.triangles.push(triangle);
            }
        }
    }

    fn signed_volume(&self) -> f32 {
        let corners = self.triangles.iter().map(|triangle| triangle.map(|corner| self.points[corner]));
        corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }
}

/// A regular polygon on the unit circle, counter-clockwise, with a flat side towards +X unless turned.
pub(super) fn polygon(sides: u32, turn_in_sides: f32) -> impl Iterator<Item = Vec2> {
    (0..sides).map(move |side| {
        let (sin, cos) = libm::sincosf((side as f32 + 0.5 + turn_in_sides) / sides as f32 * TAU);
        Vec2::new(cos, sin)
    })
}
