//! The subjects round the level: the window, files, history and memory.

pub mod files;
pub mod history;
pub mod memory;
pub mod path_dialog;
mod recent;
pub mod window;
