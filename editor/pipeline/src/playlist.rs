//! The levels behind a path, whether it is a level, a pack's source or a built pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::io::{self, FileError, TextError, TextPosition};
use chicane_formats::pack::{PACK_ENDING, PACK_SOURCE_ENDING, Pack, PackSource, PackedLevel};
use chicane_formats::{LEVEL_ENDING, Level, Mode, paths};
use chicane_game::{StartError, Venue};
use chicane_world::{Cancel, World};
use rayon::prelude::*;

use crate::catalog::read_asset_file;
use crate::{catalog_for, venue_for};

const BATCH_PER_THREAD: usize = 2;

/// Levels in playing order. None is read until it is asked for.
#[derive(Clone)]
pub struct Playlist {
    pub title: String,
    /// One at least.
    pub levels: Vec<LevelSource>,
}

/// Where one level and its art come from.
#[derive(Clone)]
pub enum LevelSource {
    File(PathBuf),
    /// What was named can't be opened.
    Missing(FileError),
    Packed {
        pack: Arc<Pack>,
        file: PathBuf,
        packed: PackedLevel,
    },
    /// Open in the editor, perhaps with unsaved edits.
    Open {
        world: Arc<World>,
        file: Option<PathBuf>,
    },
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

impl LevelSource {
    /// The file that messages name. In a pack it is the pack's path and then the entry's.
    pub fn file(&self) -> PathBuf {
        match self {
            Self::File(file) | Self::Open { file: Some(file), .. } => file.clone(),
            Self::Missing(error) => error.path.clone(),
            Self::Packed { file, packed, .. } => file.join(&packed.level),
            Self::Open { world, file: None } => PathBuf::from(&world.level.name),
        }
    }

    pub fn level(&self) -> Result<Arc<Level>, FileError> {
        match self {
            Self::File(file) => Level::load(file).map(Arc::new),
            Self::Missing(error) => Err(error.clone()),
            Self::Packed { pack, file, packed } => {
                pack.level(packed).map(Arc::new).map_err(|error| FileError::new(file, error))
            }
            Self::Open { world, .. } => Ok(world.level.clone()),
        }
    }

    pub fn world(&self) -> Result<Arc<World>, FileError> {
        match self {
            Self::Packed { pack, file, packed } => {
                chicane_game::pack::load_world(pack, packed).map_err(|error| FileError::new(file, error))
            }
            Self::Open { world, .. } => Ok(world.clone()),
            Self::File(_) | Self::Missing(_) => {
                let level = self.level()?;
                let catalog = catalog_for(&level, self.folder());
                Ok(World::build(level, catalog))
            }
        }
    }

    /// All that a run of `mode` on this source's `world` needs. A pack's race is read, and any other is baked.
    pub fn venue(&self, world: &Arc<World>, mode: Mode, cancel: &Cancel) -> Result<Venue, StartError> {
        match self {
            Self::Packed { pack, packed, .. } if mode == world.level.mode => {
                let track = chicane_game::pack::load_track(pack, packed, world)
                    .map_err(|error| StartError(error.to_string()))?;
                Ok(Venue { world: world.clone(), track })
            }
            _ => venue_for(world, mode, cancel),
        }
    }

    /// The level's text as it is stored, for finding lines in. Empty if there is none.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::File(file) | Self::Open { file: Some(file), .. } => io::read_text(file).ok(),
            Self::Packed { pack, packed, .. } => pack.read(&packed.level).ok().and_then(|bytes| bytes.try_into().ok()),
            Self::Missing(_) | Self::Open { file: None, .. } => None,
        }
        .unwrap_or_default()
    }

    pub(crate) fn asset_file(&self, path: &str) -> Result<Vec<u8>, String> {
        match self {
            Self::Packed { pack, packed, .. } => pack.asset_file(packed, path),
            _ => read_asset_file(self.folder(), path),
        }
    }

    fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(file) | Self::Open { file: Some(file), .. } => Some(paths::folder_of(file)),
            _ => None,
        }
    }
}
