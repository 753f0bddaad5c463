//! The game's picture, from whichever renderer the user chose.

use std::sync::Arc;

use chicane_game::Scene;
use chicane_render::{Quality, RetroRenderer, View3d};
use chicane_world::World;
use egui::{Context, Rect, Ui};

use super::{GpuPicture, Viewing};
use crate::worker::Worker;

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

pub struct Screen {
    picture: GpuPicture,
    /// With the key of the catalog whose art it has ready.
    retro: Option<(RetroRenderer, u64)>,
    loader: Worker<(RetroRenderer, u64)>,
    view3d: Option<View3d>,
    /// What the picture was last drawn with, if it was complete.
    drawn: Option<(Viewing, Option<Quality>)>,
    /// Why nothing can be drawn.
    pub fault: Option<String>,
}

impl Screen {
    pub fn new(ctx: &Context, graphics: &egui_wgpu::RenderState) -> Self {
        let picture = GpuPicture::new(ctx, graphics);
        Self { picture, retro: None, loader: Worker::default(), view3d: None, drawn: None, fault: None }
    }

    /// Whether art is still being rasterised.
    pub fn is_loading(&self) -> bool {
        self.loader.is_busy()
    }

    /// Takes in art that has loaded.
    pub fn poll(&mut self) {
        match self.loader.poll() {
            Some(Ok(loaded)) => (self.retro, self.drawn) = (Some(loaded), None),
            Some(Err(cause)) => self.fault = Some(cause),
            None => {}
        }
    }

    /// The last picture is used again where it still fits.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, shot: &Shot<'_>) {
        if self.has_art_for(shot.world, ui.ctx()) {
            let wanted = Some((shot.viewing, shot.quality));
            if self.picture.fit(ui, rect) || shot.changed || self.drawn != wanted {
                let is_complete = self.draw(shot, ui.input(|input| input.stable_dt).into());
                self.drawn = wanted.filter(|_| is_complete);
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
            self.retro.iter_mut().for_each(|(retro, _)| retro.draw(gpu, target, shot.world, shot.scene));
            return true;
        };
        let view = self.view3d.get_or_insert_with(|| View3d::new(gpu));
        (view.camera_mode, view.quality.pinned) = (camera, shot.quality);
        if shot.is_running {
            view.quality.record(frame_s);
        }
        view.draw(gpu, target, shot.world, shot.scene);
        view.is_settled()
    }

    fn has_art_for(&mut self, world: &Arc<World>, ctx: &Context) -> bool {
        let is_ready = self.retro.as_ref().is_some_and(|(_, key)| *key == world.catalog.key());
        if !is_ready && !self.loader.is_busy() && self.fault.is_none() {
            let (gpu, world) = (self.picture.gpu.clone(), world.clone());
            self.loader.request(ctx, move |(), _| {
                let mut retro = RetroRenderer::new(&gpu);
                retro.prepare(&gpu, &world);
                (retro, world.catalog.key())
            });
        }
        is_ready
    }
}
