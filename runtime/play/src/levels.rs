//! What is played: a built pack, or whatever else the editor's program can offer.

use chicane_formats::pack::{Pack, PackedLevel};
use chicane_formats::replay::Replay;
use chicane_game::Venue;
use chicane_game::pack::load_venue;
use chicane_game::replay::Recording;
use chicane_world::Cancel;
use image::RgbaImage;

/// What the menu shows of a level.
pub struct Summary {
    /// The level's own.
    pub name: String,
    /// As a pack names it.
    pub mode: String,
    /// A map of any size.
    pub picture: Option<RgbaImage>,
}

/// Levels in playing order, of which there is one at least. All but the first two methods are called off the UI thread.
pub trait Levels: Send + Sync {
    /// It may be empty.
    fn title(&self) -> &str;

    /// How many there are.
    fn count(&self) -> usize;

    /// Or else the name of a level that can't be read.
    fn summary(&self, level: usize) -> Result<Summary, String>;

    /// A level that is ready to play, or why it can't be.
    fn venue(&self, level: usize, cancel: &Cancel) -> Result<Venue, String>;

    /// A run on a level, with all that is needed to watch it elsewhere.
    fn replay(&self, level: usize, run: &Recording) -> Replay;

    /// Adds a run to this machine's results, where it keeps any.
    fn rank(&self, _level: usize, _run: &Recording) -> Result<(), String> {
        Ok(())
    }
}

impl Summary {
    /// What a pack says of one of its levels.
    pub fn of_packed(pack: &Pack, packed: &PackedLevel) -> Self {
        let picture = pack.read(&packed.thumbnail).ok().and_then(|png| image::load_from_memory(&png).ok());
        Self { name: packed.name.clone(), mode: packed.mode.clone(), picture: picture.map(Into::into) }
    }
}

impl Levels for Pack {
    fn title(&self) -> &str {
        &self.manifest().title
    }

    fn count(&self) -> usize {
        self.manifest().levels.len()
    }

    fn summary(&self, level: usize) -> Result<Summary, String> {
        Ok(Summary::of_packed(self, &self.manifest().levels[level]))
    }

    fn venue(&self, level: usize, _: &Cancel) -> Result<Venue, String> {
        load_venue(self, &self.manifest().levels[level]).map_err(|error| error.to_string())
    }

    fn replay(&self, level: usize, run: &Recording) -> Replay {
        let packed = &self.manifest().levels[level];
        let assets = packed.assets.keys().filter_map(|path| Some((path.clone(), self.asset_file(packed, path).ok()?)));
        Replay { assets: assets.collect(), ..run.to_replay() }
    }
}
