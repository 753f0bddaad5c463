//! Profiles, friends, bonuses and gifts.

use chicane_formats::FlightKind;
use chicane_game::balloon::BONUSES;
use rusqlite::params;

use super::{Result, Store, Team, TeamId, checked_name, key_of_name, refused};

/// A player's number in one store. It outlasts a change of name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerId(pub i64);

/// All that is known of one player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// Their number in the store.
    pub id: PlayerId,
    /// No other player has it.
    pub name: String,
    /// The team that they are in now.
    pub team: Option<Team>,
    /// The teams that have asked them to join.
    pub invites: Vec<Team>,
    /// How many friends they have.
    pub friends: u32,
    /// How many runs are kept, on all levels.
    pub runs: u32,
    /// Races finished in first place, on all levels.
    pub wins: u32,
    /// Races finished in any other place, on all levels.
    pub losses: u32,
    /// How many they hold of each of [`BONUSES`].
    pub bonuses: [u32; 3],
    /// Who gave those that were gifts.
    pub givers: Vec<String>,
}

impl Store {
    /// The player with this name, who is added if there is none.
    pub fn player_named(&self, name: &str) -> Result<PlayerId> {
        let name = checked_name(name)?;
        self.all_or_nothing(|store| {
            if let Some(id) = store.value("SELECT id FROM players WHERE name = ?", [name])? {
                return Ok(PlayerId(id));
            }
            store.change("INSERT INTO players (name, key) VALUES (?, ?)", [name, &key_of_name(name)])?;
            Ok(PlayerId(store.database.last_insert_rowid()))
        })
    }

    /// The profile that an editor starts with: the last that was chosen.
    pub fn last_profile(&self) -> Result<Option<PlayerId>> {
        Ok(self.value("SELECT player FROM last_profile", [])?.map(PlayerId))
    }

    /// Makes `player` the profile that the next start uses.
    pub fn choose_profile(&self, player: PlayerId) -> Result<()> {
        self.change("REPLACE INTO last_profile VALUES (1, ?)", [player.0]).map(drop)
    }

    /// Refuses a name that is empty, too long or another player's.
    pub fn rename_player(&self, player: PlayerId, name: &str) -> Result<()> {
        let name = checked_name(name)?;
        match self.change(
            "UPDATE OR IGNORE players SET name = ?, key = ? WHERE id = ?",
            params![name, key_of_name(name), player.0],
        )? {
            0 => refused(format!("There is already a player called {name}.")),
            _ => Ok(()),
        }
    }

    /// Refuses an id that the store doesn't have.
    pub fn profile(&self, player: PlayerId) -> Result<Profile> {
        let sql = "SELECT name, (SELECT count(*) FROM friends WHERE player = id), runs, wins, losses
            FROM players JOIN player_standings ON owner = id AND board = 0 WHERE id = ?";
        let mut found = self.rows(sql, [player.0], |row| {
            let (name, friends, runs, wins, losses) = row.try_into()?;
            Ok(Profile { id: player, name, friends, runs, wins, losses, ..Profile::default() })
        })?;
        let Some(mut profile) = found.pop() else { return refused("That player is gone.") };
        profile.team = self.team_of(player)?.map(|team| self.team(team)).transpose()?;
        let invites =
            self.rows("SELECT team FROM invites WHERE player = ?", [player.0], |row| row.get(0).map(TeamId))?;
        profile.invites = invites.into_iter().map(|team| self.team(team)).collect::<Result<_>>()?;
        for (count, kind) in profile.bonuses.iter_mut().zip(0..) {
            *count = self
                .value("SELECT count(*) FROM bonuses WHERE player = ? AND kind = ?", [player.0, kind])?
                .unwrap_or(0);
        }
        let givers =
            "SELECT DISTINCT name FROM bonuses JOIN players ON players.id = giver WHERE player = ? ORDER BY key";
        profile.givers = self.rows(givers, [player.0], |row| row.get(0))?;
        Ok(profile)
    }

    /// Makes or ends a friendship, for both players.
    pub fn set_friends(&self, one: PlayerId, other: PlayerId, friends: bool) -> Result<()> {
        let sql = match friends {
            true if one == other => return refused("A friend has to be somebody else."),
            true => "INSERT OR IGNORE INTO friends VALUES (?1, ?2), (?2, ?1)",
            false => "DELETE FROM friends WHERE (player, friend) IN (VALUES (?1, ?2), (?2, ?1))",
        };
        self.change(sql, [one.0, other.0]).map(drop)
    }

    pub(super) fn grant(&self, player: PlayerId, bonus: FlightKind) -> Result<()> {
        self.change("INSERT INTO bonuses (player, kind) VALUES (?, ?)", [player.0, number_of(bonus)]).map(drop)
    }

    /// Hands one of `giver`'s bonuses to another player.
    pub fn give(&self, giver: PlayerId, receiver: PlayerId, bonus: FlightKind) -> Result<()> {
        let sql = "UPDATE bonuses SET player = ?3, giver = ?1 WHERE id = (SELECT min(id) FROM bonuses WHERE player = ?1 AND kind = ?2)";
        held(self.change(sql, [giver.0, number_of(bonus), receiver.0])?, bonus)
    }

    /// Uses up one of a player's bonuses.
    pub fn spend(&self, player: PlayerId, bonus: FlightKind) -> Result<()> {
        let sql = "DELETE FROM bonuses WHERE id = (SELECT min(id) FROM bonuses WHERE player = ? AND kind = ?)";
        held(self.change(sql, [player.0, number_of(bonus)])?, bonus)
    }
}

fn number_of(bonus: FlightKind) -> i64 {
    BONUSES.iter().position(|&kind| kind == bonus).map_or(-1, |index| index as i64)
}

fn held(changed_rows: usize, bonus: FlightKind) -> Result<()> {
    if changed_rows > 0 { Ok(()) } else { refused(format!("There is no {} bonus left.", bonus.label().to_lowercase())) }
}
