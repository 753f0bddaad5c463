//! The 3D view: palette times matcap, with shadows, fog, water and a post pass.
//!
//! A [`Composer`] fills a plain [`Frame`] from a world and a scene, and a [`Renderer3d`] draws it.
//! [`View3d`] joins the two, with a camera that follows the run and a quality that follows the device.

mod atmosphere;
mod camera;
mod census;
mod compose;
mod director;
mod flight;
mod frame;
mod frustum;
mod renderer;

use chicane_game::Scene;
use chicane_world::World;

pub use self::atmosphere::Atmosphere;
pub use self::camera::{Camera, Lens};
pub use self::census::Census;
pub use self::compose::Composer;
pub use self::director::CameraMode;
use self::director::Director;
pub use self::flight::flight_camera;
pub use self::frame::{Bend, Fog, FogMeasure, Frame, Instance, Mist, PlacedMesh, ShadowArea, Sky, Wipe};
pub use self::renderer::Renderer3d;
use crate::{Gpu, Quality, QualityGovernor, Target};

/// A prop is set this share of its width into the ground, so that it doesn't overhang a slope.
const PROP_SINKING: f64 = 0.03;

/// Draws a run in 3D.
pub struct View3d {
    /// Where the next picture is taken from. It may be changed between any two.
    pub camera_mode: CameraMode,
    /// Give it the time of each frame of a run, or pin it.
    pub quality: QualityGovernor,
    director: Director,
    composer: Composer,
    renderer: Renderer3d,
}

impl View3d {
    /// A live view. It never waits for land, so keep drawing until it [is settled](Self::is_settled).
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            camera_mode: CameraMode::default(),
            quality: QualityGovernor::new(Quality::for_adapter(&gpu.info.name, gpu.info.device_type)),
            director: Director::default(),
            composer: Composer::default(),
            renderer: Renderer3d::new(gpu),
        }
    }

    /// A view for still pictures: each is complete, and of the highest quality.
    pub fn for_stills(gpu: &Gpu) -> Self {
        let mut view = Self { composer: Composer::waiting(), ..Self::new(gpu) };
        view.quality.pinned = Some(Quality::High);
        view
    }

    /// Draws the scene from the camera of [`Self::camera_mode`].
    pub fn draw(&mut self, gpu: &Gpu, target: &Target, world: &World, scene: &Scene) {
        let camera = self.director.camera(self.camera_mode, world, scene);
        let quality = self.quality.quality();
        let frame = self.composer.frame(world, scene, camera, quality);
        self.renderer.draw_in(gpu, target, &frame, self.composer.atmosphere(), quality);
    }

    /// Whether the last picture showed all the land as it now is.
    pub fn is_settled(&self) -> bool {
        self.composer.is_settled()
    }
}
