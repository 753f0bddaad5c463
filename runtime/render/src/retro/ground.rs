//! The road and the land beside it: one band across the screen for each segment, front to back.

use bytemuck::{Pod, Zeroable};
use chicane_formats::{Colour, Passage, Surface};
use chicane_world::maths::lerp;

use super::projection::{Row, Slice};
use super::shore::{Banks, Shores};
use super::view::{Look, View};

const DIRT: [Colour; 2] = [Colour([168, 122, 78]), Colour([158, 113, 72])];
const ICE: [Colour; 2] = [Colour([190, 226, 246]), Colour([176, 215, 241])];
const BOOST: [Colour; 2] = [Colour([44, 40, 96]), Colour([40, 36, 88])];
const WATER: Colour = Colour([30, 124, 196]);
const PAVEMENT: [Colour; 2] = [Colour([128, 124, 138]), Colour([116, 112, 128])];
pub(super) const TUNNEL_DARK: Colour = Colour([22, 18, 34]);
const TUNNEL_DIMMING: f32 = 0.42;
/// Bands thinner than this are blended together, or they would flicker.
const THINNEST_BAND_PX: f64 = 3.0;
/// Patterns repeat within this distance, which keeps their phase precise.
const PATTERN_PERIOD_M: f64 = 48.0;

/// What `ground.wgsl` paints a band from.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GroundVertex {
    position_px: [f32; 2],
    /// The centre line, the left width and the right width in pixels, and the pixels in a metre.
    across: [f32; 4],
    /// Metres along the road and metres past a chequered line, each times the pixels in a metre.
    along: [f32; 2],
    /// Ground, road, kerb, lane and fog. Their alphas are: ripples, surface, kerb, dashes and the fog's share.
    colours: [[u8; 4]; 5],
    lanes: f32,
    banks: Banks,
}

impl GroundVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 10] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x4, 2 => Float32x2,
        3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4, 6 => Unorm8x4, 7 => Unorm8x4, 8 => Float32, 9 => Float32x4,
    ];
}

/// The bands, and the highest line that they reach.
pub(super) fn paint(view: &View) -> (Vec<GroundVertex>, f64) {
    let [width_px, height_px] = view.road.size_px;
    let lines_z_m: Vec<f64> = view.lines_m().map(|line_m| view.z_of(line_m)).collect();
    let (mut vertices, mut top_px) = (Vec::new(), height_px);
    let mut shores = Shores::new(view.world);
    for slice in &view.road.slices {
        let Some(near) = view.road.visible_near(slice) else { continue };
        let (far, bottom_px) = (slice.far, top_px);
        if far.y_px >= near.y_px || far.y_px.round() >= bottom_px.round() {
            continue;
        }
        top_px = far.y_px.round().max(0.0);
        let colours = colours_of(view, slice, near.y_px - far.y_px);
        let nearest_line = lines_z_m.iter().min_by(|a, b| (*a - near.z_m).abs().total_cmp(&(*b - near.z_m).abs()));
        let line_z_m = nearest_line.copied().unwrap_or(-PATTERN_PERIOD_M);
        let phase_m = slice.segment.distance_m % PATTERN_PERIOD_M - slice.near.z_m;
        let is_on_land = slice.segment.style.passage == Passage::Ground;
        let banks =
            [slice.index, slice.index + 1].map(|end| if is_on_land { shores.at(end) } else { Banks::default() });
        let edge = |y_px: f64| {
            // Each of these is in proportion to the pixels in a metre, and so changes evenly down the screen.
            let share = ((near.y_px - y_px) / (near.y_px - far.y_px)).clamp(0.0, 1.0);
            let blend = |read: &dyn Fn(&Row) -> f64| lerp(read(&near), read(&far), share) as f32;
            let scaled = |read: &dyn Fn(&Row) -> f64| blend(&|row| read(row) * row.px_per_m);
            let vertex = GroundVertex {
                position_px: [0.0, y_px as f32],
                across: [
                    blend(&|row| row.x_px),
                    scaled(&|row| row.left_m),
                    scaled(&|row| row.right_m),
                    scaled(&|_| 1.0),
                ],
                along: [scaled(&|row| row.z_m + phase_m), scaled(&|row| row.z_m - line_z_m)],
                colours,
                lanes: slice.segment.style.lanes as f32,
                banks: std::array::from_fn(|bank| lerp(banks[0][bank].into(), banks[1][bank].into(), share) as f32),
            };
            [vertex, GroundVertex { position_px: [width_px as f32, y_px as f32], ..vertex }]
        };
        let ([a, b], [c, d]) = (edge(bottom_px), edge(top_px));
        vertices.extend_from_slice(&[a, b, c, c, b, d]);
    }
    (vertices, top_px)
}

fn colours_of(view: &View, slice: &Slice, height_px: f64) -> [[u8; 4]; 5] {
    let (style, stripe_length) = (slice.segment.style, view.world.level.settings.camera.stripe_length);
    let Look { ground, road, kerb, lane } = view.look_at(slice.segment.distance_m);
    let contrast = (height_px * f64::from(stripe_length) / THINNEST_BAND_PX).min(1.0) as f32;
    let is_dark = slice.index.div_euclid(stripe_length as isize) % 2 != 0;
    let darkness = 0.5 + if is_dark { contrast } else { -contrast } / 2.0;
    let dimming = if style.passage == Passage::Tunnel { TUNNEL_DIMMING } else { 0.0 };
    let paint = |[light, dark]: [Colour; 2], alpha: u8| {
        let Colour([red, green, blue]) = light.mix(dark, darkness).mix(TUNNEL_DARK, dimming);
        [red, green, blue, alpha]
    };
    let (ground, ripples) = match style.passage {
        Passage::Ground => (ground, 0),
        Passage::Bridge => ([WATER.mix(view.fog, 0.2); 2], u8::MAX),
        Passage::Tunnel => (PAVEMENT, 0),
    };
    // The numbers are the ones that `ground.wgsl` knows the surfaces by.
    let (road, surface) = match style.surface {
        Surface::Asphalt => (road, 0),
        Surface::Dirt => (DIRT, 1),
        Surface::Ice => (ICE, 2),
        Surface::Boost => (BOOST, 3),
    };
    let byte = |share: f32| (share * 255.0) as u8;
    let dashes = if style.surface == Surface::Asphalt { byte(1.0 - darkness) } else { 0 };
    let Colour([red, green, blue]) = view.fog_on(slice);
    [
        paint(ground, ripples),
        paint(road, surface),
        paint(kerb, if style.kerbs { u8::MAX } else { 0 }),
        paint([lane; 2], dashes),
        [red, green, blue, byte(1.0 - slice.clear as f32)],
    ]
}

impl View<'_> {
    /// What a slice fades into with distance.
    pub fn fog_on(&self, slice: &Slice) -> Colour {
        if slice.segment.style.passage == Passage::Tunnel { TUNNEL_DARK.mix(self.fog, 0.25) } else { self.fog }
    }
}
