//! Draws the 3D pane, and only when what it shows has changed.

use std::sync::{Arc, Weak};

use chicane_formats::{Id, Mode};
use chicane_game::Scene;
use chicane_render::Quality;
use chicane_render::view3d::{Camera, Composer, Renderer3d};
use chicane_world::World;
use egui::{Align2, Context, Rect, Ui};

use crate::Editor;
use crate::preview::GpuPicture;
use crate::ui::theme;

/// The land's detail doesn't follow the quality, or it would change each time that the camera came to rest.
const DETAIL: Quality = Quality::Medium;
/// After this long without a change, a picture that was drawn quickly is drawn again at its best.
const REST_S: f64 = 0.25;

/// All that a picture depends on, but for the world.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    camera: Camera,
    shown_tile: Option<Id>,
}

#[derive(Default)]
pub(super) struct Picture {
    device: Option<(GpuPicture, Renderer3d)>,
    composer: Composer,
    world: Weak<World>,
    shot: Option<Shot>,
    quality: Option<Quality>,
    changed_s: f64,
    /// The last frame that left the picture unfinished.
    unfinished: Option<u64>,
}

impl Picture {
    /// A pane that is hidden has nothing to finish.
    pub fn is_busy(&self, ctx: &Context) -> bool {
        self.unfinished.is_some_and(|frame| frame + 1 >= ctx.cumulative_frame_nr())
    }
}

/// Lays the picture in the pane. What it shows can still be drawn later in the frame.
pub(super) fn place(ui: &Ui, editor: &mut Editor, rect: Rect) {
    let Some(graphics) = &editor.graphics else {
        let advice = "The 3D view needs a graphics device.\nThe map has the same tools.";
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            advice,
            theme::regular(theme::TEXT_SIZE),
            theme::SUBDUED,
        );
        return;
    };
    let picture = &mut editor.view3d.picture;
    let (canvas, _) = picture.device.get_or_insert_with(|| {
        let canvas = GpuPicture::new(ui.ctx(), graphics);
        let renderer = Renderer3d::new(&canvas.gpu);
        (canvas, renderer)
    });
    if canvas.fit(ui, rect) {
        picture.shot = None;
    }
    canvas.paint(ui, rect);
}

/// Draws quickly while things change, and at the best quality once they rest.
pub(super) fn draw(editor: &mut Editor, camera: Camera) {
    let (world, now_s) = (editor.world().clone(), editor.ctx.time());
    let picture = &mut editor.view3d.picture;
    let Some((GpuPicture { gpu, target, .. }, renderer)) = &mut picture.device else { return };
    let shot = Shot { camera, shown_tile: editor.document.shown_tile };
    if picture.composer.hidden != *editor.select.hidden() {
        (picture.composer.hidden, picture.shot) = (editor.select.hidden().clone(), None);
    }
    let changed =
        picture.shot != Some(shot) || picture.world.as_ptr() != Arc::as_ptr(&world) || !picture.composer.is_settled();
    if changed {
        (picture.shot, picture.world, picture.changed_s) = (Some(shot), Arc::downgrade(&world), now_s);
    }

    let pinned = editor.preferences.view3d.quality;
    let best = pinned.unwrap_or(Quality::High);
    let quality = match picture.quality.filter(|_| !changed) {
        Some(_) if now_s - picture.changed_s >= REST_S && !editor.document.in_gesture() => best,
        Some(drawn) => drawn,
        None => pinned.unwrap_or(Quality::for_adapter(&gpu.info.name, gpu.info.device_type)),
    };
    if picture.quality.replace(quality) != Some(quality) || changed {
        let frame = picture.composer.frame(&world, &scene(&world, shot.shown_tile), camera, DETAIL);
        renderer.draw(gpu, target, &frame, quality);
    }

    let is_settled = picture.composer.is_settled();
    picture.unfinished = (quality != best || !is_settled).then(|| editor.ctx.cumulative_frame_nr());
    if picture.unfinished.is_some() {
        editor.ctx.request_repaint_after_secs(if is_settled { REST_S as f32 } else { 0.0 });
    }
}

fn scene(world: &World, shown_tile: Option<Id>) -> Scene {
    let flown_tile = shown_tile.filter(|_| world.level.mode == Mode::Balloon);
    flown_tile.map(|tile| chicane_game::balloon::tile_scene(world, tile)).unwrap_or_default()
}
