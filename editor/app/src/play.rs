//! What `chicane play` adds to the testers' window: levels that aren't packed, the editor's preferences, and results.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_core::names::file_name;
use chicane_core::preferences::Preferences;
use chicane_core::runs::run_of;
use chicane_formats::replay::Replay;
use chicane_game::Venue;
use chicane_game::replay::Recording;
use chicane_pipeline::results::Store;
use chicane_pipeline::{LevelSource, Playlist, replays, thumbnail};
use chicane_play::{Levels, Options, Summary};
use chicane_world::Cancel;

const MAP_SIZE_PX: [u32; 2] = [192, 120];

/// `home` is the folder of settings, results and fastest laps.
pub fn options(playlist: Playlist, home: PathBuf, replay_folder: PathBuf) -> Options {
    let mut options = Options::new(Arc::new(Sources { playlist, home: home.clone() }), home.clone(), replay_folder);
    let preferences = Preferences::load(&home, &mut options.notices);
    options.preferences = preferences.preview;
    options.quality = preferences.view3d.quality;
    options
}

struct Sources {
    playlist: Playlist,
    home: PathBuf,
}

impl Levels for Sources {
    fn title(&self) -> &str {
        &self.playlist.title
    }

    fn count(&self) -> usize {
        self.playlist.levels.len()
    }

    fn summary(&self, level: usize) -> Result<Summary, String> {
        let source = &self.playlist.levels[level];
        if let LevelSource::Packed { pack, packed, .. } = source {
            return Ok(Summary::of_packed(pack, packed));
        }
        let world = source.world().map_err(|_| file_name(&source.file()))?;
        let picture = Some(thumbnail(&world, MAP_SIZE_PX[0], MAP_SIZE_PX[1]));
        Ok(Summary { name: world.level.name.clone(), mode: world.level.mode.name().to_owned(), picture })
    }

    fn venue(&self, level: usize, cancel: &Cancel) -> Result<Venue, String> {
        let source = &self.playlist.levels[level];
        let world = source.world().map_err(|error| error.to_string())?;
        source.venue(&world, world.level.mode, cancel).map_err(|error| error.to_string())
    }

    fn replay(&self, level: usize, run: &Recording) -> Replay {
        replays::bundle(run, &self.playlist.levels[level])
    }

    fn rank(&self, level: usize, run: &Recording) -> Result<(), String> {
        let Some(result) = run_of(run, &self.replay(level, run)) else { return Ok(()) };
        Store::open(&self.home).and_then(|store| store.add_run(result)).map(drop).map_err(|error| error.to_string())
    }
}
