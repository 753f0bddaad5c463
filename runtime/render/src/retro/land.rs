//! The land: a strip of triangles across the screen for each band. It alone hides what is behind it.

use bytemuck::{Pod, Zeroable};
use chicane_formats::{Colour, Passage};
use chicane_world::maths::smoothstep;

use super::band::Band;
use super::projection::{Row, Slice, Spot};
use super::relief::{POSTS_M, SHORE_REACH_M};
use super::roadworks::{CONCRETE, ROCK, TUNNEL_DARK, VERGE};
use super::upright::WHITE;
use super::view::{View, with_alpha};

const PAVEMENT: [Colour; 2] = [Colour([83, 79, 94]), Colour([77, 73, 89])];
const SHADE: Colour = Colour([24, 30, 72]);
/// The land beyond the last post runs level for this many times its distance from the eye.
const OUTSKIRTS: f64 = 12.0;
/// How far a slope of one in one is lit where it faces left, and shaded where it faces right.
const LIGHT: [f64; 2] = [0.3, 0.55];
/// The slopes between which turf gives way to rock.
const ROCKY_SLOPES: [f64; 2] = [0.5, 1.1];
/// The share of the road's width that is over its bed. The rest is left for its soft edges.
const BED_SHARE: f64 = 0.88;
/// A road with less than this on the screen, from its middle to an edge, has land painted under all of it.
const LEAST_BED_PX: f64 = 80.0;
/// Far enough from any shore to show no beach.
const INLAND_M: f32 = -100.0;

pub(super) const BED_ATTRIBUTES: [wgpu::VertexAttribute; 1] = wgpu::vertex_attr_array![0 => Float32x3];

/// What `land.wgsl` paints from.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LandVertex {
    spot: Spot,
    /// Metres to the right, segments along, and metres offshore.
    place: [f32; 3],
    /// The light stripe, the dark one and the fog, whose alpha is its share.
    colours: [[u8; 4]; 3],
}

impl LandVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Unorm8x4];
}

/// Three triangle strips, each front to back, so that hidden land is never painted.
#[derive(Default)]
pub(super) struct Land {
    pub inland: Vec<LandVertex>,
    /// What has a shore within reach, and is dearer to paint.
    pub coastal: Vec<LandVertex>,
    /// What the road is sure to cover.
    pub bed: Vec<Spot>,
}

impl Land {
    pub fn of(view: &View, bands: &[Band]) -> Self {
        let mut land = Self::default();
        let Some(nearest) = bands.first() else { return land };
        let width_px = view.road.size_px[0] as f32;
        let mut near = cross_section(view, &nearest.rows[0], nearest.first);
        for band in bands {
            let is_bridge = band.first.segment.style.passage == Passage::Bridge;
            if is_bridge {
                let edges =
                    band.rows.map(|row| [-row.left_m, row.right_m].map(|edge_m| row.spot(edge_m * (1.0 + VERGE))));
                add_deck(&mut land.inland, edges, view.fog_at(band.first));
            }
            let far = cross_section(view, &band.rows[1], band.ends[1]);
            let far_row = &band.rows[1];
            if is_bridge || far_row.left_m.min(far_row.right_m) * far_row.px_per_m < LEAST_BED_PX {
                land.add_strip([&near, &far], band.along, width_px);
            } else {
                land.add_round_the_road(band, [&near, &far], width_px);
            }
            near = far;
        }
        land
    }

    fn add_round_the_road(&mut self, band: &Band, ends: [&[LandVertex]; 2], width_px: f32) {
        let bed = band.rows.map(|row| [-row.left_m, row.right_m].map(|edge_m| row.spot(edge_m * BED_SHARE)));
        let [[a, c], [b, d]] = bed;
        self.bed.extend([a, a, b, c, d, d]);
        let middle = ends[0].len() / 2;
        let left = [0, 1].map(|end| {
            let outside = &ends[end][..middle];
            [outside, &[LandVertex { spot: bed[end][0], ..outside[middle - 1] }]].concat()
        });
        let right = [0, 1].map(|end| {
            let outside = &ends[end][middle..];
            [&[LandVertex { spot: bed[end][1], ..outside[0] }], outside].concat()
        });
        for [near, far] in [left, right] {
            self.add_strip([&near, &far], band.along, width_px);
        }
    }

