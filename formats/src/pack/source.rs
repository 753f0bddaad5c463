use std::path::Path;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::PACK_VERSION;
use crate::io::{self, FileError, TextError, TextPosition};

/// What a pack is built from: a `.pack.ron` file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackSource {
    pub title: String,
    /// Level files in playing order, relative to the source, with `/`.
    pub levels: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct SourceFile {
    #[serde(default = "first_version")]
    version: u32,
    title: String,
    levels: Vec<String>,
}

fn first_version() -> u32 {
    1
}

impl PackSource {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_ron(&io::read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// Writes the source. A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        io::write_atomically(path, self.to_ron().as_bytes())
    }

    pub fn from_ron(text: &str) -> Result<Self, TextError> {
        let SourceFile { version, title, levels } = io::parse_ron(text)?;
        if !(1..=PACK_VERSION).contains(&version) {
            let message = format!("this pack is format version {version}; this Chicane reads 1 to {PACK_VERSION}");
            return Err(TextError { position: TextPosition::of("version", text), message });
        }
        Ok(Self { title, levels })
    }

    /// Its text, with a line for each level.
    pub fn to_ron(&self) -> String {
        let file = SourceFile { version: PACK_VERSION, title: self.title.clone(), levels: self.levels.clone() };
        let layout = PrettyConfig::new().new_line("\n").indentor("  ");
        io::ron_options().to_string_pretty(&file, layout).expect("a source is plain text") + "\n"
    }
}
