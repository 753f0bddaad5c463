//! Moves the rankings that an earlier release stored to today's gameplay key.
//!
//! An old key is a hash, and doesn't say what level it was made from. Two things do: a replay of any of its runs, and
//! the level itself while it is still unedited.

use chicane_formats::replay::Replay;
use chicane_formats::{Id, Level, Mode, key_of};
use chicane_game::GameplayKey;

use super::runs::SIDES;
use super::{BoardId, Result, Revision, Store};
use crate::usage::as_shipped;

/// A board that is still under an earlier release's key.
struct OldBoard {
    id: BoardId,
    hash: String,
    mode: Mode,
}

impl Store {
    /// The revision of `level`, once every earlier release's ranking that belongs to it has been carried over.
    ///
    /// Prefer it to [`Revision::of`] for a level that has just been opened: it also finds runs that have no replay.
    pub fn revision_of(&self, level: &Level) -> Result<Revision> {
        self.carry_over_by_replays(level.id)?;
        let old_boards = self.old_boards(level.id)?;
        if !old_boards.is_empty() {
            let plain = level.without_details();
            let hash = first_release_hash(&plain);
            for old in old_boards.iter().filter(|old| old.hash == hash) {
                self.move_board(old, &Revision::in_mode(&plain, old.mode))?;
            }
        }
        Ok(Revision::of(level))
    }

    /// Carries over those of a level's old boards that have a replay. Each is tried once while the store is open.
    pub(super) fn carry_over_by_replays(&self, level: Id) -> Result<()> {
        for old in self.old_boards(level)? {
            if self.boards_without_replay.borrow().contains(&old.id.0) {
                continue;
            }
            match self.level_played_on(old.id)?.filter(|played| played.id == level) {
                Some(played) => self.move_board(&old, &Revision::in_mode(&played, old.mode))?,
                None => _ = self.boards_without_replay.borrow_mut().insert(old.id.0),
            }
        }
        Ok(())
    }

    fn old_boards(&self, level: Id) -> Result<Vec<OldBoard>> {
        let sql = "SELECT id, revision, mode FROM boards WHERE level = ? ORDER BY id";
        let boards: Vec<(i64, String, String)> = self.rows(sql, [level.to_string()], |row| row.try_into())?;
        let mut old = Vec::new();
        for (id, hash, mode_name) in boards {
            let mode = Mode::ALL.into_iter().find(|mode| mode.name() == mode_name);
            if let Some(mode) = mode.filter(|_| GameplayKey::is_outdated(&hash)) {
                old.push(OldBoard { id: BoardId(id), hash, mode });
            }
        }
        Ok(old)
    }

    /// The level in the first of a board's replays that can be read.
    fn level_played_on(&self, board: BoardId) -> Result<Option<Level>> {
        let sql = "SELECT bytes FROM runs JOIN replays ON run = runs.id WHERE board = ?";
        let mut statement = self.database.prepare_cached(sql)?;
        for bytes in statement.query_map([board.0], |row| row.get::<_, Vec<u8>>(0))? {
            if let Ok(replay) = Replay::from_bytes(&bytes?) {
                return Ok(Some(replay.level));
            }
        }
        Ok(None)
    }

    /// Several old boards may be one revision now, as when only a tree had moved between them.
    fn move_board(&self, old: &OldBoard, revision: &Revision) -> Result<()> {
        self.all_or_nothing(|store| {
            // Another editor may have moved it while this one worked out the key.
            if store.stored_board(&Revision { hash: old.hash.clone(), ..revision.clone() })? != Some(old.id) {
                return Ok(());
            }
            match store.stored_board(revision)? {
                Some(existing) => store.merge_boards(old.id, existing)?,
                None => _ = store.change("UPDATE boards SET revision = ? WHERE id = ?", (&revision.hash, old.id.0))?,
            }
            Ok(())
        })
    }

    fn merge_boards(&self, BoardId(from): BoardId, BoardId(to): BoardId) -> Result<()> {
        self.change("UPDATE OR IGNORE runs SET board = ?2 WHERE board = ?1", [from, to])?;
        // What is left was on both boards, and is kept once.
        self.change("DELETE FROM replays WHERE run IN (SELECT id FROM runs WHERE board = ?)", [from])?;
        self.change("DELETE FROM runs WHERE board = ?", [from])?;
        self.change("DELETE FROM boards WHERE id = ?", [from])?;
        for side in SIDES {
            let table = format!("{}_standings", side.name);
            self.change(&format!("DELETE FROM {table} WHERE board IN (?, ?)"), [from, to])?;
            self.change(&side.add_to_standings("runs WHERE board = ?1"), [to, 1])?;
            let recount = format!(
                "UPDATE {table} AS overall SET (wins, losses, runs) = (
                    SELECT sum(wins), sum(losses), sum(runs) FROM {table} WHERE owner = overall.owner AND board != 0
                ) WHERE board = 0 AND owner IN (SELECT owner FROM {table} WHERE board = ?)"
            );
            self.change(&recount, [to])?;
        }
        Ok(())
    }
}

/// What the first release kept a level's runs under: nearly its whole file. This must never change.
fn first_release_hash(level: &Level) -> String {
    let mut played = Level { name: String::new(), accepted: Default::default(), ..as_shipped(level) };
    played.settings_mut().medals = Default::default();
    for asset in &mut played.assets {
        asset.path.clear();
    }
    format!("{:016x}", key_of(&played.to_ron()))
}
