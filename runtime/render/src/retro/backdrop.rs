//! The three layers behind the road, which scroll with its heading and height.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::{Colour, Theme};
use image::RgbaImage;

use super::view::View;
use crate::Gpu;
use crate::plumbing::{bind, smooth};

const PICTURE_WIDTH_PX: u32 = 1_600;
const MIP_LEVELS: u32 = 3;
/// The height at which the layers have sunk most of the way that they will.
const PARALLAX_HEIGHT_M: f64 = 80.0;
/// The shape of a layer that has no picture.
const USUAL_ASPECT: f64 = 8.0 / 3.0;

/// Sizes are shares of the picture's usual height.
struct Layer {
    height: f64,
    /// How far below the horizon its foot is.
    foot: f64,
    /// How far it sinks as the road climbs.
    sinking: f64,
    /// A whole number, so that a lap brings it back to where it was.
    repeats_in_a_turn: f64,
}

const LAYERS: [Layer; 3] = [
    Layer { height: 0.62, foot: 0.05, sinking: 0.01, repeats_in_a_turn: 2.0 },
    Layer { height: 0.62, foot: 0.03, sinking: 0.02, repeats_in_a_turn: 4.0 },
    Layer { height: 0.56, foot: 0.025, sinking: 0.035, repeats_in_a_turn: 6.0 },
];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct BackdropVertex {
    position_px: [f32; 2],
    uvs: [[f32; 2]; 3],
    sky: [u8; 4],
    fog: [u8; 4],
}

impl BackdropVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2, 4 => Unorm8x4, 5 => Unorm8x4,
    ];
}

/// Two triangles that fill the screen with one theme's backdrop. It shows wherever there is no land.
pub(super) fn quad(view: &View, theme: &Theme, opacity: f32) -> [BackdropVertex; 6] {
    let [width_px, height_px] = view.road.size_px;
    let (usual_px, horizon_px) = (view.road.usual_height_px, view.road.horizon_px);
    // In a tall picture the sky grows to reach the top.
    let scales_px = [2.0 * horizon_px, usual_px, usual_px];
    let (catalog, car) = (&view.world.catalog, view.spine.frame_at(view.from.distance_m));
    let climbed = (car.position.y / PARALLAX_HEIGHT_M).tanh();
    let aspects = layers_of(theme, catalog)
        .map(|layer| layer.map_or(USUAL_ASPECT, |index| catalog[index].width_m / catalog[index].height_m));
    let with_alpha = |Colour([red, green, blue]): Colour| [red, green, blue, (opacity * 255.0) as u8];
    let corner = |x_px: f64, y_px: f64| BackdropVertex {
        position_px: [x_px as f32, y_px as f32],
        uvs: std::array::from_fn(|index| {
            let (layer, scale_px) = (&LAYERS[index], scales_px[index]);
            let scroll = (car.heading_rad / TAU * layer.repeats_in_a_turn).fract();
            let across = 0.5 + scroll + (x_px - width_px / 2.0) / (scale_px * layer.height * aspects[index]);
            let down = 1.0 + ((y_px - horizon_px) / scale_px - layer.foot - layer.sinking * climbed) / layer.height;
            [across as f32, down as f32]
        }),
        sky: with_alpha(theme.sky),
        fog: with_alpha(view.fog),
    };
    let [a, b, c, d] = [corner(0.0, 0.0), corner(width_px, 0.0), corner(0.0, height_px), corner(width_px, height_px)];
    [a, b, c, c, b, d]
}

fn layers_of(theme: &Theme, catalog: &Catalog) -> [Option<AssetIndex>; 3] {
    theme.backdrops.each_ref().map(|id| catalog.find(id))
}

/// The layers' pictures on the device, made when they are first needed.
#[derive(Default)]
pub(super) struct BackdropTextures {
    catalog_key: u64,
    pictures: BTreeMap<Option<AssetIndex>, wgpu::TextureView>,
    groups: BTreeMap<[Option<AssetIndex>; 3], wgpu::BindGroup>,
}

impl BackdropTextures {
    pub fn of(
        &mut self,
        theme: &Theme,
        catalog: &Catalog,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
    ) -> wgpu::BindGroup {
        if self.catalog_key != catalog.key() {
            *self = Self { catalog_key: catalog.key(), ..Self::default() };
        }
        let layers = layers_of(theme, catalog);
        let group = self.groups.entry(layers).or_insert_with(|| {
            let [sky, far, near] = layers.map(|layer| {
                self.pictures.entry(layer).or_insert_with(|| gpu.upload(&picture(layer, catalog), MIP_LEVELS)).clone()
            });
            let sampler = gpu
                .device
                .create_sampler(&wgpu::SamplerDescriptor { address_mode_u: wgpu::AddressMode::Repeat, ..smooth() });
            let texture = wgpu::BindingResource::TextureView;
            let resources = [wgpu::BindingResource::Sampler(&sampler), texture(&sky), texture(&far), texture(&near)];
            bind(gpu, layout, resources)
        });
        group.clone()
    }
}

/// With premultiplied alpha, so that filtering leaves no dark fringe.
fn picture(layer: Option<AssetIndex>, catalog: &Catalog) -> RgbaImage {
    let mut image = layer.map_or_else(|| RgbaImage::new(1, 1), |index| catalog[index].picture(PICTURE_WIDTH_PX));
    for [red, green, blue, alpha] in image.as_chunks_mut().0 {
        if *alpha < u8::MAX {
            let scaled = |channel: u8| (u16::from(channel) * u16::from(*alpha) / 255) as u8;
            (*red, *green, *blue) = (scaled(*red), scaled(*green), scaled(*blue));
        }
    }
    image
}
