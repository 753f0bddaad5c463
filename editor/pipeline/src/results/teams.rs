//! Teams and their invites.

use chicane_formats::{Colour, limits};
use chicane_game::Setup;
use rusqlite::params;

use super::{PlayerId, Result, Store, checked_name, key_of_name, refused};

/// A team's number in one store. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamId(pub i64);

/// Players who race together.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// Its number in the store.
    pub id: TeamId,
    /// No other team has it.
    pub name: String,
    /// What its cars are painted.
    pub colour: Colour,
    /// By name, and no more than fit on a grid.
    pub members: Vec<String>,
}

impl Team {
    /// Makes this one of a race's two teams, and names that side's cars after its members.
    /// The player's car keeps its name, and so do those for which there is no member.
    pub fn fill_grid(&self, setup: &mut Setup, side: u8) {
        let Some(team) = setup.teams.get_mut(usize::from(side)) else { return };
        *team = (self.name.clone(), self.colour);
        let Some((player, others)) = setup.entrants.split_first_mut() else { return };
        let members = self.members.iter().filter(|name| **name != player.name);
        for (entrant, name) in others.iter_mut().filter(|entrant| entrant.team == side).zip(members) {
            entrant.name.clone_from(name);
        }
    }
}

impl Store {
    /// Refuses an id that the store doesn't have.
    pub fn team(&self, team: TeamId) -> Result<Team> {
        let sql = "SELECT name FROM players WHERE team = ? ORDER BY key LIMIT ?";
        let members = self.rows(sql, [team.0, limits::RACERS.into()], |row| row.get(0))?;
        let mut found = self.rows("SELECT name, colour FROM teams WHERE id = ?", [team.0], |row| row.try_into())?;
        let Some((name, colour)): Option<(String, String)> = found.pop() else { return refused("That team is gone.") };
        Ok(Team { id: team, name, colour: Colour::try_from(colour).unwrap_or_default(), members })
    }

    /// Starts a team with one member.
    pub fn create_team(&self, founder: PlayerId, name: &str, colour: Colour) -> Result<TeamId> {
        let name = checked_name(name)?;
        self.all_or_nothing(|store| {
            let sql = "INSERT OR IGNORE INTO teams (name, key, colour) VALUES (?, ?, ?)";
            name_was_free(store.change(sql, [name, &key_of_name(name), &String::from(colour)])?, name)?;
            let team = TeamId(store.database.last_insert_rowid());
            store.join(founder, team).map(|()| team)
        })
    }

    /// Sets the name and colour of `member`'s team.
    pub fn restyle_team(&self, member: PlayerId, name: &str, colour: Colour) -> Result<()> {
        let name = checked_name(name)?;
        self.all_or_nothing(|store| {
            let sql = "UPDATE OR IGNORE teams SET name = ?, key = ?, colour = ? WHERE id = ?";
            let team = store.own_team(member)?;
            name_was_free(store.change(sql, params![name, key_of_name(name), String::from(colour), team.0])?, name)
        })
    }

    /// A team ends when its last member leaves.
    pub fn leave_team(&self, member: PlayerId) -> Result<()> {
        self.all_or_nothing(|store| {
            let team = store.own_team(member)?;
            store.change("UPDATE players SET team = NULL WHERE id = ?", [member.0])?;
            store
                .change(
                    "DELETE FROM teams WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM players WHERE team = ?1)",
                    [team.0],
                )
                .map(drop)
        })
    }

    /// Asks a player without a team to join `member`'s.
    pub fn invite(&self, member: PlayerId, guest: PlayerId) -> Result<()> {
        self.all_or_nothing(|store| {
            if store.team_of(guest)?.is_some() {
                return refused("That player is already in a team.");
            }
            store.change("INSERT OR IGNORE INTO invites VALUES (?, ?)", [guest.0, store.own_team(member)?.0]).map(drop)
        })
    }

    /// Accepts or declines an invite. Accepting one declines the others.
    pub fn answer_invite(&self, guest: PlayerId, team: TeamId, accepts: bool) -> Result<()> {
        self.all_or_nothing(|store| {
            match store.change("DELETE FROM invites WHERE player = ? AND team = ?", [guest.0, team.0])? {
                0 => refused("That invite is no longer open."),
                _ if accepts => store.join(guest, team),
                _ => Ok(()),
            }
        })
    }

    pub(super) fn team_of(&self, player: PlayerId) -> Result<Option<TeamId>> {
        Ok(self.value("SELECT team FROM players WHERE id = ? AND team IS NOT NULL", [player.0])?.map(TeamId))
    }

    fn own_team(&self, member: PlayerId) -> Result<TeamId> {
        self.team_of(member)?.map_or_else(|| refused("Create or join a team first."), Ok)
    }

    fn join(&self, player: PlayerId, team: TeamId) -> Result<()> {
        if self.change("UPDATE players SET team = ? WHERE id = ? AND team IS NULL", [team.0, player.0])? == 0 {
            return refused("Leave your present team first.");
        }
        self.change("DELETE FROM invites WHERE player = ?", [player.0]).map(drop)
    }
}

fn name_was_free(changed_rows: usize, name: &str) -> Result<()> {
    if changed_rows > 0 { Ok(()) } else { refused(format!("There is already a team called {name}.")) }
}
