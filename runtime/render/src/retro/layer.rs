//! One of the retro view's shaders, with its vertex buffer.

use bytemuck::Pod;

use crate::plumbing::{bind, pipeline, vertex_layout};
use crate::{Gpu, Target};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How a layer meets what is drawn already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    /// One triangle strip, which hides whatever is behind it in any layer.
    Solid,
    /// The same, but it paints nothing.
    Unseen,
    /// Separate triangles, each blended over the last wherever nothing solid is nearer.
    Painted,
}

/// A shader, and the triangles that it draws in this frame.
pub(super) struct Layer {
    pub pipeline: wgpu::RenderPipeline,
    screen: wgpu::BindGroup,
    vertices: wgpu::Buffer,
}

impl Layer {
    pub fn new<Vertex>(
        gpu: &Gpu,
        source: &str,
        attributes: &[wgpu::VertexAttribute],
        cover: Cover,
        screen: &wgpu::Buffer,
    ) -> Self {
        let source = wgpu::ShaderSource::Wgsl([include_str!("screen.wgsl"), source].concat().into());
        let shader = wgpu::ShaderModuleDescriptor { label: Some("retro"), source };
        let buffers = [vertex_layout::<Vertex>(wgpu::VertexStepMode::Vertex, attributes)];
        let (topology, blend) = match cover {
            Cover::Solid | Cover::Unseen => (wgpu::PrimitiveTopology::TriangleStrip, None),
            Cover::Painted => {
                (wgpu::PrimitiveTopology::TriangleList, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING))
            }
        };
        let depth = wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(cover != Cover::Painted),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let write_mask = if cover == Cover::Unseen { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        let target = wgpu::ColorTargetState { blend, write_mask, ..Target::FORMAT.into() };
        let pipeline = pipeline(gpu, shader, &[], &buffers, topology, target, Some(depth));
        let screen = bind(gpu, &pipeline.get_bind_group_layout(0), [screen.as_entire_binding()]);
        Self {
            pipeline,
            screen,
            vertices: writable_buffer(gpu, size_of::<Vertex>() as u64, wgpu::BufferUsages::VERTEX),
        }
    }

    /// Draws all of `vertices`, with no textures.
    pub fn draw<Vertex: Pod>(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, vertices: &[Vertex]) {
        self.load(gpu, pass, vertices);
        pass.draw(0..vertices.len() as u32, 0..1);
    }

    /// Uploads `vertices`, and readies `pass` to draw them.
    pub fn load<Vertex: Pod>(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, vertices: &[Vertex]) {
        let bytes: &[u8] = bytemuck::cast_slice(vertices);
        if self.vertices.size() < bytes.len() as u64 {
            self.vertices = writable_buffer(gpu, bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.vertices, 0, bytes);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.screen, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
    }
}

pub(super) fn writable_buffer(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: Some("retro"), size, usage, mapped_at_creation: false })
}
