//! Reads a folder of testers' replays, and finds each run's line, laps and crashes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::runs::run_of;
use chicane_core::worker::catching;
use chicane_formats::replay::{Note, REPLAY_ENDING, RecordedPose, Replay};
use chicane_formats::{Id, key_of, paths};
use chicane_game::replay::Recording;
use chicane_game::{EventKind, Venue};
use chicane_pipeline::results::Run;
use chicane_pipeline::{replays, venue_for};
use chicane_world::Cancel;
use glam::{DVec3, Vec3};

/// Deep enough for a folder of each tester's unzipped build, and no trouble where a whole drive is dropped by mistake.
const MOST_DEPTH: usize = 3;
const MOST_REPLAYS: usize = 2_000;

/// One tester's run.
pub(super) struct Drive {
    pub file: PathBuf,
    pub tester: String,
    pub line: Vec<DVec3>,
    pub laps: u32,
    pub best_lap_s: Option<f64>,
    /// `None` where its game's rules have changed since, and so it can't be played again to find them.
    pub crashes: Option<Vec<DVec3>>,
    pub notes: Vec<Note>,
    pub result: Option<Arc<Run>>,
}

/// What some folders hold.
#[derive(Default)]
pub(super) struct Haul {
    /// Those on the level that was asked for.
    pub drives: Vec<Drive>,
    pub duplicates: usize,
    /// How many runs each other level has, by its name.
    pub elsewhere: BTreeMap<String, usize>,
    pub failures: Vec<String>,
}

/// Without a `level`, every run is of another.
pub(super) fn read(folders: &BTreeSet<PathBuf>, level: Option<Id>, cancel: &Cancel) -> Haul {
    let (mut haul, mut files) = (Haul::default(), BTreeSet::new());
    folders.iter().for_each(|folder| gather(folder, MOST_DEPTH, &mut files));
    if files.len() > MOST_REPLAYS {
        haul.failures.push(format!("{} replays is past the limit of {MOST_REPLAYS} at once", files.len()));
        return haul;
    }
    let (mut seen, mut venue) = (BTreeMap::<u64, Option<usize>>::new(), None);
    for file in files.into_iter().take_while(|_| cancel.check().is_ok()) {
        let replay = match Replay::load(&file) {
            Ok(replay) => replay,
            Err(error) => {
                haul.failures.push(error.to_string());
                continue;
            }
        };
        let key = key_of(&(replay.level.id, &replay.heading.player, &replay.checksums));
        if let Some(&earlier) = seen.get(&key) {
            haul.duplicates += 1;
            // The same run may have been saved again with more notes.
            if let Some(drive) = earlier.map(|index| &mut haul.drives[index]) {
                let new: Vec<Note> = replay
                    .heading
                    .notes
                    .into_iter()
                    .filter(|note| drive.notes.iter().all(|known| known.id != note.id))
                    .collect();
                drive.notes.extend(new);
            }
        } else if Some(replay.level.id) == level {
            seen.insert(key, Some(haul.drives.len()));
            haul.drives.push(drive_of(file, &replay, &mut venue, cancel));
        } else {
            seen.insert(key, None);
            *haul.elsewhere.entry(replay.level.name).or_default() += 1;
        }
    }
    haul
}

fn gather(folder: &Path, depth: usize, files: &mut BTreeSet<PathBuf>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, is_hidden) = (entry.path(), entry.file_name().to_string_lossy().starts_with('.'));
        if paths::has_ending(&path, REPLAY_ENDING) && !is_hidden {
            files.insert(path);
        } else if depth > 0 && !is_hidden {
            gather(&path, depth - 1, files);
        }
    }
}

/// `venue` is the last run's, which spares a bake where this is on the same version of the level.
fn drive_of(file: PathBuf, replay: &Replay, venue: &mut Option<Venue>, cancel: &Cancel) -> Drive {
    if venue.as_ref().is_none_or(|venue| *venue.world.level != replay.level || replay.heading.mode != replay.level.mode)
    {
        *venue = venue_for(&replays::world_of(replay), replay.heading.mode, cancel).ok();
    }
    let run = venue.as_ref().and_then(|venue| catching(|| Recording::of_replay(replay, venue, cancel)).ok()?.ok());
    let crashes = run.as_ref().map(|run| {
        let crashes = run.marks().iter().filter(|mark| matches!(mark.event.kind, EventKind::Hit(_) | EventKind::Reset));
        crashes.map(|mark| mark.event.position).collect()
    });
    let poses: &[RecordedPose] = replay.poses.first().map_or(&[], Vec::as_slice);
    Drive {
        file,
        tester: replay.heading.player.clone(),
        line: poses.iter().map(|pose| Vec3::from(pose.position).as_dvec3()).collect(),
        laps: poses.last().map_or(0, |pose| pose.laps).max(replay.heading.best_lap_s.is_some().into()),
        best_lap_s: replay.heading.best_lap_s,
        crashes,
        notes: replay.heading.notes.clone(),
        result: run
            .filter(|run| run.is_comparable() && run.has_player())
            .and_then(|run| run_of(&run, replay))
            .map(Arc::new),
    }
}
