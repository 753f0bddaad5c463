//! The pseudo-3D view: a backdrop, then the road front to back, then all that stands on it back to front.

mod backdrop;
mod ground;
mod layer;
mod projection;
mod roadworks;
mod shore;
mod sprites;
mod structures;
mod upright;
mod view;

use chicane_game::Scene;
use chicane_world::World;

use self::backdrop::{BackdropTextures, BackdropVertex};
use self::ground::GroundVertex;
use self::layer::{Layer, writable_buffer};
pub use self::projection::{Projection, Row, Slice, Viewpoint};
use self::upright::{UprightVertex, Uprights};
use self::view::View;
use crate::plumbing::{begin_pass, bind};
use crate::{Gpu, Target};

/// Draws the retro view of any scene.
pub struct RetroRenderer {
    screen: wgpu::Buffer,
    backdrop: Layer,
    ground: Layer,
    uprights: Layer,
    backdrop_textures: BackdropTextures,
}

impl RetroRenderer {
    /// Compiles its shaders. Art is loaded by [`Self::prepare`], or else by the first frame that needs it.
    pub fn new(gpu: &Gpu) -> Self {
        let screen = writable_buffer(gpu, size_of::<[f32; 4]>() as u64, wgpu::BufferUsages::UNIFORM);
        let over = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (backdrop, ground, upright) =
            (include_str!("backdrop.wgsl"), include_str!("ground.wgsl"), include_str!("upright.wgsl"));
        Self {
            backdrop: Layer::new::<BackdropVertex>(gpu, backdrop, &BackdropVertex::ATTRIBUTES, over, &screen),
            ground: Layer::new::<GroundVertex>(gpu, ground, &GroundVertex::ATTRIBUTES, None, &screen),
            uprights: Layer::new::<UprightVertex>(gpu, upright, &UprightVertex::ATTRIBUTES, over, &screen),
            backdrop_textures: BackdropTextures::default(),
            screen,
        }
    }

    /// Rasterises the art that `world` needs, so that no later frame stops to. A worker may call it.
    pub fn prepare(&mut self, gpu: &Gpu, world: &World) {
        gpu.atlas_of(&world.catalog);
        let spans = world.objects.spans().filter_map(|object| match &object.kind {
            chicane_formats::Kind::Span(span) => span.theme.as_ref(),
            _ => None,
        });
        let layout = self.backdrop.pipeline.get_bind_group_layout(1);
        for id in spans.chain([&world.level.settings.theme]) {
            self.backdrop_textures.of(world.theme(id), &world.catalog, gpu, &layout);
        }
    }

    /// Fills `target` with the view from behind the scene's focus.
    pub fn draw(&mut self, gpu: &Gpu, target: &Target, world: &World, scene: &Scene) {
        /// Moving patterns repeat within this time, which keeps their phase precise.
        const PATTERN_PERIOD_S: f64 = 600.0;
        let view = View::new(world, scene, target.size());
        let [width_px, height_px] = target.size().map(|side_px| side_px as f32);
        let screen = [width_px, height_px, (scene.time_s % PATTERN_PERIOD_S) as f32, 0.0];
        gpu.queue.write_buffer(&self.screen, 0, bytemuck::bytes_of(&screen));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, Some(target.view()), None);
        let skyline_px = self.draw_ground(gpu, &mut pass, &view);
        self.draw_backdrop(gpu, &mut pass, &view, skyline_px);
        self.draw_uprights(gpu, &mut pass, &view, scene);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    fn draw_ground(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, view: &View) -> f64 {
        let (vertices, skyline_px) = ground::paint(view);
        self.ground.load(gpu, pass, &vertices);
        pass.draw(0..vertices.len() as u32, 0..1);
        skyline_px
    }

    fn draw_backdrop(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, view: &View, skyline_px: f64) {
        let (before, now, share) = view.themes_at(view.from.distance_m);
        let themes = if share < 1.0 { &[(before, 1.0), (now, share)][..] } else { &[(now, 1.0)] };
        let quads: Vec<_> =
            themes.iter().map(|&(theme, opacity)| backdrop::quad(view, theme, opacity, skyline_px)).collect();
        self.backdrop.load(gpu, pass, &quads);
        let layout = self.backdrop.pipeline.get_bind_group_layout(1);
        for (first, (theme, _)) in (0..).step_by(6).zip(themes) {
            pass.set_bind_group(1, &self.backdrop_textures.of(theme, &view.world.catalog, gpu, &layout), &[]);
            pass.draw(first..first + 6, 0..1);
        }
    }

    fn draw_uprights(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, view: &View, scene: &Scene) {
        let atlas = gpu.atlas_of(&view.world.catalog);
        let mut uprights = Uprights::new(view, &atlas);
        uprights.add_roadworks();
        uprights.add_structures();
        uprights.add_props();
        uprights.add_scene(scene);
        let vertices = uprights.into_vertices();

        self.uprights.load(gpu, pass, &vertices);
        let art = [wgpu::BindingResource::TextureView(&atlas.view), wgpu::BindingResource::Sampler(&atlas.sampler)];
        pass.set_bind_group(1, &bind(gpu, &self.uprights.pipeline.get_bind_group_layout(1), art), &[]);
        pass.draw(0..vertices.len() as u32, 0..1);
    }
}
