//! The wgpu descriptors that both views fill in the same way.

use wgpu::util::DeviceExt;

use crate::Gpu;

pub(crate) fn buffer<T: bytemuck::Pod>(gpu: &Gpu, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// A bind group whose bindings count from 0.
pub(crate) fn bind<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A texture of one size, to draw into and then sample.
pub(crate) fn drawable([width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// A sampler that blends neighbouring texels.
pub(crate) fn smooth() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

pub(crate) fn vertex_layout<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// A pipeline with no depth, for a shader that has one entry point of each kind.
pub(crate) fn flat_pipeline(
    gpu: &Gpu,
    shader: wgpu::ShaderModuleDescriptor,
    constants: &[(&str, f64)],
    buffers: &[Option<wgpu::VertexBufferLayout>],
    topology: wgpu::PrimitiveTopology,
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    pipeline(gpu, shader, constants, buffers, topology, target, None)
}

/// The same, with or without depth.
pub(crate) fn pipeline(
    gpu: &Gpu,
    shader: wgpu::ShaderModuleDescriptor,
    constants: &[(&str, f64)],
    buffers: &[Option<wgpu::VertexBufferLayout>],
    topology: wgpu::PrimitiveTopology,
    target: wgpu::ColorTargetState,
    depth_stencil: Option<wgpu::DepthStencilState>,
) -> wgpu::RenderPipeline {
    let (label, module) = (shader.label, &gpu.device.create_shader_module(shader));
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Starts a pass that first clears its colour to black, and its depth to zero, which is the far distance.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let colour =
        colour.map(|view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }));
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

/// A texture to draw into and then read, made again when its size changes.
pub(crate) struct Attachment {
    format: wgpu::TextureFormat,
    made: Option<([u32; 2], wgpu::TextureView)>,
}

impl Attachment {
    pub fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, made: None }
    }

    pub fn sized(&mut self, gpu: &Gpu, size_px: [u32; 2]) -> wgpu::TextureView {
        self.made.take_if(|(made_px, _)| *made_px != size_px);
        let make = || gpu.device.create_texture(&drawable(size_px, self.format)).create_view(&Default::default());
        self.made.get_or_insert_with(|| (size_px, make())).1.clone()
    }
}
