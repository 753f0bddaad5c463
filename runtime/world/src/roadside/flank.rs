//! One side of a road, at one place.

use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::Colour;
use chicane_formats::circuit::{Barrier, Kerb};

use crate::course::Part;

/// The width of a kerb that is given none.
pub const USUAL_KERB_M: f64 = 1.4;
/// How high the ridge of a raised kerb stands.
pub const RAISED_KERB_M: f64 = 0.12;

/// One side's cross-section. Distances are outward from the road's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flank {
    /// The kind of its first band.
    pub kerb: Kerb,
    /// To the outer edges of the kerb, the verge, the paving, the gravel and the sand.
    pub edges_m: [f64; 5],
    /// Its barrier, if it has one.
    pub fencing: Option<Fencing>,
    /// To the face of its barrier, or to where one would stand.
    pub barrier_m: f64,
    /// To where its ground ends, under the back of any barrier.
    pub reach_m: f64,
    /// The width of level land behind that.
    pub terrace_m: f64,
}

/// A thing that is swept along a line, at the size at which it is both drawn and hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fencing {
    /// Its built-in profile.
    pub profile: Barrier,
    /// A model that is repeated in place of that.
    pub model: Option<AssetIndex>,
    /// From its foot to its top.
    pub height_m: f64,
    /// From one face to the other.
    pub thickness_m: f64,
}

/// How a road is painted at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Paint {
    /// Whether a line runs along each edge.
    pub has_edge_lines: bool,
    /// A picture that is laid from edge to edge.
    pub road_picture: Option<AssetIndex>,
    /// The length of road that the picture covers.
    pub repeat_m: f64,
    /// The stripes of the left kerb, and of the right. Without any, they are the theme's.
    pub kerb_colours: [Option<[Colour; 2]>; 2],
    /// A picture that is laid on the kerbs.
    pub kerb_picture: Option<AssetIndex>,
}

impl Default for Paint {
    fn default() -> Self {
        Self { has_edge_lines: true, road_picture: None, repeat_m: 12.0, kerb_colours: [None; 2], kerb_picture: None }
    }
}

impl Fencing {
    /// A built-in profile at its usual size. `None` for [`Barrier::None`].
    pub fn usual(profile: Barrier) -> Option<Self> {
        let (height_m, thickness_m) = match profile {
            Barrier::GuardRail => (1.1, 0.3),
            Barrier::Concrete => (1.2, 0.6),
            Barrier::Tyres => (1.3, 1.2),
            Barrier::CatchFence => (3.8, 0.5),
            Barrier::Hedge => (1.8, 1.4),
            Barrier::Boards => (1.3, 0.3),
            _ => return None,
        };
        Some(Self { profile, model: None, height_m, thickness_m })
    }

    /// A model at its own size, whose width runs along the line. `None` for an asset that has no model.
    pub(crate) fn of_model(catalog: &Catalog, id: &str) -> Option<Self> {
        /// A model may be a flat sheet, or far too deep for a wall.
        const THICKNESSES_M: [f64; 2] = [0.1, 20.0];
        let index = catalog.find(id)?;
        let (low, high) = catalog[index].model()?.bounds();
        let thickness_m = f64::from(high.z - low.z).clamp(THICKNESSES_M[0], THICKNESSES_M[1]);
        Some(Self { profile: Barrier::Concrete, model: Some(index), height_m: catalog[index].height_m, thickness_m })
    }
}

impl Flank {
    /// What each band is, and how far out it starts and ends. The last is the grass before the barrier.
    pub fn bands(&self) -> [(Part, [f64; 2]); 6] {
        let [kerb_m, verge_m, paved_m, gravel_m, sand_m] = self.edges_m;
        [
            (if self.kerb == Kerb::Raised { Part::RaisedKerb } else { Part::Kerb }, [0.0, kerb_m]),
            (Part::Verge, [kerb_m, verge_m]),
            (Part::RunOff, [verge_m, paved_m]),
            (Part::Gravel, [paved_m, gravel_m]),
            (Part::Sand, [gravel_m, sand_m]),
            (Part::Verge, [sand_m, self.reach_m]),
        ]
    }

    /// What the ground is `out_m` beyond the edge, unless that is past all of it.
    pub fn part_at(&self, out_m: f64) -> Option<Part> {
        self.bands().into_iter().find(|(_, [from_m, to_m])| (*from_m..*to_m).contains(&out_m)).map(|(part, _)| part)
    }

    /// Cuts it to the room that there is.
    pub(super) fn fit_within(&mut self, room_m: f64) {
        let thickness_m = self.fencing.map_or(0.0, |fencing| fencing.thickness_m);
        self.terrace_m = self.terrace_m.min((room_m - self.reach_m).max(0.0));
        self.barrier_m = self.barrier_m.min((room_m - thickness_m).max(0.0));
        self.reach_m = self.reach_m.min(room_m);
        self.edges_m = self.edges_m.map(|edge_m| edge_m.min(self.barrier_m));
    }
}
