//! A game in an egui `Ui`: the run, the controls, the HUD and the devices.
//!
//! The editor's preview and `chicane play` both show a [`Player`]. Only the `gamepad` and `sound` features reach the
//! hardware, and a missing device is no error.
//!
//! This is not a stable interface.

#![warn(missing_docs)]
#![allow(
    clippy::disallowed_methods,
    reason = "replays store the inputs made here, and sound need not match bit for bit"
)]

mod controls;
mod gpu_picture;
mod hud;
mod notes;
mod pad;
mod player;
mod preferences;
mod record_search;
mod records;
mod screen;
mod session;
pub mod sound;

pub use gpu_picture::GpuPicture;
pub use hud::flight::icon_of;
pub use notes::blank_note;
pub use pad::{Pad, PadButton, PadEvent, PadPort};
pub use player::Player;
pub use preferences::{GhostChoice, Preferences, SpeedUnit, Viewing};
pub use session::{Rival, Session, Wheel};
