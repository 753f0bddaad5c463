//! What happens to a level between the editor and a game: checks, bot verdicts, results and export.
//!
//! Nothing here needs a window or a graphics device.

#![warn(missing_docs)]

mod catalog;
pub mod checks;
pub mod dress;
pub mod export;
mod home;
mod level_source;
mod map_picture;
mod playlist;
pub mod replays;
pub mod report;
pub mod results;
pub mod run_off;
pub mod samples;
pub mod stress;
pub mod templates;
pub mod usage;
mod venue;
pub mod verdict;
pub mod versions;

pub use catalog::{catalog_for, files_read_by};
pub use home::home_folder;
pub use level_source::LevelSource;
pub use map_picture::{map_picture, thumbnail};
pub use playlist::{Playlist, map_levels};
pub use venue::venue_for;
