//! The game alone, in a window of its own: `chicane play`, and the small program of a playable build.
//!
//! This is not a stable interface.

#![warn(missing_docs)]
#![allow(clippy::disallowed_methods, reason = "nothing here is simulated")]

mod app;
mod card;
mod choice;
mod keeping;
mod level_menu;
mod levels;
mod list;
mod overlay;
pub mod window;

pub use app::{Options, PlayApp};
pub use levels::{Levels, Summary};
