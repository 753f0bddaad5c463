//! Meshes and pictures on the device, kept by key.

use std::collections::BTreeMap;

use chicane_assets::{AssetIndex, Catalog, Model, PaletteImage, WATER_V_RANGE};
use glam::Vec3;
use image::{Rgba, RgbaImage};

use super::pipelines::Technique;
use crate::Gpu;
use crate::plumbing::{bind, buffer};
use crate::view3d::frustum::box_round;
use crate::view3d::{Frame, PlacedMesh};

/// Once keyed meshes take more than this, those that the last frame didn't use are dropped.
const MESH_BUDGET_BYTES: u64 = 48 << 20;
const SPRITE_SIDE_PX: u32 = 512;
const SPRITE_MIP_LEVELS: u32 = 6;
const LAID_SIDE_PX: u32 = 1024;
const LAID_MIP_LEVELS: u32 = 9;
const MATCAP_SIDE_PX: u32 = 128;
/// The grey that the shader's gain turns into white.
const NEUTRAL_MATCAP: Rgba<u8> = Rgba([196, 196, 196, 255]);

/// A mesh on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Asset(AssetIndex),
    Keyed(u64),
    /// A unit square that faces +Z, round the origin.
    Square,
}

pub(super) struct DeviceMesh {
    pub positions: wgpu::Buffer,
    pub uvs: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    /// The middle of the box round it, and from there to the box's greatest corner.
    pub centre: Vec3,
    pub half_size: Vec3,
    /// Its own picture, if it is a sprite or is laid on other meshes. Other meshes use the palette.
    pub sprite: Option<wgpu::BindGroup>,
    /// How it is drawn, if it is laid on other meshes.
    pub laid: Option<Technique>,
    pub has_water: bool,
    used: bool,
}

impl DeviceMesh {
    fn new(gpu: &Gpu, model: &Model) -> Self {
        let (centre, half_size) = box_round(model);
        Self {
            positions: buffer(gpu, &model.positions, wgpu::BufferUsages::VERTEX),
            uvs: buffer(gpu, &model.uvs, wgpu::BufferUsages::VERTEX),
            indices: buffer(gpu, &model.indices, wgpu::BufferUsages::INDEX),
            index_count: model.indices.len() as u32,
            centre,
            half_size,
            sprite: None,
            laid: None,
            has_water: model.uvs.iter().any(|[_, v]| (WATER_V_RANGE[0]..WATER_V_RANGE[1]).contains(v)),
            used: true,
        }
    }

    fn bytes(&self) -> u64 {
        self.positions.size() + self.uvs.size() + self.indices.size()
    }
}

pub(super) struct Resources {
    picture_layout: wgpu::BindGroupLayout,
    pub meshes: BTreeMap<Shape, DeviceMesh>,
    /// The pictures that laid meshes share.
    laid_pictures: BTreeMap<AssetIndex, wgpu::BindGroup>,
    catalog_key: u64,
    palette: Option<(u64, wgpu::BindGroup)>,
    matcap: Option<(Option<AssetIndex>, wgpu::TextureView)>,
}

impl Resources {
    pub fn new(picture_layout: wgpu::BindGroupLayout) -> Self {
        Self {
            picture_layout,
            meshes: BTreeMap::new(),
            laid_pictures: BTreeMap::new(),
            catalog_key: 0,
            palette: None,
            matcap: None,
        }
    }

    /// Drops what an earlier catalog left, and what is over the budget.
    pub fn begin(&mut self, catalog: &Catalog) {
        if std::mem::replace(&mut self.catalog_key, catalog.key()) != catalog.key() {
            self.meshes.retain(|shape, mesh| !matches!(shape, Shape::Asset(_)) && mesh.laid.is_none());
            self.laid_pictures.clear();
            self.matcap = None;
        }
        let is_full = self.meshes.values().map(DeviceMesh::bytes).sum::<u64>() > MESH_BUDGET_BYTES;
        self.meshes
            .retain(|shape, mesh| std::mem::take(&mut mesh.used) || !is_full || !matches!(shape, Shape::Keyed(_)));
    }

