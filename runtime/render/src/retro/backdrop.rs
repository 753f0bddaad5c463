//! The three layers behind the road, which scroll with its heading and height.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use chicane_assets::{AssetIndex, Catalog};
use chicane_formats::{Colour, Theme};
use image::RgbaImage;

use super::view::View;
use crate::Gpu;
use crate::plumbing::smooth;

const PICTURE_WIDTH_PX: u32 = 1_600;
const MIP_LEVELS: u32 = 3;
/// The height at which the layers have sunk most of the way that they will.
const PARALLAX_HEIGHT_M: f64 = 80.0;
/// Filtering spreads a picture a little way above its highest pixel.
const SKYLINE_MARGIN_PX: f64 = 4.0;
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

/// The row of pixels above which `art` has nothing but its sky, however high the road is.
pub(super) fn skyline_px(view: &View, art: &Art) -> f64 {
    let [far, near] = [1, 2].map(|index| {
        let layer = &LAYERS[index];
        layer.foot - layer.sinking - layer.height * (1.0 - art[index].clear_share)
    });
    (view.road.horizon_px + view.road.usual_height_px * far.min(near) - SKYLINE_MARGIN_PX).floor()
}

/// Two triangles that fill the screen between two rows with one theme's backdrop. It shows wherever there is no land.
pub(super) fn quad(view: &View, theme: &Theme, opacity: f32, rows_px: [f64; 2]) -> [BackdropVertex; 6] {
    let width_px = view.road.size_px[0];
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
            let scroll = ((car.heading_rad + view.followed.swing.turn_rad) / TAU * layer.repeats_in_a_turn).fract();
            let across = 0.5 + scroll + (x_px - width_px / 2.0) / (scale_px * layer.height * aspects[index]);
            let down = 1.0 + ((y_px - horizon_px) / scale_px - layer.foot - layer.sinking * climbed) / layer.height;
            [across as f32, down as f32]
        }),
        sky: with_alpha(theme.sky),
        fog: with_alpha(view.fog),
    };
    let [[a, b], [c, d]] = rows_px.map(|y_px| [corner(0.0, y_px), corner(width_px, y_px)]);
    [a, b, c, c, b, d]
}

fn layers_of(theme: &Theme, catalog: &Catalog) -> [Option<AssetIndex>; 3] {
    theme.backdrops.each_ref().map(|id| catalog.find(id))
}

/// One layer's picture on the device.
#[derive(Clone)]
pub(super) struct Picture {
    pub view: wgpu::TextureView,
    /// The share of its height, from the top, that has nothing in it.
    clear_share: f64,
}

/// A theme's sky, far layer and near layer.
pub(super) type Art = [Picture; 3];

/// The layers' pictures, made when they are first needed.
pub(super) struct BackdropTextures {
    pub sampler: wgpu::Sampler,
    catalog_key: u64,
    pictures: BTreeMap<Option<AssetIndex>, Picture>,
}

impl BackdropTextures {
    pub fn new(gpu: &Gpu) -> Self {
        let repeating = wgpu::SamplerDescriptor { address_mode_u: wgpu::AddressMode::Repeat, ..smooth() };
        Self { sampler: gpu.device.create_sampler(&repeating), catalog_key: 0, pictures: BTreeMap::new() }
    }

    pub fn of(&mut self, theme: &Theme, catalog: &Catalog, gpu: &Gpu) -> Art {
        if self.catalog_key != catalog.key() {
            self.catalog_key = catalog.key();
            self.pictures.clear();
        }
        layers_of(theme, catalog).map(|layer| {
            let upload = || {
                let picture = picture(layer, catalog);
                Picture { view: gpu.upload(&picture, MIP_LEVELS), clear_share: clear_share(&picture) }
            };
            self.pictures.entry(layer).or_insert_with(upload).clone()
        })
    }
}

fn clear_share(picture: &RgbaImage) -> f64 {
    match picture.rows().position(|mut row| row.any(|pixel| pixel[3] > 0)) {
        // The top row is stretched over all that is above the picture.
        Some(0) => f64::NEG_INFINITY,
        Some(row) => row as f64 / f64::from(picture.height()),
        None => 1.0,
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
