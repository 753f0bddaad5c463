//! Draws the 3D pane, and only when what it shows has changed.

use std::sync::{Arc, Weak};

use chicane_core::Context;
use chicane_core::ui::theme;
use chicane_formats::Id;
use chicane_game::Scene;
use chicane_player::{GpuPicture, Session};
use chicane_render::Quality;
use chicane_render::view3d::{Camera, Composer, Renderer3d};
use chicane_world::World;
use egui::{Align2, Rect, Ui};
use glam::DVec3;

/// The land's detail doesn't follow the quality, or it would change each time that the camera came to rest.
const DETAIL: Quality = Quality::Medium;
/// After this long without a change, a picture that was drawn quickly is drawn again at its best.
const REST_S: f64 = 0.25;
const CARS_SEEN_M: f64 = 450.0;
const WIDEST_ASPECT: f64 = 2.5;

/// All that a picture depends on, but for the world.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    camera: Camera,
    shown_tile: Option<Id>,
    /// The tick of the run, while any of its cars is in sight.
    tick: Option<u64>,
}

/// What is kept on the graphics device.
struct Device {
    canvas: GpuPicture,
    renderer: Renderer3d,
    /// The quality that it can draw at while things move.
    quick: Quality,
}

#[derive(Default)]
pub(super) struct Picture {
    device: Option<Device>,
    composer: Composer,
    /// What it was last drawn from, and how well.
    world: Weak<World>,
    shot: Option<Shot>,
    quality: Option<Quality>,
    changed_s: f64,
    /// The last frame that left the picture unfinished.
    unfinished: Option<u64>,
}

impl Picture {
    /// A pane that is hidden has nothing to finish.
    pub fn is_busy(&self, egui: &egui::Context) -> bool {
        self.unfinished.is_some_and(|frame| frame + 1 >= egui.cumulative_frame_nr())
    }

    /// Lays the picture in the pane. What it shows can still be drawn later in the frame.
    pub fn place(&mut self, ui: &Ui, cx: &Context, rect: Rect) {
        let Some(graphics) = &cx.graphics else {
            let advice = "The 3D view needs a graphics device.\nThe map has the same tools.";
            let font = theme::regular(theme::TEXT_SIZE);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, advice, font, theme::SUBDUED);
            return;
        };
        let device = self.device.get_or_insert_with(|| {
            let canvas = GpuPicture::new(&cx.egui, graphics);
            let renderer = Renderer3d::new(&canvas.gpu);
            let quick = Quality::for_adapter(&canvas.gpu.info.name, canvas.gpu.info.device_type);
            Device { canvas, renderer, quick }
        });
        let is_resized = device.canvas.fit(ui, rect);
        if is_resized {
            self.shot = None;
        }
        device.canvas.paint(ui, rect);
    }

    /// Draws quickly while things change, and at the best quality once they rest.
    pub fn draw(&mut self, cx: &Context, camera: Camera) {
        let Some(device) = &self.device else { return };
        let pinned = cx.preferences.view3d.quality;
        let quick = pinned.unwrap_or(device.quick);
        let best = pinned.unwrap_or(Quality::High);

        let run = run_in_sight(cx, &camera);
        let tick = run.as_ref().and(cx.player.session()).map(|session| session.tick());
        let shot = Shot { camera, shown_tile: cx.document.shown_tile, tick };
        let has_changed = self.note_changes(cx, shot);
        let is_at_rest = cx.egui.time() - self.changed_s >= REST_S && !cx.document.in_gesture();
        let quality = match self.quality {
            Some(_) if !has_changed && is_at_rest => best,
            Some(drawn) if !has_changed => drawn,
            _ => quick,
        };
        if has_changed || self.quality != Some(quality) {
            self.render(cx.raced(), run, shot, quality);
        }

        let is_settled = self.composer.is_settled();
        let is_moving = shot.tick.is_some() && cx.player.session().is_some_and(|session| session.is_running());
        if (quality == best || is_moving) && is_settled {
            self.unfinished = None;
        } else {
            self.unfinished = Some(cx.egui.cumulative_frame_nr());
            cx.egui.request_repaint_after_secs(if is_settled { REST_S as f32 } else { 0.0 });
        }
    }

    /// Returns whether the last picture is out of date.
    fn note_changes(&mut self, cx: &Context, shot: Shot) -> bool {
        if self.composer.hidden != cx.visibility.hidden {
            self.composer.hidden = cx.visibility.hidden.clone();
            self.shot = None;
        }
        let is_same_world = self.world.as_ptr() == Arc::as_ptr(cx.raced());
        if self.shot == Some(shot) && is_same_world && self.composer.is_settled() {
            return false;
        }
        self.shot = Some(shot);
        self.world = Arc::downgrade(cx.raced());
        self.changed_s = cx.egui.time();
        true
    }

    fn render(&mut self, world: &Arc<World>, run: Option<Scene>, shot: Shot, quality: Quality) {
        let Some(Device { canvas, renderer, .. }) = &mut self.device else { return };
        let scene = run.unwrap_or_else(|| scene(world, shot.shown_tile));
        let frame = self.composer.frame(world, &scene, shot.camera, DETAIL);
        renderer.draw_in(&canvas.gpu, &canvas.target, &frame, self.composer.atmosphere(), quality);
        self.quality = Some(quality);
    }
}

/// The running game's cars, if it is of this level and any is near enough to make out.
fn run_in_sight(cx: &Context, camera: &Camera) -> Option<Scene> {
    let is_open = |session: &&Session| session.venue().world.level.id == cx.level().id && cx.mode().has_road();
    let scene = cx.player.session().filter(is_open)?.scene();
    let is_seen = |position: DVec3| {
        let place = camera.project(position, WIDEST_ASPECT);
        position.distance(camera.eye) < CARS_SEEN_M
            && place.is_some_and(|place| (place - 0.5).abs().max_element() < 0.6)
    };
    // The sky is of where the designer looks, and not of any car.
    scene.actors.iter().any(|car| is_seen(car.pose.position)).then_some(Scene { focus: usize::MAX, ..scene })
}

fn scene(world: &World, shown_tile: Option<Id>) -> Scene {
    match shown_tile {
        Some(tile) if world.level.mode.has_tiles() => chicane_game::balloon::tile_scene(world, tile),
        _ => Scene::default(),
    }
}
