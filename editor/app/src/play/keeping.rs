//! Saves testers' replays, with their notes, where they can be found and sent on.

use std::path::PathBuf;
use std::thread::JoinHandle;

use chicane_formats::io::FileError;
use chicane_formats::replay::REPLAY_ENDING;
use chicane_pipeline::{LevelSource, replays};

use crate::preview::Session;
use crate::shell::notices::Notices;

/// Long enough to tell levels apart, and short enough for any file system.
const LONGEST_STEM: usize = 48;

type Saved = Vec<Result<PathBuf, FileError>>;

pub(super) struct Keeper {
    folder: PathBuf,
    /// The present run's file, once it has been saved. Saving again brings that file up to date.
    file: Option<PathBuf>,
    /// Files that were named, whether or not they are written yet.
    named: Vec<PathBuf>,
    /// The last save. It waits for the one before, so that none is lost and the newest lands last.
    saving: Option<JoinHandle<Saved>>,
}

impl Keeper {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, file: None, named: Vec::new(), saving: None }
    }

    pub fn is_busy(&self) -> bool {
        self.saving.is_some()
    }

    pub fn begin_another_run(&mut self) {
        self.file = None;
    }

    pub fn save(&mut self, ctx: &egui::Context, session: &Session, source: &LevelSource) {
        let Some(recording) = session.recording().cloned() else { return };
        let file = self.file.clone().unwrap_or_else(|| self.new_file(&recording.venue().world.level.name));
        self.file = Some(file.clone());
        let (notes, source, folder, earlier) =
            (session.notes.clone(), source.clone(), self.folder.clone(), self.saving.take());
        self.saving = Some(std::thread::spawn(move || {
            let mut saved = earlier.and_then(|earlier| earlier.join().ok()).unwrap_or_default();
            let mut replay = replays::bundle(&recording, &source);
            replay.heading.notes = notes;
            let made = std::fs::create_dir_all(&folder).map_err(|error| FileError::new(&folder, error));
            saved.push(made.and_then(|()| replay.save(&file)).map(|()| file));
            saved
        }));
        ctx.request_repaint();
    }

    /// Says where each finished save went.
    pub fn report(&mut self, notices: &mut Notices) {
        let finished = self.saving.take_if(|saving| saving.is_finished()).and_then(|saving| saving.join().ok());
        for saved in finished.into_iter().flatten() {
            match saved {
                Ok(file) => notices.done(format!("Saved the replay as {}", file.display())),
                Err(error) => notices.error(format!("The replay wasn't saved.\n{error}")),
            }
        }
    }

    /// Waits for the last save, when there is no window left to report it in.
    pub fn finish(&mut self) {
        for saved in self.saving.take().and_then(|saving| saving.join().ok()).into_iter().flatten() {
            match saved {
                Ok(file) => eprintln!("Saved the replay as {}", file.display()),
                Err(error) => eprintln!("The replay wasn't saved: {error}"),
            }
        }
    }

    fn new_file(&mut self, level_name: &str) -> PathBuf {
        let letters = level_name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
        let stem: String = letters.chars().take(LONGEST_STEM).collect();
        let mut files = (1..).map(|number| self.folder.join(format!("{stem}-{number}{REPLAY_ENDING}")));
        let file = files.find(|file| !file.exists() && !self.named.contains(file)).unwrap_or_default();
        self.named.push(file.clone());
        file
    }
}
