//! The pseudo-3D view: the land, then a backdrop round it, then the road, then all that stands there back to front.

mod backdrop;
mod band;
mod byways;
mod decals;
mod followed;
mod land;
mod layer;
mod paving;
mod projection;
mod relief;
mod roadside;
mod roadworks;
mod sprites;
mod structures;
mod upright;
mod view;
mod weather;

use chicane_game::Scene;
use chicane_world::World;

use self::backdrop::{BackdropTextures, BackdropVertex};
use self::byways::Plank;
use self::followed::Ways;
use self::land::{Land, LandVertex};
use self::layer::{Cover, DEPTH_FORMAT, Layer, writable_buffer};
use self::paving::{Paving, PavingVertex};
use self::projection::Spot;
pub use self::projection::{Projection, Row, Slice, Viewpoint};
use self::upright::{UprightVertex, Uprights};
use self::view::View;
use crate::plumbing::{Attachment, begin_pass, bind};
use crate::{Gpu, Target};

/// Draws the retro view of any scene.
pub struct RetroRenderer {
    screen: wgpu::Buffer,
    depth: Attachment,
    layers: Layers,
    backdrop_textures: BackdropTextures,
    ways: Ways,
}

/// A software renderer runs both sides of every branch, so each shader has only what its triangles need.
struct Layers {
    /// Whether the hour and the weather are compiled in.
    has_atmosphere: bool,
    /// Above the skyline, and below it.
    backdrops: [Layer; 2],
    bed: Layer,
    inland: Layer,
    coast: Layer,
    kerbs: Layer,
    plain_road: Layer,
    patterned_road: Layer,
    uprights: Layer,
}

impl Layers {
    fn new(gpu: &Gpu, screen: &wgpu::Buffer, has_atmosphere: bool) -> Self {
        let source = |own: &str, switches: &[(&str, bool)]| {
            let switches = switches.iter().copied().chain([("ATMOSPHERE", has_atmosphere)]);
            switches.map(|(name, is_on)| format!("const {name} = {is_on};\n")).collect::<String>() + own
        };
        let backdrop = |has_scenery| {
            let source = source(include_str!("backdrop.wgsl"), &[("HAS_SCENERY", has_scenery)]);
            Layer::new::<BackdropVertex>(gpu, &source, &BackdropVertex::ATTRIBUTES, Cover::Painted, screen)
        };
        let land = |has_shore| {
            let source = source(include_str!("land.wgsl"), &[("HAS_SHORE", has_shore)]);
            Layer::new::<LandVertex>(gpu, &source, &LandVertex::ATTRIBUTES, Cover::Solid, screen)
        };
        let paving = |is_kerb, is_plain| {
            let source = source(include_str!("paving.wgsl"), &[("IS_KERB", is_kerb), ("IS_PLAIN", is_plain)]);
            Layer::new::<PavingVertex>(gpu, &source, &PavingVertex::ATTRIBUTES, Cover::Painted, screen)
        };
        let [bed, upright] = [include_str!("bed.wgsl"), include_str!("upright.wgsl")].map(|own| source(own, &[]));
        Self {
            has_atmosphere,
            backdrops: [false, true].map(backdrop),
            bed: Layer::new::<Spot>(gpu, &bed, &land::BED_ATTRIBUTES, Cover::Unseen, screen),
            inland: land(false),
            coast: land(true),
            kerbs: paving(true, true),
            plain_road: paving(false, true),
            patterned_road: paving(false, false),
            uprights: Layer::new::<UprightVertex>(gpu, &upright, &UprightVertex::ATTRIBUTES, Cover::Painted, screen),
        }
    }
}

