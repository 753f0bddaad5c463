use std::ops::RangeInclusive;
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::io::{self, FileError, TextError};
use crate::mistaken;
use crate::version::VersionedFile;

/// The version of the `.pack.ron` format.
const SOURCE_VERSION: u32 = 1;

/// What a pack is built from: a `.pack.ron` file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackSource {
    /// What players see the pack called.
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

impl VersionedFile for SourceFile {
    const NOUN: &str = "pack";
    const READABLE: RangeInclusive<u32> = 1..=SOURCE_VERSION;

    fn version(&self) -> u32 {
        self.version
    }
}

impl PackSource {
    /// Reads a source. The levels that it lists are not opened.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let parse = |text: String| Self::from_ron(&text).map_err(|error| error.in_file(path));
        io::read_text(path).and_then(parse).map_err(|error| mistaken::explained(error, mistaken::PACK_SOURCE))
    }

    /// Writes the source. A failure leaves the old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        io::write_atomically(path, self.to_ron().as_bytes())
    }

    /// Reads a source's text.
    pub fn from_ron(text: &str) -> Result<Self, TextError> {
        let SourceFile { title, levels, .. } = SourceFile::parse(text)?;
        Ok(Self { title, levels })
    }

    /// Its text, with a line for each level.
    pub fn to_ron(&self) -> String {
        let file = SourceFile { version: SOURCE_VERSION, title: self.title.clone(), levels: self.levels.clone() };
        let layout = PrettyConfig::new().new_line("\n").indentor("  ");
        io::ron_options().to_string_pretty(&file, layout).expect("a source is plain text") + "\n"
    }
}
