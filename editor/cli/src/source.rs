//! The `LEVEL|PACK` argument that several subcommands take.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use chicane_formats::{Mode, paths};
use chicane_pipeline::{LevelSource, Playlist, files_read_by};
use chicane_world::World;
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::file_kind::FileKind;
use crate::overwrite;
use crate::text::counted;

/// A level, a pack, or one level of a pack, as the command line names it.
#[derive(clap::Args)]
pub struct Source {
    /// A .level.ron, .pack.ron or .chpack file
    #[arg(value_name = "LEVEL|PACK", value_hint = ValueHint::FilePath)]
    pub path: PathBuf,
    /// Take only this level of a pack, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// Take one of the level's layouts [default: the main road, with every side road open]
    #[arg(long, value_name = "NAME")]
    pub layout: Option<String>,
}

impl Source {
    /// Its levels, or the one that was chosen, each in the layout that was chosen.
    pub fn playlist(&self) -> anyhow::Result<Playlist> {
        let mut playlist = self.stored_levels()?;
        if let Some(name) = &self.layout {
            playlist.levels = playlist.levels.iter().map(|source| source.in_layout(name)).collect::<Result<_, _>>()?;
        }
        Ok(playlist)
    }

    fn stored_levels(&self) -> anyhow::Result<Playlist> {
        let mut playlist = Playlist::open(&self.path)?;
        if let Some(number) = self.level {
            let Some(chosen) = playlist.levels.get(number as usize - 1) else {
                bail!("{} has only {}", self.path.display(), counted(playlist.levels.len(), "level"));
            };
            playlist.levels = vec![chosen.clone()];
        }
        Ok(playlist)
    }

    /// The level that was chosen, or else the first.
    pub fn one(&self) -> anyhow::Result<(LevelSource, Arc<World>)> {
        self.one_in(self.layout.as_deref())
    }

    /// The same, in this layout.
    pub fn one_in(&self, layout: Option<&str>) -> anyhow::Result<(LevelSource, Arc<World>)> {
        let source = self.stored_levels()?.levels.swap_remove(0);
        let world = match layout {
            Some(name) => world_of(&source.in_layout(name)?)?,
            None => world_of(&source)?,
        };
        Ok((source, world))
    }

    /// Refuses an output that would replace this file, its levels' art, or a file that is not of `kind`.
    pub fn check_output(&self, output: &Path, kind: FileKind) -> anyhow::Result<()> {
        overwrite::refuse_input(output, &self.path)?;
        overwrite::refuse_other_kind(output, kind)?;
        // Listing the art reads every level, so it is done only where there may be some to lose.
        let may_be_art = matches!(kind, FileKind::Picture | FileKind::Model) && overwrite::has_contents(output);
        if may_be_art {
            for source in Playlist::open(&self.path)?.levels {
                for art in art_files(&source) {
                    overwrite::refuse_input(output, &art)?;
                }
            }
        }
        Ok(())
    }
}

/// The pictures and models on disk that a level names. A level that can't be read is reported when it is used.
fn art_files(source: &LevelSource) -> Vec<PathBuf> {
    let LevelSource::File(file) = source else { return Vec::new() };
    let Ok(level) = source.level() else { return Vec::new() };
    let folder = paths::folder_of(file);
    let mut names = files_read_by(&level.assets, Some(folder));
    if let Some(picture) = &level.reference_picture {
        names.insert(picture.path.clone());
    }
    names.iter().map(|name| folder.join(name)).collect()
}

/// Builds a level, and refuses one whose props are past the limit rather than show it bare.
pub fn world_of(source: &LevelSource) -> anyhow::Result<Arc<World>> {
    let world = source.world()?;
    if let Some(refusal) = world.scenery.refusal() {
        bail!("{}: {refusal}", source.file().display());
    }
    Ok(world)
}

/// Reads a mode by its name.
pub fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    let named = |name: String| Mode::ALL.into_iter().find(|mode| mode.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Mode::ALL.map(Mode::name)).map(named)
}
