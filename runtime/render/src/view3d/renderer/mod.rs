//! Draws a [`Frame`]: the shadow map, the scene, and the post pass.

mod draws;
mod globals;
mod lamp_map;
mod pipelines;
mod post;
mod resources;

use wgpu::BindingResource::{Sampler, TextureView};

use self::draws::{Batch, Draws};
use self::globals::Views;
use self::pipelines::{DEPTH_FORMAT, Effects, Pipelines, Technique};
use self::post::{Post, Source};
use self::resources::Resources;
use super::{Atmosphere, Frame};
use crate::plumbing::{Attachment, begin_pass, bind, buffer, smooth};
use crate::{Gpu, Quality, Target};

const ANISOTROPY: u16 = 8;

/// The 3D renderer. It knows nothing of levels or games.
pub struct Renderer3d {
    pipelines: Pipelines,
    resources: Resources,
    post: Post,
    smooth_sampler: wgpu::Sampler,
    shadow_sampler: wgpu::Sampler,
    /// For decals and for road pictures: first the quick pair, and then the pair that stays sharp at a glancing angle.
    laid_samplers: [[wgpu::Sampler; 2]; 2],
    colour: Attachment,
    depth: Attachment,
    shadow_map: Attachment,
}

/// What every pass of one frame binds.
struct Bindings {
    globals: wgpu::BindGroup,
    palette: wgpu::BindGroup,
    placements: wgpu::Buffer,
    has_shadow_map: bool,
    has_atmosphere: bool,
}

impl Renderer3d {
    /// A renderer with nothing on the device yet. Meshes and art are sent there as frames first use them.
    pub fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu);
        let comparing = wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::GreaterEqual), ..smooth() };
        Self {
            resources: Resources::new(pipelines.groups[1].clone()),
            pipelines,
            post: Post::new(gpu),
            smooth_sampler: gpu.device.create_sampler(&smooth()),
            shadow_sampler: gpu.device.create_sampler(&comparing),
            laid_samplers: [1, ANISOTROPY].map(|anisotropy_clamp| {
                [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|address_mode_v| {
                    let mipmap_filter = wgpu::MipmapFilterMode::Linear;
                    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                        address_mode_v,
                        mipmap_filter,
                        anisotropy_clamp,
                        ..smooth()
                    })
                })
            }),
            colour: Attachment::new(Target::FORMAT),
            depth: Attachment::new(DEPTH_FORMAT),
            shadow_map: Attachment::new(DEPTH_FORMAT),
        }
    }

    /// Fills `target` with `frame`, in plain daylight.
    pub fn draw(&mut self, gpu: &Gpu, target: &Target, frame: &Frame, quality: Quality) {
        self.draw_in(gpu, target, frame, &Atmosphere::default(), quality);
    }

    /// The same, at an hour and in a weather.
    pub fn draw_in(&mut self, gpu: &Gpu, target: &Target, frame: &Frame, atmosphere: &Atmosphere, quality: Quality) {
        let [width, height] = target.size();
        let size_px = [width, height].map(|side_px| (side_px as f32 * quality.render_scale()).ceil() as u32);
        let views = Views::new(frame, atmosphere, f64::from(width) / f64::from(height), quality.shadow_px());
        self.resources.begin(&frame.catalog);
        let draws = Draws::new(gpu, frame, &atmosphere.drops, &views, &mut self.resources);
        let (casters, seen) =
            draws.batches.split_at(draws.batches.partition_point(|batch| batch.technique <= Technique::SpriteShadow));

        let globals = buffer(gpu, &[views.globals(frame, atmosphere)], wgpu::BufferUsages::UNIFORM);
        let [decal, road] = &self.laid_samplers[usize::from(quality.shadow_px().is_some())];
        let bindings = Bindings {
            globals: bind(
                gpu,
                &self.pipelines.groups[0],
                [globals.as_entire_binding(), Sampler(&self.smooth_sampler), Sampler(decal), Sampler(road)],
            ),
            has_shadow_map: views.sun.is_some(),
            has_atmosphere: atmosphere.is_set,
            palette: self.resources.palette(gpu, frame),
            placements: buffer(gpu, &draws.placements, wgpu::BufferUsages::VERTEX),
        };
        let shadow_map = self.shadow_map.sized(gpu, [quality.shadow_px().unwrap_or(1); 2]);
        let matcap = self.resources.matcap(gpu, frame);
        let lamps = gpu.upload(&lamp_map::paint(&atmosphere.pools, frame.camera.target), 1);
        let lighting =
            [TextureView(&matcap), TextureView(&shadow_map), Sampler(&self.shadow_sampler), TextureView(&lamps)];
        let lighting = bind(gpu, &self.pipelines.groups[2], lighting);
        let (colour, depth) = (self.colour.sized(gpu, size_px), self.depth.sized(gpu, size_px));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if views.sun.is_some() {
            self.draw_batches(gpu, begin_pass(&mut encoder, None, Some(&shadow_map)), &bindings, casters);
        }
        let mut pass = begin_pass(&mut encoder, Some(&colour), Some(&depth));
        pass.set_bind_group(2, &lighting, &[]);
        self.draw_batches(gpu, pass, &bindings, seen);
        let source = Source { view: &colour, size_px, sampler: &self.smooth_sampler, fxaa: quality.has_fxaa() };
        self.post.draw(gpu, &mut encoder, frame, source, target);
        gpu.submit_frame(encoder);
    }

    fn draw_batches(&mut self, gpu: &Gpu, mut pass: wgpu::RenderPass, bindings: &Bindings, batches: &[Batch]) {
        pass.set_bind_group(0, &bindings.globals, &[]);
        pass.set_vertex_buffer(2, bindings.placements.slice(..));
        for batch in batches {
            let mesh = &self.resources.meshes[&batch.shape];
            let effects = Effects {
                water: mesh.has_water,
                shadows: bindings.has_shadow_map,
                atmosphere: bindings.has_atmosphere,
            };
            pass.set_pipeline(self.pipelines.get(gpu, batch.technique, effects));
            pass.set_bind_group(1, mesh.sprite.as_ref().unwrap_or(&bindings.palette), &[]);
            if batch.technique == Technique::Sky {
                pass.draw(0..3, 0..1);
                continue;
            }
            pass.set_vertex_buffer(0, mesh.positions.slice(..));
            pass.set_vertex_buffer(1, mesh.uvs.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.index_count, 0, batch.placements.clone());
        }
    }
}
