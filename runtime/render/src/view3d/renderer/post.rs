//! The post pass, and the wipe trail that it reads.

use std::collections::BTreeMap;

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::PrimitiveTopology::TriangleStrip;

use super::pipelines::switches;
use crate::plumbing::{Attachment, begin_pass, bind, buffer, flat_pipeline, vertex_layout};
use crate::view3d::{Frame, Wipe};
use crate::{Gpu, Target};

const TRAIL_PX: u32 = 128;
const TRAIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
/// Droplets run down the lens, and start again after this long so that the time stays exact.
const DRIP_PERIOD_S: f64 = 1_000.0;

/// `Wipe` of `trail.wgsl`.
type WipeVertex = [f32; 7];

/// The picture that the post pass reads.
pub(super) struct Source<'a> {
    pub view: &'a wgpu::TextureView,
    pub size_px: [u32; 2],
    pub sampler: &'a wgpu::Sampler,
    pub fxaa: bool,
}

pub(super) struct Post {
    /// By whether they have FXAA, and mist.
    finishes: BTreeMap<[bool; 2], wgpu::RenderPipeline>,
    wipe: wgpu::RenderPipeline,
    trail: Attachment,
}

impl Post {
    pub fn new(gpu: &Gpu) -> Self {
        let most = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Max,
        };
        let trail = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState { color: most, alpha: most }),
            ..TRAIL_FORMAT.into()
        };
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3];
        let wipes = [vertex_layout::<WipeVertex>(wgpu::VertexStepMode::Instance, &attributes)];
        Self {
            finishes: BTreeMap::new(),
            wipe: flat_pipeline(gpu, wgpu::include_wgsl!("../shaders/trail.wgsl"), &[], &wipes, TriangleStrip, trail),
            trail: Attachment::new(TRAIL_FORMAT),
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        source: Source,
        target: &Target,
    ) {
        let [width, height] = source.size_px.map(|side_px| side_px as f32);
        let trail = self.trail.sized(gpu, [TRAIL_PX; 2]);
        if let Some(mist) = &frame.mist {
            self.draw_trail(gpu, begin_pass(encoder, Some(&trail), None), &mist.trail, width / height);
        }
        let mist = frame.mist.as_ref().map_or(0.0, |mist| mist.amount.clamp(0.0, 1.0));
        let time_s = (frame.time_s % DRIP_PERIOD_S) as f32;
        let figures = [1.0 / width, 1.0 / height, width / height, time_s, mist, 0.0, 0.0, 0.0];
        let figures = buffer(gpu, &figures, wgpu::BufferUsages::UNIFORM);
        let resources =
            [figures.as_entire_binding(), Sampler(source.sampler), TextureView(source.view), TextureView(&trail)];
        let finish = self.finishes.entry([source.fxaa, mist > 0.0]).or_insert_with_key(|&[fxaa, mist]| {
            let constants = switches([("FXAA", fxaa), ("MIST", mist)]);
            let shader = wgpu::include_wgsl!("../shaders/post.wgsl");
            flat_pipeline(gpu, shader, &constants, &[], TriangleStrip, Target::FORMAT.into())
        });
        let mut pass = begin_pass(encoder, Some(target.view()), None);
        pass.set_pipeline(finish);
        pass.set_bind_group(0, &bind(gpu, &finish.get_bind_group_layout(0), resources), &[]);
        pass.draw(0..3, 0..1);
    }

    fn draw_trail(&self, gpu: &Gpu, mut pass: wgpu::RenderPass, trail: &[Wipe], aspect: f32) {
        if trail.is_empty() {
            return;
        }
        let vertex = |&Wipe { from, to, radius, strength }| [from.x, from.y, to.x, to.y, radius, strength, aspect];
        let wipes: Vec<WipeVertex> = trail.iter().map(vertex).collect();
        pass.set_pipeline(&self.wipe);
        pass.set_vertex_buffer(0, buffer(gpu, &wipes, wgpu::BufferUsages::VERTEX).slice(..));
        pass.draw(0..4, 0..wipes.len() as u32);
    }
}
