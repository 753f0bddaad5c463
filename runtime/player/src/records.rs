//! The player's fastest lap of each level, kept from one start of the program to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chicane_formats::io::{self, FileError};
use chicane_game::replay::Ghost;
use chicane_kit::queue::Queue;
use chicane_kit::worker::Worker;
use serde::{Deserialize, Serialize};

use crate::Session;
use crate::record_search::{Found, Search};

const FOLDER: &str = "fastest-laps";

#[derive(Clone, Serialize, Deserialize)]
pub struct BestLap {
    pub time_s: f64,
    pub ghost: Ghost,
}

/// The record for one level as it now drives, by the [key](chicane_game::GameplayKey) that its ranking has too.
pub struct Records {
    folder: PathBuf,
    file: PathBuf,
    best: Option<BestLap>,
    /// The records set since the program started, by file. Those files may be yet to be written.
    set_here: BTreeMap<PathBuf, BestLap>,
    pub writer: Queue<()>,
    /// The search for the present run's record, until its answer is in. The record from before stands meanwhile.
    search: Option<Search>,
    searcher: Worker<Found>,
}

impl Records {
    pub fn new(home: &Path) -> Self {
        Self {
            folder: home.join(FOLDER),
            file: PathBuf::new(),
            best: None,
            set_here: BTreeMap::new(),
            writer: Queue::default(),
            search: None,
            searcher: Worker::default(),
        }
    }

    pub fn best(&self) -> Option<&BestLap> {
        self.best.as_ref()
    }

    /// Has [`Self::best`] become the record for this run's level. It is cheap enough for every frame of a drag.
    pub fn turn_to(&mut self, session: &Session) {
        self.searcher.cancel();
        let search = Search::new(&self.folder, session);
        if !search.may_find(&self.file) {
            self.best = None;
            self.file = PathBuf::new();
        }
        self.search = Some(search);
    }

    /// Takes the answer of a search, or starts one. That waits until any drag has ended.
    pub fn poll(&mut self, ctx: &egui::Context) {
        if let Some(answer) = self.searcher.poll() {
            self.search = None;
            self.take(answer.unwrap_or_default());
        }
        if let Some(search) = self.search.clone()
            && !self.searcher.is_busy()
            && !ctx.input(|input| input.pointer.any_down())
        {
            self.searcher.request(ctx, move |_, _| search.run());
        }
    }

    /// Ends any search at once, for a lap that has to be judged before the answer is in.
    pub fn settle(&mut self) {
        if let Some(search) = self.search.take() {
            self.searcher.wait();
            self.take(search.run());
        }
    }

    fn take(&mut self, found: Found) {
        if found.file != self.file {
            self.best = self.set_here.get(&found.file).cloned().or(found.best);
            self.file = found.file;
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
        self.writer.push(ctx, move || store(&lap, &folder, &file).map_err(|error| error.to_string()));
    }
}

fn store(lap: &BestLap, folder: &Path, file: &Path) -> Result<(), FileError> {
    let text = io::ron_options().to_string(lap).map_err(|error| FileError::new(file, error))?;
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
    io::write_atomically(file, text.as_bytes())
}
