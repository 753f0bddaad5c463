//! The player's fastest lap of each level, kept from one start of the program to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chicane_formats::io::{self, FileError};
use chicane_formats::key_of;
use chicane_game::replay::Ghost;
use chicane_kit::queue::Queue;
use chicane_world::World;
use serde::{Deserialize, Serialize};

const FOLDER: &str = "fastest-laps";

#[derive(Clone, Serialize, Deserialize)]
pub struct BestLap {
    pub time_s: f64,
    pub ghost: Ghost,
}

/// The record for one level as it now drives. Scenery can change and keep it, but a new road or car starts afresh.
pub struct Records {
    folder: PathBuf,
    file: PathBuf,
    best: Option<BestLap>,
    /// The records set since the program started, by file. Those files may be yet to be written.
    set_here: BTreeMap<PathBuf, BestLap>,
    pub writer: Queue<Result<(), FileError>>,
}

impl Records {
    pub fn new(home: &Path) -> Self {
        Self {
            folder: home.join(FOLDER),
            file: PathBuf::new(),
            best: None,
            set_here: BTreeMap::new(),
            writer: Queue::default(),
        }
    }

    pub fn best(&self) -> Option<&BestLap> {
        self.best.as_ref()
    }

    /// Makes [`Self::best`] the record for this world.
    pub fn turn_to(&mut self, world: &World) {
        let level = &world.level;
        let settings = &level.settings;
        let how_it_drives =
            (world.road.key(), level.mode, settings.handling, settings.car, settings.stage.ends_at_goal);
        let revision = key_of(&how_it_drives);
        let file = self.folder.join(format!("{}-{revision:016x}.ron", level.id));
        if file != self.file {
            // A record that can't be read is no record, and the next lap replaces it.
            let stored = || io::parse_ron(&io::read_text(&file).ok()?).ok();
            self.best = self.set_here.get(&file).cloned().or_else(stored);
            self.file = file;
        }
    }

    /// Whether a lap of `time_s` would be a new record.
    pub fn would_fall_to(&self, time_s: f64) -> bool {
        self.best.as_ref().is_none_or(|best| time_s < best.time_s)
    }

    /// Makes `lap` the record. It stands until the program ends, even if it can't be stored.
    pub fn set(&mut self, ctx: &egui::Context, lap: BestLap) {
        self.best = Some(lap.clone());
        self.set_here.insert(self.file.clone(), lap.clone());
        let folder = self.folder.clone();
        let file = self.file.clone();
        self.writer.push(ctx, move || {
            let text = io::ron_options().to_string(&lap).map_err(|error| FileError::new(&file, error))?;
            std::fs::create_dir_all(&folder).map_err(|error| FileError::new(&folder, error))?;
            io::write_atomically(&file, text.as_bytes())
        });
    }
}
