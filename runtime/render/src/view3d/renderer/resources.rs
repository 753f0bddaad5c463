//! Meshes and pictures on the device, kept by key.

use std::collections::BTreeMap;

use chicane_assets::{AssetIndex, Catalog, Model, PaletteImage, WATER_V_RANGE};
use glam::Vec3;
use image::{Rgba, RgbaImage};
use wgpu::util::DeviceExt;

use crate::Gpu;
use crate::view3d::Frame;

/// Once keyed meshes take more than this, those that the last frame didn't use are dropped.
const MESH_BUDGET_BYTES: u64 = 48 << 20;
const SPRITE_SIDE_PX: u32 = 512;
const SPRITE_MIP_LEVELS: u32 = 6;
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
    /// Its own picture, if it is a sprite. Other meshes use the palette.
    pub sprite: Option<wgpu::BindGroup>,
    pub has_water: bool,
    used: bool,
}

impl DeviceMesh {
    fn new(gpu: &Gpu, model: &Model) -> Self {
        let corners = model.positions.iter().map(|&position| [Vec3::from(position); 2]);
        let [low, high] = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        Self {
            positions: buffer(gpu, &model.positions, wgpu::BufferUsages::VERTEX),
            uvs: buffer(gpu, &model.uvs, wgpu::BufferUsages::VERTEX),
            indices: buffer(gpu, &model.indices, wgpu::BufferUsages::INDEX),
            index_count: model.indices.len() as u32,
            centre: (low + high) / 2.0,
            half_size: (high - low) / 2.0,
            sprite: None,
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
    catalog_key: u64,
    palette: Option<(u64, wgpu::BindGroup)>,
    matcap: Option<(Option<AssetIndex>, wgpu::TextureView)>,
}

impl Resources {
    pub fn new(picture_layout: wgpu::BindGroupLayout) -> Self {
        Self { picture_layout, meshes: BTreeMap::new(), catalog_key: 0, palette: None, matcap: None }
    }

    /// Drops what an earlier catalog left, and what is over the budget.
    pub fn begin(&mut self, catalog: &Catalog) {
        if std::mem::replace(&mut self.catalog_key, catalog.key()) != catalog.key() {
            self.meshes.retain(|shape, _| !matches!(shape, Shape::Asset(_)));
            self.matcap = None;
        }
        let is_full = self.meshes.values().map(DeviceMesh::bytes).sum::<u64>() > MESH_BUDGET_BYTES;
        self.meshes
            .retain(|shape, mesh| std::mem::take(&mut mesh.used) || !is_full || !matches!(shape, Shape::Keyed(_)));
    }

    pub fn keyed(&mut self, gpu: &Gpu, key: u64, model: &Model) -> &DeviceMesh {
        let mesh = self.meshes.entry(Shape::Keyed(key)).or_insert_with(|| DeviceMesh::new(gpu, model));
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

pub(super) fn buffer<T: bytemuck::Pod>(gpu: &Gpu, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// A bind group whose bindings count from 0.
pub(super) fn bind<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A texture to draw into and then read, made again when its size changes.
pub(super) struct Attachment {
    format: wgpu::TextureFormat,
    made: Option<([u32; 2], wgpu::TextureView)>,
}

impl Attachment {
    pub fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, made: None }
    }

    pub fn sized(&mut self, gpu: &Gpu, size_px: [u32; 2]) -> wgpu::TextureView {
        self.made.take_if(|(made_px, _)| *made_px != size_px);
        let (_, view) = self.made.get_or_insert_with(|| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("attachment"),
                size: wgpu::Extent3d { width: size_px[0], height: size_px[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: self.format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            (size_px, texture.create_view(&Default::default()))
        });
        view.clone()
    }
}

/// Starts a pass that first clears its attachments to zero, which for depth is the far distance.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let attach = |view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let colour = colour.map(|view| Some(attach(view)));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
