//! Keeps testers' results, and saves their replays, with their notes, where they can be found and sent on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_kit::queue::Queue;

use chicane_formats::io::FileError;
use chicane_formats::replay::{REPLAY_ENDING, Replay};
use chicane_kit::notices::Notices;

use chicane_player::Session;

use crate::Levels;

/// Long enough to tell levels apart, and short enough for any file system.
const LONGEST_STEM: usize = 48;

pub(crate) struct Keeper {
    levels: Arc<dyn Levels>,
    folder: PathBuf,
    /// The present run's file, once it has been saved. Saving again brings that file up to date.
    file: Option<PathBuf>,
    /// Files that were named, whether or not they are written yet.
    named: Vec<PathBuf>,
    /// Each answers with the file that it wrote.
    saving: Queue<PathBuf>,
    ranking: Queue<()>,
}

impl Keeper {
    pub fn new(levels: Arc<dyn Levels>, folder: PathBuf) -> Self {
        Self { levels, folder, file: None, named: Vec::new(), saving: Queue::default(), ranking: Queue::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.saving.is_busy() || self.ranking.is_busy()
    }

    pub fn begin_another_run(&mut self) {
        self.file = None;
    }

    pub fn save(&mut self, egui: &egui::Context, session: &Session, level: usize) {
        let Some(recording) = session.recording().cloned() else { return };
        let file = self.file.clone().unwrap_or_else(|| self.new_file(&recording.venue().world.level.name));
        self.file = Some(file.clone());
        let notes = session.notes.clone();
        let levels = self.levels.clone();
        let folder = self.folder.clone();
        self.saving.push(egui, move || {
            let mut replay = levels.replay(level, &recording);
            replay.heading.notes = notes;
            write(&replay, &folder, &file).map_err(|error| error.to_string())?;
            Ok(file)
        });
    }

    /// Adds a run to the results, if it is one that can be ranked. One that is there already is not added again.
    pub fn rank(&mut self, egui: &egui::Context, session: &Session, level: usize) {
        if !session.is_ranked() {
            return;
        }
        let Some(recording) = session.recording().cloned() else { return };
        let levels = self.levels.clone();
        self.ranking.push(egui, move || levels.rank(level, &recording));
    }

    /// Says how each finished job went.
    pub fn report(&mut self, notices: &mut Notices) {
        for report in reports_of(self.saving.finished(), self.ranking.finished()) {
            match report {
                Ok(done) => notices.done(done),
                Err(failure) => notices.error(failure),
            }
        }
    }

    /// Waits for every job, when there is no window left to report it in.
    pub fn finish(&mut self) {
        for Ok(report) | Err(report) in reports_of(self.saving.wait(), self.ranking.wait()) {
            eprintln!("{}", report.replace(|letter: char| letter.is_control() && letter != '\n', "?"));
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

fn write(replay: &Replay, folder: &Path, file: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
    replay.save(file)
}

/// What to tell the tester of the jobs that have ended.
fn reports_of(saves: Vec<Result<PathBuf, String>>, rankings: Vec<Result<(), String>>) -> Vec<Result<String, String>> {
    let mut reports = Vec::new();
    for saved in saves {
        reports.push(match saved {
            Ok(file) => Ok(format!("Saved the replay as {}", file.display())),
            Err(cause) => Err(format!("The replay wasn't saved.\n{cause}")),
        });
    }
    for cause in rankings.into_iter().filter_map(Result::err) {
        reports.push(Err(format!("That run wasn't kept in the results.\n{cause}")));
    }
    reports
}
