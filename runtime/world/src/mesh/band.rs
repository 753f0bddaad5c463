//! A few metres of road, along which profiles are swept.

use std::ops::Range;

use chicane_formats::RoadStyle;
use glam::{DVec2, DVec3};

use super::Mesh;
use crate::Road;
use crate::maths::lerp;
use crate::road::{Frame, Piece};

/// The usual length of a kerb's stripe and of a lane's dash.
const STRIPE_M: f64 = 4.0;
/// How far a band may stray from its segments: up or down, and sideways.
const TOLERANCE_M: (f64, f64) = (0.02, 0.12);

/// A point of a profile: metres to the right of the centre line, and metres above the road there.
pub(super) type Spot = (f64, f64);

/// A cross-section, ready to place many points.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    centre: DVec3,
    right: DVec2,
    tilt: f64,
    pub left_m: f64,
    pub right_m: f64,
}

impl Rib {
    pub fn new(frame: &Frame) -> Self {
        let Frame { position, left_m, right_m, .. } = *frame;
        Self { centre: position, right: frame.right(), tilt: libm::tan(frame.bank_rad), left_m, right_m }
    }

    pub fn point(&self, (lateral_m, up_m): Spot) -> DVec3 {
        let drop_m = lateral_m.clamp(-self.left_m, self.right_m) * self.tilt;
        self.centre + DVec3::new(self.right.x * lateral_m, up_m - drop_m, self.right.y * lateral_m)
    }

    /// The same cross-section, moved level along the road.
    pub fn moved(&self, ahead_m: f64) -> Self {
        Self { centre: self.centre + DVec3::new(self.right.y, 0.0, -self.right.x) * ahead_m, ..*self }
    }

    pub fn left(&self, out_m: f64, up_m: f64) -> Spot {
        (-self.left_m - out_m, up_m)
    }

    pub fn right(&self, out_m: f64, up_m: f64) -> Spot {
        (self.right_m + out_m, up_m)
    }

    fn towards(&self, other: &Self, share: f64) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, share),
            right: self.right.lerp(other.right, share),
            tilt: lerp(self.tilt, other.tilt, share),
            left_m: lerp(self.left_m, other.left_m, share),
            right_m: lerp(self.right_m, other.right_m, share),
        }
    }

    fn edges(&self) -> [DVec3; 2] {
        [self.point(self.left(0.0, 0.0)), self.point(self.right(0.0, 0.0))]
    }
}

/// Segments of one style that are straight enough to be drawn as one.
pub(super) struct Band {
    pub segments: Range<usize>,
    pub near: Rib,
    pub far: Rib,
    pub style: RoadStyle,
    /// It alternates every few metres.
    pub light: bool,
    pub starts_stripe: bool,
    pub has_edge_lines: bool,
    /// Whether earth slopes down from the left edge, and from the right. A roadside has its own.
    pub has_shoulders: [bool; 2],
}

impl Band {
    /// The bands of the segments in `wanted`. Stripes count from each piece's start, so they stay put when the
    /// road before them changes. A segment that `is_shared` with another road is a band of its own.
    pub fn all(road: &Road, wanted: Range<usize>, is_shared: impl Fn(usize) -> bool) -> Vec<Self> {
        let mut bands = Vec::new();
        let mut first = wanted.start;
        while first < wanted.end {
            let segment = &road.segments()[first];
            let piece = &road.pieces()[segment.piece as usize];
            let stripe = stripe_of(piece, first);
            let joins =
                |next: &usize| stripe_of(piece, *next) == stripe && road.segments()[*next].style == segment.style;
            let end = first + (first..wanted.end.min(piece.segments.end)).take_while(joins).count();
            let band = |segments: Range<usize>| Self {
                near: Rib::new(&road.segments()[segments.start].near),
                far: Rib::new(road.far(segments.end - 1)),
                starts_stripe: segments.start == piece.segments.start || stripe_of(piece, segments.start - 1) != stripe,
                has_edge_lines: true,
                has_shoulders: [true; 2],
                segments,
                style: segment.style,
                light: stripe.is_multiple_of(2),
            };
            let whole = band(first..end);
            if whole.is_true_to(road) && !(first..end).any(&is_shared) {
                bands.push(whole);
            } else {
                bands.extend((first..end).map(|index| band(index..index + 1)));
            }
            first = end;
        }
        bands
    }

    /// The part of it between two shares of its length.
    pub fn part(&self, shares: [f64; 2]) -> Self {
        let [near, far] = shares.map(|share| self.near.towards(&self.far, share));
        Self { near, far, segments: self.segments.clone(), ..*self }
    }

    /// Adds the faces that a profile sweeps out. They face up where the profile runs from left to right.
    pub fn sweep<const COUNT: usize>(&self, mesh: &mut Mesh, uv: [f32; 2], profile: impl Fn(&Rib) -> [Spot; COUNT]) {
        let first = mesh.model.positions.len() as u32;
        for (near, far) in profile(&self.near).into_iter().zip(profile(&self.far)) {
            mesh.vertex(self.near.point(near), uv);
            mesh.vertex(self.far.point(far), uv);
        }
        let quads = (0..COUNT as u32 - 1).flat_map(|quad| [0, 2, 3, 0, 3, 1].map(|corner| first + 2 * quad + corner));
        mesh.model.indices.extend(quads);
    }

    /// Sweeps a profile along the left edge (0) or the right (1). Its points are metres out and up, in the order that
    /// suits the right.
    pub fn sweep_edge<const COUNT: usize>(&self, mesh: &mut Mesh, uv: [f32; 2], side: usize, profile: [Spot; COUNT]) {
        self.sweep(mesh, uv, |rib| {
            if side == 1 {
                return profile.map(|(out_m, up_m)| rib.right(out_m, up_m));
            }
            let mut mirrored = profile.map(|(out_m, up_m)| rib.left(out_m, up_m));
            mirrored.reverse();
            mirrored
        });
    }

    fn is_true_to(&self, road: &Road) -> bool {
        let (near, far) = (self.near.edges(), self.far.edges());
        let twist_m = ((far[0].y - near[0].y) - (far[1].y - near[1].y)).abs() / 4.0;
        let fits = |index: usize| {
            let share = (index - self.segments.start) as f64 / self.segments.len() as f64;
            let edges = road.segments()[index].near.edges();
            (0..2)
                .map(|side| near[side].lerp(far[side], share) - edges[side])
                .all(|error| error.y.abs() + twist_m <= TOLERANCE_M.0 && error.with_y(0.0).length() <= TOLERANCE_M.1)
        };
        self.segments.clone().skip(1).all(fits)
    }
}

/// A piece has an even number of stripes, so that they alternate across its ends too.
fn stripe_of(piece: &Piece, segment: usize) -> usize {
    let stripes = 2 * ((piece.length_m / STRIPE_M / 2.0).round() as usize).max(1);
    (segment - piece.segments.start) * stripes / piece.segments.len()
}
