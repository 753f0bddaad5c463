//! One of the retro view's three shaders, with its vertex buffer.

use bytemuck::Pod;

use crate::plumbing::{bind, flat_pipeline, vertex_layout};
use crate::{Gpu, Target};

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
        blend: Option<wgpu::BlendState>,
        screen: &wgpu::Buffer,
    ) -> Self {
        let source = wgpu::ShaderSource::Wgsl([include_str!("screen.wgsl"), source].concat().into());
        let shader = wgpu::ShaderModuleDescriptor { label: Some("retro"), source };
        let buffers = [vertex_layout::<Vertex>(wgpu::VertexStepMode::Vertex, attributes)];
        let target = wgpu::ColorTargetState { blend, ..Target::FORMAT.into() };
        let pipeline = flat_pipeline(gpu, shader, &[], &buffers, wgpu::PrimitiveTopology::TriangleList, target);
        let screen = bind(gpu, &pipeline.get_bind_group_layout(0), [screen.as_entire_binding()]);
        Self {
            pipeline,
            screen,
            vertices: writable_buffer(gpu, size_of::<Vertex>() as u64, wgpu::BufferUsages::VERTEX),
        }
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
