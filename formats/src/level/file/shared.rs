//! Parts of a level that live in files of their own, which several levels can share.
//!
//! In memory a shared part is like any other. Only [`Level::load`] and [`Level::save`] know the difference.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::write::append_ron;
use crate::io::{self, FileError};
use crate::{CustomAsset, Id, Level, Palette, Prefab, paths};

/// A part of a level that can be shared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SharedPart {
    /// The level's own palette.
    Palette,
    /// The settings of the asset with this id.
    Asset(String),
    /// The prefab with this id.
    Prefab(Id),
}

/// Says that a part is read from a file, and saved to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharedFile {
    /// What the file holds.
    pub part: SharedPart,
    /// Relative to the level, with `/`.
    pub path: String,
}

impl SharedPart {
    /// How a shared palette's file name ends.
    pub const PALETTE_ENDING: &str = ".palette.ron";
    /// How the file name of an asset's shared settings ends.
    pub const ASSET_ENDING: &str = ".asset.ron";
    /// How a shared prefab's file name ends.
    pub const PREFAB_ENDING: &str = ".prefab.ron";

    fn ending(&self) -> &'static str {
        match self {
            Self::Palette => Self::PALETTE_ENDING,
            Self::Asset(_) => Self::ASSET_ENDING,
            Self::Prefab(_) => Self::PREFAB_ENDING,
        }
    }
}

impl Level {
    /// Whether the level holds `part`. It doesn't if the part's file was missing when the level was read.
    pub fn has_part(&self, part: &SharedPart) -> bool {
        match part {
            SharedPart::Palette => self.palette.is_some(),
            SharedPart::Asset(id) => self.assets.iter().any(|asset| asset.id == *id),
            SharedPart::Prefab(id) => self.prefabs.iter().any(|prefab| prefab.id == *id),
        }
    }

    /// The path of the file that holds `part`, if it is shared.
    pub fn shared_path(&self, part: &SharedPart) -> Option<&str> {
        self.shared.iter().find(|shared| shared.part == *part).map(|shared| shared.path.as_str())
    }

    /// Keeps `part` in the file at `path` from the next save on, or with `None` in the level's own file.
    pub fn share(&mut self, part: SharedPart, path: Option<String>) {
        self.shared.retain(|shared| shared.part != part);
        self.shared.extend(path.map(|path| SharedFile { part, path }));
    }

    /// Reads a palette, asset or prefab file by its ending, and uses it from now on. `folder` is the level's.
    pub fn link_shared_file(&mut self, file: &Path, folder: Option<&Path>) -> Result<SharedPart, FileError> {
        let part = if paths::has_ending(file, SharedPart::PALETTE_ENDING) {
            SharedPart::Palette
        } else if paths::has_ending(file, SharedPart::PREFAB_ENDING) {
            SharedPart::Prefab(read::<Prefab>(file)?.id)
        } else {
            SharedPart::Asset(read::<CustomAsset>(file)?.id)
        };
        self.read_part(&part, file, folder)?;
        self.share(part.clone(), Some(paths::relative(folder, file)));
        Ok(part)
    }

    /// Rewrites every path for a move of the level's file between two folders. `None` is an unsaved level's.
    pub fn rebase_paths(&mut self, from: Option<&Path>, to: Option<&Path>) {
        let assets = self.assets.iter_mut().map(|asset| &mut asset.path);
        let shared = self.shared.iter_mut().map(|shared| &mut shared.path);
        for path in assets.chain(shared).chain(self.reference_picture.iter_mut().map(|picture| &mut picture.path)) {
            *path = paths::rebased(path, from, to);
        }
    }

    /// A part that the level's text holds too, as a recovery copy's does, is the newer and is kept.
    /// A missing file is left for the checks to report, so that the level still opens.
    pub(super) fn read_shared_files(&mut self, folder: &Path) -> Result<(), FileError> {
        for SharedFile { part, path } in self.shared.clone() {
            if let (false, Ok(file)) = (self.has_part(&part), paths::resolve(Some(folder), &path)) {
                self.read_part(&part, &file, Some(folder))?;
            }
        }
        Ok(())
    }

    fn read_part(&mut self, part: &SharedPart, file: &Path, folder: Option<&Path>) -> Result<(), FileError> {
        let mut read_in = Self::default();
        match part {
            SharedPart::Palette => read_in.palette = Some(read(file)?),
            SharedPart::Prefab(id) => read_in.prefabs.push(Arc::new(Prefab { id: *id, ..read(file)? })),
            SharedPart::Asset(id) => read_in.assets.push(CustomAsset { id: id.clone(), ..read(file)? }),
        }
        read_in.validate().map_err(|invalid| FileError::new(file, invalid))?;
        read_in.rebase_paths(Some(paths::folder_of(file)), folder);
        self.remove_part(part);
        self.palette = read_in.palette.or(self.palette.take());
        self.prefabs.append(&mut read_in.prefabs);
        self.assets.append(&mut read_in.assets);
        Ok(())
    }

    /// Takes `part` out of the level, and leaves any link to its file.
    pub fn remove_part(&mut self, part: &SharedPart) {
        match part {
            SharedPart::Palette => self.palette = None,
            SharedPart::Asset(id) => self.assets.retain(|asset| asset.id != *id),
            SharedPart::Prefab(id) => self.prefabs.retain(|prefab| prefab.id != *id),
        }
    }

    pub(super) fn write_shared_files(&self, folder: &Path) -> Result<(), FileError> {
        self.shared.iter().try_for_each(|SharedFile { part, path }| {
            let (file, ending) = (folder.join(path), part.ending());
            match part {
                SharedPart::Palette => write::<Palette>(&file, ending, self.palette.as_deref()),
                SharedPart::Prefab(id) => {
                    write::<Prefab>(&file, ending, self.prefabs.iter().map(Arc::as_ref).find(|prefab| prefab.id == *id))
                }
                SharedPart::Asset(id) => {
                    let asset = self.assets.iter().find(|asset| asset.id == *id).map(|asset| CustomAsset {
                        path: paths::rebased(&asset.path, Some(folder), Some(paths::folder_of(&file))),
                        ..asset.clone()
                    });
                    write(&file, ending, asset.as_ref())
                }
            }
        })
    }
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<T, FileError> {
    io::parse_ron(&io::read_text(file)?).map_err(|error| error.in_file(file))
}

/// A file that already says the same is left alone, with its comments and its date.
fn write<T: Serialize + DeserializeOwned + PartialEq>(
    file: &Path,
    ending: &str,
    part: Option<&T>,
) -> Result<(), FileError> {
    let old = read::<T>(file).ok();
    let Some(part) = part.filter(|&part| old.as_ref() != Some(part)) else { return Ok(()) };
    // The path comes from a level, which may be anyone's, so saving it must not write to a file of another kind.
    if old.is_none() && !paths::has_ending(file, ending) {
        return Err(FileError::new(file, format!("can't be shared in, because its name doesn't end in {ending}")));
    }
    let mut text = String::new();
    append_ron(&mut text, part, 2);
    text.push('\n');
    io::write_atomically(file, text.as_bytes())
}
