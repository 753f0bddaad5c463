//! The pipelines of `scene.wgsl`, each made when it is first needed.

use std::collections::BTreeMap;

use wgpu::{BindingType, SamplerBindingType, TextureSampleType};

use super::draws::Placement;
use crate::plumbing::vertex_layout;
use crate::{Gpu, Target};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How a batch is drawn. Batches are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Technique {
    Shadow,
    SpriteShadow,
    Solid {
        mirrored: bool,
    },
    Sprite,
    /// Paint that repeats along the road.
    RoadPicture,
    Decal,
    Sky,
    SeeThrough {
        mirrored: bool,
    },
    Speck,
}

/// The parts of the solid shader that a batch needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effects {
    pub water: bool,
    pub shadows: bool,
    pub atmosphere: bool,
}

pub(super) struct Pipelines {
    shader: wgpu::ShaderModule,
    /// The globals, a picture, and the lighting.
    pub groups: [wgpu::BindGroupLayout; 3],
    made: BTreeMap<(Technique, Effects), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let colours = texture(TextureSampleType::Float { filterable: true });
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
        let lighting =
            [colours, texture(TextureSampleType::Depth), BindingType::Sampler(SamplerBindingType::Comparison), colours];
        let groups: [&[BindingType]; 3] = [&[uniform, sampler, sampler, sampler], &[colours], &lighting];
        let groups = groups.map(|types| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        });
        let shader = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl(
                concat!(include_str!("../shaders/scene.wgsl"), include_str!("../shaders/atmosphere.wgsl")).into(),
            ),
        });
        Self { shader, groups, made: BTreeMap::new() }
    }

    pub fn get(&mut self, gpu: &Gpu, technique: Technique, effects: Effects) -> &wgpu::RenderPipeline {
        let is_solid = matches!(technique, Technique::Solid { .. } | Technique::SeeThrough { .. });
        let is_laid = matches!(technique, Technique::RoadPicture | Technique::Decal);
        let effects = if is_solid || is_laid {
            effects
        } else {
            Effects { atmosphere: effects.atmosphere, ..Effects::default() }
        };
        self.made
            .entry((technique, effects))
            .or_insert_with(|| make(gpu, &self.shader, &self.groups, technique, effects))
    }
}

fn make(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    groups: &[wgpu::BindGroupLayout; 3],
    technique: Technique,
    effects: Effects,
) -> wgpu::RenderPipeline {
    use Technique::*;
    let (vertex_entry, fragment_entry) = match technique {
        Shadow => ("from_sun", None),
        SpriteShadow => ("from_sun", Some("sprite_shadow")),
        Solid { .. } | SeeThrough { .. } => ("seen", Some("solid")),
        Sprite => ("seen", Some("sprite")),
        RoadPicture => ("seen", Some("road_picture")),
        Decal => ("seen", Some("decal")),
        Sky => ("sky_triangle", Some("sky")),
        Speck => ("seen", Some("speck")),
    };
    let cull_mode = match technique {
        Solid { mirrored } | SeeThrough { mirrored } => {
            Some(if mirrored { wgpu::Face::Front } else { wgpu::Face::Back })
        }
        RoadPicture | Decal => Some(wgpu::Face::Back),
        _ => None,
    };
    let is_shadow = matches!(technique, Shadow | SpriteShadow);
    let blend = match technique {
        SeeThrough { .. } | Speck => Some(wgpu::BlendState::ALPHA_BLENDING),
        RoadPicture | Decal => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        _ => None,
    };
    let targets = [Some(wgpu::ColorTargetState { format: Target::FORMAT, blend, write_mask: wgpu::ColorWrites::ALL })];
    let groups = groups.each_ref().map(Some);
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: if is_shadow { &groups[..2] } else { &groups },
        immediate_size: 0,
    });
    let constants =
        &switches([("WATER", effects.water), ("SHADOWS", effects.shadows), ("ATMOSPHERE", effects.atmosphere)]);
    let buffers = [
        vertex_layout::<[f32; 3]>(wgpu::VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3]),
        vertex_layout::<[f32; 2]>(wgpu::VertexStepMode::Vertex, &wgpu::vertex_attr_array![1 => Float32x2]),
        vertex_layout::<Placement>(wgpu::VertexStepMode::Instance, &Placement::ATTRIBUTES),
    ];
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&format!("{technique:?}")),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_entry),
            compilation_options: Default::default(),
            buffers: if technique == Sky { &[] } else { &buffers },
        },
        primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(!matches!(technique, RoadPicture | Decal | Sky | Speck)),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale: if is_shadow { -2.0 } else { 0.0 }, ..Default::default() },
        }),
        multisample: Default::default(),
        fragment: fragment_entry.map(|entry| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            targets: if is_shadow { &[] } else { &targets },
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Values for a shader's `override` flags.
pub(super) fn switches<const COUNT: usize>(flags: [(&str, bool); COUNT]) -> [(&str, f64); COUNT] {
    flags.map(|(name, on)| (name, u8::from(on).into()))
}
