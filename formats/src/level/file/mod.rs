//! The `.level.ron` file.

mod read;
mod shared;
mod write;

use std::path::Path;

pub use self::shared::{SharedFile, SharedPart};
use super::Level;
use crate::io::{self, FileError};
use crate::{limits, mistaken, paths};

/// The newest version of the level format. A level is written as the oldest that can hold it.
const LEVEL_VERSION: u32 = 2;
/// How a level file's name ends.
pub const LEVEL_ENDING: &str = ".level.ron";

impl Level {
    /// Reads and validates a level file, and the files that it shares.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let mut level = Self::load_alone(path)?;
        level.read_shared_files(paths::folder_of(path))?;
        Ok(level)
    }

    /// The same without its shared files, for a copy that they are not beside. [`Self::to_ron`] writes it back so.
    pub fn load_alone(path: &Path) -> Result<Self, FileError> {
        // Git may have changed the line ends, and one inside a text would become part of the level.
        let parse = |text: String| Self::from_ron(&text.replace("\r\n", "\n")).map_err(|error| error.in_file(path));
        io::read_text(path).and_then(parse).map_err(|error| mistaken::explained(error, mistaken::LEVEL))
    }

    /// Writes the level, and those of its shared files that have changed. A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.validate().map_err(|invalid| FileError::new(path, invalid))?;
        let mut own = self.clone();
        for shared in &self.shared {
            own.remove_part(&shared.part);
        }
        let text = own.to_ron();
        if text.len() as u64 > limits::FILE_BYTES {
            let limit_mib = limits::FILE_BYTES >> 20;
            return Err(FileError::new(path, format!("would be larger than the limit of {limit_mib} MiB")));
        }
        self.write_shared_files(paths::folder_of(path))?;
        io::write_atomically(path, text.as_bytes())
    }
}
