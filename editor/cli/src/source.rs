//! The `LEVEL|PACK` argument that several subcommands take.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use chicane_formats::Mode;
use chicane_pipeline::{LevelSource, Playlist};
use chicane_world::World;
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
}

impl Source {
    /// Its levels, or the one that was chosen.
    pub fn playlist(&self) -> anyhow::Result<Playlist> {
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
        let source = self.playlist()?.levels.swap_remove(0);
        let world = world_of(&source)?;
        Ok((source, world))
    }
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
