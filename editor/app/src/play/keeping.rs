//! Keeps testers' results, and saves their replays, with their notes, where they can be found and sent on.

use std::path::PathBuf;
use std::thread::JoinHandle;

use chicane_formats::io::FileError;
use chicane_formats::replay::REPLAY_ENDING;
use chicane_pipeline::results::Store;
use chicane_pipeline::{LevelSource, replays};

use crate::preview::Session;
use crate::results;
use crate::shell::notices::Notices;

/// Long enough to tell levels apart, and short enough for any file system.
const LONGEST_STEM: usize = 48;

/// What to tell the tester of each job that has ended.
type Reports = Vec<Result<String, String>>;

pub(super) struct Keeper {
    /// The folder of the results.
    home: PathBuf,
    folder: PathBuf,
    /// The present run's file, once it has been saved. Saving again brings that file up to date.
    file: Option<PathBuf>,
    /// Files that were named, whether or not they are written yet.
    named: Vec<PathBuf>,
    /// The last job. It waits for the one before, so that none is lost and the newest lands last.
    saving: Option<JoinHandle<Reports>>,
}

impl Keeper {
    pub fn new(home: PathBuf, folder: PathBuf) -> Self {
        Self { home, folder, file: None, named: Vec::new(), saving: None }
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
        let (notes, source, folder) = (session.notes.clone(), source.clone(), self.folder.clone());
        self.queue(ctx, move || {
            let mut replay = replays::bundle(&recording, &source);
            replay.heading.notes = notes;
            let made = std::fs::create_dir_all(&folder).map_err(|error| FileError::new(&folder, error));
            let saved = made.and_then(|()| replay.save(&file));
            saved.map_err(|error| format!("The replay wasn't saved.\n{error}"))?;
            Ok(Some(format!("Saved the replay as {}", file.display())))
        });
    }

    /// Adds a run to the results, if it is one that can be ranked. One that is there already is not added again.
    pub fn rank(&mut self, ctx: &egui::Context, session: &Session, source: &LevelSource) {
        let Some(recording) = session.recording().filter(|_| session.is_ranked()).cloned() else { return };
        let (source, home) = (source.clone(), self.home.clone());
        self.queue(ctx, move || {
            let Some(run) = results::run_of(&recording, &replays::bundle(&recording, &source)) else { return Ok(None) };
            let kept = Store::open(&home).and_then(|store| store.add_run(run));
            kept.map(|_| None).map_err(|error| format!("That run wasn't kept in the results.\n{error}"))
        });
    }

    fn queue(&mut self, ctx: &egui::Context, job: impl FnOnce() -> Result<Option<String>, String> + Send + 'static) {
        let earlier = self.saving.take();
        self.saving = Some(std::thread::spawn(move || {
            let mut reports = reports_of(earlier);
            reports.extend(job().transpose());
            reports
        }));
        ctx.request_repaint();
    }

    /// Says how each finished job went.
    pub fn report(&mut self, notices: &mut Notices) {
        for report in reports_of(self.saving.take_if(|saving| saving.is_finished())) {
            match report {
                Ok(done) => notices.done(done),
                Err(failure) => notices.error(failure),
            }
        }
    }

    /// Waits for the last job, when there is no window left to report it in.
    pub fn finish(&mut self) {
        for Ok(report) | Err(report) in reports_of(self.saving.take()) {
            eprintln!("{report}");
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

fn reports_of(jobs: Option<JoinHandle<Reports>>) -> Reports {
    jobs.and_then(|jobs| jobs.join().ok()).unwrap_or_default()
}
