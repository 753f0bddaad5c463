use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::io::{self, FileError};
use chicane_formats::pack::{Pack, PackedLevel};
use chicane_formats::{Level, Mode, paths};
use chicane_game::{StartError, Venue};
use chicane_world::{Cancel, World};

use crate::catalog::read_asset_file;
use crate::{catalog_for, venue_for};

/// Where one level and its art come from.
#[derive(Clone)]
pub enum LevelSource {
    /// A `.level.ron` file, with its art beside it.
    File(PathBuf),
    /// What was named can't be opened.
    Missing(FileError),
    /// One level of a built pack.
    Packed {
        /// The open pack.
        pack: Arc<Pack>,
        /// The pack's path, for messages.
        file: PathBuf,
        /// The level's entry in the manifest.
        packed: PackedLevel,
    },
    /// Open in the editor, perhaps with unsaved edits.
    Open {
        /// The level as the editor has built it.
        world: Arc<World>,
        /// Where it is saved, if it ever was.
        file: Option<PathBuf>,
    },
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

    /// Reads and validates the level, without its art.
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

    /// The level with its art loaded and its quick stages built.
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

    /// The same level with one of its layouts chosen, to be checked, played or exported as that layout.
    pub fn in_layout(&self, name: &str) -> Result<Self, FileError> {
        let file = if let Self::Open { file, .. } = self { file.clone() } else { Some(self.file()) };
        let world = self.world()?.in_layout(name).map_err(|error| FileError::new(&self.file(), error))?;
        Ok(Self::Open { world, file })
    }

    /// All that a run of `mode` on this source's `world` needs. A pack's race is read if its bake is up to date, and any
    /// other is baked.
    pub fn venue(&self, world: &Arc<World>, mode: Mode, cancel: &Cancel) -> Result<Venue, StartError> {
        if let Self::Packed { pack, packed, .. } = self
            && mode == world.level.mode
            && self.is_baked_as(world)
        {
            let stored = chicane_game::pack::stored_track(pack, packed, world);
            if let Some(track) = stored.map_err(|error| StartError(error.to_string()))? {
                return Ok(Venue { world: world.clone(), track: Some(track) });
            }
        }
        venue_for(world, mode, cancel)
    }

    /// Whether a pack's bake is of the layout that `world` is in.
    fn is_baked_as(&self, world: &World) -> bool {
        let chosen = world.level.chosen_layout();
        chosen.is_none() || self.level().is_ok_and(|stored| stored.chosen_layout() == chosen)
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
