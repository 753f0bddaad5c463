//! What the player and the editor both stand on: the look, widgets, figures as text, and work off the UI thread.
//!
//! This is not a stable interface.

#![warn(missing_docs)]
#![allow(clippy::disallowed_methods, reason = "nothing here is simulated")]

pub mod note_field;
pub mod notices;
pub mod queue;
pub mod text;
pub mod theme;
pub mod widgets;
pub mod worker;
