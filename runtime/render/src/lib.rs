//! Draws a world and a scene with wgpu: the retro view and the 3D view. It knows nothing of egui.

#![warn(missing_docs)]
#![allow(clippy::disallowed_methods, reason = "pictures need not match bit for bit")]

mod daylight;
mod finish;
mod gpu;
mod plumbing;
mod quality;
pub mod retro;
mod target;
mod texture;
pub mod view3d;

pub use gpu::{Gpu, GpuError};
pub use quality::{Quality, QualityGovernor};
pub use retro::RetroRenderer;
pub use target::Target;
pub use view3d::{CameraMode, View3d};
