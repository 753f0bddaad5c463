//! Chicane's three games, as fixed-tick simulations that know nothing of drawing.
//!
//! The same level, setup and inputs give the same run, bit for bit, on every platform.

#![warn(missing_docs)]

pub mod arcade;
pub mod balloon;
mod game;
mod gameplay;
mod input;
pub mod pack;
pub mod race;
pub mod replay;
mod report;
mod rules;
mod scene;
mod setup;
mod spray;

pub use game::Game;
pub use gameplay::GameplayKey;
pub use input::Input;
pub use report::{Contact, Event, EventKind, Lap, RacerReport};
pub use rules::{Rules, StartError, Venue};
pub use scene::{Actor, Particle, Scene};
pub use setup::{Driver, Entrant, Setup, StartPlace};

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;
/// Seconds in a tick.
pub const TICK_S: f64 = 1.0 / TICK_RATE as f64;
