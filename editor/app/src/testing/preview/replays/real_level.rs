//! Finds the file of the level that a replay was recorded on, by its id.

use std::path::{Path, PathBuf};

use chicane_formats::pack::PACK_SOURCE_ENDING;
use chicane_formats::{Id, LEVEL_ENDING, Level, io, paths};
use chicane_pipeline::Playlist;

/// Every file of this level that is one of `known`, beside one, or listed by a pack's source that is. Likeliest first.
pub(super) fn files_of(id: Id, known: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders: Vec<&Path> = Vec::new();
    for folder in known.iter().map(|file| paths::folder_of(file)) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    let beside = folders.into_iter().flat_map(files_in);
    let mut candidates: Vec<PathBuf> = Vec::new();
    for file in known.iter().cloned().chain(beside) {
        for level in level_files(file) {
            if let Ok(level) = level.canonicalize()
                && !candidates.contains(&level)
            {
                candidates.push(level);
            }
        }
    }
    candidates.retain(|file| holds(file, id));
    candidates
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// The file itself if it is a level, and those that it lists if it is a pack's source.
fn level_files(file: PathBuf) -> Vec<PathBuf> {
    if paths::has_ending(&file, LEVEL_ENDING) {
        vec![file]
    } else if paths::has_ending(&file, PACK_SOURCE_ENDING) {
        let listed = Playlist::open(&file).map(|playlist| playlist.levels).unwrap_or_default();
        listed.iter().map(|source| source.file()).collect()
    } else {
        Vec::new()
    }
}

/// Only a file that mentions the id is worth parsing.
fn holds(file: &Path, id: Id) -> bool {
    let mentions_id = io::read_text(file).is_ok_and(|text| text.contains(&id.to_string()));
    mentions_id && Level::load(file).is_ok_and(|level| level.id == id)
}
