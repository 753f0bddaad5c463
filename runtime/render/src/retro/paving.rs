//! Roads, laid over the land. Every kerb goes down before any surface, so that roads which meet make one shape.

use bytemuck::{Pod, Zeroable};
use chicane_formats::{Colour, Passage, RoadStyle, Surface};
use chicane_game::arcade::traffic::TwoWay;

use super::band::Band;
use super::projection::Spot;
use super::roadworks::TUNNEL_DARK;
use super::view::{Look, View, with_alpha};

const DIRT: [Colour; 2] = [Colour([168, 122, 78]), Colour([158, 113, 72])];
const ICE: [Colour; 2] = [Colour([190, 226, 246]), Colour([176, 215, 241])];
const BOOST: [Colour; 2] = [Colour([44, 40, 96]), Colour([40, 36, 88])];
const TUNNEL_DIMMING: f32 = 0.42;
const KERB_M: f64 = 1.4;
/// The most of a narrow road's width that a kerb adds to it.
const KERB_SHARE: f64 = 0.09;
/// A kerb's strip, in kerb widths: outward to hold its shadow, and inward to lie under the surface's soft edge.
const KERB_REACH: [f64; 2] = [1.2, -1.0];
/// Road further than this past a line is plain. It must hold the three rows of squares that paving.wgsl paints.
const LINE_DEPTH_M: f64 = 4.0;
/// How far past a chequered line a road is, where there is none.
pub(super) const NO_LINE_M: f64 = -1e3;

/// What `paving.wgsl` paints from.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct PavingVertex {
    spot: Spot,
    /// Metres from the left edge, the road's width, segments along, and metres past a chequered line. A kerb has
    /// its own widths outward from the edge in place of the first.
    place: [f32; 4],
    /// The surface's number, how many lanes, and the share of them that come the other way.
    style: [f32; 3],
    /// The light stripe, the dark one, the lane marks and the fog. The first's alpha is the opacity.
    colours: [[u8; 4]; 4],
}

impl PavingVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x4, 2 => Float32x3, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Unorm8x4,
    ];
}

/// A line across a road, on the screen.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub edges: [Spot; 2],
    /// The outside and the inside of the left kerb's strip, and then of the right's.
    kerbs: [[Spot; 2]; 2],
    width_m: f32,
    pub along: f32,
    pub past_line_m: f64,
    pub fog: [u8; 4],
    pub opacity: f64,
    pub oncoming_share: f64,
}

impl Rung {
    /// `spot_at` is given metres to the right of the centre line.
    pub fn new([left_m, right_m]: [f64; 2], fog: [u8; 4], spot_at: impl Fn(f64) -> Spot) -> Self {
        let kerb_m = KERB_M.min((left_m + right_m) * KERB_SHARE);
        let kerb = |edge_m: f64| KERB_REACH.map(|reach| spot_at(edge_m + edge_m.signum() * reach * kerb_m));
        Self {
            edges: [spot_at(-left_m), spot_at(right_m)],
            kerbs: [kerb(-left_m), kerb(right_m)],
            width_m: (left_m + right_m) as f32,
            along: 0.0,
            past_line_m: NO_LINE_M,
            fog,
            opacity: 1.0,
            oncoming_share: 0.0,
        }
    }
}

/// Where two roads overlap, the one that was added later shows.
#[derive(Default)]
pub(super) struct Paving {
    pub kerbs: Vec<PavingVertex>,
    pub surfaces: Vec<PavingVertex>,
    /// Whether any of it is more than one-way asphalt with its lanes.
    pub is_patterned: bool,
}

impl Paving {
    /// Adds the road that the view follows, back to front.
    pub fn add_bands(&mut self, view: &View, bands: &[Band]) {
        let lines_z_m: Vec<f64> = view.lines_m().map(|line_m| view.z_of(line_m)).collect();
        let oncoming_shares = oncoming_shares(view, bands);
        for (band, &oncoming_share) in bands.iter().zip(&oncoming_shares).rev() {
            let gap_m = |line_z_m: &f64| (line_z_m - band.rows[0].z_m).abs();
            let line_z_m = lines_z_m.iter().min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
            let rungs = [0, 1].map(|end| {
                let row = &band.rows[end];
                let mut fog = view.fog_at(band.first);
                fog[3] = view.fog_at(band.ends[end])[3];
                let mut rung = Rung::new([row.left_m, row.right_m], fog, |lateral_m| row.spot(lateral_m));
                rung.oncoming_share = oncoming_share;
                rung.along = band.along[end];
                rung.past_line_m = line_z_m.map_or(NO_LINE_M, |line_z_m| row.z_m - line_z_m);
                rung
            });
            let segment = band.first.segment;
            self.add(&rungs, segment.style, &view.look_at(segment.distance_m));
        }
    }

    /// Adds the road between two rungs.
    pub fn add(&mut self, rungs: &[Rung; 2], style: RoadStyle, look: &Look) {
        let dimming = if style.passage == Passage::Tunnel { TUNNEL_DIMMING } else { 0.0 };
        let vertex = |rung: &Rung, spot, across: f32, number: f32, stripes: [Colour; 2]| {
            let paint = |colour: Colour| with_alpha(colour.mix(TUNNEL_DARK, dimming), rung.opacity);
            PavingVertex {
                spot,
                place: [across, rung.width_m, rung.along, rung.past_line_m as f32],
                style: [number, style.lanes as f32, rungs[0].oncoming_share as f32],
                colours: [paint(stripes[0]), paint(stripes[1]), paint(look.lane), rung.fog],
            }
        };
        let (number, stripes) = match style.surface {
            Surface::Asphalt => (0.0, look.road),
            Surface::Dirt => (1.0, DIRT),
            Surface::Ice => (2.0, ICE),
            Surface::Boost => (3.0, BOOST),
        };
        let across = |rung: &Rung| {
            [0, 1].map(|side| vertex(rung, rung.edges[side], side as f32 * rung.width_m, number, stripes))
        };
        self.surfaces.extend(triangles(rungs.each_ref().map(across)));
        let [near_m, far_m] = rungs.map(|rung| rung.past_line_m);
        let has_line = near_m.max(far_m) > 0.0 && near_m.min(far_m) < LINE_DEPTH_M;
        self.is_patterned |= has_line || style.surface != Surface::Asphalt || rungs[0].oncoming_share > 0.0;
        if style.kerbs {
            for side in 0..2 {
                let across = |rung: &Rung| {
                    [0, 1].map(|end| vertex(rung, rung.kerbs[side][end], KERB_REACH[end] as f32, number, look.kerb))
                };
                self.kerbs.extend(triangles(rungs.each_ref().map(across)));
            }
        }
    }
}

/// The share of each band's width that comes the other way.
fn oncoming_shares(view: &View, bands: &[Band]) -> Vec<f64> {
    let (network, way) = (view.followed.driven.network(), &view.followed.way);
    let places: Vec<_> = bands.iter().map(|band| way.place_at(band.first.segment.distance_m)).collect();
    let mut shares = Vec::new();
    for on_one_road in places.chunk_by(|a, b| a.road == b.road) {
        let road = network.road(on_one_road[0].road).map_or(view.spine, |road| road);
        let two_way = view.two_way_on(road);
        for place in on_one_road {
            shares.push(two_way.iter().find(|part| part.covers(road, place.distance_m)).map_or(0.0, TwoWay::share));
        }
    }
    shares
}

fn triangles([[a, b], [c, d]]: [[PavingVertex; 2]; 2]) -> [PavingVertex; 6] {
    [a, b, c, c, b, d]
}