    /// Joins two cross-sections, but for the parts that are off either side of the screen.
    fn add_strip(&mut self, ends: [&[LandVertex]; 2], along: [f32; 2], width_px: f32) {
        let xs_px = |column: usize| ends.map(|end| end[column].spot[0]);
        let columns = 0..ends[0].len();
        let first = columns.clone().rfind(|&column| xs_px(column).iter().all(|&x_px| x_px <= 0.0));
        let last = columns.clone().find(|&column| xs_px(column).iter().all(|&x_px| x_px >= width_px));
        let (first, last) = (first.unwrap_or(0), last.unwrap_or(columns.end - 1));
        let vertex = |end: usize, column: usize| {
            let mut vertex = ends[end][column];
            vertex.place[1] = along[end];
            vertex
        };
        let is_inland = |column: usize| ends.iter().all(|end| f64::from(end[column].place[2]) <= -SHORE_REACH_M);
        let strip = if (first..=last).all(is_inland) { &mut self.inland } else { &mut self.coastal };
        // A vertex that is given twice ends one strip and begins the next.
        strip.push(vertex(0, first));
        for column in first..=last {
            strip.extend([vertex(0, column), vertex(1, column)]);
        }
        strip.push(vertex(1, last));
    }
}

/// A bridge's deck, from the left and right edges of its near end and of its far one.
fn add_deck(strip: &mut Vec<LandVertex>, edges: [[Spot; 2]; 2], fog: [u8; 4]) {
    let concrete = with_alpha(CONCRETE[0], 1.0);
    let vertex = |spot| LandVertex { spot, place: [0.0, 0.0, INLAND_M], colours: [concrete, concrete, fog] };
    let [[a, c], [b, d]] = edges;
    strip.extend([a, a, b, c, d, d].map(vertex));
}

/// From left to right.
fn cross_section(view: &View, row: &Row, slice: &Slice) -> Vec<LandVertex> {
    let turf = view.look_at(slice.segment.distance_m).ground;
    let is_tunnel = slice.segment.style.passage == Passage::Tunnel;
    let (fog, growth) = (view.outdoor_fog_at(slice), view.growth_at(row.z_m));
    let lines = view.relief.lines_at(row.segments);
    let mut section = Vec::with_capacity(2 * POSTS_M.len() + 2);
    for (line, sign, edge_m) in [(lines[0], -1.0, row.left_m), (lines[1], 1.0, row.right_m)] {
        let last = POSTS_M.len() - 1;
        for column in 0..=last + 1 {
            let post = line[column.min(last)];
            let out_m = POSTS_M.get(column).copied().unwrap_or(POSTS_M[last] + row.z_m * OUTSKIRTS);
            let (inner, outer) = (column.saturating_sub(1).min(last - 1), (column + 1).min(last));
            let slope = (line[outer].rise_m - line[inner].rise_m) / (POSTS_M[outer] - POSTS_M[inner]) * growth;
            let slope = if (2..=last).contains(&column) { slope * sign } else { 0.0 };
            let is_inside = is_tunnel && column < 3;
            let [light, dark] = if is_inside { PAVEMENT } else { turf.map(|colour| lit(colour, slope)) };
            let lateral_m = sign * (edge_m + out_m);
            section.push(LandVertex {
                spot: row.raised(post.rise_m * growth).spot(lateral_m),
                place: [lateral_m as f32, 0.0, if is_inside { INLAND_M } else { post.offshore_m as f32 }],
                colours: [
                    with_alpha(light, 1.0),
                    with_alpha(dark, 1.0),
                    if is_inside { view.fog_at(slice) } else { fog },
                ],
            });
        }
        if sign < 0.0 {
            section.reverse();
        }
    }
    section
}

/// Turf on ground that rises to the right by `slope`. The sun is on the left.
fn lit(turf: Colour, slope: f64) -> Colour {
    if slope == 0.0 {
        return turf;
    }
    let rock = ROCK.mix(turf, 0.2).mix(TUNNEL_DARK, 0.1);
    let ground = turf.mix(rock, smoothstep(ROCKY_SLOPES[0], ROCKY_SLOPES[1], slope.abs()) as f32);
    match slope > 0.0 {
        true => ground.mix(WHITE, (slope.min(0.6) * LIGHT[0]) as f32),
        false => ground.mix(SHADE, (-slope.max(-0.6) * LIGHT[1]) as f32),
    }
}
