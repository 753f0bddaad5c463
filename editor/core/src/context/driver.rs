use chicane_formats::{FlightKind, Mode};
use chicane_game::Setup;
use chicane_pipeline::results::{Outcome, Rival, Team};

/// The person at the controls, as the results know them. It is empty until those have been read.
#[derive(Clone, Debug, Default)]
pub struct Driver {
    /// Their profile's name.
    pub name: Option<String>,
    /// The team that they race for.
    pub team: Option<Team>,
    /// The team that races against theirs.
    pub opponents: Option<Team>,
    /// What their next flight begins with.
    pub bonuses: Vec<FlightKind>,
    /// Their best on the level as it now is.
    pub best: Option<Outcome>,
    /// Their friends' bests on it.
    pub rivals: Vec<Rival>,
}

impl Driver {
    /// Gives a run their name, their team's colours and members, and the bonuses that they have armed.
    pub(super) fn dress(&self, mode: Mode, setup: &mut Setup) {
        let (Some(name), Some(player)) = (&self.name, setup.entrants.first_mut()) else { return };
        player.name.clone_from(name);
        let own_side = player.team;
        if let Some(team) = &self.team {
            team.fill_grid(setup, own_side);
        }
        if let Some(opponents) = &self.opponents {
            opponents.fill_grid(setup, own_side ^ 1);
        }
        if mode.has_tiles() {
            setup.bonuses.clone_from(&self.bonuses);
        }
    }
}
