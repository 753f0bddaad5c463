//! Runs, by level and revision.

use chicane_formats::{FlightKind, Id};
use chicane_game::GameplayKey;
use chicane_game::balloon::BONUSES;
use rusqlite::params;
use serde::Serialize;

use super::{LONGEST_NAME, Outcome, PlayerId, Result, Revision, Run, Store};

/// The oldest replays are dropped to keep them all within this. Their runs stay.
const REPLAY_BUDGET_BYTES: i64 = 512 << 20;

/// A run's number in one store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunId(pub i64);

/// The runs of one revision of one level. The default stands for all runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardId(pub(super) i64);

/// A revision that has runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// What a [`Query`](super::Query) names it by.
    pub id: BoardId,
    /// As in [`Revision::hash`].
    pub hash: String,
    /// The name of the game that it was played in.
    pub mode: String,
    /// When it was last played, in local time.
    pub played: String,
}

/// A friend's best on one revision.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    /// The friend's name.
    pub name: String,
    /// Their best lap or score.
    pub outcome: Outcome,
}

/// A run as it is listed and exported.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StoredRun {
    /// The level's name when its revision was first played.
    pub level: String,
    /// The level's id, which outlasts a change of name.
    pub level_id: String,
    /// As in [`Revision::hash`].
    pub revision: String,
    /// The name of the game that it was played in.
    pub mode: String,
    /// The player's name as it is now.
    pub player: String,
    /// The team that the player was in at the time, if it still exists.
    pub team: Option<String>,
    /// The best lap, unless the run was for points.
    pub time_s: Option<f64>,
    /// The points, unless the run was against the clock.
    pub score: Option<u32>,
    /// `None` unless it was a finished race against others.
    pub won: Option<bool>,
    /// In UTC, as ISO 8601.
    pub played: String,
}

/// Whom standings are kept for.
pub(super) struct Side {
    /// The runs' column that names the owner, and how the standings' table's name starts.
    pub name: &'static str,
    /// The column that only this side's standings have.
    extra: &'static str,
}

pub(super) const SIDES: [Side; 2] =
    [Side { name: "player", extra: "team_key" }, Side { name: "team", extra: "members" }];

impl Side {
    /// A statement that folds some `runs` into the standings: those of their own boards if ?2 is 1, or else of board 0.
    pub fn add_to_standings(&self, runs: &str) -> String {
        let Self { name: side, extra } = self;
        format!(
            "INSERT INTO {side}_standings (board, owner, key, {extra}, time_s, score, wins, losses, runs)
            SELECT added.board, known.owner, known.key, known.{extra},
                added.time_s, added.score, added.wins, added.losses, added.runs
            FROM (
                SELECT board * ?2 AS board, {side} AS owner, min(time_s) AS time_s, max(score) AS score,
                    count(nullif(won, 0)) AS wins, count(nullif(won, 1)) AS losses, count(*) AS runs
                FROM {runs} GROUP BY 1, 2
            ) AS added CROSS JOIN {side}_standings AS known ON known.owner = added.owner AND known.board = 0 WHERE true
            ON CONFLICT DO UPDATE SET time_s = min(time_s, excluded.time_s), score = max(score, excluded.score),
                wins = wins + excluded.wins, losses = losses + excluded.losses, runs = runs + excluded.runs"
        )
    }
}

impl Store {
    /// Keeps a run. A win or a new personal best earns a bonus, which is returned.
    pub fn add_run(&self, run: Run) -> Result<Option<FlightKind>> {
        self.all_or_nothing(|store| {
            let player = store.player_named(&storable(&run.player))?;
            let is_best = store.best(player, &run.revision)?.is_none_or(|best| run.outcome.beats(best));
            let earns = is_best || run.won == Some(true);
            if store.add_runs([run])? == 0 || !earns {
                return Ok(None);
            }
            let bonus = BONUSES[store.profile(player)?.runs as usize % BONUSES.len()];
            store.grant(player, bonus).map(|()| Some(bonus))
        })
    }

