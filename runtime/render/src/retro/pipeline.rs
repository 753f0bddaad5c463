//! The plumbing that the retro view's three shaders share.

use bytemuck::Pod;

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
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("retro"), source });
        let array_stride = size_of::<Vertex>() as u64;
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("retro"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout { array_stride, step_mode: Default::default(), attributes })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..Target::FORMAT.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let screen = bind(gpu, &pipeline.get_bind_group_layout(0), [screen.as_entire_binding()]);
        Self { pipeline, screen, vertices: buffer(gpu, array_stride, wgpu::BufferUsages::VERTEX) }
    }

    /// Uploads `vertices`, and readies `pass` to draw them.
    pub fn load<Vertex: Pod>(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, vertices: &[Vertex]) {
        let bytes: &[u8] = bytemuck::cast_slice(vertices);
        if self.vertices.size() < bytes.len() as u64 {
            self.vertices = buffer(gpu, bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.vertices, 0, bytes);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.screen, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
    }
}

pub(super) fn buffer(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: Some("retro"), size, usage, mapped_at_creation: false })
}

/// Binds `resources` in order, from 0.
pub(super) fn bind<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries = (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let entries: Vec<_> = entries.collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("retro"), layout, entries: &entries })
}