    pub fn keyed(&mut self, gpu: &Gpu, catalog: &Catalog, placed: &PlacedMesh) -> &DeviceMesh {
        let mesh = self.meshes.entry(Shape::Keyed(placed.key)).or_insert_with(|| {
            let pictured = placed.on_picture().filter(|(picture, _)| usize::from(picture.0) < catalog.assets().len());
            let Some((picture, model)) = pictured else { return DeviceMesh::new(gpu, &placed.mesh.model) };
            let group = self.laid_pictures.entry(picture).or_insert_with(|| {
                let view = gpu.upload(&catalog[picture].texture(LAID_SIDE_PX), LAID_MIP_LEVELS);
                bind(gpu, &self.picture_layout, [wgpu::BindingResource::TextureView(&view)])
            });
            let repeats = model.uvs.iter().any(|[_, v]| !(0.0..=1.0).contains(v));
            let laid = Some(if repeats { Technique::RoadPicture } else { Technique::Decal });
            DeviceMesh { sprite: Some(group.clone()), laid, has_water: false, ..DeviceMesh::new(gpu, &model) }
        });
        mesh.used = true;
        mesh
    }

    pub fn square(&mut self, gpu: &Gpu) -> &DeviceMesh {
        self.meshes.entry(Shape::Square).or_insert_with(|| DeviceMesh::new(gpu, &card([1.0, 1.0], [0.5, 0.5])))
    }

    pub fn asset(&mut self, gpu: &Gpu, catalog: &Catalog, index: AssetIndex) -> &DeviceMesh {
        self.meshes.entry(Shape::Asset(index)).or_insert_with(|| {
            let asset = &catalog[index];
            asset.model().map(|model| DeviceMesh::new(gpu, model)).unwrap_or_else(|| {
                let picture = gpu.upload(&asset.picture(SPRITE_SIDE_PX), SPRITE_MIP_LEVELS);
                let sprite = Some(bind(gpu, &self.picture_layout, [wgpu::BindingResource::TextureView(&picture)]));
                let card = card([asset.width_m as f32, asset.height_m as f32], asset.anchor);
                DeviceMesh { sprite, ..DeviceMesh::new(gpu, &card) }
            })
        })
    }

    pub fn palette(&mut self, gpu: &Gpu, frame: &Frame) -> wgpu::BindGroup {
        self.palette.take_if(|(key, _)| *key != frame.swatches.key());
        let (_, group) = self.palette.get_or_insert_with(|| {
            let picture = gpu.upload(PaletteImage::new(frame.swatches.palette()).image(), 1);
            (frame.swatches.key(), bind(gpu, &self.picture_layout, [wgpu::BindingResource::TextureView(&picture)]))
        });
        group.clone()
    }

    pub fn matcap(&mut self, gpu: &Gpu, frame: &Frame) -> wgpu::TextureView {
        self.matcap.take_if(|(asset, _)| *asset != frame.matcap);
        let (_, view) = self.matcap.get_or_insert_with(|| {
            let picture = frame.matcap.map(|asset| frame.catalog[asset].picture(MATCAP_SIDE_PX));
            (frame.matcap, gpu.upload(&picture.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, NEUTRAL_MATCAP)), 1))
        });
        view.clone()
    }
}

/// An upright rectangle that faces +Z, with the origin at `anchor` of its picture.
fn card([width_m, height_m]: [f32; 2], anchor: [f32; 2]) -> Model {
    let uvs = vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    let positions = uvs.iter().map(|[u, v]| [(u - anchor[0]) * width_m, (anchor[1] - v) * height_m, 0.0]).collect();
    Model { positions, uvs, indices: vec![0, 1, 2, 0, 2, 3] }
}
