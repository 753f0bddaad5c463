//! The game's picture, from whichever renderer the user chose.

use std::sync::Arc;

use chicane_game::Scene;
use chicane_render::{Quality, RetroRenderer, View3d};
use chicane_world::World;
use egui::{Context, Rect, Ui};

use super::{GpuPicture, Viewing};
use chicane_kit::worker::Worker;

/// What to draw.
pub struct Shot<'a> {
    pub world: &'a Arc<World>,
    pub scene: &'a Scene,
    pub viewing: Viewing,
    /// `None` follows the frame rate.
    pub quality: Option<Quality>,
    pub is_running: bool,
    /// Whether it differs from the last.
    pub changed: bool,
}

/// The retro renderer, with one catalog's art ready.
struct Retro {
    renderer: RetroRenderer,
    catalog_key: u64,
}

pub struct Screen {
    picture: GpuPicture,
    retro: Option<Retro>,
    loader: Worker<Retro>,
    view3d: Option<View3d>,
    /// What the picture was last drawn with, if it was complete.
    drawn: Option<(Viewing, Option<Quality>)>,
    /// Why nothing can be drawn.
    pub fault: Option<String>,
    /// The key of the catalog that was last asked for. Art that failed is not tried again, but other art is.
    asked_key: Option<u64>,
}

impl Screen {
    pub fn new(ctx: &Context, graphics: &egui_wgpu::RenderState) -> Self {
        let picture = GpuPicture::new(ctx, graphics);
        Self {
            picture,
            retro: None,
            loader: Worker::default(),
            view3d: None,
            drawn: None,
            fault: None,
            asked_key: None,
        }
    }

    /// Whether art is still being rasterised.
    pub fn is_loading(&self) -> bool {
        self.loader.is_busy()
    }

    /// Takes in art that has loaded.
    pub fn poll(&mut self) {
        match self.loader.poll() {
            Some(Ok(loaded)) => {
                self.retro = Some(loaded);
                self.drawn = None;
            }
            Some(Err(cause)) => self.fault = Some(cause),
            None => {}
        }
    }

    /// The last picture is used again where it still fits.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, shot: &Shot<'_>) {
        if self.has_art_for(shot.world, ui.ctx()) {
            let wanted = Some((shot.viewing, shot.quality));
            if self.picture.fit(ui, rect) || shot.changed || self.drawn != wanted {
                let frame_s = ui.input(|input| f64::from(input.stable_dt));
                let is_complete = self.draw(shot, frame_s);
                self.drawn = if is_complete { wanted } else { None };
            }
            if self.drawn.is_none() {
                ui.ctx().request_repaint();
            }
        }
        self.picture.paint(ui, rect);
    }

    /// Returns whether the picture is complete.
    fn draw(&mut self, shot: &Shot<'_>, frame_s: f64) -> bool {
        let GpuPicture { gpu, target, .. } = &self.picture;
        let Viewing::In3d(camera) = shot.viewing else {
            if let Some(retro) = &mut self.retro {
                retro.renderer.draw(gpu, target, shot.world, shot.scene);
            }
            return true;
        };
        let view = self.view3d.get_or_insert_with(|| View3d::new(gpu));
        view.camera_mode = camera;
        view.quality.pinned = shot.quality;
        if shot.is_running {
            view.quality.record(frame_s);
        }
        view.draw(gpu, target, shot.world, shot.scene);
        view.is_settled()
    }

    /// Starts to load the art if it isn't ready.
    fn has_art_for(&mut self, world: &Arc<World>, ctx: &Context) -> bool {
        let is_ready = self.retro.as_ref().is_some_and(|retro| retro.catalog_key == world.catalog.key());
        if self.asked_key != Some(world.catalog.key()) {
            self.fault = None;
        }
        if !is_ready && !self.loader.is_busy() && self.fault.is_none() {
            self.asked_key = Some(world.catalog.key());
            let gpu = self.picture.gpu.clone();
            let world = world.clone();
            self.loader.request(ctx, move |(), _| {
                let mut renderer = RetroRenderer::new(&gpu);
                renderer.prepare(&gpu, &world);
                Retro { renderer, catalog_key: world.catalog.key() }
            });
        }
        is_ready
    }
}
