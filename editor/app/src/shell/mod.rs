//! The subjects round the level: the window, files and history.

pub mod files;
pub mod history;
pub mod path_dialog;
mod recent;
pub mod window;
