//! The finished levels that ship inside the program.

use std::sync::LazyLock;

use chicane_formats::{LEVEL_ENDING, Level};
use include_dir::{Dir, File, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../samples");

/// One level of the samples folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The level's own name.
    pub name: String,
    /// With its ending, and no folder.
    pub file_name: &'static str,
    /// For [`Level::from_ron`].
    pub text: &'static str,
    /// A PNG.
    pub picture: &'static [u8],
}

/// Every sample: arcade levels, then races, then flights.
pub fn all() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
        let mut samples: Vec<_> = FOLDER.files().filter_map(read).collect();
        samples.sort_by_key(|(rank, sample)| (*rank, sample.file_name));
        samples.into_iter().map(|(_, sample)| sample).collect()
    });
    &SAMPLES
}

/// The name and text of every sample level, and of the pack source that lists them.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = FOLDER.files().filter(|file| crate::Playlist::takes(file.path()));
    files.filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
}

/// The sample in this file, if it is a level, and where its mode comes in the list.
fn read(file: &'static File<'static>) -> Option<(u8, Sample)> {
    let file_name = file.path().to_str()?;
    let picture = FOLDER.get_file(format!("{}.png", file_name.strip_suffix(LEVEL_ENDING)?));
    let text = file.contents_utf8()?;
    let level = Level::from_ron(text).ok()?;
    let picture = picture.map_or(&[][..], File::contents);
    Some((level.mode as u8, Sample { name: level.name, file_name, text, picture }))
}
