//! The `.level.ron` file.

mod read;
mod write;

use std::path::Path;

use super::Level;
use crate::Id;
use crate::io::{self, FileError, TextPosition};

/// The version of the level format that this release writes, and the newest that it reads.
pub const LEVEL_VERSION: u32 = 1;
/// How a level file's name ends.
pub const LEVEL_ENDING: &str = ".level.ron";

impl Level {
    /// Reads and validates a level file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_ron(&io::read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// Writes the level. A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.validate().map_err(|invalid| FileError::new(path, invalid))?;
        let text = self.to_ron();
        if text.len() as u64 > crate::limits::FILE_BYTES {
            let limit_mib = crate::limits::FILE_BYTES >> 20;
            return Err(FileError::new(path, format!("would be larger than the limit of {limit_mib} MiB")));
        }
        io::write_atomically(path, text.as_bytes())
    }
}

/// Where the piece, object or tile with this id is written in a level's text.
pub fn position_of_id(id: Id, text: &str) -> Option<TextPosition> {
    TextPosition::of(&format!("id: \"{id}\""), text)
}
