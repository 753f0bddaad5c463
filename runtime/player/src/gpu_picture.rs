use chicane_render::{Gpu, Target};
use egui::{Color32, Context, Id, Rect, TextureId, Ui, pos2};
use egui_wgpu::RenderState;
use wgpu::FilterMode;

/// The most pixels that a software renderer is asked for.
const SOFTWARE_PIXELS: f32 = 960.0 * 540.0;

/// A renderer's target, as a picture that egui can paint.
pub struct GpuPicture {
    /// The device to draw with.
    pub gpu: Gpu,
    /// What to draw into. It is one pixel until [`Self::fit`] is called.
    pub target: Target,
    graphics: RenderState,
    texture: TextureId,
}

impl GpuPicture {
    /// All the pictures of one window share a [`Gpu`], and so a sprite atlas.
    pub fn new(ctx: &Context, graphics: &RenderState) -> Self {
        let open = || Gpu::new(graphics.device.clone(), graphics.queue.clone(), graphics.adapter.get_info());
        let gpu = ctx.data_mut(|data| data.get_temp_mut_or_insert_with(Id::NULL, open).clone());
        let target = Target::new(&gpu, [1, 1]);
        let texture = graphics.renderer.write().register_native_texture(&gpu.device, target.view(), FilterMode::Linear);
        Self { gpu, target, graphics: graphics.clone(), texture }
    }

    /// Sizes the target for `rect`. Returns whether that changed it, and so left it blank.
    pub fn fit(&mut self, ui: &Ui, rect: Rect) -> bool {
        let size_px = rect.size() * ui.pixels_per_point();
        let pixels = size_px.x * size_px.y;
        let scale = if self.gpu.is_software() { (SOFTWARE_PIXELS / pixels).sqrt().min(1.0) } else { 1.0 };
        let scaled_px = (size_px * scale).round();
        let resized = self.target.resize(&self.gpu, [scaled_px.x as u32, scaled_px.y as u32]);
        if resized {
            let mut renderer = self.graphics.renderer.write();
            renderer.update_egui_texture_from_wgpu_texture(
                &self.gpu.device,
                self.target.view(),
                FilterMode::Linear,
                self.texture,
            );
        }
        resized
    }

    /// Stretches whatever was last drawn into the target over `rect`.
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(self.texture, rect, whole, Color32::WHITE);
    }
}

impl Drop for GpuPicture {
    fn drop(&mut self) {
        self.graphics.renderer.write().free_texture(&self.texture);
    }
}