    /// Keeps those of `runs` that are new, and returns how many were. Unknown players get a profile.
    pub fn add_runs(&self, runs: impl IntoIterator<Item = Run>) -> Result<usize> {
        self.all_or_nothing(|store| {
            let last: i64 = store.value("SELECT coalesce(max(id), 0) FROM runs", [])?.unwrap_or_default();
            let added = runs.into_iter().map(|run| store.insert(&run)).sum::<Result<usize>>()?;
            for side in SIDES {
                let sql = side.add_to_standings("runs NOT INDEXED WHERE id > ?1");
                // Once for each run's own board, and once for board 0.
                store.change(&sql, [last, 1])?;
                store.change(&sql, [last, 0])?;
            }
            store.change(
                "DELETE FROM replays WHERE run <= (SELECT max(run) FROM (
                    SELECT run, sum(size) OVER (ORDER BY run DESC) AS bytes FROM (SELECT run, length(bytes) AS size FROM replays)
                ) WHERE bytes > ?)",
                [REPLAY_BUDGET_BYTES],
            )?;
            Ok(added)
        })
    }

    fn insert(&self, run: &Run) -> Result<usize> {
        let player = self.player_named(&storable(&run.player))?;
        let Revision { level, mode, hash } = &run.revision;
        let board = match self.stored_board(&run.revision)? {
            Some(BoardId(board)) => board,
            None => {
                let sql = "INSERT INTO boards (level, revision, mode, name) VALUES (?, ?, ?, ?)";
                self.change(sql, params![level.to_string(), hash, mode.name(), run.level_name])?;
                self.database.last_insert_rowid()
            }
        };
        let (time_s, score) = run.outcome.to_columns();
        let added = self.change(
            "INSERT OR IGNORE INTO runs (board, player, key, team, time_s, score, won, played, fingerprint)
            SELECT ?1, id, key, team, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?2",
            params![board, player.0, time_s, score, run.won, run.played, run.fingerprint as i64],
        )?;
        if added > 0 && !run.replay.is_empty() {
            self.change("INSERT INTO replays VALUES (last_insert_rowid(), ?)", [&run.replay])?;
        }
        Ok(added)
    }

    /// `None` until the revision has a run. An earlier release's runs count, if their replays show that they are its.
    pub fn board(&self, revision: &Revision) -> Result<Option<BoardId>> {
        if !GameplayKey::is_outdated(&revision.hash) {
            self.carry_over_by_replays(revision.level)?;
        }
        self.stored_board(revision)
    }

    pub(super) fn stored_board(&self, Revision { level, mode, hash }: &Revision) -> Result<Option<BoardId>> {
        let sql = "SELECT id FROM boards WHERE level = ? AND revision = ? AND mode = ?";
        Ok(self.value(sql, params![level.to_string(), hash, mode.name()])?.map(BoardId))
    }

    /// A level's revisions that have runs, the newest first.
    pub fn boards(&self, level: Id) -> Result<Vec<Board>> {
        self.carry_over_by_replays(level)?;
        let sql = "SELECT id, revision, mode,
            strftime('%Y-%m-%d %H:%M', (SELECT max(played) FROM runs WHERE board = boards.id), 'unixepoch', 'localtime')
            FROM boards WHERE level = ? ORDER BY id DESC";
        self.rows(sql, [level.to_string()], |row| {
            let played = row.get::<_, Option<String>>(3)?.unwrap_or_default();
            Ok(Board { id: BoardId(row.get(0)?), hash: row.get(1)?, mode: row.get(2)?, played })
        })
    }

    /// A player's best on one revision.
    pub fn best(&self, player: PlayerId, revision: &Revision) -> Result<Option<Outcome>> {
        Ok(self.bests("owner = ?2", player, revision)?.pop().map(|own| own.outcome))
    }

    /// The bests of a player's friends on one revision, from the easiest to beat to the hardest.
    pub fn rivals(&self, player: PlayerId, revision: &Revision) -> Result<Vec<Rival>> {
        self.bests("owner IN (SELECT friend FROM friends WHERE player = ?2)", player, revision)
    }

    fn bests(&self, whose: &'static str, player: PlayerId, revision: &Revision) -> Result<Vec<Rival>> {
        let Some(BoardId(board)) = self.board(revision)? else { return Ok(Vec::new()) };
        let sql = format!(
            "SELECT name, time_s, score FROM player_standings JOIN players ON id = owner
            WHERE +board = ?1 AND {whose} ORDER BY time_s DESC, score"
        );
        let rivals = self.rows(&sql, [board, player.0], |row| {
            let ([time, score], name) = (Outcome::from_columns(row.get(1)?, row.get(2)?), row.get(0)?);
            Ok(time.or(score).map(|outcome| Rival { name, outcome }))
        })?;
        Ok(rivals.into_iter().flatten().collect())
    }

    /// The bytes of a run's replay file, if it still has one.
    pub fn replay(&self, run: RunId) -> Result<Option<Vec<u8>>> {
        self.value("SELECT bytes FROM replays WHERE run = ?", [run.0])
    }

    /// Every run, or those of one level, in the order in which they were added.
    pub fn runs(&self, level: Option<Id>) -> Result<Vec<StoredRun>> {
        let sql = "SELECT boards.name, level, revision, mode, players.name, teams.name, time_s, score, won,
            strftime('%Y-%m-%dT%H:%M:%SZ', played, 'unixepoch')
            FROM runs JOIN boards ON boards.id = board JOIN players ON players.id = player LEFT JOIN teams ON teams.id = runs.team
            WHERE ?1 IS NULL OR level = ?1 ORDER BY runs.id";
        self.rows(sql, [level.map(|level| level.to_string())], |row| {
            Ok(StoredRun {
                level: row.get(0)?,
                level_id: row.get(1)?,
                revision: row.get(2)?,
                mode: row.get(3)?,
                player: row.get(4)?,
                team: row.get(5)?,
                time_s: Some(row.get::<_, f64>(6)?).filter(|time_s| time_s.is_finite()),
                score: row.get::<_, i64>(7)?.try_into().ok(),
                won: row.get(8)?,
                played: row.get::<_, Option<String>>(9)?.unwrap_or_default(),
            })
        })
    }
}

impl Rival {
    /// The first of [`Store::rivals`] whom `own` hasn't beaten.
    pub fn next_to_beat(rivals: &[Self], own: Option<Outcome>) -> Option<&Self> {
        rivals.iter().find(|rival| own.is_none_or(|own| !own.beats(rival.outcome)))
    }
}

/// A replay from elsewhere may carry any name, and its run is kept all the same.
fn storable(name: &str) -> String {
    let name: String = name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
    if name.trim().is_empty() { "Unnamed".into() } else { name }
}
