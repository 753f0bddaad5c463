//! A level as a replay recorded it, which is likely to be older than its real file.

use std::sync::Arc;

use chicane_formats::replay::Replay;
use chicane_formats::{Id, IdSource, Level};

/// Follows the name of such a level wherever it is shown or saved.
pub(super) const RECORDED_MARK: &str = " (recorded copy)";

pub(super) struct RecordedCopy {
    /// It holds the level's own art.
    pub replay: Arc<Replay>,
    /// The id that it has in any file, so that it can never be taken for the real level.
    own_id: Id,
}

impl RecordedCopy {
    pub fn new(replay: Arc<Replay>) -> Self {
        Self { replay, own_id: IdSource::random().fresh() }
    }

    pub fn make_level_of_its_own(&self, level: &mut Level) {
        level.id = self.own_id;
        // What it shared as it was then must not be written over what is shared now.
        level.shared.clear();
        if level.name == self.replay.level.name {
            level.name.push_str(RECORDED_MARK);
        }
    }
}