impl RetroRenderer {
    /// Compiles its shaders. Art is loaded by [`Self::prepare`], or else by the first frame that needs it.
    pub fn new(gpu: &Gpu) -> Self {
        let screen = writable_buffer(gpu, size_of::<[glam::Vec4; 7]>() as u64, wgpu::BufferUsages::UNIFORM);
        Self {
            depth: Attachment::new(DEPTH_FORMAT),
            layers: Layers::new(gpu, &screen, false),
            backdrop_textures: BackdropTextures::new(gpu),
            ways: Ways::default(),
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
        for id in spans.chain([&world.level.settings.theme]) {
            self.backdrop_textures.of(world.theme(id), &world.catalog, gpu);
        }
    }

    /// Fills `target` with the view from behind the scene's focus.
    pub fn draw(&mut self, gpu: &Gpu, target: &Target, world: &World, scene: &Scene) {
        /// Moving patterns repeat within this time, which keeps their phase precise.
        const PATTERN_PERIOD_S: f64 = 600.0;
        let followed = self.ways.follow(world, scene);
        let view = View::new(&followed, target.size());
        let [width_px, height_px] = target.size().map(|side_px| side_px as f32);
        let stripe_length = world.level.settings.camera.stripe_length as f32;
        let screen = [width_px, height_px, (scene.time_s % PATTERN_PERIOD_S) as f32, stripe_length];
        gpu.queue.write_buffer(&self.screen, 0, bytemuck::bytes_of(&screen));
        if self.layers.has_atmosphere == world.climate().is_plain() {
            self.layers = Layers::new(gpu, &self.screen, !self.layers.has_atmosphere);
        }
        if self.layers.has_atmosphere {
            gpu.queue.write_buffer(
                &self.screen,
                size_of_val(&screen) as u64,
                bytemuck::bytes_of(&weather::figures(&view)),
            );
        }

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, Some(target.view()), Some(&self.depth.sized(gpu, target.size())));
        let (bands, planks) = (view.bands(), view.planks());
        let mut paving = Paving::default();
        paving.add_planks(&view, &planks);
        paving.add_bands(&view, &bands);
        let land = Land::of(&view, &bands);
        self.layers.bed.draw(gpu, &mut pass, &land.bed);
        self.layers.inland.draw(gpu, &mut pass, &land.inland);
        self.layers.coast.draw(gpu, &mut pass, &land.coastal);
        self.draw_backdrop(gpu, &mut pass, &view);
        self.layers.kerbs.draw(gpu, &mut pass, &paving.kerbs);
        let road = if paving.is_patterned { &mut self.layers.patterned_road } else { &mut self.layers.plain_road };
        road.draw(gpu, &mut pass, &paving.surfaces);
        self.draw_uprights(gpu, &mut pass, &view, &planks);
        drop(pass);
        gpu.submit_frame(encoder);
    }

    fn draw_backdrop(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, view: &View) {
        let (before, now, share) = view.themes_at(view.from.distance_m);
        let themes = if share < 1.0 { &[(before, 1.0), (now, share)][..] } else { &[(now, 1.0)] };
        let catalog = &view.world.catalog;
        let arts: Vec<_> = themes.iter().map(|(theme, _)| self.backdrop_textures.of(theme, catalog, gpu)).collect();
        let height_px = view.road.size_px[1];
        let skyline_px = arts.iter().map(|art| backdrop::skyline_px(view, art)).fold(height_px, f64::min).max(0.0);
        for (layer, rows_px) in self.layers.backdrops.iter_mut().zip([[0.0, skyline_px], [skyline_px, height_px]]) {
            let quads = themes.iter().map(|&(theme, opacity)| backdrop::quad(view, theme, opacity, rows_px));
            layer.load(gpu, pass, &quads.collect::<Vec<_>>());
            for (first, art) in (0..).step_by(6).zip(&arts) {
                let [sky, far, near] = art.each_ref().map(|picture| wgpu::BindingResource::TextureView(&picture.view));
                let resources = [wgpu::BindingResource::Sampler(&self.backdrop_textures.sampler), sky, far, near];
                pass.set_bind_group(1, &bind(gpu, &layer.pipeline.get_bind_group_layout(1), resources), &[]);
                pass.draw(first..first + 6, 0..1);
            }
        }
    }

    fn draw_uprights(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, view: &View, planks: &[Plank]) {
        let atlas = gpu.atlas_of(&view.world.catalog);
        let mut uprights = Uprights::new(view, &atlas);
        uprights.add_roadsides();
        uprights.add_roadworks();
        uprights.add_structures();
        uprights.add_props();
        uprights.add_byways(planks);
        uprights.add_scene(&view.followed.scene);
        let vertices = uprights.into_vertices();

        self.layers.uprights.load(gpu, pass, &vertices);
        let art = [wgpu::BindingResource::TextureView(&atlas.view), wgpu::BindingResource::Sampler(&atlas.sampler)];
        pass.set_bind_group(1, &bind(gpu, &self.layers.uprights.pipeline.get_bind_group_layout(1), art), &[]);
        pass.draw(0..vertices.len() as u32, 0..1);
    }
}
