//! Finds the stored fastest lap of a level. It looks at every prop and reads the disk, so it is for a worker.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::{Mode, io, key_of};
use chicane_game::GameplayKey;
use chicane_world::World;

use crate::Session;
use crate::records::BestLap;

/// Whose record is wanted.
#[derive(Clone)]
pub struct Search {
    folder: PathBuf,
    world: Arc<World>,
    mode: Mode,
}

/// Where the record is kept, and the record if there is one yet.
#[derive(Default)]
pub struct Found {
    pub file: PathBuf,
    pub best: Option<BestLap>,
}

impl Search {
    pub fn new(folder: &Path, session: &Session) -> Self {
        let world = session.venue().world.clone();
        let mode = session.recording().map_or(world.level.mode, |run| run.game().mode());
        Self { folder: folder.to_owned(), world, mode }
    }

    /// Whether `file` holds a record of the same level, in any of its revisions.
    pub fn may_find(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&format!("{}-", self.world.level.id))
    }

    pub fn run(&self) -> Found {
        let file = self.file_under(&GameplayKey::of_world(&self.world, self.mode).to_string());
        if !file.exists() && self.mode == self.world.level.mode {
            // The first release's key knew no walls, so its lap is moved, to count for one revision only.
            std::fs::rename(self.file_under(&first_release_key(&self.world)), &file).ok();
        }
        // A record that can't be read is no record, and the next lap replaces it.
        let best = io::read_text(&file).ok().and_then(|text| io::parse_ron(&text).ok());
        Found { file, best }
    }

    fn file_under(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{}-{key}.ron", self.world.level.id))
    }
}

fn first_release_key(world: &World) -> String {
    let settings = &world.level.settings;
    let how_it_drives =
        (world.road.key(), world.level.mode, settings.handling, settings.car, settings.stage.ends_at_goal);
    format!("{:016x}", key_of(&how_it_drives))
}

#[cfg(test)]
mod tests {
    use chicane_assets::Catalog;
    use chicane_formats::{IdSource, Level};
    use chicane_game::replay::Ghost;
    use chicane_pipeline::templates;

    use super::*;

    #[test]
    fn a_lap_under_the_first_releases_key_goes_to_one_revision_only() {
        let folder = tempfile::tempdir().unwrap();
        let search_for = |level: &Level| {
            let world = World::build(level.clone(), Catalog::builtin());
            Search { folder: folder.path().to_owned(), world, mode: level.mode }
        };
        let mut level = templates::level(Mode::Arcade, "Coast", &mut IdSource::seeded(1));
        let first = search_for(&level);
        let lap = io::ron_options().to_string(&BestLap { time_s: 42.0, ghost: Ghost::of_run(&[]) }).unwrap();
        std::fs::write(first.file_under(&first_release_key(&first.world)), lap).unwrap();

        assert_eq!(first.run().best.map(|best| best.time_s), Some(42.0));
        level.settings_mut().traffic.cars += 1;
        assert!(search_for(&level).run().best.is_none());
        assert!(first.run().best.is_some());
    }
}
