//! The levels behind a path, whether it is a level, a pack's source or a built pack.

use std::path::Path;
use std::sync::Arc;

use chicane_formats::io::{self, FileError, TextError, TextPosition};
use chicane_formats::pack::{PACK_ENDING, PACK_SOURCE_ENDING, Pack, PackSource, PackedLevel};
use chicane_formats::{LEVEL_ENDING, paths};
use rayon::prelude::*;

use crate::LevelSource;

const BATCH_PER_THREAD: usize = 2;

/// Levels in playing order. None is read until it is asked for.
#[derive(Clone)]
pub struct Playlist {
    /// The pack's title. It may be empty.
    pub title: String,
    /// One at least.
    pub levels: Vec<LevelSource>,
}

impl Playlist {
    /// Goes by the file's ending, and takes what isn't a pack for a level.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if paths::has_ending(path, PACK_ENDING) {
            let pack = Arc::new(Pack::open(path)?);
            let source = |packed: &PackedLevel| LevelSource::Packed {
                pack: pack.clone(),
                file: path.to_owned(),
                packed: packed.clone(),
            };
            Ok(Self {
                title: pack.manifest().title.clone(),
                levels: pack.manifest().levels.iter().map(source).collect(),
            })
        } else if paths::has_ending(path, PACK_SOURCE_ENDING) {
            Self::from_source(&PackSource::load(path)?, path)
        } else {
            Ok(Self { title: String::new(), levels: vec![LevelSource::File(path.to_owned())] })
        }
    }

    /// The levels of `source`, which is, or will be, the file at `path`.
    pub fn from_source(source: &PackSource, path: &Path) -> Result<Self, FileError> {
        if source.levels.is_empty() {
            return Err(FileError::new(path, "the pack lists no levels"));
        }
        let folder = paths::folder_of(path);
        let level = |listed: &String| match paths::resolve(Some(folder), listed) {
            Ok(file) => LevelSource::File(file.strip_prefix(".").unwrap_or(&file).to_owned()),
            Err(reason) => {
                let position = TextPosition::of(listed, &io::read_text(path).unwrap_or_default());
                let message = format!("the level {listed} can't be read: {reason}");
                LevelSource::Missing(TextError { position, message }.in_file(path))
            }
        };
        Ok(Self { title: source.title.clone(), levels: source.levels.iter().map(level).collect() })
    }

    /// Whether `path` ends as a level, a pack's source or a pack does.
    pub fn takes(path: &Path) -> bool {
        [LEVEL_ENDING, PACK_SOURCE_ENDING, PACK_ENDING].iter().any(|ending| paths::has_ending(path, ending))
    }
}

/// Runs `work` on levels side by side, with each one's index, and gives the results in order.
///
/// It goes in batches, because a thread that waits inside one level's bake would otherwise start on another level,
/// and memory would follow the number of levels and not of threads.
pub fn map_levels<T: Send>(
    sources: &[LevelSource],
    work: impl Fn(usize, &LevelSource) -> T + Sync,
) -> impl Iterator<Item = T> {
    let size = BATCH_PER_THREAD * rayon::current_num_threads();
    sources.chunks(size).zip((0..).step_by(size)).flat_map(move |(batch, first)| {
        batch.par_iter().enumerate().map(|(index, source)| work(first + index, source)).collect::<Vec<T>>()
    })
}
